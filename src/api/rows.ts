import { TenkayError } from "../util/errors.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import { findRowWithDuplicateColumn } from "../wasm/linalg/layout.ts";
import { Matrix, type MatrixData } from "../wasm/matrix.ts";
import { isList, requireNumbers, formatArgument } from "./validation.ts";

/** A dense matrix in row-major order. */
export interface DenseRows {
  rows: number;
  columns: number;
  values: ArrayLike<number>;
}

/**
 * Compressed sparse rows (CSR). Row r has the entries from `offsets[r]` up to `offsets[r + 1]`, in any column order.
 */
export interface SparseRows extends DenseRows {
  offsets: ArrayLike<number>;
  /** The zero-based column index of each entry. */
  indices: ArrayLike<number>;
}

/** A feature matrix with one row per example. Values are stored as 32-bit floats. */
export type Rows = readonly ArrayLike<number>[] | DenseRows | SparseRows;

/** Bounds a solver's memory: each of its vectors takes eight bytes per column. */
export const MAX_COLUMNS = 50_000_000;
const MAX_UINT32 = 2 ** 32 - 1;

const isCount = (value: number, max: number): boolean => Number.isInteger(value) && value >= 0 && value <= max;

function flattenRows(list: ArrayLike<unknown>, defaultColumnCount: number): MatrixData {
  const rows = list.length;
  const columns = isList(list[0]) ? list[0].length : defaultColumnCount;
  const values = new Float32Array(rows * columns);
  for (let index = 0; index < rows; index++) {
    const row = list[index];
    if (typeof row === "string") throw new TenkayError("A model takes numbers. Pass texts through a vectorizer first.");
    requireNumbers(row, `Row ${index + 1}`);
    if (row.length !== columns)
      throw new TenkayError(`Row ${index + 1} has ${row.length} values, and row 1 has ${columns}.`);
    values.set(row, index * columns);
  }
  return { rows, columns, values };
}

function toIndexArray(list: unknown, name: string): Uint32Array {
  if (list instanceof Uint32Array) return list;
  // A negative value wraps to a large one, which `validateMatrix` then rejects.
  if (list instanceof Int32Array) return new Uint32Array(list.buffer, list.byteOffset, list.length);
  requireNumbers(list, name);
  for (let index = 0; index < list.length; index++) {
    if (isCount(list[index], MAX_UINT32)) continue;
    throw new TenkayError(`${name} must hold non-negative integers, and item ${index + 1} is ${list[index]}.`);
  }
  return new Uint32Array(list);
}

/** Checks only the types. `validateMatrix` checks the values and the bounds after the rows are loaded. */
function toMatrixData(x: Rows, defaultColumnCount: number): MatrixData {
  if (Array.isArray(x)) return flattenRows(x, defaultColumnCount);
  const { rows, columns, values, offsets, indices } = (x ?? {}) as SparseRows;
  if (!isCount(rows, MAX_UINT32) || !isCount(columns, Infinity)) {
    const forms = "an array of rows, { rows, columns, values }, or that with offsets and indices";
    throw new TenkayError(`The rows must be ${forms}, with integer sizes, not ${formatArgument(x)}.`);
  }
  if (columns > MAX_COLUMNS) throw new TenkayError(`There are ${columns} columns, and the limit is ${MAX_COLUMNS}.`);
  requireNumbers(values, "values");
  // Loading the values into WebAssembly memory converts them to 32-bit floats, so the cast saves a copy.
  const dense = { rows, columns, values: values as Float32Array };
  if (offsets === undefined && indices === undefined) return dense;
  const sparse = { ...dense, offsets: toIndexArray(offsets, "offsets"), indices: toIndexArray(indices, "indices") };
  if (indices.length === values.length) return sparse;
  throw new TenkayError(`indices.length (${indices.length}) must equal values.length (${values.length}).`);
}

/** A matrix that has not yet been loaded into WebAssembly memory, and its size. */
export interface RowSource {
  rowCount: number;
  entryCount: number;
  load(core: WasmRuntime): Matrix;
}

/** @param defaultColumnCount The column count of an empty array of rows. */
export function createRowSource(x: Rows, defaultColumnCount = 0): RowSource {
  const data = toMatrixData(x, defaultColumnCount);
  return { rowCount: data.rows, entryCount: data.values.length, load: (core) => Matrix.load(core, data) };
}

/** Rejects a row that has two entries for one column. `x` must already have passed `validateMatrix`. */
export function assertUniqueIndices(x: Matrix): void {
  const row = findRowWithDuplicateColumn(x);
  if (row >= 0)
    throw new TenkayError(`Row ${row + 1} has a duplicate column index. Sum the duplicate entries into one.`);
}
