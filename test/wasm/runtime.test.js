import t from "tap";
import { WasmRuntime } from "#src/wasm/runtime.ts";

t.test("scope frees its allocations even if the callback throws", async (t) => {
  const runtime = new WasmRuntime();
  const initialFreeBytes = runtime.freeBytes;
  t.throws(() =>
    runtime.scope(() => {
      runtime.allocate(Float64Array, 1e6);
      throw new Error("stop");
    }),
  );
  t.equal(runtime.freeBytes, initialFreeBytes);
});

t.test("arrays keep their contents when memory grows, and zeros clears reused memory", async (t) => {
  const runtime = new WasmRuntime();
  const array = runtime.copy(Int32Array, [1, 2, 3]);
  runtime.scope(() => runtime.allocate(Uint8Array, 5e7).view.fill(7, 0, 1000));
  t.same([...array.view], [1, 2, 3]);
  t.same(runtime.zeros(Float32Array, 1000).view, new Float32Array(1000));
});

t.test("an allocation beyond the address space throws with the size and a hint", async (t) => {
  t.throws(
    () => new WasmRuntime().allocate(Float64Array, 2 ** 30),
    /to 8.0 GiB: the limit is 4 GiB.*schedule.trainYears/,
  );
});
