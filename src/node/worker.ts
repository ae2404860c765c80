import { hash } from "node:crypto";
import { createFileSource } from "../api/study/memory-files.ts";
import { WasmRuntime } from "../wasm/runtime.ts";
import { createTaskService } from "../execution/tasks/index.ts";
import { DiskStore } from "./cache/disk-store.ts";
import { diskFiles } from "./disk-files.ts";
import type { WorkerHost } from "./library/run-study.ts";
import { spawnPoolWorker } from "./spawn-pool-worker.ts";
import type { WorkerSettings } from "./thread-executor.ts";
import { serveInWorker } from "./worker-pool.ts";

serveInWorker(({ cacheDirectory, usesHostFiles, threads: threadCount }: WorkerSettings, host: WorkerHost) =>
  createTaskService({
    core: new WasmRuntime({ threadCount, spawn: spawnPoolWorker }),
    files: usesHostFiles ? createFileSource(host.fileReader) : diskFiles,
    store: cacheDirectory === undefined ? host.store : new DiskStore(cacheDirectory),
    hashDocument: (bytes) => hash("sha256", bytes),
  }),
);
