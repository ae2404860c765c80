import { range } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { minimiseCoefficients, minimiseWeights, type RankingGroups } from "../../wasm/solvers/primal.ts";
import { estimateLinearCost, estimatePairwiseCost, type ProblemSize } from "../cost.ts";
import type { EstimatorDefinition } from "../definition.ts";
import { C_MULTIPLIERS, C_SPEC, computeDefaultC } from "../hyperparameters.ts";
import { createLinearResult } from "../linear.ts";
import type { TrainingSet } from "../training-set.ts";

/** The curvature of the smoothed loss at a typical row, as a fraction of the cost of all the row's pairs. */
const CURVATURE = 0.05;

/** Whether one product with the Gram matrix costs less than two products with X. */
const isGramProductCheaper = ({ rowCount, columnCount, entryCount }: ProblemSize): boolean =>
  rowCount <= Math.min(columnCount, (6 * entryCount) / rowCount);

/** Minimises ½‖w‖² + C Σ max(0, 1 − w·(xᵢ − xⱼ)), over the pairs within a group that have yᵢ > yⱼ. */
export const rankSvm: EstimatorDefinition<"rank-svm"> = {
  name: "rank-svm",
  label: "Ranking SVM",
  description: "A linear SVM that learns which of two firms in a year has the higher outcome.",
  hyperparameters: { c: C_SPEC },
  tags: { outcome: "any" },
  gridMultipliers: { c: C_MULTIPLIERS },
  estimateCost: (size) =>
    isGramProductCheaper(size)
      ? estimatePairwiseCost(size, { untuned: 150, tuned: 500 })
      : estimateLinearCost(size, { untuned: 350, tuned: 650 }),
  computeDefaults: (data) => ({ c: computeDefaultC(data) }),
  createSolver(data, _, rowMask, isTrial) {
    const { x, entryCount } = data;
    const pairs = buildRankingPairs(data, rowMask);
    const meanGroupSize = pairs.order.length / (pairs.starts.length - 1);
    const usesGram = isGramProductCheaper({ rowCount: x.rows, columnCount: x.columns, entryCount });
    return ({ c: cost }, warmStart) => {
      const loss = { pairs, cost, isTrial };
      if (usesGram) {
        const solution = minimiseCoefficients(data.gram, loss, warmStart?.beta ?? new Float64Array(x.rows));
        const beta = solution.coefficients;
        return createLinearResult(
          { ...solution, weights: data.gram.computeLinearCoefficients(beta).weights, intercept: 0 },
          { beta },
        );
      }
      const start = warmStart?.primal ?? { weights: new Float64Array(x.columns), intercept: 0 };
      const solution = minimiseWeights(x, data.centre, loss, CURVATURE * cost * meanGroupSize, start);
      return createLinearResult({ ...solution, intercept: 0 }, { primal: solution });
    };
  },
};

/** Represents the pairs implicitly: the rows sorted by outcome within each group, and each row's dense rank. */
function buildRankingPairs({ y, groups }: TrainingSet, rowMask: Float64Array): RankingGroups {
  const includedRows = range(0, y.length).filter((row) => rowMask[row]);
  const rowsByGroup = [...Map.groupBy(includedRows, (row) => groups?.[row]).values()];
  const levels = new Int32Array(y.length);
  const starts = new Int32Array(rowsByGroup.length + 1);
  rowsByGroup.forEach((rows, group) => {
    rows.sort((a, b) => y[a] - y[b]);
    for (let i = 1; i < rows.length; i++) levels[rows[i]] = levels[rows[i - 1]] + +(y[rows[i]] > y[rows[i - 1]]);
    starts[group + 1] = starts[group] + rows.length;
  });
  if (!levels.includes(1)) {
    throw new TenkayError("rank-svm needs two rows of one group (one year) whose outcomes differ, and there are none.");
  }
  return { order: Int32Array.from(rowsByGroup.flat()), starts, levels };
}
