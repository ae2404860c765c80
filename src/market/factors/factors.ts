import { formatMonth, type Month } from "../../util/calendar.ts";
import { mean } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { readReturnSeries, readSeries, type Series, type SeriesSpec } from "../returns/series.ts";
import { computeRiskFreeDivisor, auditRiskFreeRates } from "./risk-free-rate.ts";
import { createWarning, DiagnosticError } from "../../io/diagnostic.ts";
import type { TableSource } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import { createMissingColumnError, createNumericField } from "../../io/table/header.ts";

export type FactorName = "Mkt-RF" | "SMB" | "HML" | "Mom" | "RMW" | "CMA" | "RF";

/** If the study sets `data.market`, "Mkt-RF" is the return of that index minus RF. */
export type Factors = Partial<Record<FactorName, Series>>;

export const FACTOR_FIELDS = {
  "Mkt-RF": createNumericField(
    "Mkt-RF",
    "RMRF",
    "market-RF",
    "mkt excess",
    "market excess",
    "excess return on the market",
  ),
  SMB: createNumericField("SMB"),
  HML: createNumericField("HML"),
  Mom: createNumericField("Mom", "UMD", "WML", "momentum"),
  RMW: createNumericField("RMW"),
  CMA: createNumericField("CMA"),
  RF: createNumericField("RF", "risk free", "risk free rate"),
} satisfies Record<FactorName, unknown>;

/** The largest monthly move of any of these factors since 1926 is momentum's loss of 53%. */
const MAX_FACTOR_MAGNITUDE = 0.7;
/** Two vintages of one factor differ by less than this on average. */
const MAX_REVISION = 0.002;

export const FACTOR_SERIES_SPEC: SeriesSpec = {
  role: "factors",
  fields: FACTOR_FIELDS,
  infersUnitFromMagnitude: true,
  selectColumns(plan, { name }) {
    if (plan.selections.length > 1) return plan;
    throw createMissingColumnError(name, plan.header.headings, Object.keys(FACTOR_FIELDS));
  },
};

function validateMagnitude(file: string, name: FactorName, values: Series): void {
  for (const [month, value] of values) {
    if (Math.abs(value) <= MAX_FACTOR_MAGNITUDE) continue;
    throw new DiagnosticError(
      "implausible-factor",
      `${name} is ${Number((100 * value).toPrecision(4))}% in ${formatMonth(month)}, which no factor has approached.`,
      { file, hint: "Correct the value. If it marks a missing value, list it as in `missingCodes: [88]`." },
    );
  }
}

/** Returns `earlier`, with the months that only `later` has. `record` describes the file of `later`. */
function spliceSeries(name: FactorName, earlier: Series, later: Series, record: InputFile): Series {
  const sharedMonths = [...later.keys()].filter((month) => earlier.has(month));
  const addedCount = later.size - sharedMonths.length;
  if (sharedMonths.length > 0) {
    record.notes.push(
      `${name} was taken from an earlier file in ${sharedMonths.length} months, and from this one in ${addedCount}.`,
    );
    const difference = mean(sharedMonths.map((month) => Math.abs(earlier.get(month)! - later.get(month)!)));
    if (addedCount > 0 && difference > MAX_REVISION) {
      const message = `${name} extends an earlier file's by ${addedCount} months, but the two differ by ${(100 * difference).toFixed(2)}% a month where they overlap.`;
      record.warnings.push(
        createWarning("spliced-factor", message, {
          file: record.path,
          hint: "Check that both files define it in the same way.",
        }),
      );
    }
  }
  return new Map([...later, ...earlier].sort(([a], [b]) => a - b));
}

/** Merges factor files month by month. If two files have a factor for the same month, the earlier file's is used. */
export async function readFactors(sources: TableSource[]): Promise<{ factors: Factors; inputs: InputFile[] }> {
  const factors: Factors = {};
  const inputs: InputFile[] = [];
  for (const source of sources) {
    const options = source.options ?? {};
    const { series, record, isDailyInput } = await readSeries(source, {
      ...FACTOR_SERIES_SPEC,
      getDivisor: (name, isInPercent, isDaily) =>
        name === "RF" ? computeRiskFreeDivisor(options, isInPercent, isDaily) : 1,
    });
    if (isDailyInput) {
      const message = "Daily factors were compounded, which only approximates the monthly factors.";
      record.warnings.push(createWarning("daily-factors", message, { file: record.path }));
    }
    for (const [name, values] of series as Map<FactorName, Series>) {
      if (name === "RF") auditRiskFreeRates(values, record, options);
      else validateMagnitude(record.path, name, values);
      factors[name] = spliceSeries(name, factors[name] ?? new Map<Month, number>(), values, record);
    }
    inputs.push(record);
  }
  return { factors, inputs };
}

/**
 * Returns a copy of `factors` in which "Mkt-RF" is the return of the index in `source` minus RF.
 * @throws If `source` has several series, or `factors` has no RF.
 */
export async function replaceMarketFactor(
  factors: Factors,
  source: TableSource,
  kind: "total-return" | "price-return",
): Promise<{ factors: Factors; inputs: InputFile[] }> {
  const { series, inputs } = await readReturnSeries(source, { role: "market", closeIsAdjusted: true });
  const [{ path, warnings }] = inputs;
  if (series.size > 1) {
    throw new TenkayError(
      `${path} has several series: ${[...series.keys()].slice(0, 12).join(", ")}. Select the market's column with ` +
        "`columns: { ret: HEADING }` or `columns: { adjustedPrice: HEADING }`.",
    );
  }
  const { RF } = factors;
  if (!RF)
    throw new TenkayError(
      `The market in ${path} requires a risk-free rate. Set data.factors to a table with an RF column.`,
    );
  if (kind === "price-return")
    warnings.push(
      createWarning(
        "price-index",
        "The index excludes dividends, which biases alphas upward by beta times the dividend yield.",
        { file: path },
      ),
    );
  const [indexReturns] = series.values();
  const excessReturns = [...indexReturns].flatMap(([month, ret]) =>
    RF.has(month) ? [[month, ret - RF.get(month)!] as const] : [],
  );
  return { factors: { ...factors, "Mkt-RF": new Map(excessReturns) }, inputs };
}
