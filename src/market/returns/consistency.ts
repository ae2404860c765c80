// Compares returns with each other, with the price column and with the market factor.
import { formatMonth, type Month } from "../../util/calendar.ts";
import { mean, range, sum } from "../../util/collections.ts";
import { createWarning, type Diagnostic, DiagnosticError } from "../../io/diagnostic.ts";
import { log } from "../../wasm/math.ts";
import type { MonthlyPanel } from "./monthly-panel.ts";
import type { ReturnSummary } from "./return-summary.ts";
import type { Series } from "./series.ts";
import { computeMedian } from "./units.ts";

/** Mean magnitudes in one unit differ by less than this factor, and those in percent and in decimals by about 100. */
const MAX_SCALE_RATIO = 25;
/** The fewest returns from which a month's or a security's scale is estimated. */
const MIN_RETURN_COUNT = 10;
/** Stocks move by several percent in a typical month. */
const MIN_TYPICAL_SCALE = 0.003;
const MAX_REPEAT_COUNT = 5;

const formatScale = (scale: number): string => `${Number((100 * scale).toPrecision(2))}%`;

/**
 * Returns warnings about returns that were filled in, or that are far smaller than those of the other securities.
 * @throws If a month's returns are in another unit than those of the other months.
 */
export function auditScale<Key extends string>(
  file: string,
  panel: MonthlyPanel<Key>,
  summary: ReturnSummary,
): Diagnostic[] {
  const { counts, absoluteSums, staleCounts, securities } = summary;
  const months = range(Math.max(0, counts.findIndex(Boolean)), counts.length).filter(
    (month) => counts[month] >= MIN_RETURN_COUNT,
  );
  const staleMonths = new Set(months.filter((month) => 2 * staleCounts[month] > counts[month]));
  const tradedMonths = months.filter((month) => !staleMonths.has(month));
  const getScale = (month: Month): number => absoluteSums[month] / counts[month];
  const typicalScale = computeMedian(tradedMonths.map(getScale));
  const oddMonth = tradedMonths.find(
    (month) => Math.max(getScale(month) / typicalScale, typicalScale / getScale(month)) > MAX_SCALE_RATIO,
  );
  if (oddMonth !== undefined) {
    throw new DiagnosticError(
      "mixed-units",
      `the mean magnitude of the returns is ${formatScale(getScale(oddMonth))} in ${formatMonth(oddMonth)}, and ${formatScale(typicalScale)} in a typical month.`,
      { file, hint: "Use one unit for all rows, or give each file its own `units: percent` or `units: decimal`." },
    );
  }

  const smallScale = securities.filter(
    ({ count, absoluteSum }) =>
      count >= MIN_RETURN_COUNT && absoluteSum > 0 && (absoluteSum / count) * MAX_SCALE_RATIO < typicalScale,
  );
  const repeating = securities.filter(({ maxRepeatCount }) => maxRepeatCount >= MAX_REPEAT_COUNT);
  const fillDetails = { file, hint: "If missing values were filled in, leave their cells empty instead." };
  const scaleMessage = `The mean magnitude of the returns is only ${formatScale(typicalScale)} in a typical month.`;
  return [
    ...(typicalScale < MIN_TYPICAL_SCALE
      ? [createWarning("small-returns", scaleMessage, { file, hint: "Write a gain of 5% as 0.05 or as 5%." })]
      : []),
    ...[...staleMonths]
      .slice(0, 1)
      .map((month) =>
        createWarning(
          "stale-months",
          `Most returns in ${formatMonth(month)} are 0 or repeat the previous month's. Months like this: ${staleMonths.size}.`,
          fillDetails,
        ),
      ),
    ...repeating
      .slice(0, 1)
      .map(({ keyIndex, maxRepeatCount, repeatEndMonth }) =>
        createWarning(
          "stale-securities",
          `${panel.formatKey(keyIndex)} has the same return in the ${maxRepeatCount + 1} months to ${formatMonth(repeatEndMonth)}. Securities like this: ${repeating.length}.`,
          fillDetails,
        ),
      ),
    ...smallScale
      .slice(0, 1)
      .map(({ keyIndex }) =>
        createWarning(
          "small-returns",
          `The returns of ${panel.formatKey(keyIndex)} are over ${MAX_SCALE_RATIO} times smaller than is typical. Securities like this: ${smallScale.length}.`,
          { file, hint: "Check that all rows have one unit." },
        ),
      ),
  ];
}

