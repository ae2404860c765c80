// Finds returns that are more likely to be data errors than price moves.
import { formatDay, formatMonth } from "../../util/calendar.ts";
import { createWarning, type Diagnostic, DiagnosticError, type DiagnosticLocation } from "../../io/diagnostic.ts";
import type { SourceOptions } from "../../io/source.ts";
import { log } from "../../wasm/math.ts";
import type { DailyReturns } from "./daily-returns.ts";
import type { MonthlyPanel } from "./monthly-panel.ts";

/** True monthly returns reach about 2,000%. */
const MAX_RETURN = 50;
/** The price ratios, up or down, from which a move is examined, is extreme, and cannot reverse in real prices. */
const [LARGE_RATIO, EXTREME_RATIO, IMPOSSIBLE_SPIKE_RATIO] = [4, 7, 30];
/** A later move reverses an earlier one if it leaves less than this share of its logarithm. */
const MAX_REMAINDER = 0.15;
const MAX_SPIKE_PERIODS = 12;
/** The price column confirms a return if the two growth factors differ by less than this share. */
const PRICE_TOLERANCE = 0.25;

export interface OutlierOptions {
  policy: SourceOptions["outliers"];
  /** Whether the vendor verifies prices, as CRSP does. Its small stocks have true spikes. */
  isVerified?: boolean;
}

/** One security's consecutive returns. The arrays are views, and the functions take an index into them. */
interface ReturnSequence {
  name: string;
  returns: Float64Array;
  prices?: Float64Array;
  formatPeriod(index: number): string;
  findLocation(index: number): DiagnosticLocation;
}

interface Outlier {
  sequence: ReturnSequence;
  index: number;
  /** The index of the return that reverses this one. */
  reversalIndex?: number;
  isError: boolean;
}

function findReversal(returns: Float64Array, index: number): number | undefined {
  const logGrowth = log(1 + returns[index]);
  for (let later = index + 1; later < returns.length && later <= index + MAX_SPIKE_PERIODS; later++) {
    if (Math.abs(logGrowth + log(1 + returns[later])) < MAX_REMAINDER * Math.abs(logGrowth)) return later;
  }
  return undefined;
}

function findOutliers(sequence: ReturnSequence, isVerified = false): Outlier[] {
  const { returns, prices } = sequence;
  const outliers: Outlier[] = [];
  for (let index = 0; index < returns.length; index++) {
    const growth = 1 + returns[index];
    if (!(growth >= LARGE_RATIO || growth <= 1 / LARGE_RATIO)) continue;
    const ratio = growth > 0 ? Math.max(growth, 1 / growth) : Infinity;
    const reversalIndex = findReversal(returns, index);
    const isAdjacent = reversalIndex === index + 1;
    const isConfirmed =
      isVerified || (prices && Math.abs(prices[index] / prices[index - 1] / growth - 1) < PRICE_TOLERANCE);
    const isSpike = isVerified
      ? isAdjacent && ratio >= IMPOSSIBLE_SPIKE_RATIO
      : reversalIndex !== undefined && ratio >= (isAdjacent ? EXTREME_RATIO : IMPOSSIBLE_SPIKE_RATIO);
    const isError = isSpike || Math.abs(returns[index]) >= MAX_RETURN;
    if (isError || isAdjacent || (ratio >= EXTREME_RATIO && !isConfirmed))
      outliers.push({ sequence, index, reversalIndex, isError });
    if (isAdjacent) index++;
  }
  return outliers;
}

function describeOutlier({ sequence, index, reversalIndex }: Outlier): string {
  const describeReturn = (returnIndex: number): string => {
    const percent = Number((100 * sequence.returns[returnIndex]).toFixed(1));
    return `${percent > 0 ? "+" : ""}${percent}% ${sequence.formatPeriod(returnIndex)}`;
  };
  return `${sequence.name} returns ${describeReturn(index)}${reversalIndex === undefined ? "" : `, and ${describeReturn(reversalIndex)} reverses it`}.`;
}

function summarizeOutliers(outliers: Outlier[], code: string, treatment: string, hint?: string): Diagnostic[] {
  return outliers.slice(0, 1).map((first) =>
    createWarning(
      code,
      `${describeOutlier(first)} Extreme moves like this were ${treatment}: ${outliers.length} in all.`,
      {
        ...first.sequence.findLocation(first.index),
        hint,
      },
    ),
  );
}

function auditSequences(sequences: ReturnSequence[], { policy, isVerified }: OutlierOptions): Diagnostic[] {
  const outliers = sequences.flatMap((sequence) => findOutliers(sequence, isVerified));
  const errors = policy === "keep" ? [] : outliers.filter(({ isError }) => isError);
  if (errors.length > 0 && !policy) {
    const [first] = errors;
    throw new DiagnosticError("implausible-return", `${describeOutlier(first)} That seems to be a data error.`, {
      ...first.sequence.findLocation(first.index),
      hint: "Correct the value, or set `outliers: drop` to read such returns as missing. If they are true, set `outliers: keep`.",
    });
  }
  const droppedWarnings = summarizeOutliers(errors, "dropped-returns", "read as missing");
  for (const { sequence, index, reversalIndex = index } of errors)
    sequence.returns[index] = sequence.returns[reversalIndex] = NaN;
  const kept = outliers.filter(({ sequence, index }) => !Number.isNaN(sequence.returns[index]));
  return [
    ...droppedWarnings,
    ...summarizeOutliers(kept, "extreme-returns", "kept", "Check them against another source."),
  ];
}

/**
 * Returns warnings about extreme returns. Under the policy "drop", the implausible ones become NaN in `panel`.
 * @throws Without a policy, if a return exceeds any true one, or if a price spikes and returns to its former level.
 */
export function auditOutliers<Key extends string>(panel: MonthlyPanel<Key>, options: OutlierOptions): Diagnostic[] {
  const { ret, price } = panel.columns;
  const sequences = panel.keys.map((_, keyIndex): ReturnSequence => {
    const [firstCell, lastCell] = panel.getCellRange(keyIndex);
    return {
      name: panel.formatKey(keyIndex),
      returns: ret.subarray(firstCell, lastCell + 1),
      prices: price?.subarray(firstCell, lastCell + 1),
      formatPeriod: (index) => `in ${formatMonth(panel.firstMonths[keyIndex] + index)}`,
      findLocation: (index) => panel.findLocation(keyIndex, panel.firstMonths[keyIndex] + index),
    };
  });
  return auditSequences(sequences, options);
}

/** Like `auditOutliers`, for spikes that cancel within a month. Dropped returns are removed from `daily`. */
export function auditDailyOutliers(
  file: string,
  daily: DailyReturns,
  formatKey: (keyIndex: number) => string,
  options: OutlierOptions,
): Diagnostic[] {
  const sequences = daily.series.map(({ days, values }, keyIndex): ReturnSequence => ({
    name: formatKey(keyIndex),
    returns: values,
    formatPeriod: (index) => `on ${formatDay(days[index])}`,
    findLocation: () => ({ file }),
  }));
  const warnings = auditSequences(sequences, options);
  if (options.policy === "drop") {
    daily.series = daily.series.map(({ days, values }) => ({
      days: days.filter((_, index) => !Number.isNaN(values[index])),
      values: values.filter((value) => !Number.isNaN(value)),
    }));
  }
  return warnings;
}
