import type { DualProblem } from "../wasm/solvers/problem.ts";
import type { ModelSettings } from "./hyperparameters.ts";

export interface BinaryTargets {
  /** +1 for label 1, and -1 for label 0. */
  targets: Float64Array;
  /** The class weight of each row, or 0 for a held-out row. */
  rowWeights: Float64Array;
}

/** Converts 0/1 `labels` to ±1 targets, and weights the rows in `rowMask` according to `classWeights`. */
export function buildBinaryTargets(
  labels: Float64Array,
  rowMask: Float64Array,
  { classWeights }: ModelSettings,
): BinaryTargets {
  const counts = [0, 0];
  labels.forEach((label, row) => (counts[label] += rowMask[row]));
  const weights = counts.map((count) => (classWeights === "balanced" ? (counts[0] + counts[1]) / (2 * count) : 1));
  return {
    targets: labels.map((label) => 2 * label - 1),
    rowWeights: rowMask.map((isIncluded, row) => isIncluded && weights[labels[row]]),
  };
}

/** Returns each row's cost: its weight times `c`. */
export function computeRowCosts(rowWeights: Float64Array, c: number): Float64Array {
  return rowWeights.map((weight) => weight * c);
}

export function buildHingeProblem({ targets, rowWeights }: BinaryTargets, c: number, isTrial?: boolean): DualProblem {
  return { loss: "hinge", epsilon: 0, targets, costs: computeRowCosts(rowWeights, c), isTrial };
}
