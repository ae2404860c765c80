// The entry point of each worker thread in a WebAssembly thread pool. It is built as dist/helper.js.
import { workerData } from "node:worker_threads";
import { type PoolWorkerInit, runWorkerLoop } from "../wasm/thread-pool.ts";

runWorkerLoop(workerData as PoolWorkerInit);
