import type { Store } from "./store.ts";
import type { RunTask } from "./tasks/index.ts";

/** Runs tasks on the calling thread, on worker threads or on other machines. A study depends only on this interface. */
export interface Executor {
  /** May be called concurrently. The executor queues the tasks. */
  run: RunTask;
  /** The store that the tasks use. */
  store: Store;
  /** The memory budget of one task, in bytes. */
  maxTaskBytes: number;
  /** Returns how many of `taskCount` tasks would run concurrently. */
  computeWorkerCount?(taskCount: number, bytesPerTask: number): number;
  /** Prepares for a stage. If its tasks are large or few, the pool runs fewer workers with more threads each. */
  resizePool?(taskCount: number, bytesPerTask: number): Promise<void>;
}
