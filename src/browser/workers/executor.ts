import { createEndpoint, type Remote, transfer, wrap } from "comlink";
import { range } from "../../util/collections.ts";
import { WorkerGroup } from "../../util/worker-group.ts";
import { getCompiledModule } from "../../wasm/module.ts";
import { WorkerPoolExecutor } from "../../execution/worker-pool-executor.ts";
import type { RunTask, TaskService } from "../../execution/tasks/index.ts";
import type { PageHost } from "../engine/page-host.ts";
import { onWorkerError, spawnWorker } from "../engine/spawn.ts";
import { createPageStore } from "./page-store.ts";
import type { TaskWorker } from "./task.ts";

export interface Resources {
  threads: number;
  /** A budget in bytes for all tasks together. */
  memory: number;
}

function connectTaskWorker(worker: Worker, threads: number, host: Remote<PageHost>): Remote<TaskService> {
  const remote = wrap<TaskWorker>(worker);
  const started = host[createEndpoint]().then((port) =>
    remote.start(getCompiledModule(), threads, transfer(port, [port])),
  );
  const run: RunTask = (kind, task) => started.then(() => (remote.run as RunTask)(kind, task));
  return { run } as unknown as Remote<TaskService>;
}

export function createWorkerExecutor(host: Remote<PageHost>, { threads, memory }: Resources): WorkerPoolExecutor {
  return new WorkerPoolExecutor(createPageStore(host), threads, memory, (workerCount, threadsPerWorker) => {
    const workers = range(0, workerCount).map(() => spawnWorker("task"));
    const group = new WorkerGroup(
      workers.map((worker) => connectTaskWorker(worker, threadsPerWorker, host)),
      () => workers.forEach((worker) => worker.terminate()),
    );
    for (const worker of workers) onWorkerError(worker, (error) => group.fail(error));
    return group;
  });
}
