import type { Centroid } from "../linalg/centre.ts";
import { loadMatrixDescriptor } from "../linalg/multiply.ts";
import type { Matrix } from "../matrix.ts";
import { LOSSES, type LinearCoefficients, type DualProblem, type ConvergenceInfo } from "./problem.ts";

/**
 * Runs dual coordinate descent from `initialBeta`. The work is limited to `maxPasses` times one pass over all rows.
 * @param maxMomentum In [0, 1). Logistic loss ignores it.
 */
export function solveWithCoordinateDescent(
  x: Matrix,
  centre: Centroid,
  { loss, epsilon, targets, costs, isTrial = false }: DualProblem,
  initialBeta: Float64Array,
  maxPasses: number,
  maxMomentum: number,
): ConvergenceInfo & LinearCoefficients & { beta: Float64Array } {
  const { runtime } = x;
  const { abi } = runtime;
  return runtime.scope(() => {
    const copyIn = (values: Float64Array): number => runtime.copy(Float64Array, values).pointer;
    const workspace = runtime.allocate(Uint8Array, abi.descentWorkspaceBytes(x.rows, x.columns) >>> 0).pointer;
    const beta = runtime.copy(Float64Array, initialBeta);
    const problem = [LOSSES.indexOf(loss), epsilon, copyIn(targets), copyIn(costs), beta.pointer] as const;
    abi.descentInit(
      workspace,
      loadMatrixDescriptor(x),
      ...problem,
      copyIn(centre.mean),
      copyIn(centre.products),
      copyIn(centre.norms),
    );
    abi.descentSetOptions(workspace, maxMomentum, isTrial);
    let converged = false;
    while (!converged && abi.descentPasses(workspace) < maxPasses) converged = !abi.descentStep(workspace);
    const weights = runtime.allocate(Float64Array, x.columns);
    const intercept = abi.descentWeights(workspace, weights.pointer);
    const iterations = Math.ceil(abi.descentPasses(workspace));
    return { converged, iterations, weights: weights.read(), intercept, beta: beta.read() };
  });
}
