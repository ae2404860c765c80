import type { FileSource } from "../../util/files.ts";
import type { WasmRuntime } from "../../wasm/runtime.ts";
import type { Store } from "../store.ts";

/** The resources available to a task. A running task has exclusive use of `core`. */
export interface TaskContext {
  core: WasmRuntime;
  files: FileSource;
  store: Store;
  /** Returns the same as `computeSha256`, which copies its input and hashes it on another thread. */
  hashDocument?: (bytes: Uint8Array) => string;
}
