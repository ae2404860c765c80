import { buildBinaryTargets, buildHingeProblem } from "../class-weights.ts";
import type { EstimatorDefinition } from "../definition.ts";
import {
  C_MULTIPLIERS,
  C_SPEC,
  CLASS_WEIGHTS_SPEC,
  computeDefaultGamma,
  GAMMA_MULTIPLIERS,
  GAMMA_SPEC,
} from "../hyperparameters.ts";
import { estimateRbfCost, fitRbfSvm } from "../rbf.ts";

/** The takeover thesis's grid for term vectors. It extends both axes for Doc2Vec vectors. */
const PUBLISHED_C_VALUES = [1e-3, 1e-2, 0.1, 1];
const PUBLISHED_GAMMA_VALUES = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1];

/** Minimises the hinge loss with the kernel exp(−γ‖a − b‖²). */
export const rbfSvm: EstimatorDefinition<"rbf-svm"> = {
  name: "rbf-svm",
  label: "RBF SVM",
  description: "A support vector classifier with a Gaussian kernel.",
  hyperparameters: { c: C_SPEC, gamma: GAMMA_SPEC, classWeights: CLASS_WEIGHTS_SPEC },
  tags: { outcome: "binary" },
  gridMultipliers: { gamma: GAMMA_MULTIPLIERS, c: C_MULTIPLIERS },
  getPublishedGrid: (isDense) =>
    isDense
      ? { gamma: [...PUBLISHED_GAMMA_VALUES, 10, 100], c: [...PUBLISHED_C_VALUES, 10, 100, 1000] }
      : { gamma: PUBLISHED_GAMMA_VALUES, c: PUBLISHED_C_VALUES },
  usesRbfKernel: () => true,
  estimateCost: estimateRbfCost,
  computeDefaults: (data) => ({ c: 1, gamma: computeDefaultGamma(data) }),
  createSolver(data, settings, rowMask, isTrial) {
    const targets = buildBinaryTargets(data.y, rowMask, settings);
    return ({ c, gamma }, warmStart) => fitRbfSvm(data, buildHingeProblem(targets, c, isTrial), gamma, warmStart);
  },
};
