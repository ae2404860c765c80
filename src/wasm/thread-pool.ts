// Fork-join parallelism over one shared memory. The calling thread posts a job and runs chunks of it, along with every
// worker that has started. Chunks write to disjoint addresses, so scheduling cannot change a result.
import { type Abi, instantiateModule } from "./module.ts";

/** The names of the exports whose parameters are `(chunk, thread, ...args)`. */
export type ChunkKernel = {
  [Name in keyof Abi]: Abi[Name] extends (chunk: number, thread: number, ...rest: never[]) => void ? Name : never;
}[keyof Abi];

export type ChunkArguments<Name extends ChunkKernel> = Abi[Name] extends (
  chunk: number,
  thread: number,
  ...rest: infer Rest
) => void
  ? Rest
  : never;

/** The message that starts a worker thread, which passes it to `runWorkerLoop`. */
export interface PoolWorkerInit {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  controlBuffer: SharedArrayBuffer;
  thread: number;
}

/** Starts a thread that does not keep the process alive, and returns a function that terminates it. */
export type SpawnPoolWorker = (init: PoolWorkerInit) => () => void;

const ControlField = {
  Generation: 0,
  UnclaimedCount: 1,
  UnfinishedCount: 2,
  ChunkCount: 3,
  KernelIndex: 4,
  ArgumentCount: 5,
  Failed: 6,
  PageCount: 7,
  FieldCount: 8,
} as const;
type ControlField = (typeof ControlField)[keyof typeof ControlField];

const MAX_ARGUMENTS = 24;
const MAX_ERROR_BYTES = 512;
/** Solvers post jobs microseconds apart, which is less than the time to wake a sleeping thread. */
const SPINS_BEFORE_SLEEP = 4000;

type KernelFunction = (...args: unknown[]) => void;

/** One thread's view of the shared buffer that describes the current job. */
class JobControlBlock {
  readonly fields: Int32Array;
  readonly args: Float64Array;
  /** The first exception of a failed job, as zero-padded UTF-8. */
  readonly errorText: Uint8Array;
  private readonly kernels: KernelFunction[];

  private pageCount = 0;
  private readonly memory: WebAssembly.Memory;

  constructor(buffer: SharedArrayBuffer, abi: Abi, memory: WebAssembly.Memory) {
    this.memory = memory;
    this.fields = new Int32Array(buffer, 0, ControlField.FieldCount);
    this.args = new Float64Array(buffer, this.fields.byteLength, MAX_ARGUMENTS);
    this.errorText = new Uint8Array(buffer, buffer.byteLength - MAX_ERROR_BYTES);
    this.kernels = Object.values(abi) as KernelFunction[];
  }

  /**
   * Runs chunks until none is unclaimed. It claims a chunk before reading the job, which cannot be replaced while a
   * chunk is claimed.
   */
  runChunks(thread: number): void {
    const { fields } = this;
    for (let remaining; (remaining = Atomics.sub(fields, ControlField.UnclaimedCount, 1)) > 0;) {
      try {
        // grow(0) makes this thread's instance observe growth by another thread.
        if (thread > 0 && this.pageCount < fields[ControlField.PageCount]) this.pageCount = this.memory.grow(0);
        const args = this.args.subarray(0, fields[ControlField.ArgumentCount]);
        this.kernels[fields[ControlField.KernelIndex]](fields[ControlField.ChunkCount] - remaining, thread, ...args);
      } catch (error) {
        if (Atomics.exchange(fields, ControlField.Failed, 1) === 0)
          this.errorText.fill(0).set(new TextEncoder().encode(String(error)).subarray(0, MAX_ERROR_BYTES));
      }
      if (Atomics.sub(fields, ControlField.UnfinishedCount, 1) === 1)
        Atomics.notify(fields, ControlField.UnfinishedCount);
    }
  }

  waitWhile(field: ControlField, value: number): void {
    for (let spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) if (Atomics.load(this.fields, field) !== value) return;
    Atomics.wait(this.fields, field, value);
  }
}

export class ThreadPool {
  private readonly control: JobControlBlock;
  private readonly exportNames: string[];
  private readonly terminators: (() => void)[] = [];
  readonly threadCount: number;

  constructor(
    abi: Abi,
    module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    threadCount: number,
    spawn: SpawnPoolWorker,
  ) {
    this.threadCount = threadCount;
    const buffer = new SharedArrayBuffer(ControlField.FieldCount * 4 + MAX_ARGUMENTS * 8 + MAX_ERROR_BYTES);
    this.control = new JobControlBlock(buffer, abi, memory);
    this.exportNames = Object.keys(abi);
    for (let thread = 1; thread < threadCount; thread++)
      this.terminators.push(spawn({ module, memory, controlBuffer: buffer, thread }));
  }

  run(kernel: ChunkKernel, chunkCount: number, args: number[], pageCount: number): void {
    const { fields } = this.control;
    fields[ControlField.PageCount] = pageCount;
    this.control.args.set(args);
    fields[ControlField.ArgumentCount] = args.length;
    fields[ControlField.KernelIndex] = this.exportNames.indexOf(kernel);
    fields[ControlField.ChunkCount] = chunkCount;
    Atomics.store(fields, ControlField.UnfinishedCount, chunkCount);
    Atomics.store(fields, ControlField.UnclaimedCount, chunkCount);
    Atomics.add(fields, ControlField.Generation, 1);
    Atomics.notify(fields, ControlField.Generation);
    this.control.runChunks(0);
    for (let remaining; (remaining = Atomics.load(fields, ControlField.UnfinishedCount)) > 0;)
      this.control.waitWhile(ControlField.UnfinishedCount, remaining);
    if (Atomics.exchange(fields, ControlField.Failed, 0) === 0) return;
    const cause = new TextDecoder().decode(this.control.errorText.filter(Boolean));
    throw new Error(`The WebAssembly kernel ${kernel} failed: ${cause}`, { cause });
  }

  terminate(): void {
    for (const terminate of this.terminators) terminate();
  }
}

/** The main loop of a worker thread. It never returns. */
export function runWorkerLoop({ module, memory, controlBuffer: buffer, thread }: PoolWorkerInit): never {
  const control = new JobControlBlock(buffer, instantiateModule(module, memory), memory);
  for (;;) {
    const generation = Atomics.load(control.fields, ControlField.Generation);
    control.runChunks(thread);
    control.waitWhile(ControlField.Generation, generation);
  }
}
