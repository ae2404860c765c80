import type { WasmRuntime } from "../runtime.ts";
import { Matrix, type SparseData } from "../matrix.ts";
import { getScarceColumns, loadMatrixDescriptor } from "./multiply.ts";

/** Returns the first row that has a duplicate column index, or -1. Offsets and indices must already be validated. */
export function findRowWithDuplicateColumn(x: Matrix): number {
  const { runtime } = x;
  if (!x.sparse) return -1;
  return runtime.scope(() => {
    const marks = getScarceColumns(x) ? runtime.allocate(Int32Array, x.columns) : runtime.zeros(Int32Array, x.columns);
    const { view } = marks;
    for (const column of getScarceColumns(x) ?? []) view[column] = 0;
    return runtime.abi.findRowWithDuplicateColumn(loadMatrixDescriptor(x), marks.pointer);
  });
}

/** Changes the column count to `columns`, dropping the entries of any removed column. */
export function resizeColumns(runtime: WasmRuntime, data: SparseData, columns: number): SparseData {
  if (columns >= data.columns) return { ...data, columns };
  return runtime.scope(() => {
    const x = Matrix.load(runtime, data);
    runtime.abi.truncateColumns(loadMatrixDescriptor(x), columns);
    return { ...(x.read() as SparseData), columns };
  });
}

/** Loads `data`, as a dense matrix if that uses less memory. Indices must be ascending and within bounds. */
export function loadSmallestLayout(runtime: WasmRuntime, data: SparseData): Matrix {
  const { rows, columns, values } = data;
  if (values.length === rows * columns) return Matrix.load(runtime, { rows, columns, values });
  if (2 * values.length < rows * columns) return Matrix.load(runtime, data);
  const dense = runtime.zeros(Float32Array, rows * columns);
  runtime.scope(() => runtime.abi.convertToDense(loadMatrixDescriptor(Matrix.load(runtime, data)), dense.pointer));
  return new Matrix(runtime, rows, columns, dense);
}

/** Returns a CSR view of `x`. For a dense matrix, it allocates indices for every cell in the current scope. */
export function toSparse(x: Matrix): Matrix {
  const { runtime, rows, columns, values } = x;
  if (x.sparse) return x;
  const offsets = runtime.allocate(Uint32Array, rows + 1);
  const indices = runtime.allocate(Uint32Array, rows * columns);
  const columnIndices = new Uint32Array(columns).map((_, column) => column);
  offsets.view.set(offsets.view.map((_, row) => row * columns));
  for (let row = 0; row < rows; row++) indices.view.set(columnIndices, row * columns);
  return new Matrix(runtime, rows, columns, values, { offsets, indices });
}
