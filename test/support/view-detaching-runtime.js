import { WasmRuntime } from "#src/wasm/runtime.ts";

/** Detaches all existing views on every allocation, as memory growth can, to expose code that keeps a stale view. */
export class ViewDetachingRuntime extends WasmRuntime {
  allocate(type, length) {
    this.memory.grow(0);
    return super.allocate(type, length);
  }
}
