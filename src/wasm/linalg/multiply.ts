import type { WasmArray } from "../wasm-array.ts";
import type { Matrix } from "../matrix.ts";

/** A pass over fewer entries than this is too short to benefit from a second thread. */
const MIN_ENTRIES_PER_PART = 1 << 16;
const MAX_PARTS = 256;
/** Each part of a transposed product needs a full-length vector for its partial sum. */
const MAX_PARTIAL_SUMS = 8;
const ENTRIES_PER_SUM = 16;
/** Writing one element from JavaScript takes about as long as copying this many in bulk. */
const MIN_COLUMNS_PER_ENTRY = 32;

export function countEntries({ rows, columns, sparse }: Matrix): number {
  return sparse ? sparse.offsets.view[rows] - sparse.offsets.view[0] : rows * columns;
}

/** Writes the struct that describes `x` to the kernels, in the current scope, and returns its address. */
export function loadMatrixDescriptor({ runtime, rows, columns, values, sparse }: Matrix): number {
  const fields = [rows, columns, sparse?.offsets.pointer ?? 0, sparse?.indices.pointer ?? 0, values.pointer];
  return runtime.copy(Uint32Array, fields).pointer;
}

/** The part count depends only on `x`, so sums are bit-identical for any thread count. */
export function computePartCount(x: Matrix): number {
  return Math.max(1, Math.min(MAX_PARTS, x.rows, Math.floor(countEntries(x) / MIN_ENTRIES_PER_PART)));
}

/** scores = X · weights */
export function multiplyInto(scores: WasmArray<Float64Array>, x: Matrix, weights: WasmArray<Float64Array>): void {
  const partCount = computePartCount(x);
  x.runtime.scope(() =>
    x.runtime.runParallel(
      "multiplyRows",
      partCount,
      partCount,
      loadMatrixDescriptor(x),
      weights.pointer,
      scores.pointer,
    ),
  );
}

/** Calls `fill` to write one partial sum per row range, then adds the partial sums into `sum`. */
export function reducePartialSums(
  sum: WasmArray<Float64Array>,
  x: Matrix,
  fill: (partCount: number, sums: number) => void,
): void {
  const { runtime, columns } = x;
  const maxPartCount = Math.min(
    MAX_PARTIAL_SUMS,
    computePartCount(x),
    countEntries(x) / (ENTRIES_PER_SUM * Math.max(1, columns)),
  );
  const partCount = Math.max(1, Math.floor(maxPartCount / 2) * 2);
  runtime.scope(() => {
    const sums = runtime.allocate(Float64Array, partCount * columns).pointer;
    fill(partCount, sums);
    runtime.abi.sumParts(partCount, columns, sums, sum.pointer);
  });
}

/** sum = Xᵀ · factors */
export function multiplyTransposedInto(
  sum: WasmArray<Float64Array>,
  x: Matrix,
  factors: WasmArray<Float64Array>,
): void {
  reducePartialSums(sum, x, (partCount, sums) =>
    x.runtime.runParallel("combineRows", partCount, partCount, loadMatrixDescriptor(x), factors.pointer, sums),
  );
}

/**
 * Returns the column index of each entry if there are so few that a pass over all columns would dominate, as for one
 * short text. The result is a view.
 */
export function getScarceColumns({ columns, sparse }: Matrix): Uint32Array | undefined {
  return sparse && sparse.indices.length * MIN_COLUMNS_PER_ENTRY < columns ? sparse.indices.view : undefined;
}

/** Copies at least the weights of the columns in which `x` has an entry. */
function loadWeights(x: Matrix, weights: Float64Array): WasmArray<Float64Array> {
  const array = x.runtime.allocate(Float64Array, weights.length);
  const [{ view }, usedColumns] = [array, getScarceColumns(x)];
  if (usedColumns) for (const column of usedColumns) view[column] = weights[column];
  else view.set(weights);
  return array;
}

export function multiply(x: Matrix, weights: Float64Array): Float64Array {
  return x.runtime.scope(() => {
    const scores = x.runtime.allocate(Float64Array, x.rows);
    multiplyInto(scores, x, loadWeights(x, weights));
    return scores.read();
  });
}

export function multiplyTransposed(x: Matrix, factors: Float64Array): Float64Array {
  return x.runtime.scope(() => {
    const sum = x.runtime.allocate(Float64Array, x.columns);
    multiplyTransposedInto(sum, x, x.runtime.copy(Float64Array, factors));
    return sum.read();
  });
}

/** Returns Xᵀ · diag(rowWeights) · (X · weights - shift), in one pass over X. */
export function multiplyNormal(
  x: Matrix,
  rowWeights: Float64Array,
  weights: Float64Array,
  shift: number,
): Float64Array {
  const { runtime } = x;
  return runtime.scope(() => {
    const sum = runtime.allocate(Float64Array, x.columns);
    const copyIn = (values: Float64Array): number => runtime.copy(Float64Array, values).pointer;
    const operands = [loadMatrixDescriptor(x), copyIn(rowWeights), copyIn(weights), shift] as const;
    reducePartialSums(sum, x, (partCount, sums) =>
      runtime.runParallel("combineRowsByScore", partCount, partCount, ...operands, sums),
    );
    return sum.read();
  });
}

/** Returns each row's squared norm (-1 if it has an out-of-range column) and the minimum of its values and 0. */
export function measureRows(x: Matrix): { norms: Float64Array; minima: Float32Array } {
  const { runtime } = x;
  const partCount = computePartCount(x);
  return runtime.scope(() => {
    const norms = runtime.allocate(Float64Array, x.rows);
    const minima = runtime.allocate(Float32Array, x.rows);
    runtime.runParallel("measureRows", partCount, partCount, loadMatrixDescriptor(x), norms.pointer, minima.pointer);
    return { norms: norms.read(), minima: minima.read() };
  });
}

export function sumColumnSquares(x: Matrix): Float64Array {
  const { runtime } = x;
  const partCount = computePartCount(x);
  return runtime.scope(() => {
    const squares = runtime.zeros(Float64Array, x.columns);
    const matrix = loadMatrixDescriptor(x);
    for (let part = 0; part < partCount; part++) runtime.abi.addColumnSquares(part, partCount, matrix, squares.pointer);
    return squares.read();
  });
}
