import { mean } from "../../util/collections.ts";
import { shouldWhiten, minimiseWeights } from "../../wasm/solvers/primal.ts";
import type { DualProblem } from "../../wasm/solvers/problem.ts";
import { buildBinaryTargets, computeRowCosts } from "../class-weights.ts";
import { estimateLinearCost } from "../cost.ts";
import type { EstimatorDefinition } from "../definition.ts";
import { C_MULTIPLIERS, C_SPEC, CLASS_WEIGHTS_SPEC } from "../hyperparameters.ts";
import {
  createLinearResult,
  estimateConditioning,
  fitByCoordinateDescent,
  fitByDecomposition,
  isGramEfficient,
} from "../linear.ts";

/** Up to this value of `estimateConditioning`, coordinate descent needs only a few passes. */
const MAX_DESCENT_CONDITIONING = 20;
/** The limit for a matrix with few columns, on which L-BFGS becomes the faster solver sooner. */
const MAX_NARROW_DESCENT_CONDITIONING = 2;
const MAX_DESCENT_PASSES = 200;
/** The curvature of the loss at a typical row, as a fraction of the row's cost. */
const CURVATURE = 0.05;

/** Minimises ½‖w‖² + C Σ ln(1 + exp(−y(w·x + b))). */
export const logistic: EstimatorDefinition<"logistic"> = {
  name: "logistic",
  label: "Logistic regression",
  description: "Logistic regression with an L2 penalty.",
  hyperparameters: { c: C_SPEC, classWeights: CLASS_WEIGHTS_SPEC },
  tags: { outcome: "binary" },
  gridMultipliers: { c: C_MULTIPLIERS },
  estimateCost: (size) => estimateLinearCost(size, { untuned: 10, tuned: 70 }),
  computeDefaults: () => ({ c: 1 }),
  createSolver(data, settings, rowMask, isTrial) {
    const { x } = data;
    const { targets, rowWeights } = buildBinaryTargets(data.y, rowMask, settings);
    const maxConditioning = shouldWhiten(x) ? MAX_NARROW_DESCENT_CONDITIONING : MAX_DESCENT_CONDITIONING;
    return ({ c }, warmStart) => {
      const problem: DualProblem = {
        loss: "logistic",
        epsilon: 0,
        targets,
        costs: computeRowCosts(rowWeights, c),
        isTrial,
      };
      if (estimateConditioning(data, problem) <= maxConditioning) {
        const result = fitByCoordinateDescent(data, problem, warmStart, MAX_DESCENT_PASSES);
        if (result.converged) return result;
      }
      if (isGramEfficient(data)) return fitByDecomposition(data, problem, warmStart);
      const start = warmStart?.primal ?? { weights: new Float64Array(x.columns), intercept: 0 };
      const solution = minimiseWeights(x, data.centre, problem, CURVATURE * mean(problem.costs), start);
      return createLinearResult(solution, { primal: solution });
    };
  },
};
