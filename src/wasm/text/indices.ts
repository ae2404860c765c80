// Index operations on arrays of 32-bit elements. Results are allocated in the caller's scope.
import type { WasmArray } from "../wasm-array.ts";
import type { WasmRuntime } from "../runtime.ts";

type Indices = WasmArray<Int32Array> | WasmArray<Uint32Array>;
type Elements = Int32Array | Uint32Array | Float32Array;

export function createSequence(runtime: WasmRuntime, length: number, first = 0, step = 1): WasmArray<Uint32Array> {
  const array = runtime.allocate(Uint32Array, length);
  runtime.abi.fillSequence(array.pointer, length, first, step);
  return array;
}

/** Creates a table filled with -1, in which index -1 is also valid. */
export function createLookupTable(runtime: WasmRuntime, length: number): WasmArray<Int32Array> {
  const array = runtime.allocate(Int32Array, length + 1);
  runtime.abi.fillSequence(array.pointer, array.length, -1, 0);
  return array.subarray(1);
}

/** result[i] = table[indices[i]] */
export function gather<T extends Elements>(
  runtime: WasmRuntime,
  table: WasmArray<T>,
  indices: Indices,
  result = runtime.allocate(table.type, indices.length),
): WasmArray<T> {
  runtime.abi.gather(table.pointer, indices.pointer, indices.length, result.pointer);
  return result;
}

/** Sets target[indices[i]] = values[i] and returns `target`. */
export function scatter<T extends Elements>(
  runtime: WasmRuntime,
  indices: Indices,
  values: Indices,
  target: WasmArray<T>,
): WasmArray<T> {
  runtime.abi.scatter(indices.pointer, values.pointer, indices.length, target.pointer);
  return target;
}

/** totals[indices[i]] += weights[i] */
export function scatterAdd(runtime: WasmRuntime, indices: Indices, weights: Indices, totals: Indices): void {
  runtime.abi.scatterAdd(indices.pointer, weights.pointer, indices.length, totals.pointer);
}

/**
 * A stable counting sort of keys in [0, keyCount). Returns each key's start offset and a function that applies the
 * permutation.
 */
export function sortByKey(
  runtime: WasmRuntime,
  keys: Indices,
  keyCount: number,
): { starts: WasmArray<Uint32Array>; permute: (values: Indices) => WasmArray<Uint32Array> } {
  const [starts, positions] = [runtime.allocate(Uint32Array, keyCount + 1), runtime.allocate(Uint32Array, keys.length)];
  runtime.abi.planCountingSort(keys.pointer, keys.length, keyCount, starts.pointer, positions.pointer);
  return {
    starts,
    permute: (values) => scatter(runtime, positions, values, runtime.allocate(Uint32Array, keys.length)),
  };
}

/** Concatenates `rows` in the caller's scope. Row r is `items[starts[r]…starts[r + 1]]`. Returns the two pointers. */
export function copyRaggedRows(
  runtime: WasmRuntime,
  rows: readonly (readonly number[])[],
): [starts: number, items: number] {
  const starts = new Int32Array(rows.length + 1);
  for (let row = 0; row < rows.length; row++) starts[row + 1] = starts[row] + rows[row].length;
  const items = runtime.allocate(Int32Array, starts[rows.length]);
  const { view } = items;
  for (let row = 0; row < rows.length; row++)
    for (let index = 0; index < rows[row].length; index++) view[starts[row] + index] = rows[row][index];
  return [runtime.copy(Int32Array, starts).pointer, items.pointer];
}
