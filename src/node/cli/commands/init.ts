import type { Command } from "commander";
import type { InitOptions } from "../../init.ts";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("scan a data directory and write a commented study file for it")
    .argument("[directory]", "the directory with your filings, returns and other tables", ".")
    .option("--out <file>", "the study file to write (default: study.yaml in that directory)")
    .option("--force", "overwrite the study file if it exists")
    .addHelpText("after", "\nExample:\n  tenkay init my-data\n  tenkay check my-data/study.yaml")
    .action(async (directory: string, options: InitOptions) =>
      (await import("../../init.ts")).runInitCommand(directory, options),
    );
}
