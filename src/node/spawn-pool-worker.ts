import { Worker } from "node:worker_threads";
import type { SpawnPoolWorker } from "../wasm/thread-pool.ts";

export const spawnPoolWorker: SpawnPoolWorker = (workerData) => {
  const worker = new Worker(new URL(import.meta.resolve("#helper")), { workerData, execArgv: [] });
  worker.unref();
  return () => void worker.terminate();
};
