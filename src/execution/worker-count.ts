/** Up to this size, the speed-up from more threads per task is less than the cost of starting new workers. */
const SMALL_TASK_BYTES = 600e6;

/** Returns how many tasks should run concurrently. The remaining threads parallelise those tasks' kernels. */
export function computeWorkerCount(
  threadCount: number,
  budgetBytes: number,
  taskCount: number,
  bytesPerTask: number,
): number {
  const maxCountInBudget = Math.max(1, Math.floor(budgetBytes / bytesPerTask));
  return Math.min(threadCount, maxCountInBudget, bytesPerTask > SMALL_TASK_BYTES ? taskCount : Infinity);
}
