import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { mean, range, sum } from "../util/collections.ts";
import { computeStandardDeviation } from "../backtest/standard-deviation.ts";

/** A t-test of the mean of annual values against zero. */
export interface MeanTest {
  yearCount: number;
  mean: number;
  /** The remaining fields require at least two distinct values. `p` is two-sided. */
  standardError?: number;
  degreesOfFreedom?: number;
  t?: number;
  p?: number;
}

/** A statistic of the positions that were opened in `year`. */
export interface AnnualValue {
  year: number;
  value: number;
}

/** The significance level of every verdict. */
export const SIGNIFICANCE_LEVEL = 0.05;

/** The probability that a Student's t variable exceeds `t`. */
export function computeUpperTailP(t: number, degreesOfFreedom: number): number {
  return tCdf(-t, degreesOfFreedom);
}

/**
 * Holding periods over 12 months overlap. If the scores persist, two years' statistics then have a correlation R equal
 * to the fraction of months that they share. Newey-West estimates of R are far too small with ten or so years, so R is
 * taken as known. With the centring matrix M, Var(mean) = σ²·1'R1/T² and E[s²] = σ²·tr(MR)/(T − 1).
 * @returns The factor on the variance s²/T, and Satterthwaite's degrees of freedom tr(MR)²/tr(MRMR). Without overlap
 * they are 1 and T − 1.
 */
function computeOverlapCorrection(
  years: number[],
  holdMonths: number,
): { varianceFactor: number; degreesOfFreedom: number } {
  const yearCount = years.length;
  const correlations = years.map((a) => years.map((b) => Math.max(0, 1 - (12 * Math.abs(a - b)) / holdMonths)));
  const sumSquares = (values: number[]): number => sum(values.map((value) => value * value));
  const rowSums = correlations.map(sum);
  const meanRowSum = mean(rowSums);
  const trace = yearCount - meanRowSum;
  const squaredTrace =
    sumSquares(correlations.flat()) - (2 * sumSquares(rowSums)) / yearCount + meanRowSum * meanRowSum;
  return { varianceFactor: (meanRowSum * (yearCount - 1)) / trace, degreesOfFreedom: (trace * trace) / squaredTrace };
}

export function testMean(annualValues: AnnualValue[], holdMonths: number): MeanTest | undefined {
  if (annualValues.length === 0) return undefined;
  const values = annualValues.map(({ value }) => value);
  const test = { yearCount: values.length, mean: mean(values) };
  if (values.every((value) => value === values[0])) return test;
  const years = annualValues.map(({ year }) => year);
  const { varianceFactor, degreesOfFreedom } = computeOverlapCorrection(years, holdMonths);
  const standardError = computeStandardDeviation(values) * Math.sqrt(varianceFactor / values.length);
  const t = test.mean / standardError;
  return { ...test, standardError, degreesOfFreedom, t, p: 2 * computeUpperTailP(Math.abs(t), degreesOfFreedom) };
}

function sortIndicesAscending(pValues: readonly number[]): number[] {
  return range(0, pValues.length).sort((a, b) => pValues[a] - pValues[b]);
}

/** Holm's adjusted p-values. If `testCount` exceeds `pValues.length`, the remaining tests count as p = 1. */
export function adjustHolm(pValues: readonly number[], testCount = pValues.length): number[] {
  const adjusted = [...pValues];
  let runningMax = 0;
  sortIndicesAscending(pValues).forEach((index, rank) => {
    adjusted[index] = runningMax = Math.max(runningMax, Math.min(1, (testCount - rank) * pValues[index]));
  });
  return adjusted;
}

/**
 * Benjamini-Hochberg adjusted p-values. If `testCount` exceeds `pValues.length`, the remaining tests count as p = 1.
 */
export function adjustBenjaminiHochberg(pValues: readonly number[], testCount = pValues.length): number[] {
  const adjusted = [...pValues];
  const order = sortIndicesAscending(pValues);
  let runningMin = 1;
  for (let rank = pValues.length; rank > 0; rank--) {
    const index = order[rank - 1];
    adjusted[index] = runningMin = Math.min(runningMin, (testCount / rank) * pValues[index]);
  }
  return adjusted;
}
