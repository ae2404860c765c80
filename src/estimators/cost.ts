// Memory and time estimates for a fit, from the size of its matrix. The times are seconds of one core on the machine
// of docs/performance.md, and are accurate to about a factor of two.
import { sum } from "../util/collections.ts";
import { estimatePanelBytes, computeGramCapacity, computeGramStride } from "../wasm/linalg/gram.ts";
import { ROW_BATCH_SIZE, SUPPORT_BATCH_SIZE } from "../wasm/linalg/kernel-expansion.ts";

/** To build and validate the matrix, and to score its rows. */
const SETUP_SECONDS_PER_ENTRY = 20e-9;
/** A pass is one product with X and one with Xᵀ. */
const PASS_SECONDS_PER_ENTRY = 1.1e-9;
/** Per pair of rows, and per entry of one row of the pair. */
const SECONDS_PER_GRAM_TERM = 0.05e-9;
/** To multiply one element of the Gram matrix. */
const GRAM_PASS_SECONDS_PER_PAIR = 0.25e-9;

export interface ProblemSize {
  rowCount: number;
  columnCount: number;
  /** The number of stored values: the non-zeros of a sparse matrix, or all the cells of a dense one. */
  entryCount: number;
}

/** A solver's typical work, in passes over the matrix. */
export interface PassCounts {
  untuned: number;
  /** For the grid search and the final fit together. */
  tuned: number;
}

export interface FitCost {
  /** The minimum WebAssembly memory for the fit, excluding the matrix itself. */
  minBytes: number;
  /** The additional memory that the fit can use to cache dot products. It affects only the time. */
  maxCacheBytes: number;
  /** The part of `maxCacheBytes` that the fit is likely to write. The rest takes no physical memory. */
  expectedCacheBytes: number;
  /** The time to compute the Gram matrix, which all estimators on one training set share. */
  gramSeconds: number;
  /** The time of one untuned fit, excluding `gramSeconds`. */
  solverSeconds: number;
  /** The time of a grid search and its final fit, excluding `gramSeconds`. */
  tunedSolverSeconds: number;
}

/** Returns the size of a solver's vectors, plus the packed rows that fill the Gram cache or are being scored. */
export function estimateWorkingBytes({ rowCount, columnCount, entryCount }: ProblemSize): number {
  const scoringRatio = (ROW_BATCH_SIZE + 2.5 * SUPPORT_BATCH_SIZE) / Math.max(rowCount, ROW_BATCH_SIZE);
  const panelBytes = Math.max(1, scoringRatio) * estimatePanelBytes(rowCount, columnCount, entryCount);
  return 400 * (rowCount + columnCount) + panelBytes + 2 ** 25;
}

function estimateMinBytes(size: ProblemSize): number {
  const minCacheBytes = 4 * computeGramCapacity(size.rowCount, 0) * computeGramStride(size.rowCount);
  return Math.ceil(minCacheBytes + estimateWorkingBytes(size));
}

/** For an estimator that never computes dot products between rows, and so neither packs nor caches them. */
export function estimateGramFreeCost(size: ProblemSize, passes: PassCounts): FitCost {
  const estimateSeconds = (passCount: number): number =>
    (SETUP_SECONDS_PER_ENTRY + passCount * PASS_SECONDS_PER_ENTRY) * size.entryCount;
  return {
    minBytes: estimateMinBytes({ ...size, entryCount: 0 }),
    maxCacheBytes: 0,
    expectedCacheBytes: 0,
    gramSeconds: 0,
    solverSeconds: estimateSeconds(passes.untuned),
    tunedSolverSeconds: estimateSeconds(passes.tuned),
  };
}

/** For an estimator that makes passes over the rows, and uses the Gram matrix only for few rows or a hard problem. */
export function estimateLinearCost(size: ProblemSize, passes: PassCounts): FitCost {
  const cost = estimateGramFreeCost(size, passes);
  return { ...cost, minBytes: estimateMinBytes(size), maxCacheBytes: 4 * (size.rowCount + 256) ** 2 };
}

/**
 * For an estimator that solves on the Gram matrix.
 * @param gramPasses The solver's work, in passes over the Gram matrix.
 */
export function estimatePairwiseCost(size: ProblemSize, gramPasses: PassCounts): FitCost {
  const cost = estimateLinearCost(size, { untuned: 0, tuned: 0 });
  const passSeconds = GRAM_PASS_SECONDS_PER_PAIR * size.rowCount ** 2;
  return {
    ...cost,
    expectedCacheBytes: cost.maxCacheBytes,
    gramSeconds: (SECONDS_PER_GRAM_TERM * size.rowCount * size.entryCount) / 2,
    solverSeconds: cost.solverSeconds + gramPasses.untuned * passSeconds,
    tunedSolverSeconds: cost.solverSeconds + gramPasses.tuned * passSeconds,
  };
}

/** Returns the cost of consecutive fits on one training set, which share its memory and its Gram matrix. */
export function combineFitCosts(costs: FitCost[]): FitCost {
  const findMax = (key: keyof FitCost): number => Math.max(0, ...costs.map((cost) => cost[key]));
  return {
    minBytes: findMax("minBytes"),
    maxCacheBytes: findMax("maxCacheBytes"),
    expectedCacheBytes: findMax("expectedCacheBytes"),
    gramSeconds: findMax("gramSeconds"),
    solverSeconds: sum(costs.map((cost) => cost.solverSeconds)),
    tunedSolverSeconds: sum(costs.map((cost) => cost.tunedSolverSeconds)),
  };
}
