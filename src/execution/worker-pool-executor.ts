import type { Remote } from "comlink";
import type { WorkerGroup } from "../util/worker-group.ts";
import type { Executor } from "./executor.ts";
import { computeWorkerCount } from "./worker-count.ts";
import type { Store } from "./store.ts";
import type { RunTask, TaskService } from "./tasks/index.ts";

type TaskWorkers = WorkerGroup<Remote<TaskService>>;

const GIGABYTE = 1e9;
/** The memory that a worker needs to extract or count one batch. */
const TEXT_TASK_BYTES = 0.2 * GIGABYTE;

/** Returns 2 GB per thread, but at least 5.5 GB for the largest fit, capped at 75% of `installedBytes`. */
export function computeDefaultMemoryBudget(threadCount: number, installedBytes: number): number {
  return Math.min(0.75 * installedBytes, Math.max(5.5, 2 * threadCount) * GIGABYTE);
}

/** Runs tasks on a platform's workers, each with its own WebAssembly instance. The owner must call `close`. */
export class WorkerPoolExecutor implements Executor {
  /** The number of tasks that run concurrently. */
  workerCount: number;
  private readonly pendingTasks = new Set<Promise<unknown>>();
  private pendingResize = Promise.resolve();
  private workers: TaskWorkers;
  readonly store: Store;
  private readonly threadCount: number;
  readonly maxTaskBytes: number;
  private readonly startWorkers: (workerCount: number, threadsPerWorker: number) => TaskWorkers;

  constructor(
    store: Store,
    threadCount: number,
    maxTaskBytes: number,
    startWorkers: (workerCount: number, threadsPerWorker: number) => TaskWorkers,
  ) {
    this.store = store;
    this.threadCount = threadCount;
    this.maxTaskBytes = maxTaskBytes;
    this.startWorkers = startWorkers;
    this.workerCount = this.computeWorkerCount(Infinity, TEXT_TASK_BYTES);
    this.workers = this.createWorkers(this.workerCount);
  }

  run: RunTask = (kind, task) => {
    const result = this.pendingResize.then(() => this.workers.use((worker) => (worker.run as RunTask)(kind, task)));
    const completion: Promise<unknown> = Promise.allSettled([result]).then(() => this.pendingTasks.delete(completion));
    this.pendingTasks.add(completion);
    return result;
  };

  computeWorkerCount(taskCount: number, bytesPerTask: number): number {
    return computeWorkerCount(this.threadCount, this.maxTaskBytes, taskCount, Math.max(bytesPerTask, TEXT_TASK_BYTES));
  }

  /** WebAssembly memory never shrinks, so a change of worker count replaces the workers after their tasks finish. */
  resizePool(taskCount: number, bytesPerTask: number): Promise<void> {
    const workerCount = this.computeWorkerCount(taskCount, bytesPerTask);
    if (workerCount !== this.workerCount) {
      this.workerCount = workerCount;
      this.pendingResize = Promise.all([this.pendingResize, ...this.pendingTasks]).then(async () => {
        await this.workers.close();
        this.workers = this.createWorkers(workerCount);
      });
    }
    return this.pendingResize;
  }

  close(): Promise<void> {
    return this.workers.close();
  }

  private createWorkers(workerCount: number): TaskWorkers {
    return this.startWorkers(workerCount, Math.floor(this.threadCount / workerCount));
  }
}
