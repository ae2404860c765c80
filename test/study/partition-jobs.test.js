import t from "tap";
import { partitionJobsByMemory } from "#src/study/plan/partition-jobs.ts";

const partitionSizes = (sizes, workerCount) =>
  partitionJobsByMemory(sizes, { maxTaskBytes: 10, computeWorkerCount: () => workerCount }, (bytes) => bytes);

t.test("jobs that need over half the budget run serially, in descending order of size", async (t) => {
  t.same(partitionSizes([1, 6, 5, 9], 2), [
    [9, 6],
    [5, 1],
  ]);
  t.same(partitionSizes([1, 3, 2], 2), [[], [3, 2, 1]]);
  t.same(partitionSizes([7, 8], 2), [[8, 7], []]);
});

t.test("one more job runs serially if the last parallel round would have a single job", async (t) => {
  t.same(partitionSizes([9, 3, 2, 1], 2), [
    [9, 3],
    [2, 1],
  ]);
  t.same(partitionSizes([9, 3, 2, 1], 3), [[9], [3, 2, 1]]);
});
