import { type Command, InvalidArgumentError, Option } from "commander";
import type { ExecutionFlags, Shard } from "../run/execute.ts";
import { createCacheOption, createIntegerParser, createMemoryOption, createThreadsOption } from "./options.ts";

function parseShard(text: string): Shard {
  const [, shardNumber, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (shardNumber >= 1 && shardNumber <= count) return { index: shardNumber - 1, count };
  throw new InvalidArgumentError("Expected i/n with i from 1 to n, such as 3/8.");
}

function warnAboutUnusedOptions(command: Command): void {
  const options = command.opts<ExecutionFlags & { out?: string }>();
  // Job scripts often pass the same flags to every invocation, so these are not errors.
  if (options.shard && options.out !== undefined)
    console.error("Warning: --out has no effect with --shard, which writes only to the cache.");
  if (options.queue && command.getOptionValueSource("threads") === "cli")
    console.error("Warning: --threads has no effect with --queue. Pass it to each worker.");
}

/**
 * Adds the options of `ExecutionFlags`.
 * @param shardedWork What the shards divide, for the help text.
 */
export function addExecutionOptions(command: Command, shardedWork: string): Command {
  return command
    .addOption(createThreadsOption())
    .addOption(createMemoryOption())
    .addOption(createCacheOption())
    .option("--no-cache", "do not read or write the cache")
    .option("--queue <url>", 'send the tasks to "tenkay worker" processes through this Redis server')
    .option(
      "--queue-timeout <seconds>",
      "fail if Redis is unresponsive for this long (default: 20)",
      createIntegerParser(1, 86_400),
    )
    .addOption(
      new Option("--shard <i/n>", `run only shard i of n of ${shardedWork}, and write only to the cache`)
        .argParser(parseShard)
        .conflicts("queue"),
    )
    .hook("preAction", warnAboutUnusedOptions);
}
