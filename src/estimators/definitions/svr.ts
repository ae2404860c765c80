import { mean } from "../../util/collections.ts";
import type { DualProblem } from "../../wasm/solvers/problem.ts";
import { computeRowCosts } from "../class-weights.ts";
import { estimateLinearCost } from "../cost.ts";
import type { EstimatorDefinition } from "../definition.ts";
import {
  C_MULTIPLIERS,
  C_SPEC,
  computeDefaultC,
  computeDefaultGamma,
  GAMMA_MULTIPLIERS,
  GAMMA_SPEC,
  type Hyperparameters,
  type ModelSettings,
} from "../hyperparameters.ts";
import { fitLinearSvm } from "../linear.ts";
import { estimateRbfCost, fitRbfSvm } from "../rbf.ts";

const DEFAULT_EPSILON = 0.1;
/** The standard deviation of annual returns, for which SVMlight's defaults are suitable. */
const REFERENCE_STANDARD_DEVIATION = 0.4;

/** Returns the factor k. Multiplying C and ε by it makes the ranking independent of the outcome's unit. */
function computeOutcomeScale(y: Float64Array, { scaleOutcome = true }: ModelSettings): number {
  if (!scaleOutcome) return 1;
  const meanOutcome = mean(y);
  const variance = mean(y.map((outcome) => (outcome - meanOutcome) * (outcome - meanOutcome)));
  return Math.sqrt(variance) / REFERENCE_STANDARD_DEVIATION;
}

const usesRbfKernel = ({ kernel }: ModelSettings): boolean => kernel === "rbf";

/** Minimises ½‖w‖² + C Σ max(0, |y − w·x − b| − ε), with a linear or RBF kernel. */
export const svr: EstimatorDefinition<"svr"> = {
  name: "svr",
  label: "SVR",
  description: "Support vector regression of the outcome.",
  hyperparameters: {
    c: C_SPEC,
    gamma: GAMMA_SPEC,
    epsilon: { type: "non-negative", description: "Errors smaller than this have zero loss." },
    kernel: { type: "choice", choices: ["linear", "rbf"], description: "The kernel." },
    scaleOutcome: {
      type: "boolean",
      description: "Whether the default C and ε scale with the outcome's standard deviation.",
    },
  },
  tags: { outcome: "any", predictsOutcome: true },
  gridMultipliers: { gamma: GAMMA_MULTIPLIERS, c: C_MULTIPLIERS },
  usesRbfKernel,
  estimateCost: (size, settings = {}) =>
    usesRbfKernel(settings) ? estimateRbfCost(size) : estimateLinearCost(size, { untuned: 25, tuned: 130 }),
  computeDefaults(data, settings): Hyperparameters {
    const k = computeOutcomeScale(data.y, settings);
    const epsilon = k * DEFAULT_EPSILON;
    // The default C is k / mean K(x, x), and K(x, x) is 1 for an RBF kernel.
    return usesRbfKernel(settings)
      ? { c: k, epsilon, gamma: computeDefaultGamma(data) }
      : { c: k * computeDefaultC(data), epsilon };
  },
  createSolver(data, settings, rowMask, isTrial) {
    return ({ c, epsilon, gamma }, warmStart) => {
      const problem: DualProblem = {
        loss: "insensitive",
        epsilon,
        targets: data.y,
        costs: computeRowCosts(rowMask, c),
        isTrial,
      };
      return usesRbfKernel(settings)
        ? fitRbfSvm(data, problem, gamma, warmStart)
        : fitLinearSvm(data, problem, warmStart);
    };
  },
};
