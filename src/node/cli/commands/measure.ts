import { type Command, InvalidArgumentError } from "commander";
import { isValidLabel, LABEL_REQUIREMENT, toSectionName } from "../../../dataset/section-label.ts";
import { type Section, SECTIONS } from "../../../filings/section.ts";
import type { EventWindow } from "../../../market/event-columns.ts";
import type { MeasureCommandOptions } from "../../measure/command.ts";
import { addExecutionOptions } from "../execution-options.ts";
import { createListParser } from "../options.ts";

function parseWindow(text: string): EventWindow[] {
  const [, start, end] = /^([+-]?\d+):([+-]?\d+)$/.exec(text) ?? [];
  if (start === undefined) throw new InvalidArgumentError("Expected windows as first:last, such as 0:3,-1:1.");
  return [[Number(start), Number(end)]];
}

function parseSection(label: string): Section {
  if (!isValidLabel(label)) throw new InvalidArgumentError(`"${label}" is invalid: ${LABEL_REQUIREMENT}.`);
  return toSectionName(label);
}

export function addMeasureCommand(program: Command): void {
  const command = program
    .command("measure")
    .description("write a panel of text measures and filing-date returns, with a row per filing and section")
    .argument("<filings...>", "tables of filings, raw filings or their directories; or one study file")
    .option("--out <file>", "the panel, as .csv or .parquet")
    .option(
      "--sections <list>",
      `any of ${SECTIONS.join(", ")}, or labels in the table (default: those in the table, or whole for raw filings)`,
      createListParser(parseSection),
    )
    .option("--lists <files...>", 'word lists or their directories; "default" is the built-in lists')
    .option("--returns <files...>", "daily returns or adjusted prices")
    .option("--factors <files...>", "daily factors with Mkt-RF and RF, for abnormal returns")
    .option("--market <file>", "a daily index, to use as the market instead of the factors")
    .option("--windows <list>", "trading days around the filing date (default: 0:3)", createListParser(parseWindow))
    .option("--links <files...>", "tables that join CIK, PERMNO, GVKEY, CUSIP and ticker")
    .option("--indexes <files...>", "EDGAR index files, which supply the filing dates for EDGAR-CORPUS");
  addExecutionOptions(command, "the firms")
    .addHelpText(
      "after",
      "\nExample:\n  tenkay measure filings.csv --out panel.csv --returns daily.csv --factors factors.csv",
    )
    .action(async (paths: string[], options: MeasureCommandOptions) =>
      (await import("../../measure/command.ts")).runMeasureCommand(paths, options),
    );
}
