import { sum } from "../../util/collections.ts";
import { computeDotProduct } from "../../wasm/linalg/centre.ts";
import { multiply, multiplyNormal, multiplyTransposed } from "../../wasm/linalg/multiply.ts";
import { ShiftedSystemSolver } from "../../wasm/solvers/lanczos.ts";
import { centreWithinGroups } from "../centre-outcomes.ts";
import { estimateGramFreeCost } from "../cost.ts";
import type { EstimatorDefinition } from "../definition.ts";
import { ALPHA_MULTIPLIERS, computeDefaultC } from "../hyperparameters.ts";
import { createLinearResult } from "../linear.ts";

/** Each system has the norm that bounds the error of the scores. */
const TOLERANCES = {
  dual: { norm: "residual", final: 1e-5, trial: 2e-2 },
  primal: { norm: "energy", final: 1e-4, trial: 0.1 },
} as const;

/** Minimises Σ (y − w·x − b)² + α‖w‖², after shifting the outcomes of each group (year) to the overall mean. */
export const ridge: EstimatorDefinition<"ridge"> = {
  name: "ridge",
  label: "Ridge regression",
  description: "Least squares with an L2 penalty, on the outcome minus its mean in each training year.",
  hyperparameters: { alpha: { type: "positive", description: "The weight of the L2 penalty." } },
  tags: { outcome: "any", predictsOutcome: true },
  gridMultipliers: { alpha: ALPHA_MULTIPLIERS },
  estimateCost: (size) => estimateGramFreeCost(size, { untuned: 30, tuned: 100 }),
  computeDefaults: (data) => ({ alpha: 1 / computeDefaultC(data) }),
  createSolver({ x, y, groups, centre }, _, rowMask, isTrial) {
    const includedCount = sum(rowMask);
    const computeIncludedMean = (values: Float64Array): number => computeDotProduct(values, rowMask) / includedCount;
    // The projection P that centres the included rows and zeroes the others. It keeps X sparse.
    const project = (values: Float64Array): Float64Array => {
      const includedMean = computeIncludedMean(values);
      for (let row = 0; row < values.length; row++) values[row] = rowMask[row] * (values[row] - includedMean);
      return values;
    };
    // Identical rows would leave a system of rounding errors.
    const targets =
      centre.meanSquaredDistance > 0 ? centreWithinGroups(y, groups, rowMask) : new Float64Array(y.length);
    // The smaller of two systems: (P X Xᵀ P + αI) a = y with w = Xᵀa, or (Xᵀ P X + αI) w = Xᵀy.
    const isDual = x.rows <= x.columns;
    const createPrimalSolver = (): ShiftedSystemSolver => {
      const meanRow =
        includedCount === x.rows ? centre.mean : multiplyTransposed(x, rowMask).map((total) => total / includedCount);
      return new ShiftedSystemSolver(
        (w) => multiplyNormal(x, rowMask, w, computeDotProduct(w, meanRow)),
        multiplyTransposed(x, targets),
      );
    };
    const solver = isDual
      ? new ShiftedSystemSolver((a) => project(multiply(x, multiplyTransposed(x, project(a.slice())))), targets)
      : createPrimalSolver();
    const { norm, final, trial } = TOLERANCES[isDual ? "dual" : "primal"];
    const tolerance = { norm, value: isTrial ? trial : final };
    return ({ alpha }) => {
      const { solution, ...convergence } = solver.solve(alpha, tolerance);
      const weights = isDual ? multiplyTransposed(x, project(solution)) : solution;
      const scores = multiply(x, weights);
      const intercept = computeIncludedMean(y) - computeIncludedMean(scores);
      return { ...createLinearResult({ ...convergence, weights, intercept }), scores };
    };
  },
};
