import type { WasmRuntime } from "./runtime.ts";
import type { NumberArray, NumberArrayConstructor, WasmArray } from "./wasm-array.ts";

/** An array that lives as long as its runtime. It must not grow inside a scope, which would free its new storage. */
export class ResizableArray<T extends NumberArray> {
  private readonly runtime: WasmRuntime;
  private storage: WasmArray<T>;

  constructor(runtime: WasmRuntime, type: NumberArrayConstructor<T>) {
    this.runtime = runtime;
    this.storage = runtime.zeros(type, 0);
  }

  get pointer(): number {
    return this.storage.pointer;
  }

  /** Returns storage for at least `length` elements. It keeps the existing ones, and new ones are zero. */
  reserve(length: number): WasmArray<T> {
    const { storage } = this;
    if (length <= storage.length) return storage;
    this.storage = this.runtime.zeros(storage.type, Math.max(length, 2 * storage.length));
    this.storage.view.set(storage.view);
    return this.storage;
  }
}

/** Variable-length rows of i32, with the lifetime of a `ResizableArray`. Row r is `items[starts[r]…starts[r + 1]]`. */
export class ResizableRows {
  rowCount = 0;
  private itemCount = 0;
  private readonly starts: ResizableArray<Int32Array>;
  private readonly items: ResizableArray<Int32Array>;

  constructor(runtime: WasmRuntime) {
    this.starts = new ResizableArray(runtime, Int32Array);
    this.items = new ResizableArray(runtime, Int32Array);
  }

  get pointers(): [starts: number, items: number] {
    return [this.starts.pointer, this.items.pointer];
  }

  append(rows: readonly (readonly number[])[]): void {
    const [ends, items]: number[][] = [[], []];
    for (const row of rows) {
      for (const item of row) items.push(item);
      ends.push(this.itemCount + items.length);
    }
    this.starts.reserve(this.rowCount + 1 + ends.length).view.set(ends, this.rowCount + 1);
    this.items.reserve(this.itemCount + items.length).view.set(items, this.itemCount);
    this.rowCount += ends.length;
    this.itemCount += items.length;
  }
}
