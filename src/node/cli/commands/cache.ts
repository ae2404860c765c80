import type { Command } from "commander";
import type { CacheOptions } from "../../cache/command.ts";
import { createCacheOption } from "../options.ts";

export function addCacheCommand(program: Command): void {
  program
    .command("cache")
    .description("show the size of the cache, or clear it")
    .addOption(createCacheOption())
    .option("--clear", "remove every entry")
    .addHelpText("after", "\nExample:\n  tenkay cache --clear")
    .action(async (options: CacheOptions) => (await import("../../cache/command.ts")).runCacheCommand(options));
}
