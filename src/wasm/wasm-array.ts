export type NumberArray =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

export interface NumberArrayConstructor<T extends NumberArray> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  new (source: ArrayLike<number>): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** A typed array in WebAssembly memory. It is freed when the scope that allocated it ends. */
export class WasmArray<T extends NumberArray> {
  private readonly memory: WebAssembly.Memory;
  readonly type: NumberArrayConstructor<T>;
  readonly pointer: number;
  readonly length: number;

  constructor(memory: WebAssembly.Memory, type: NumberArrayConstructor<T>, pointer: number, length: number) {
    this.memory = memory;
    this.type = type;
    this.pointer = pointer;
    this.length = length;
  }

  /** A view of the elements. It is valid only until the next allocation, which may grow the memory and detach it. */
  get view(): T {
    return new this.type(this.memory.buffer, this.pointer, this.length);
  }

  /** Copies the first `length` elements to the JavaScript heap. */
  read(length = this.length): T {
    // The copy constructor has about half the overhead of `slice`.
    return new this.type(new this.type(this.memory.buffer, this.pointer, Math.min(length, this.length)));
  }

  /** Returns the elements in [start, end) without copying them. */
  subarray(start: number, end = this.length): WasmArray<T> {
    return new WasmArray(this.memory, this.type, this.pointer + start * this.type.BYTES_PER_ELEMENT, end - start);
  }
}
