import type { WasmRuntime } from "../runtime.ts";
import { type Centroid, computeDotProduct } from "../linalg/centre.ts";
import { type GramCache, LINEAR_KERNEL } from "../linalg/gram.ts";
import { sumColumnSquares, multiplyTransposedInto, loadMatrixDescriptor, multiplyInto } from "../linalg/multiply.ts";
import type { Matrix } from "../matrix.ts";
import type { LinearCoefficients, ConvergenceInfo } from "./problem.ts";

const MAX_ITERATIONS = 10_000;
const [MAX_WHITENED_COLUMNS, MIN_ROWS_PER_COLUMN] = [512, 5];

/** Whether the matrix is dense and tall enough for a preconditioner that also decorrelates its columns to pay off. */
export const shouldWhiten = ({ sparse, rows, columns }: Matrix): boolean =>
  !sparse && columns <= MAX_WHITENED_COLUMNS && rows >= MIN_ROWS_PER_COLUMN * columns;

/** The row indices sorted by group, the offset of each group, and each row's dense rank by outcome within its group. */
export interface RankingGroups {
  order: Int32Array;
  starts: Int32Array;
  levels: Int32Array;
}

export type PrimalLoss =
  { targets: Float64Array; costs: Float64Array } | { pairs: RankingGroups; cost: number; isTrial?: boolean };

/**
 * Runs L-BFGS on the weights w.
 * @param curvature The approximate second derivative of the loss in one score, which scales the preconditioner.
 */
export function minimiseWeights(
  x: Matrix,
  { mean }: Centroid,
  loss: PrimalLoss,
  curvature: number,
  start: LinearCoefficients,
): ConvergenceInfo & LinearCoefficients {
  const { runtime, rows, columns } = x;
  return runtime.scope(() => {
    const preconditioner = new Float64Array(columns + 1);
    const squares = sumColumnSquares(x);
    for (let column = 0; column < columns; column++) {
      preconditioner[column] = 1 / (1 + curvature * Math.max(0, squares[column] - rows * mean[column] * mean[column]));
    }
    preconditioner[columns] = "pairs" in loss ? 0 : 1 / (curvature * rows);

    const point = runtime.allocate(Float64Array, columns + 1);
    point.view.set(start.weights);
    point.view[columns] = start.intercept + computeDotProduct(start.weights, mean);
    const [scores, operand, scoreDirection] = [rows, rows, rows].map((length) =>
      runtime.allocate(Float64Array, length),
    );
    const [product, direction] = [columns, columns].map((length) => runtime.allocate(Float64Array, length));
    multiplyInto(scores, x, point);
    scores.view.set(scores.view.map((score) => score + start.intercept));
    const constants = [
      runtime.copy(Float64Array, mean).pointer,
      runtime.copy(Float64Array, preconditioner).pointer,
    ] as const;
    const workspace = runtime.allocate(Uint8Array, runtime.abi.primalGetWorkspaceBytes(rows, columns) >>> 0).pointer;
    const state = [point.pointer, scores.pointer, operand.pointer, product.pointer] as const;
    runtime.abi.primalInit(workspace, rows, columns, ...state, direction.pointer, scoreDirection.pointer, ...constants);
    if (shouldWhiten(x)) {
      const whitener = runtime.allocate(Uint8Array, runtime.abi.getWhitenerBytes(columns)).pointer;
      runtime.abi.primalUseWhitener(workspace, whitener, loadMatrixDescriptor(x), curvature);
    }
    const convergence = runLbfgs(runtime, workspace, rows, loss, {
      computeGradient: () => multiplyTransposedInto(product, x, operand),
      computeScoreDirection: () => multiplyInto(scoreDirection, x, direction),
    });
    const weights = point.read(columns);
    return { ...convergence, weights, intercept: point.view[columns] - computeDotProduct(weights, mean) };
  });
}

/** Runs L-BFGS on the coefficients a of w = Xᵀa, without an intercept. */
export function minimiseCoefficients(
  gram: GramCache,
  loss: PrimalLoss,
  start: Float64Array,
): ConvergenceInfo & { coefficients: Float64Array } {
  const { runtime, rows } = gram.x;
  return gram.use(() => {
    const point = runtime.copy(Float64Array, start);
    const [scores, operand, product] = [0, 1, 2].map(() => runtime.allocate(Float64Array, gram.stride));
    gram.multiplyInto(scores, LINEAR_KERNEL, point);
    const workspace = runtime.allocate(Uint8Array, runtime.abi.primalGetWorkspaceBytes(rows, 0)).pointer;
    runtime.abi.primalInit(
      workspace,
      rows,
      0,
      point.pointer,
      scores.pointer,
      operand.pointer,
      product.pointer,
      0,
      0,
      0,
      0,
    );
    const convergence = runLbfgs(runtime, workspace, rows, loss, {
      computeGradient: () => gram.multiplyInto(product, LINEAR_KERNEL, operand),
    });
    return { ...convergence, coefficients: point.read() };
  });
}

function runLbfgs(
  runtime: WasmRuntime,
  workspace: number,
  rowCount: number,
  loss: PrimalLoss,
  products: { computeGradient: () => void; computeScoreDirection?: () => void },
): ConvergenceInfo {
  const { abi } = runtime;
  if ("pairs" in loss) {
    const { order, starts, levels } = loss.pairs;
    const copyIn = (values: Int32Array): number => runtime.copy(Int32Array, values).pointer;
    const rankingLoss = runtime.allocate(Uint8Array, abi.rankingLossGetWorkspaceBytes(rowCount)).pointer;
    abi.rankingLossInit(rankingLoss, rowCount, copyIn(order), copyIn(starts), starts.length - 1, copyIn(levels));
    abi.primalUseRankingLoss(workspace, rankingLoss, loss.cost, loss.isTrial ?? false);
  } else {
    const copyIn = (values: Float64Array): number => runtime.copy(Float64Array, values).pointer;
    abi.primalUseLogistic(workspace, copyIn(loss.targets), copyIn(loss.costs));
  }
  for (let iterations = 0; iterations < MAX_ITERATIONS; iterations++) {
    products.computeGradient();
    if (!abi.primalComputeDirection(workspace)) return { converged: true, iterations };
    products.computeScoreDirection?.();
    abi.primalStep(workspace);
  }
  return { converged: false, iterations: MAX_ITERATIONS };
}
