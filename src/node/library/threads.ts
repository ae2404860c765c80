import { availableParallelism } from "node:os";
import { setThreadSpawner } from "../../api/runtimes.ts";
import type { SpawnPoolWorker } from "../../wasm/thread-pool.ts";
import { spawnPoolWorker } from "../spawn-pool-worker.ts";

/** If a bundler did not include the thread's script, spawning fails and the calling thread processes every chunk. */
const trySpawnThread: SpawnPoolWorker = (workerData) => {
  try {
    return spawnPoolWorker(workerData);
  } catch {
    return () => {};
  }
};

export function enableThreads(threadCount = availableParallelism()): void {
  setThreadSpawner(trySpawnThread, threadCount);
}
