import type { Redis } from "ioredis";
import { setTimeout as sleep } from "node:timers/promises";
import { TenkayError } from "../../util/errors.ts";
import { openCache } from "../cache/location.ts";
import { type ResourceLimits, ThreadExecutor } from "../thread-executor.ts";
import {
  connectToRedis,
  createRedisErrorLogger,
  decodePayload,
  encodePayload,
  HEARTBEAT_MS,
  QUEUE_NAME,
  getRedisTimeMs,
  RUNNING_BUILDS_KEY,
  BUILD_LABEL,
  type TaskMessage,
} from "./protocol.ts";

export interface WorkerCommandOptions extends ResourceLimits {
  queue: string;
  cache?: string;
}

/** Requeues a dead worker's task within seconds. Tasks are idempotent, so a false positive is harmless. */
const STALLED_JOB_OPTIONS = { lockDuration: 5000, stalledInterval: 2000, maxStalledCount: 10 };

/**
 * Polls the builds that have an active run.
 * @throws {TenkayError} When all active runs belong to other builds.
 */
async function watchBuilds(redis: Redis): Promise<never> {
  for (;;) {
    const runningBuilds = await redis.zrangebyscore(RUNNING_BUILDS_KEY, await getRedisTimeMs(redis), "+inf");
    if (runningBuilds.length > 0 && !runningBuilds.includes(BUILD_LABEL)) {
      throw new TenkayError(
        `Version mismatch: this worker is ${BUILD_LABEL}, but the run is ${runningBuilds.join(", ")}. Install the same tenkay on every machine.`,
      );
    }
    await sleep(HEARTBEAT_MS);
  }
}

/** Executes tasks from the queue until the process is stopped. */
export async function runWorkerCommand(options: WorkerCommandOptions): Promise<void> {
  const store = openCache(options.cache);
  const { bull, redis } = await connectToRedis(options.queue);
  const executor = new ThreadExecutor(store, options);
  const executeTask = async ({ kind, task, memoryBytes, cacheProbeKey }: TaskMessage): Promise<string> => {
    if (!(await store.has(cacheProbeKey))) {
      throw new TenkayError(
        `Its cache directory, ${store.directory}, differs from the run's. Pass the same shared directory as --cache to the run and every worker.`,
      );
    }
    await executor.resizePool(Infinity, memoryBytes);
    worker.concurrency = executor.workerCount;
    console.error(`Started: ${kind}`);
    return encodePayload(await executor.run(kind, decodePayload(task)));
  };
  const worker = new bull.Worker<TaskMessage, string>(QUEUE_NAME, ({ data }) => executeTask(data), {
    connection: redis,
    concurrency: executor.workerCount,
    ...STALLED_JOB_OPTIONS,
  });
  worker.on("error", createRedisErrorLogger());
  await worker.waitUntilReady();
  console.error(`Worker of version ${BUILD_LABEL} is ready.`);
  try {
    await watchBuilds(redis);
  } finally {
    await worker.close();
    await executor.close();
    redis.disconnect();
  }
}
