import type { WasmArray } from "./wasm-array.ts";
import type { WasmRuntime } from "./runtime.ts";

/** Compressed sparse row (CSR) format. Within a row, column indices are unique and may be in any order. */
export interface SparseData {
  rows: number;
  columns: number;
  offsets: Uint32Array;
  indices: Uint32Array;
  values: Float32Array;
}

/** Dense row-major format. */
export interface DenseData {
  rows: number;
  columns: number;
  values: Float32Array;
}

export type MatrixData = SparseData | DenseData;

export interface SparseLayout {
  offsets: WasmArray<Uint32Array>;
  indices: WasmArray<Uint32Array>;
}

/** A matrix in WebAssembly memory: CSR if `sparse` is set, otherwise dense and row-major. */
export class Matrix {
  readonly runtime: WasmRuntime;
  readonly rows: number;
  readonly columns: number;
  readonly values: WasmArray<Float32Array>;
  readonly sparse?: SparseLayout;

  constructor(
    runtime: WasmRuntime,
    rowCount: number,
    columnCount: number,
    values: WasmArray<Float32Array>,
    sparse?: SparseLayout,
  ) {
    this.runtime = runtime;
    this.rows = rowCount;
    this.columns = columnCount;
    this.values = values;
    this.sparse = sparse;
  }

  static load(runtime: WasmRuntime, data: MatrixData): Matrix {
    const sparse =
      "offsets" in data
        ? { offsets: runtime.copy(Uint32Array, data.offsets), indices: runtime.copy(Uint32Array, data.indices) }
        : undefined;
    return new Matrix(runtime, data.rows, data.columns, runtime.copy(Float32Array, data.values), sparse);
  }

  /** Returns the rows in [start, end) without copying them. The offsets of a sparse slice need not start at 0. */
  slice(start: number, end: number): Matrix {
    const { runtime, columns, values, sparse } = this;
    return sparse
      ? new Matrix(runtime, end - start, columns, values, {
          ...sparse,
          offsets: sparse.offsets.subarray(start, end + 1),
        })
      : new Matrix(runtime, end - start, columns, values.subarray(start * columns, end * columns));
  }

  /** Copies the matrix to the JavaScript heap. */
  read(): MatrixData {
    const { rows, columns, values, sparse } = this;
    if (!sparse) return { rows, columns, values: values.read() };
    const offsets = sparse.offsets.read();
    const [first, end] = [offsets[0], offsets[rows]];
    return {
      rows,
      columns,
      offsets: first === 0 ? offsets : offsets.map((offset) => offset - first),
      indices: sparse.indices.subarray(first, end).read(),
      values: values.subarray(first, end).read(),
    };
  }
}
