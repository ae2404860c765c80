import type { Executor } from "../../execution/executor.ts";

/**
 * Partitions `jobs` into those that run one at a time on all threads and those that run concurrently. Each list is
 * sorted by descending memory, so that the workers finish at about the same time.
 */
export function partitionJobsByMemory<Job>(
  jobs: Job[],
  executor: Omit<Executor, "run" | "store">,
  getBytes: (job: Job) => number,
): [serialJobs: Job[], parallelJobs: Job[]] {
  const sortedJobs = jobs.toSorted((a, b) => getBytes(b) - getBytes(a));
  let serialCount = sortedJobs.filter((job) => getBytes(job) > executor.maxTaskBytes / 2).length;
  const parallelCount = sortedJobs.length - serialCount;
  if (serialCount > 0 && parallelCount > 0) {
    // A single job left after the last full round would leave the other workers idle, so one more runs serially.
    const workerCount = executor.computeWorkerCount?.(parallelCount, getBytes(sortedJobs[serialCount])) ?? 1;
    if (parallelCount % workerCount === 1) serialCount++;
  }
  return [sortedJobs.slice(0, serialCount), sortedJobs.slice(serialCount)];
}
