import t from "tap";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { spawnPoolWorker } from "#src/node/spawn-pool-worker.ts";

t.test("a kernel's exception keeps its cause", async (t) => {
  const runtime = new WasmRuntime({ threadCount: 2, spawn: spawnPoolWorker });
  const invalidAddress = 0xfff00000;
  t.throws(
    () => runtime.runParallel("readSvmlight", 4, invalidAddress, 64, 1),
    /readSvmlight failed: RuntimeError: memory access out of bounds/,
  );
});
