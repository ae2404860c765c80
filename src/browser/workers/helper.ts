import { type PoolWorkerInit, runWorkerLoop } from "../../wasm/thread-pool.ts";

addEventListener("message", ({ data }: MessageEvent<PoolWorkerInit>) => runWorkerLoop(data));
postMessage("ready");
