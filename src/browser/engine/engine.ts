import { expose, type Remote, transfer, wrap } from "comlink";
import { WorkerGroup } from "../../util/worker-group.ts";
import type { DroppedFiles } from "../files/dropped-files.ts";
import type { Coordinator } from "../workers/coordinator.ts";
import { TaskCache } from "./cache.ts";
import { PageHost } from "./page-host.ts";
import { onWorkerError, spawnWorker } from "./spawn.ts";

export type Engine = Remote<Coordinator>;

export const cache = new TaskCache();

/**
 * Runs `job` on a new coordinator worker, then terminates that worker and its children. Termination frees the job's
 * memory, and lets `signal` cancel immediately, even inside a solver.
 */
export async function withEngine<T>(
  job: (engine: Engine) => Promise<T>,
  { files = new Map(), signal }: { files?: DroppedFiles; signal?: AbortSignal } = {},
): Promise<T> {
  signal?.throwIfAborted();
  const worker = spawnWorker("coordinator");
  const { port1, port2 } = new MessageChannel();
  expose(new PageHost(files, cache), port1);
  const group = new WorkerGroup([wrap<Coordinator>(worker)], () => worker.terminate());
  onWorkerError(worker, (error) => group.fail(error));
  const abort = (): void => group.fail(signal?.reason as Error);
  signal?.addEventListener("abort", abort);
  try {
    return await group.use(async (engine) => {
      await engine.connect(transfer(port2, [port2]));
      return job(engine);
    });
  } finally {
    signal?.removeEventListener("abort", abort);
    port1.close();
    await group.close();
  }
}
