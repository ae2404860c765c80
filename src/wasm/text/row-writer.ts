import type { WasmArray } from "../wasm-array.ts";
import type { WasmRuntime } from "../runtime.ts";
import { Matrix } from "../matrix.ts";

/** Builds a sparse matrix row by row, in the caller's scope. */
export class SparseRowWriter {
  private readonly offsets: Uint32Array;
  private readonly indices: WasmArray<Uint32Array>;
  private readonly values: WasmArray<Float32Array>;
  private rowCount = 0;
  private entryCount = 0;
  private readonly runtime: WasmRuntime;

  /** @param maxEntries An upper bound on the total number of entries in all rows. */
  constructor(runtime: WasmRuntime, rowCount: number, maxEntries: number) {
    this.runtime = runtime;
    this.offsets = new Uint32Array(rowCount + 1);
    this.indices = runtime.allocate(Uint32Array, maxEntries + 1);
    this.values = runtime.allocate(Float32Array, maxEntries + 1);
  }

  /** Appends a document's counts to the current row. `columns` maps each term to its column, or to -1 to omit it. */
  addCounts(entries: Uint32Array, columns: WasmArray<Int32Array>): void {
    const { runtime } = this;
    this.entryCount += runtime.scope(() => {
      const { pointer, length } = runtime.copy(Uint32Array, entries);
      return runtime.abi.selectTerms(pointer, length, columns.pointer, ...this.getEntryPointers(this.entryCount));
    });
  }

  /** Applies a term weighting to the entries that the current row has so far. */
  applyWeighting(kernel: "weighTfIdf" | "weighLogTfIdf" | "weighAtn", idf: WasmArray<Float32Array>): void {
    const start = this.offsets[this.rowCount];
    this.runtime.abi[kernel](...this.getEntryPointers(start), this.entryCount - start, idf.pointer);
  }

  /** Appends the non-zero `values`, which belong to consecutive columns from `firstColumn`. */
  addValues(firstColumn: number, values: Float32Array): void {
    const [indices, storedValues] = [this.indices.view, this.values.view];
    values.forEach((value, offset) => {
      if (value === 0) return;
      indices[this.entryCount] = firstColumn + offset;
      storedValues[this.entryCount++] = value;
    });
  }

  endRow(): void {
    this.offsets[++this.rowCount] = this.entryCount;
  }

  finish(columnCount: number): Matrix {
    const layout = {
      offsets: this.runtime.copy(Uint32Array, this.offsets),
      indices: this.indices.subarray(0, this.entryCount),
    };
    return new Matrix(this.runtime, this.rowCount, columnCount, this.values.subarray(0, this.entryCount), layout);
  }

  private getEntryPointers(entry: number): [indices: number, values: number] {
    return [this.indices.pointer + 4 * entry, this.values.pointer + 4 * entry];
  }
}
