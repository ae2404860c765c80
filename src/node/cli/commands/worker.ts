import type { Command } from "commander";
import type { WorkerCommandOptions } from "../../queue/worker-command.ts";
import { createCacheOption, createMemoryOption, createThreadsOption } from "../options.ts";

export function addWorkerCommand(program: Command): void {
  program
    .command("worker")
    .description('execute the tasks of "tenkay run --queue" until stopped')
    .requiredOption("--queue <url>", "URL of the Redis server")
    .addOption(createCacheOption())
    .addOption(createThreadsOption())
    .addOption(createMemoryOption())
    .addHelpText("after", "\nExample:\n  tenkay worker --queue redis://localhost:6379 --cache /shared/tenkay-cache")
    .action(async (options: WorkerCommandOptions) =>
      (await import("../../queue/worker-command.ts")).runWorkerCommand(options),
    );
}
