// Checks the period and the unit of RF against the history of the one-month Treasury bill.
import { formatMonth, type Month, monthToYear } from "../../util/calendar.ts";
import { createWarning, DiagnosticError } from "../../io/diagnostic.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { SourceOptions } from "../../io/source.ts";
import { TRADING_DAYS_PER_YEAR } from "../returns/daily-returns.ts";
import type { Series } from "../returns/series.ts";

type YearRanges = [first: number, last: number][];

/** The monthly return peaked at 1.35% in these years, and has been below 0.7% in all others. */
const HIGH_RATE_YEARS: YearRanges = [[1973, 1989]];
const [MAX_HIGH_RATE, MAX_RATE] = [0.016, 0.008];
/** Nearly every month of these years returned several times `MIN_RATE`. */
const POSITIVE_RATE_YEARS: YearRanges = [
  [1948, 2008],
  [2017, 2019],
  [2022, 2025],
];
const MIN_RATE = 1.5e-4;
/** No month of these years returned half of `MAX_ZERO_RATE`. */
const ZERO_RATE_YEARS: YearRanges = [
  [2009, 2015],
  [2021, 2021],
];
const MAX_ZERO_RATE = 5e-4;
const MONTHS_PER_YEAR = 12;

const isInYears = (month: Month, ranges: YearRanges): boolean =>
  ranges.some(([first, last]) => monthToYear(month) >= first && monthToYear(month) <= last);

/** Returns the divisor that converts RF, once it was read in the factors' unit, to a decimal rate per row. */
export function computeRiskFreeDivisor(
  { riskFreeRate, riskFreeUnits }: SourceOptions,
  isInPercent: boolean,
  isDaily: boolean,
): number {
  const unitDivisor = riskFreeUnits ? (riskFreeUnits === "percent" ? 100 : 1) / (isInPercent ? 100 : 1) : 1;
  return unitDivisor * (riskFreeRate !== "annualized" ? 1 : isDaily ? TRADING_DAYS_PER_YEAR : MONTHS_PER_YEAR);
}

/**
 * Adds a warning to `record` if RF may be annualised in years in which that makes little difference.
 * @throws If RF is too high or too low for its months, unless both `riskFreeRate` and `riskFreeUnits` are set.
 */
export function auditRiskFreeRates(
  rates: Series,
  { path: file, warnings }: InputFile,
  { riskFreeRate, riskFreeUnits }: SourceOptions,
): void {
  if (riskFreeRate && riskFreeUnits) return;
  const entries = [...rates];
  const describe = ([month, rate]: [Month, number]): string =>
    `RF is ${Number((100 * rate).toPrecision(3))}% in ${formatMonth(month)}`;
  const annualizedHint = "If it is a yearly rate, set `riskFreeRate: annualized`.";
  const hint =
    `${annualizedHint} If its unit differs from the factors', set \`riskFreeUnits: percent\` or \`riskFreeUnits: decimal\`. ` +
    "If it is correct, set its unit and `riskFreeRate: per-period`.";

  const tooHigh = entries.find(
    ([month, rate]) => Math.abs(rate) > (isInYears(month, HIGH_RATE_YEARS) ? MAX_HIGH_RATE : MAX_RATE),
  );
  if (tooHigh)
    throw new DiagnosticError(
      "risk-free-rate",
      `${describe(tooHigh)}, which is too high for one month of Treasury bills.`,
      { file, hint },
    );
  const positive = entries.filter(([month, rate]) => rate > 0 && isInYears(month, POSITIVE_RATE_YEARS));
  const tooLow = positive.filter(([, rate]) => rate < MIN_RATE);
  if (tooLow.length > 0.75 * positive.length && tooLow.length > 3)
    throw new DiagnosticError(
      "risk-free-rate",
      `${describe(tooLow.at(-1)!)}, which is too low for one month of Treasury bills.`,
      { file, hint },
    );

  // A constant rate is an assumption, not a measurement.
  const isConstant = new Set(rates.values()).size === 1;
  const suspect = entries.find(([month, rate]) => rate > MAX_ZERO_RATE && isInYears(month, ZERO_RATE_YEARS));
  if (suspect && !isConstant && !riskFreeRate)
    warnings.push(
      createWarning("risk-free-rate", `${describe(suspect)}, when Treasury bills returned almost nothing.`, {
        file,
        hint: annualizedHint,
      }),
    );
}
