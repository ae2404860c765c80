// Solver selection for linear models. The choice depends only on the data and the settings, never on threads or memory.
import { mean, sum } from "../util/collections.ts";
import { LINEAR_KERNEL } from "../wasm/linalg/gram.ts";
import { solveWithWorkingSets } from "../wasm/solvers/working-set.ts";
import { solveWithCoordinateDescent } from "../wasm/solvers/coordinate-descent.ts";
import type { LinearCoefficients, DualProblem, ConvergenceInfo } from "../wasm/solvers/problem.ts";
import type { SolverResult, WarmStart } from "./definition.ts";
import type { TrainingSet } from "./training-set.ts";

/** Above this row count, the Gram matrix is unlikely to fit in its cache. */
const MAX_GRAM_ROWS = 20_000;
/** Below this row count, the time to compute any Gram matrix is negligible. */
const SMALL_GRAM_ROWS = 600;
/** A Gram matrix costs `PACKING_PASSES` passes of coordinate descent, plus one per `ROWS_PER_PASS` rows. */
const PACKING_PASSES = 7;
const ROWS_PER_PASS = 90;
/** Coordinate descent needs about `MIN_PASSES` passes at best, and is stopped after `MAX_PASSES`. */
const MIN_PASSES = 25;
const MAX_PASSES = 5000;
/** With a weak penalty, it needs about this many passes times the square root of `estimateConditioning`. */
const PASSES_PER_ROOT_CONDITIONING = 12;
/** SMO then takes about as long as the Gram matrix. */
const DECOMPOSITION_COST_FACTOR = 2;
/** Below this value of `estimateConditioning`, momentum slows coordinate descent. */
const MIN_MOMENTUM_CONDITIONING = 4;
/** The limit for a narrow matrix, on which momentum also amplifies the noise of w. */
const MIN_NARROW_MOMENTUM_CONDITIONING = 30;
/** A matrix with more rows per column is narrow. */
const MAX_ROWS_PER_COLUMN = 4;

export interface LinearSolverResult extends SolverResult {
  buildScorer(): LinearCoefficients & { form: "linear" };
}

export function createLinearResult(
  { weights, intercept, converged, iterations }: LinearCoefficients & ConvergenceInfo,
  warmStart?: WarmStart,
): LinearSolverResult {
  return { converged, iterations, warmStart, buildScorer: () => ({ form: "linear", weights, intercept }) };
}

/** Whether the rows are long enough, relative to their count, that a Gram matrix is faster than repeated passes. */
export function isGramEfficient({ x, entryCount }: TrainingSet): boolean {
  return x.rows <= MAX_GRAM_ROWS && x.rows <= MAX_ROWS_PER_COLUMN * x.columns && x.rows * x.rows <= 50 * entryCount;
}

/** Estimates how strongly a row's dual coefficient changes its own score. Coordinate descent slows in proportion. */
export function estimateConditioning(data: TrainingSet, { costs, loss, targets }: DualProblem): number {
  const includedTargets = targets.filter((_, row) => costs[row] > 0);
  const meanTarget = mean(includedTargets);
  const scale = loss === "insensitive" ? mean(includedTargets.map((target) => Math.abs(target - meanTarget))) : 1;
  return (data.centre.meanSquaredDistance * mean(costs.filter((cost) => cost > 0))) / scale;
}

function computeMaxMomentum(data: TrainingSet, problem: DualProblem): number {
  const conditioning = estimateConditioning(data, problem);
  const isNarrow = data.x.rows > MAX_ROWS_PER_COLUMN * data.x.columns;
  const minConditioning = isNarrow ? MIN_NARROW_MOMENTUM_CONDITIONING : MIN_MOMENTUM_CONDITIONING;
  return conditioning > minConditioning ? 1 - MIN_MOMENTUM_CONDITIONING / conditioning : 0;
}

export function fitByCoordinateDescent(
  data: TrainingSet,
  problem: DualProblem,
  warmStart: WarmStart | undefined,
  maxPasses: number,
): LinearSolverResult {
  const solution = solveWithCoordinateDescent(
    data.x,
    data.centre,
    problem,
    warmStart?.beta ?? new Float64Array(data.x.rows),
    maxPasses,
    computeMaxMomentum(data, problem),
  );
  const { beta, weights, intercept } = solution;
  return createLinearResult(solution, { beta, primal: { weights, intercept } });
}

/** Solves the dual problem on working sets of the Gram matrix. */
export function fitByDecomposition(
  { x, gram }: TrainingSet,
  problem: DualProblem,
  warmStart?: WarmStart,
): LinearSolverResult {
  const solution = solveWithWorkingSets(
    gram,
    LINEAR_KERNEL,
    problem,
    rescaleToZeroSum(warmStart?.beta ?? new Float64Array(x.rows)),
  );
  const { beta, scores, converged, iterations } = solution;
  return {
    converged,
    iterations,
    scores,
    warmStart: { beta },
    buildScorer() {
      const { weights, intercept } = gram.computeLinearCoefficients(beta);
      return { form: "linear", weights, intercept: intercept + solution.intercept };
    },
  };
}

/** Fits a linear model with the hinge or ε-insensitive loss. */
export function fitLinearSvm(data: TrainingSet, problem: DualProblem, warmStart?: WarmStart): LinearSolverResult {
  const rowCount = data.x.rows;
  const gramPasses = PACKING_PASSES + rowCount / ROWS_PER_PASS;
  const descentPasses = PASSES_PER_ROOT_CONDITIONING * Math.sqrt(estimateConditioning(data, problem));
  const isGramCheaper =
    isGramEfficient(data) && (gramPasses < MIN_PASSES || DECOMPOSITION_COST_FACTOR * gramPasses < descentPasses);
  if (rowCount < SMALL_GRAM_ROWS || isGramCheaper) return fitByDecomposition(data, problem, warmStart);
  const maxPasses = isGramEfficient(data) ? Math.max(gramPasses, 2 * descentPasses) + MIN_PASSES : MAX_PASSES;
  const result = fitByCoordinateDescent(data, problem, warmStart, maxPasses);
  return result.converged || rowCount > MAX_GRAM_ROWS ? result : fitByDecomposition(data, problem, result.warmStart);
}

/** Scales down the coefficients of the sign with the larger total, so that `beta` sums to zero within its bounds. */
function rescaleToZeroSum(beta: Float64Array): Float64Array {
  const positiveSum = sum(beta.filter((value) => value > 0));
  const negativeSum = -sum(beta.filter((value) => value < 0));
  if (Math.abs(positiveSum - negativeSum) <= 1e-12 * positiveSum) return beta;
  const minSum = Math.min(positiveSum, negativeSum);
  return beta.map((value) => (value === 0 ? 0 : (value * minSum) / (value > 0 ? positiveSum : negativeSum)));
}
