import type { Command } from "commander";
import type { RunOptions } from "../../run/run.ts";
import { addExecutionOptions } from "../execution-options.ts";

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .description("run a study: from filings to portfolios, alphas and a report")
    .argument("<study>", "the study's YAML file")
    .option("--out <dir>", "output directory for the tables, models and report");
  addExecutionOptions(command, "the fits")
    .addHelpText("after", "\nExample:\n  tenkay run study.yaml --out results")
    .action(async (study: string, options: RunOptions) =>
      (await import("../../run/run.ts")).runStudyCommand(study, options),
    );
}
