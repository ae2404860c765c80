import { computeAverageRanks } from "../metrics/ranks.ts";
import type { FoldScores } from "../backtest/model-run.ts";
import type { Panel } from "../backtest/panel.ts";

/** A year with fewer known outcomes is too noisy to be weighted equally with the others. */
export const MIN_FIRMS = 10;

/** A test year's firms that have both a score and a known outcome. */
export interface CrossSection {
  year: number;
  failure?: string;
  rows: number[];
  outcomes: Float64Array;
  /** The lowest score has rank 1. */
  scoreRanks: Float64Array;
}

export function buildCrossSection(panel: Panel, { fold, scores, failure }: FoldScores): CrossSection {
  const firstRow = panel.firstRowByYear.get(fold.year)!;
  const [rows, knownScores, outcomes]: number[][] = [[], [], []];
  for (let index = 0; index < fold.testCount && failure === undefined; index++) {
    const { outcome } = fold.scored[index];
    if (Number.isNaN(scores[index]) || Number.isNaN(outcome)) continue;
    rows.push(firstRow + index);
    knownScores.push(scores[index]);
    outcomes.push(outcome);
  }
  return {
    year: fold.year,
    failure,
    rows,
    outcomes: new Float64Array(outcomes),
    scoreRanks: computeAverageRanks(knownScores),
  };
}

/** Subtracts from each value the mean of its group. Group indices start at 0; by default all values form one group. */
export function demean(
  values: Float64Array,
  groupIndices: ArrayLike<number> = new Uint8Array(values.length),
): Float64Array {
  let maxGroupIndex = 0;
  for (let index = 0; index < values.length; index++) maxGroupIndex = Math.max(maxGroupIndex, groupIndices[index]);
  const [totals, counts] = [new Float64Array(maxGroupIndex + 1), new Float64Array(maxGroupIndex + 1)];
  for (let index = 0; index < values.length; index++) {
    totals[groupIndices[index]] += values[index];
    counts[groupIndices[index]]++;
  }
  const result = new Float64Array(values.length);
  for (let index = 0; index < values.length; index++)
    result[index] = values[index] - totals[groupIndices[index]] / counts[groupIndices[index]];
  return result;
}

/** From 0 for the lowest score to 1 for the highest. */
export function computeScorePercentiles({ scoreRanks }: CrossSection): Float64Array {
  return scoreRanks.map((rank) => (rank - 1) / (scoreRanks.length - 1));
}

/** Whether the year has enough firms, and enough variation in scores and outcomes, to estimate anything. */
export function isMeasurable({ outcomes, scoreRanks }: CrossSection): boolean {
  const isVarying = (values: Float64Array): boolean => values.some((value) => value !== values[0]);
  return outcomes.length >= MIN_FIRMS && isVarying(outcomes) && isVarying(scoreRanks);
}

export function computeDotProduct(x: Float64Array, y: Float64Array): number {
  let total = 0;
  for (let index = 0; index < x.length; index++) total += x[index] * y[index];
  return total;
}

/** Returns `values[indices[0]]`, `values[indices[1]]` and so on. */
export function selectValues(values: Float64Array, indices: readonly number[]): Float64Array {
  const selected = new Float64Array(indices.length);
  for (let index = 0; index < indices.length; index++) selected[index] = values[indices[index]];
  return selected;
}
