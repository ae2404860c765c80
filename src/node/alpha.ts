import { listAvailableFactorModels } from "../backtest/factor-models.ts";
import { fitFactorModel, type Regression } from "../backtest/factor-regression.ts";
import type { PortfolioSettings } from "../backtest/settings.ts";
import { formatMonth } from "../util/calendar.ts";
import { isTenkayError, TenkayError } from "../util/errors.ts";
import { getDefaultRuntime } from "../wasm/runtime.ts";
import { readFactors } from "../market/factors/factors.ts";
import { readReturnSeries } from "../market/returns/series.ts";
import { findMonthShift } from "../market/returns/consistency.ts";
import { createWarning, type Diagnostic, formatDiagnostics } from "../io/diagnostic.ts";
import { type SourceOptions, resolveSources } from "../io/source.ts";
import type { Factors } from "../market/factors/factors.ts";
import type { Series } from "../market/returns/series.ts";
import { toRegressionCells, buildRegressionTable } from "../report/tables/alphas.ts";
import { createTextColumn } from "../report/tables/columns.ts";
import { diskFiles } from "./disk-files.ts";
import { printWarnings } from "./print-warnings.ts";
import { formatTextTable } from "./text-table.ts";

type Side = PortfolioSettings["side"];

export interface AlphaOptions extends SourceOptions {
  factors: string[];
  side?: Side;
  factorUnits?: SourceOptions["units"];
  json?: boolean;
}

interface AlphaRow extends Regression {
  series: string;
  side: Side;
  /** The first and last month of the regression. */
  from: string;
  to: string;
}

const SIDE_HEADINGS: Record<Side, string> = {
  long: "As a fund, a stock or an index, less the risk-free rate (--side long)",
  "long-short": "As long-short or excess returns (--side long-short)",
};

/** Matches a study-file setting quoted in a reader's error hint, such as `units: percent`. */
const SETTING_PATTERN = /`(?:(columns): \{ ([\w-]+): (\w+) \}|(\w+): ?([^`]*))`/g;

async function withErrorRewrite<T>(promise: Promise<T>, rewriteMessage: (message: string) => string): Promise<T> {
  try {
    return await promise;
  } catch (cause) {
    throw isTenkayError(cause) ? new TenkayError(rewriteMessage(cause.message), { cause }) : cause;
  }
}

function replaceSettingsWithFlags(message: string): string {
  return message.replace(SETTING_PATTERN, (_, columns, field, heading, key: string, value: string) =>
    columns
      ? `--columns ${field}=${heading}`
      : `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} ${value.replace(/^\[(.*)\]$/, "$1")}`.trimEnd(),
  );
}

function rewriteFactorMessage(original: string): string {
  const message = original
    .replaceAll("`units:", "`factorUnits:")
    .replace(/`(factorUnits|riskFree|missingCodes)[^`]*`/g, (setting) => replaceSettingsWithFlags(setting));
  if (message.search(SETTING_PATTERN) < 0) return message;
  return `${message} These settings for factor files are available only in a study file. Pass Kenneth French's files to --factors, or a table with the same layout.`;
}

/** Regresses each series on each factor model. `warnings` describes skipped regressions and months without factors. */
function computeAlphas(
  seriesByName: Map<string, Series>,
  factors: Factors,
  sides: Side[],
): { alphas: AlphaRow[]; warnings: Diagnostic[] } {
  const models = listAvailableFactorModels(factors);
  if (models.length === 0) {
    throw new TenkayError("No factor file has Mkt-RF. Add one that does, such as F-F_Research_Data_Factors.csv.");
  }
  const alphas: AlphaRow[] = [];
  const warnings: Diagnostic[] = [];
  for (const [series, values] of seriesByName) {
    const returns = Array.from(values, ([month, ret]) => ({ month, ret }));
    const shift = findMonthShift(`"${series}"`, values, factors["Mkt-RF"]);
    if (shift) warnings.push(createWarning("shifted-months", shift.message, { hint: shift.hint }));
    for (const side of sides) {
      for (const model of models) {
        const fit = fitFactorModel(getDefaultRuntime(), returns, factors, model, side === "long");
        if (fit.regression) {
          const [from, to] = [fit.months[0], fit.months.at(-1)!].map(formatMonth);
          alphas.push({ series, side, from, to, ...fit.regression });
          const uncoveredMonthCount = returns.length - fit.months.length;
          if (uncoveredMonthCount > 0)
            warnings.push(
              createWarning(
                "uncovered-months",
                `"${series}": ${uncoveredMonthCount} of its ${returns.length} months lack a factor.`,
              ),
            );
        } else warnings.push(createWarning("no-regression", `"${series}": ${fit.reason}.`));
      }
    }
  }
  return { alphas, warnings };
}

function formatAlphaTable(alphas: AlphaRow[]): string {
  const keyColumns = [
    createTextColumn("series", "Series"),
    createTextColumn("from", "From"),
    createTextColumn("to", "To"),
  ];
  const rows = alphas.map(({ series, from, to, ...regression }) => ({
    series,
    from,
    to,
    ...toRegressionCells(regression),
  }));
  return formatTextTable(buildRegressionTable("", "", keyColumns, rows));
}

/**
 * The data do not show whether a series is long-only or long-short, so both results are printed unless `side` is set.
 */
export async function runAlphaCommand(path: string, options: AlphaOptions): Promise<void> {
  const { factors: factorPaths, side, json, factorUnits, riskFreeRate, riskFreeUnits, ...sourceOptions } = options;
  const factorOptions = { units: factorUnits, riskFreeRate, riskFreeUnits, missingCodes: options.missingCodes };
  const returns = await withErrorRewrite(
    readReturnSeries({ input: { files: diskFiles, path }, options: sourceOptions }),
    replaceSettingsWithFlags,
  );
  const sources = await resolveSources({ path: factorPaths, ...factorOptions }, { files: diskFiles, studyPath: "" });
  const { factors, inputs } = await withErrorRewrite(readFactors(sources), rewriteFactorMessage);
  for (const input of [...returns.inputs, ...inputs]) {
    if (input.notes.length > 0) console.error(`Note: ${input.path}: ${input.notes.join(" ")}`);
  }

  const sides: Side[] = side ? [side] : ["long", "long-short"];
  const { alphas, warnings } = computeAlphas(returns.series, factors, sides);
  if (alphas.length === 0)
    throw new TenkayError([`There is no regression for ${path}.`, ...formatDiagnostics(warnings)].join("\n"));
  printWarnings([
    ...formatDiagnostics(returns.inputs.flatMap((input) => input.warnings)).map((text) =>
      replaceSettingsWithFlags(text),
    ),
    ...formatDiagnostics(inputs.flatMap((input) => input.warnings)).map(rewriteFactorMessage),
    ...formatDiagnostics(warnings),
  ]);
  if (json) return console.log(JSON.stringify(alphas, undefined, 2));
  const tables = sides.flatMap((tableSide) => {
    const sideAlphas = alphas.filter((alpha) => alpha.side === tableSide);
    return sideAlphas.length > 0 ? `${SIDE_HEADINGS[tableSide]}\n\n${formatAlphaTable(sideAlphas)}` : [];
  });
  console.log(tables.join("\n\n"));
}
