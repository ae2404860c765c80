import { type GramCache, type KernelParameters, loadKernel } from "../linalg/gram.ts";
import { PANEL_ROWS } from "../linalg/panels.ts";
import { LOSSES, type DualProblem, type ConvergenceInfo } from "./problem.ts";

/** The round limit is this plus a multiple of the row count. Logistic loss converges on raw counts, but slowly. */
const BASE_ROUNDS = 5000;
/** The duality gap of logistic loss, relative to ‖w‖². A trial's scores correlate about 0.9997 with the solution's. */
const [GAP_TOLERANCE, TRIAL_GAP_TOLERANCE] = [1e-4, 1e-2];
/** SMO's KKT violation, relative to the mean absolute deviation of the scores. */
const [KKT_TOLERANCE, TRIAL_KKT_TOLERANCE] = [2e-3, 2e-2];

export interface DualSolution extends ConvergenceInfo {
  beta: Float64Array;
  /** Kβ for every row, including held-out rows. */
  scores: Float64Array;
  intercept: number;
}

/**
 * Solves a dual problem on its Gram matrix by decomposition: block Newton for logistic loss, and SMO otherwise.
 * @param initialBeta A feasible starting point, whose elements sum to zero.
 */
export function solveWithWorkingSets(
  gram: GramCache,
  kernel: KernelParameters,
  { loss, epsilon, targets, costs, isTrial }: DualProblem,
  initialBeta: Float64Array,
): DualSolution {
  const { runtime, rows } = gram.x;
  const { abi } = runtime;
  const [getWorkspaceBytes, selectWorkingSet, solveWorkingSet, roundsPerRow] =
    loss === "logistic"
      ? [abi.blockNewtonGetWorkspaceBytes, abi.blockNewtonSelect, abi.blockNewtonStep, 4]
      : [abi.smoGetWorkspaceBytes, abi.smoSelect, abi.smoStep, 1];
  return gram.use(() => {
    const copyIn = (values: Float64Array): number => runtime.copy(Float64Array, values).pointer;
    const workspace = runtime.allocate(Uint8Array, getWorkspaceBytes(rows)).pointer;
    const beta = runtime.copy(Float64Array, initialBeta);
    const scores = runtime.allocate(Float64Array, gram.stride);
    const workingSet = runtime.allocate(Int32Array, PANEL_ROWS);
    const changedRows = runtime.allocate(Int32Array, PANEL_ROWS);
    const deltas = runtime.allocate(Float64Array, PANEL_ROWS);
    gram.multiplyInto(scores, kernel, beta);

    const problem = [copyIn(targets), copyIn(costs), beta.pointer] as const;
    const state = [gram.pointer, loadKernel(runtime, kernel), scores.pointer, workingSet.pointer] as const;
    if (loss === "logistic")
      abi.blockNewtonInit(workspace, rows, isTrial ? TRIAL_GAP_TOLERANCE : GAP_TOLERANCE, ...problem, ...state);
    else
      abi.smoInit(
        workspace,
        rows,
        isTrial ? TRIAL_KKT_TOLERANCE : KKT_TOLERANCE,
        LOSSES.indexOf(loss),
        epsilon,
        ...problem,
        ...state,
      );

    let workingSetSize: number;
    for (
      let round = 0;
      (workingSetSize = selectWorkingSet(workspace)) > 0 && round < BASE_ROUNDS + roundsPerRow * rows;
      round++
    ) {
      gram.ensureRows(workingSet.subarray(0, workingSetSize));
      const changedCount = solveWorkingSet(workspace, changedRows.pointer, deltas.pointer);
      gram.addRows(scores, kernel, changedRows.subarray(0, changedCount), deltas);
    }
    return {
      converged: workingSetSize === 0,
      iterations: abi.workingSetGetIterationCount(workspace),
      beta: beta.read(),
      scores: scores.read(rows),
      intercept: abi.dualGetIntercept(workspace),
    };
  });
}
