import { sum } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { buildBinaryTargets, buildHingeProblem } from "../class-weights.ts";
import { estimateLinearCost } from "../cost.ts";
import type { EstimatorDefinition } from "../definition.ts";
import { C_MULTIPLIERS, C_SPEC, CLASS_WEIGHTS_SPEC, computeDefaultC } from "../hyperparameters.ts";
import { createLinearResult, fitLinearSvm } from "../linear.ts";

const BOTTOM = 0;
const MIDDLE = 1;
const TOP = 2;

/** One-vs-rest linear SVMs on the outcome's quartiles. The score is the top class's minus the bottom class's. */
export const threeClass: EstimatorDefinition<"three-class"> = {
  name: "three-class",
  label: "Three-class SVM",
  description: "Linear SVMs for the top 25%, middle 50% and bottom 25%. It holds the predicted classes, not a cut.",
  hyperparameters: { c: C_SPEC, classWeights: CLASS_WEIGHTS_SPEC },
  // A 0/1 outcome has no distinct top and bottom quartiles.
  tags: { outcome: "continuous", predictsClasses: true },
  gridMultipliers: { c: C_MULTIPLIERS },
  estimateCost: (size) => estimateLinearCost(size, { untuned: 90, tuned: 500 }),
  computeDefaults: (data) => ({ c: computeDefaultC(data) }),
  createSolver(data, settings, rowMask, isTrial) {
    const rowClasses = assignQuartileClasses(data.y, rowMask);
    const labelsByClass = [BOTTOM, MIDDLE, TOP].map((positive) => rowClasses.map((code) => +(code === positive)));
    return ({ c }, warmStart) => {
      const results = labelsByClass.map((labels, classIndex) => {
        // Ties can leave the middle class empty. An empty class scores -1 for every row.
        if (!labels.some((label, row) => label && rowMask[row])) {
          const weights = new Float64Array(data.x.columns);
          return createLinearResult({ weights, intercept: -1, converged: true, iterations: 0 });
        }
        const problem = buildHingeProblem(buildBinaryTargets(labels, rowMask, settings), c, isTrial);
        return fitLinearSvm(data, problem, warmStart?.perClass?.[classIndex]);
      });
      const classes = results
        .map((result) => result.buildScorer())
        .map(({ weights, intercept }) => ({ weights, intercept }));
      const weights = classes[TOP].weights.map((weight, column) => weight - classes[BOTTOM].weights[column]);
      const intercept = classes[TOP].intercept - classes[BOTTOM].intercept;
      return {
        converged: results.every((result) => result.converged),
        iterations: sum(results.map((result) => result.iterations)),
        warmStart: { perClass: results.map((result) => result.warmStart) },
        buildScorer: () => ({ form: "linear", weights, intercept, classes }),
      };
    };
  },
};

/** Assigns each row to the lowest quarter, the middle half or the highest quarter. Equal outcomes share a class. */
function assignQuartileClasses(y: Float64Array, rowMask: Float64Array): Float64Array {
  const sorted = y.filter((_, row) => rowMask[row]).sort();
  const quarterCount = Math.max(1, Math.round(sorted.length / 4));
  const [low, high] = [sorted[quarterCount - 1], sorted[sorted.length - quarterCount]];
  if (low === high) {
    const hint = "Choose a model for two classes, or rank-svm.";
    throw new TenkayError(`three-class cannot split outcomes of which the middle half are all ${low}. ${hint}`);
  }
  return y.map((outcome) => (outcome <= low ? BOTTOM : outcome >= high ? TOP : MIDDLE));
}
