import { TenkayError } from "../util/errors.ts";
import { type NumberArrayConstructor, WasmArray, type NumberArray } from "./wasm-array.ts";
import {
  type Abi,
  HAS_SHARED_MEMORY,
  getCompiledModule,
  instantiateModule,
  MAX_PAGES,
  createMemory,
  PAGE_BYTES,
} from "./module.ts";
import { type ChunkArguments, type ChunkKernel, type SpawnPoolWorker, ThreadPool } from "./thread-pool.ts";

export interface WasmRuntimeOptions {
  /** The number of threads that run a kernel, including the calling thread. It is ignored unless `spawn` is given. */
  threadCount?: number;
  spawn?: SpawnPoolWorker;
}

/** Arrays are aligned to a cache line, and this many bytes after each are readable, so SIMD loads may overrun. */
const CACHE_LINE_BYTES = 64;
const MAX_BYTES = (MAX_PAGES - 1) * PAGE_BYTES;
/** Extra pages added by each growth. Untouched pages use no physical memory, whereas growing pauses every thread. */
const GROWTH_PAGES = 256;

/** An instance of the WASM module with its memory and worker threads. Memory is a stack, which `scope` unwinds. */
export class WasmRuntime {
  readonly abi: Abi;
  readonly threadCount: number;
  private readonly memory: WebAssembly.Memory;
  private readonly spawn?: SpawnPoolWorker;
  private threadPool?: ThreadPool;
  private stackTop: number;
  /** Memory at or above this address has never been allocated, so it is still zero. */
  private highWaterMark: number;
  private pageCount: number;

  constructor({ threadCount = 1, spawn }: WasmRuntimeOptions = {}) {
    this.threadCount = HAS_SHARED_MEMORY && spawn ? threadCount : 1;
    const kind = this.threadCount > 1 ? "shared" : "plain";
    this.memory = createMemory(kind);
    this.abi = instantiateModule(getCompiledModule(kind), this.memory);
    this.spawn = spawn;
    this.stackTop = this.highWaterMark = this.abi.heapBase();
    this.pageCount = this.memory.buffer.byteLength / PAGE_BYTES;
  }

  /** The number of bytes that can still be allocated. */
  get freeBytes(): number {
    return MAX_BYTES - this.stackTop;
  }

  /** The maximum number of bytes that were allocated at one time. */
  get peakBytes(): number {
    return this.highWaterMark;
  }

  /**
   * Allocates an uninitialised array in the current scope.
   * @throws TenkayError if the memory cannot grow enough.
   */
  allocate<T extends NumberArray>(type: NumberArrayConstructor<T>, length: number): WasmArray<T> {
    const pointer = Math.ceil(this.stackTop / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    const end = pointer + length * type.BYTES_PER_ELEMENT;
    this.ensureCapacity(end + CACHE_LINE_BYTES);
    this.stackTop = end;
    this.highWaterMark = Math.max(this.highWaterMark, end);
    return new WasmArray(this.memory, type, pointer, length);
  }

  zeros<T extends NumberArray>(type: NumberArrayConstructor<T>, length: number): WasmArray<T> {
    const { highWaterMark } = this;
    const array = this.allocate(type, length);
    this.abi.clearBytes(array.pointer, Math.max(0, Math.min(highWaterMark, this.stackTop) - array.pointer));
    return array;
  }

  copy<T extends NumberArray>(type: NumberArrayConstructor<T>, values: ArrayLike<number>): WasmArray<T> {
    const array = this.allocate(type, values.length);
    array.view.set(values);
    return array;
  }

  /** Runs `callback`, then frees everything that it allocated. */
  scope<T>(callback: () => T): T {
    const { stackTop } = this;
    try {
      return callback();
    } finally {
      this.stackTop = stackTop;
    }
  }

  /** The asynchronous form of `scope`. No other code may use this runtime until `callback` settles. */
  async scopeAsync<T>(callback: () => Promise<T>): Promise<T> {
    const { stackTop } = this;
    try {
      return await callback();
    } finally {
      this.stackTop = stackTop;
    }
  }

  /**
   * Calls `kernel(chunk, thread, ...args)` once per chunk. `thread` is in [0, threadCount) and selects scratch space.
   */
  runParallel<Name extends ChunkKernel>(kernel: Name, chunkCount: number, ...args: ChunkArguments<Name>): void {
    if (this.spawn && this.threadCount > 1 && chunkCount > 1) {
      this.threadPool ??= new ThreadPool(
        this.abi,
        getCompiledModule("shared"),
        this.memory,
        this.threadCount,
        this.spawn,
      );
      this.threadPool.run(kernel, chunkCount, args as number[], this.pageCount);
    } else {
      const runKernel = this.abi[kernel] as (...values: unknown[]) => void;
      for (let chunk = 0; chunk < chunkCount; chunk++) runKernel(chunk, 0, ...(args as number[]));
    }
  }

  /** Terminates the worker threads, which would otherwise keep the memory from being collected. */
  close(): void {
    this.threadPool?.terminate();
    this.threadPool = undefined;
  }

  private ensureCapacity(requiredBytes: number): void {
    if (requiredBytes <= this.pageCount * PAGE_BYTES) return;
    const requiredGib = (requiredBytes / 2 ** 30).toFixed(1);
    const hint = "Use fewer rows or terms: decrease schedule.trainYears, or increase minDf.";
    const failure = `Cannot grow WebAssembly memory to ${requiredGib} GiB`;
    if (requiredBytes > MAX_BYTES) throw new TenkayError(`${failure}: the limit is 4 GiB. ${hint}`);
    const pageCount = Math.min(MAX_PAGES, Math.ceil(requiredBytes / PAGE_BYTES) + GROWTH_PAGES);
    try {
      this.memory.grow(pageCount - this.pageCount);
    } catch (cause) {
      throw new TenkayError(`${failure}: out of memory. ${hint}`, { cause });
    }
    this.pageCount = pageCount;
  }
}

let defaultRuntime: WasmRuntime | undefined;

/** Returns this thread's shared runtime, which is meant for short synchronous calls. */
export function getDefaultRuntime(): WasmRuntime {
  return (defaultRuntime ??= new WasmRuntime());
}