const [MIN_PRICE_SAMPLE_SIZE, MAX_PRICE_SAMPLE_SIZE] = [24, 1000];
/** Another reading of the returns is preferred if its median distance from the price changes is this many times smaller. */
const MIN_ERROR_RATIO = 4;
/** Rounding explains a smaller median distance. */
const MIN_PRICE_ERROR = 1e-4;

/**
 * Compares a sample of the returns with the changes in the price column. Medians ignore splits and dividends.
 * @param hasExplicitValues Whether the user has set `values`, which overrides the test for log returns.
 * @throws If the returns are the logarithms of the price changes.
 */
export function auditAgainstPrices<Key extends string>(
  file: string,
  panel: MonthlyPanel<Key>,
  hasExplicitValues: boolean,
): Diagnostic[] {
  const { ret, price } = panel.columns;
  if (!price) return [];
  const stride = Math.ceil(ret.length / MAX_PRICE_SAMPLE_SIZE);
  const cells: number[] = [];
  for (let cell = 1; cell < ret.length; cell++) {
    if (Number.isNaN(ret[cell - 1] + ret[cell] + ret[cell + 1] + price[cell - 1] + price[cell])) continue;
    cells.push(cell);
    cell += stride - 1;
  }
  const computeError = (getError: (cell: number, growth: number) => number): number =>
    computeMedian(cells.map((cell) => Math.abs(getError(cell, price[cell] / price[cell - 1]))));
  const computeShiftedError = (shift: number): number => computeError((cell, growth) => 1 + ret[cell + shift] - growth);
  const error = computeShiftedError(0);
  if (cells.length < MIN_PRICE_SAMPLE_SIZE || error < MIN_PRICE_ERROR) return [];
  if (!hasExplicitValues && MIN_ERROR_RATIO * computeError((cell, growth) => ret[cell] - log(growth)) < error) {
    throw new DiagnosticError("log-returns", "the returns equal the logarithms of the price changes.", {
      file,
      hint: "If they are log returns, set `values: log-returns`. If they are simple returns, set `values: returns`.",
    });
  }
  return [-1, 1]
    .filter((shift) => MIN_ERROR_RATIO * computeShiftedError(shift) < error)
    .map((shift) =>
      createWarning(
        "shifted-prices",
        `Each return matches the price change of the ${shift < 0 ? "next" : "previous"} month, not of its own.`,
        {
          file,
          hint: "Give each row the return of its month and the price at that month's end.",
        },
      ),
    );
}

const MIN_ALIGNMENT_MONTHS = 24;
/** A diversified portfolio's correlation with the market is above the first bound, and below the second at any lag. */
const [MIN_ALIGNED_CORRELATION, MAX_LAGGED_CORRELATION] = [0.7, 0.45];

/** Correlates each month of `returns` with the market's return `shift` months later. NaN if too few months overlap. */
function computeLaggedCorrelation(returns: Series, market: Series, shift: number): number {
  const months = [...returns.keys()].filter((month) => market.has(month + shift));
  if (months.length < MIN_ALIGNMENT_MONTHS) return NaN;
  const center = (values: number[], average = mean(values)): number[] => values.map((value) => value - average);
  const x = center(months.map((month) => returns.get(month)!));
  const y = center(months.map((month) => market.get(month + shift)!));
  const computeDotProduct = (a: number[], b: number[]): number => sum(a.map((value, index) => value * b[index]));
  return computeDotProduct(x, y) / Math.sqrt(computeDotProduct(x, x) * computeDotProduct(y, y));
}

/**
 * Returns a description of the problem if `returns` follow the market factor of an adjacent month instead of their own.
 * @param subject Names the returns in the message.
 */
export function findMonthShift(
  subject: string,
  returns: Series,
  market: Series = new Map(),
): { message: string; hint: string } | undefined {
  const [previous, own, next] = [-1, 0, 1].map((shift) => computeLaggedCorrelation(returns, market, shift));
  const shifted = Math.max(previous || 0, next || 0);
  if (!(shifted > MIN_ALIGNED_CORRELATION && own < MAX_LAGGED_CORRELATION)) return undefined;
  return {
    message:
      `${subject} has a correlation of ${shifted.toFixed(2)} with the ${shifted === next ? "next" : "previous"} month's Mkt-RF, ` +
      `and of ${own.toFixed(2)} with its own month's, so the returns or the factors are dated one month off.`,
    hint: "Date each row in the month in which its return was earned. A conversion to UTC can move a month's first day into the previous month.",
  };
}
