import { type Command, InvalidArgumentError, Option } from "commander";
import type { AlphaOptions } from "../../alpha.ts";

const COLUMN_FIELDS = ["date", "ret", "adjustedPrice"];

function parseColumnMapping(text: string, previous: Record<string, string> = {}): Record<string, string> {
  const [, field, heading] = /^(\w+)=(.+)$/.exec(text) ?? [];
  if (COLUMN_FIELDS.includes(field)) return { ...previous, [field]: heading };
  throw new InvalidArgumentError(`Expected FIELD=HEADING, where FIELD is one of ${COLUMN_FIELDS.join(", ")}.`);
}

function parseMissingCodes(text: string): number[] {
  const codes = text.split(",").map((code) => (code.trim() ? Number(code) : NaN));
  if (codes.every(Number.isFinite)) return codes;
  throw new InvalidArgumentError("Expected numbers separated by commas, such as 999,-9999.");
}

const createChoiceOption = (flags: string, description: string, ...choices: string[]): Option =>
  new Option(flags, description).choices(choices);

export function addAlphaCommand(program: Command): void {
  program
    .command("alpha")
    .description("regress return series on factor models")
    .argument("<returns>", "a table of dated returns or adjusted prices, monthly or daily, long or wide")
    .requiredOption("--factors <files...>", "Kenneth French's factor files, or a table with the same headings")
    .addOption(
      createChoiceOption(
        "--side <side>",
        "long subtracts the risk-free rate; long-short does not, so use it for excess returns too (default: show both)",
        "long",
        "long-short",
      ),
    )
    .option(
      "--columns <field=heading>",
      "map date, ret or adjustedPrice to a column; may be repeated",
      parseColumnMapping,
    )
    .addOption(
      createChoiceOption("--units <unit>", "whether a return of 5% is written 5 or 0.05", "percent", "decimal"),
    )
    .addOption(
      createChoiceOption(
        "--values <kind>",
        "whether the values are simple returns, log returns or adjusted prices",
        "returns",
        "log-returns",
        "adjusted-prices",
      ),
    )
    .addOption(
      createChoiceOption(
        "--dates <order>",
        "field order of ambiguous dates such as 03/04/2019",
        "day-first",
        "month-first",
      ),
    )
    .addOption(createChoiceOption("--decimal <mark>", "the decimal mark in a number such as 1,234", "point", "comma"))
    .option("--missing-codes <numbers>", "comma-separated numbers that mark a missing value", parseMissingCodes)
    .addOption(
      createChoiceOption("--outliers <policy>", "what to do with returns that look like data errors", "keep", "drop"),
    )
    .addOption(createChoiceOption("--factor-units <unit>", "the unit of the factors", "percent", "decimal"))
    .addOption(
      createChoiceOption(
        "--risk-free-units <unit>",
        "the unit of RF, if it differs from the factors'",
        "percent",
        "decimal",
      ),
    )
    .addOption(
      createChoiceOption("--risk-free-rate <period>", "whether RF is a yearly rate", "annualized", "per-period"),
    )
    .option("--encoding <label>", "the encoding of a text table that is not UTF-8, such as windows-1252")
    .option("--sheet <name>", "the sheet of a workbook, or the member of a zip archive")
    .option("--json", "print JSON, at full precision")
    .addHelpText(
      "after",
      "\nExample:\n  tenkay alpha fund.csv --side long --factors F-F_Research_Data_Factors.csv F-F_Momentum_Factor.csv",
    )
    .action(async (path: string, options: AlphaOptions) =>
      (await import("../../alpha.ts")).runAlphaCommand(path, options),
    );
}
