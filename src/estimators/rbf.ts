import { range } from "../util/collections.ts";
import { readRows } from "../wasm/linalg/kernel-expansion.ts";
import { solveWithWorkingSets } from "../wasm/solvers/working-set.ts";
import type { DualProblem } from "../wasm/solvers/problem.ts";
import { estimatePairwiseCost, type FitCost, type ProblemSize } from "./cost.ts";
import type { SolverResult, WarmStart } from "./definition.ts";
import type { TrainingSet } from "./training-set.ts";

/** The range of γ within which the kernel can be evaluated in 32-bit floats. */
const MIN_GAMMA = 1e-36;
const MAX_GAMMA = 1e36;

export const estimateRbfCost = (size: ProblemSize): FitCost => estimatePairwiseCost(size, { untuned: 10, tuned: 100 });

export function fitRbfSvm(data: TrainingSet, problem: DualProblem, gamma: number, warmStart?: WarmStart): SolverResult {
  const { x, centre } = data;
  const kernel = {
    gamma: Math.max(MIN_GAMMA, Math.min(MAX_GAMMA, gamma)),
    shift: gamma * centre.meanSquaredDistance < 0.5 ? 1 : 0,
  };
  const solution = solveWithWorkingSets(data.gram, kernel, problem, warmStart?.beta ?? new Float64Array(x.rows));
  const { beta, intercept, converged, iterations, scores } = solution;
  return {
    converged,
    iterations,
    scores,
    warmStart: { beta },
    buildScorer() {
      const supportRows = range(0, x.rows).filter((row) => beta[row] !== 0);
      const coefficients = Float64Array.from(supportRows, (row) => beta[row]);
      return { form: "rbf", support: readRows(x, supportRows), coefficients, kernel, head: data.head, intercept };
    },
  };
}
