import { sum } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { multiplyTransposed } from "../../wasm/linalg/multiply.ts";
import { log } from "../../wasm/math.ts";
import { computeNaiveBayesWeights } from "../../wasm/solvers/bayes.ts";
import { buildBinaryTargets } from "../class-weights.ts";
import { estimateGramFreeCost } from "../cost.ts";
import type { EstimatorDefinition } from "../definition.ts";
import { ALPHA_MULTIPLIERS, CLASS_WEIGHTS_SPEC } from "../hyperparameters.ts";
import { createLinearResult } from "../linear.ts";

/** The log-odds of multinomial naive Bayes are linear in the counts, and have a closed form. */
export const naiveBayes: EstimatorDefinition<"naive-bayes"> = {
  name: "naive-bayes",
  label: "Naive Bayes",
  description: "Multinomial naive Bayes.",
  hyperparameters: {
    alpha: { type: "positive", description: "Additive smoothing." },
    classWeights: CLASS_WEIGHTS_SPEC,
  },
  tags: { outcome: "binary", requiresNonNegative: true, isMultinomial: true, hasClosedForm: true },
  gridMultipliers: { alpha: ALPHA_MULTIPLIERS },
  estimateCost: (size) => estimateGramFreeCost(size, { untuned: 2, tuned: 10 }),
  computeDefaults: () => ({ alpha: 1 }),
  createSolver({ x, y, firstNegativeRow }, settings, rowMask) {
    if (firstNegativeRow >= 0) {
      const hint = "Use counts or tf-idf weights, or another model.";
      throw new TenkayError(`naive-bayes takes no negative values, and row ${firstNegativeRow + 1} has one. ${hint}`);
    }
    const { rowWeights } = buildBinaryTargets(y, rowMask, settings);
    const [positiveWeights, negativeWeights] = [1, 0].map((label) =>
      rowWeights.map((weight, row) => (y[row] === label ? weight : 0)),
    );
    const positiveTotals = multiplyTransposed(x, positiveWeights);
    const negativeTotals = multiplyTransposed(x, negativeWeights);
    const intercept = log(sum(positiveWeights) / sum(negativeWeights));
    return ({ alpha }) => {
      const weights = computeNaiveBayesWeights(x.runtime, positiveTotals, negativeTotals, alpha);
      return createLinearResult({ weights, intercept, converged: true, iterations: 1 });
    };
  },
};
