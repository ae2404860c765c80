import { type Command, Option } from "commander";
import type { ScoringOptions } from "../../scoring/read.ts";
import { createIntegerParser, createThreadsOption } from "../options.ts";

const EXAMPLE_MODEL = "results/models/mda_tfidf-1_svr.tenkay";

function addModelCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument("<model>", "a model file from a run's models directory")
    .addOption(
      new Option(
        "--as <kind>",
        "whether the files are complete filings or only the section's text (default: detect)",
      ).choices(["filing", "section"]),
    )
    .option("--covariates <table>", "a table with a file column and the covariates, for a model that uses them")
    .option("--json", "print JSON, at full precision");
}

export function addScoringCommands(program: Command): void {
  addModelCommand(program, "score", "rank new filings with a saved model")
    .argument("<filings...>", "files, directories or zip archives")
    .addOption(createThreadsOption())
    .addHelpText("after", `\nExample:\n  tenkay score ${EXAMPLE_MODEL} new-filings/`)
    .action(async (model: string, paths: string[], options: ScoringOptions & { threads: number }) =>
      (await import("../../scoring/score.ts")).runScoreCommand(model, paths, options),
    );
  addModelCommand(program, "explain", "show the terms and passages that contribute most to one filing's score")
    .argument("<filing>", "one file")
    .addOption(
      new Option("--top <n>", "number of positive and of negative terms to show; --json lists every term")
        .argParser(createIntegerParser(1, 10_000))
        .default(10)
        .conflicts("json"),
    )
    .addHelpText("after", `\nExample:\n  tenkay explain ${EXAMPLE_MODEL} new-filings/report.htm`)
    .action(async (model: string, path: string, options: ScoringOptions & { top: number }) =>
      (await import("../../scoring/explain.ts")).runExplainCommand(model, path, options),
    );
}
