import { availableParallelism, totalmem } from "node:os";
import { WorkerPoolExecutor, computeDefaultMemoryBudget } from "../execution/worker-pool-executor.ts";
import type { TaskService } from "../execution/tasks/index.ts";
import type { DiskStore } from "./cache/disk-store.ts";
import { WorkerPool } from "./worker-pool.ts";
import { withInterruptCleanup } from "./interrupts.ts";

export interface WorkerSettings {
  /** The directory of the disk store. If it is omitted, the worker uses the host thread's store. */
  cacheDirectory?: string;
  /** Whether to read the user's files from the host thread instead of from disk. */
  usesHostFiles?: boolean;
  /** The number of threads that each kernel may use. */
  threads: number;
}

export interface ResourceLimits {
  threads?: number;
  /** The memory budget in bytes, shared by all tasks. */
  memory?: number;
}

export function computeDefaultMemory(threads: number): number {
  return computeDefaultMemoryBudget(threads, Math.min(totalmem(), process.constrainedMemory() || Infinity));
}

/** Runs tasks on worker threads. The owner must `close` it. */
export class ThreadExecutor extends WorkerPoolExecutor {
  constructor(
    store: DiskStore,
    { threads = availableParallelism(), memory = computeDefaultMemory(threads) }: ResourceLimits,
  ) {
    const script = new URL(import.meta.resolve("#worker"));
    super(
      store,
      threads,
      memory,
      (workerCount, threadsPerWorker) =>
        new WorkerPool<TaskService, WorkerSettings>(script, workerCount, {
          cacheDirectory: store.directory,
          threads: threadsPerWorker,
        }),
    );
    // Tasks write to the cache.
    const runTask = this.run.bind(this);
    this.run = (kind, task) => withInterruptCleanup(() => runTask(kind, task));
  }
}
