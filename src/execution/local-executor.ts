import type { FileSource } from "../util/files.ts";
import { ResourcePool } from "../util/pool.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import type { Executor } from "./executor.ts";
import { MemoryStore, type Store } from "./store.ts";
import { createTaskService } from "./tasks/index.ts";

/** Runs tasks sequentially on the calling thread. Nothing else may use `core` during the study. */
export function createLocalExecutor(core: WasmRuntime, files: FileSource, store: Store = new MemoryStore()): Executor {
  const pool = new ResourcePool([createTaskService({ core, files, store })]);
  return {
    store,
    maxTaskBytes: Infinity,
    run: (kind, task) =>
      pool.use(async (service) => {
        // Yields to the event loop between tasks, so that a timer or message can cancel the study.
        await new Promise((resolve) => setTimeout(resolve));
        return service.run(kind, task);
      }),
  };
}
