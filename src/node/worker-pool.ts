import { expose, type Remote, wrap } from "comlink";
import createNodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { type MessagePort, parentPort, Worker, workerData } from "node:worker_threads";
import { range } from "../util/collections.ts";
import { WorkerGroup } from "../util/worker-group.ts";
import { setCompiledModule, getCompiledModule } from "../wasm/module.ts";

interface WorkerStartData<Settings> {
  module: WebAssembly.Module;
  settings: Settings;
}

/** A pool of worker threads, each running a script that calls `serveInWorker`. The owner must `close` the pool. */
export class WorkerPool<Service, Settings = undefined> extends WorkerGroup<Remote<Service>> {
  /** @param host An object whose methods the workers can call. */
  constructor(script: URL, workerCount: number, settings: Settings, host?: object) {
    const startData: WorkerStartData<Settings> = { module: getCompiledModule(), settings };
    // Tasks allocate many short-lived buffers and strings. A larger young generation reduces the number of collections.
    const resourceLimits = { maxYoungGenerationSizeMb: 64 };
    const workers = range(0, workerCount).map(
      () => new Worker(script, { workerData: startData, execArgv: [], resourceLimits }),
    );
    super(
      workers.map((worker) => wrap<Service>(createNodeEndpoint(worker))),
      () => Promise.all(workers.map((worker) => worker.terminate())),
    );
    for (const worker of workers) {
      worker.once("error", (error: Error) => this.fail(error));
      if (host) expose(host, createNodeEndpoint(worker));
    }
  }
}

/** Exposes the object returned by `createService` to the thread that owns the pool. */
export function serveInWorker<Settings, Host = never>(createService: (settings: Settings, host: Host) => object): void {
  const { module, settings } = workerData as WorkerStartData<Settings>;
  setCompiledModule(module);
  const parentEndpoint = createNodeEndpoint(parentPort as MessagePort);
  expose(createService(settings, wrap(parentEndpoint) as Host), parentEndpoint);
}
