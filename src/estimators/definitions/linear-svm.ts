import { buildBinaryTargets, buildHingeProblem } from "../class-weights.ts";
import { estimateLinearCost } from "../cost.ts";
import type { EstimatorDefinition } from "../definition.ts";
import { C_MULTIPLIERS, C_SPEC, CLASS_WEIGHTS_SPEC } from "../hyperparameters.ts";
import { fitLinearSvm } from "../linear.ts";

/** Minimises ½‖w‖² + C Σ max(0, 1 − y(w·x + b)). */
export const linearSvm: EstimatorDefinition<"linear-svm"> = {
  name: "linear-svm",
  label: "Linear SVM",
  description: "A linear support vector classifier.",
  hyperparameters: { c: C_SPEC, classWeights: CLASS_WEIGHTS_SPEC },
  tags: { outcome: "binary" },
  gridMultipliers: { c: C_MULTIPLIERS },
  estimateCost: (size) => estimateLinearCost(size, { untuned: 30, tuned: 200 }),
  computeDefaults: () => ({ c: 1 }),
  createSolver(data, settings, rowMask, isTrial) {
    const targets = buildBinaryTargets(data.y, rowMask, settings);
    return ({ c }, warmStart) => fitLinearSvm(data, buildHingeProblem(targets, c, isTrial), warmStart);
  },
};
