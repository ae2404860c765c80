// The WebAssembly runtimes behind the library's synchronous calls. Only long jobs start threads, and a runtime with a
// large memory is closed when idle.
import { TenkayError } from "../util/errors.ts";
import { WasmRuntime } from "../wasm/runtime.ts";
import type { SpawnPoolWorker } from "../wasm/thread-pool.ts";

/** The approximate time to start a thread. */
const MIN_THREADED_NANOSECONDS = 2e7;
/** WebAssembly memory never shrinks, so a runtime that has grown beyond this size is closed when it becomes idle. */
const MAX_RETAINED_BYTES = 128 << 20;
const IDLE_TIMEOUT_MS = 1000;
const MAX_THREADS = 256;

let threadCount = 1;
let spawn: SpawnPoolWorker | undefined;
const runtimes = new Map<"single-threaded" | "multi-threaded", WasmRuntime>();
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function closeRuntimes(): void {
  for (const runtime of runtimes.values()) runtime.close();
  runtimes.clear();
}

/** Called by the entry point of a platform that supports threads. */
export function setThreadSpawner(spawnWorker: SpawnPoolWorker, count: number): void {
  spawn = spawnWorker;
  threadCount = count;
}

/**
 * Sets the maximum thread count of a large job in Node. The default is the core count. It does not affect any result.
 */
export function setThreads(count: number): void {
  if (!(Number.isInteger(count) && count >= 1 && count <= MAX_THREADS)) {
    throw new TenkayError(`The thread count is ${count}. It must be an integer from 1 to ${MAX_THREADS}.`);
  }
  closeRuntimes();
  threadCount = count;
}

export const getThreadCount = (): number => threadCount;

/**
 * Runs `callback`, and then frees everything that it allocated.
 * @param estimatedNanoseconds Its approximate time on one thread, which decides whether to use more.
 */
export function withRuntime<T>(estimatedNanoseconds: number, callback: (runtime: WasmRuntime) => T): T {
  const kind = estimatedNanoseconds >= MIN_THREADED_NANOSECONDS ? "multi-threaded" : "single-threaded";
  const runtime = runtimes.get(kind) ?? new WasmRuntime(kind === "multi-threaded" ? { threadCount, spawn } : {});
  runtimes.set(kind, runtime);
  try {
    return runtime.scope(() => callback(runtime));
  } finally {
    if (runtime.peakBytes > MAX_RETAINED_BYTES) {
      clearTimeout(idleTimer);
      idleTimer = setTimeout(closeRuntimes, IDLE_TIMEOUT_MS);
      // Only Node's timers keep a process alive, and only they have `unref`.
      idleTimer.unref?.();
    }
  }
}
