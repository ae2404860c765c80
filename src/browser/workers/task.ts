// The worker that runs tasks, one at a time.
import { expose, wrap } from "comlink";
import { range } from "../../util/collections.ts";
import { WasmRuntime } from "../../wasm/runtime.ts";
import { setCompiledModule, HAS_SHARED_MEMORY } from "../../wasm/module.ts";
import type { SpawnPoolWorker } from "../../wasm/thread-pool.ts";
import { type RunTask, type TaskService, createTaskService } from "../../execution/tasks/index.ts";
import type { PageHost } from "../engine/page-host.ts";
import { onWorkerError, spawnWorker } from "../engine/spawn.ts";
import { createBlobFileSource } from "../files/blob-files.ts";
import { createPageStore } from "./page-store.ts";

export interface TaskWorker extends TaskService {
  start(module: WebAssembly.Module, threads: number, hostPort: MessagePort): Promise<void>;
}

/** A worker cannot start while its parent computes, so the thread pool's workers start before any task needs them. */
function startPoolThread(): Promise<Worker> {
  const thread = spawnWorker("helper");
  return new Promise((resolve, reject) => {
    thread.addEventListener("message", () => resolve(thread));
    onWorkerError(thread, reject);
  });
}

let service: TaskService;

expose({
  async start(module, threadCount, hostPort) {
    setCompiledModule(module);
    const poolThreads = await Promise.all(range(1, HAS_SHARED_MEMORY ? threadCount : 1).map(startPoolThread));
    const assignThread: SpawnPoolWorker = (start) => {
      const thread = poolThreads[start.thread - 1];
      thread.postMessage(start);
      return () => thread.terminate();
    };
    const host = wrap<PageHost>(hostPort);
    service = createTaskService({
      core: new WasmRuntime({ threadCount, spawn: assignThread }),
      files: createBlobFileSource(host),
      store: createPageStore(host),
    });
  },
  run: ((kind, task) => service.run(kind, task)) as RunTask,
} satisfies TaskWorker);
