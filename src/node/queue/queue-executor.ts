import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../../util/collections.ts";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";
import { ResourcePool } from "../../util/pool.ts";
import type { Executor } from "../../execution/executor.ts";
import { buildCacheKey, type Store } from "../../execution/store.ts";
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

const HEARTBEAT_EXPIRY_MS = 4 * HEARTBEAT_MS;
/** Results arrive through BullMQ's event stream, which is trimmed to 10,000 events. A job adds about five. */
const MAX_JOBS_IN_FLIGHT = 1000;
/** A finished job is deleted before its event arrives, so one check that misses it does not show that it is lost. */
const MISSING_CHECKS_BEFORE_RESUBMIT = 2;
const CLOSE_TIMEOUT_MS = 2000;

interface PendingJob {
  message: TaskMessage;
  missingCheckCount: number;
  resolve: (result: never) => void;
  reject: (error: Error) => void;
}

/**
 * Creates an executor that sends tasks to `tenkay worker` processes. Tasks are idempotent, so a job that Redis has lost
 * is submitted again.
 * @param maxTaskBytes The memory budget of each worker.
 * @param timeoutSeconds Tasks are rejected once Redis has been unresponsive for this long.
 */
export async function createQueueExecutor(
  url: string,
  store: Store,
  maxTaskBytes: number,
  timeoutSeconds = 20,
): Promise<Executor & { close(): Promise<void> }> {
  const cacheProbeKey = await buildCacheKey("probe", { run: randomUUID() });
  await store.put(cacheProbeKey, new Uint8Array());
  const { bull, redis } = await connectToRedis(url);

  const queue = new bull.Queue<TaskMessage>(QUEUE_NAME, { connection: redis });
  // Reads from the start of the event stream, so a task that finishes before the listener connects is not missed.
  const events = new bull.QueueEvents(QUEUE_NAME, { connection: redis, lastEventId: "0" });
  const pendingJobs = new Map<string, PendingJob>();
  events.on("completed", ({ jobId, returnvalue }) =>
    pendingJobs.get(jobId)?.resolve(decodePayload(returnvalue as string)),
  );
  events.on("failed", ({ jobId, failedReason }) =>
    pendingJobs.get(jobId)?.reject(new TenkayError(`A worker failed: ${failedReason}`)),
  );
  const logError = createRedisErrorLogger();
  for (const emitter of [queue, events]) (emitter as NodeJS.EventEmitter).on("error", logError);

  const submitJob = (jobId: string, job: PendingJob): void => {
    job.missingCheckCount = 0;
    queue
      .add(job.message.kind, job.message, { jobId, removeOnComplete: true, removeOnFail: true })
      .catch((cause) => job.reject(new TenkayError(`Redis rejected a task: ${getErrorMessage(cause)}`, { cause })));
  };
  const resubmitIfLost = async ([jobId, job]: [string, PendingJob]): Promise<void> => {
    if (await redis.exists(queue.toKey(jobId))) job.missingCheckCount = 0;
    else if (++job.missingCheckCount >= MISSING_CHECKS_BEFORE_RESUBMIT && pendingJobs.has(jobId)) submitJob(jobId, job);
  };

  // Intervals are counted instead of reading a clock, so that long synchronous work is not taken for an outage.
  let unansweredIntervalCount = 0;
  let isHeartbeatPending = false;
  let timeoutError: TenkayError | undefined;
  const sendHeartbeat = async (): Promise<void> => {
    isHeartbeatPending = true;
    try {
      await redis.zadd(RUNNING_BUILDS_KEY, (await getRedisTimeMs(redis)) + HEARTBEAT_EXPIRY_MS, BUILD_LABEL);
      await Promise.all([...pendingJobs].map(resubmitIfLost));
      unansweredIntervalCount = 0;
    } catch (error) {
      logError(error);
    } finally {
      isHeartbeatPending = false;
    }
  };
  const heartbeatTimer = setInterval(() => {
    if (unansweredIntervalCount++ * HEARTBEAT_MS >= 1000 * timeoutSeconds && pendingJobs.size > 0) {
      timeoutError = new TenkayError(
        `Redis at ${new URL(url).host} has not responded for ${timeoutSeconds} seconds. Restart it and run the same command: finished tasks are in the cache. --queue-timeout sets this limit.`,
      );
      for (const job of pendingJobs.values()) job.reject(timeoutError);
    }
    if (!isHeartbeatPending) void sendHeartbeat();
  }, HEARTBEAT_MS);
  void sendHeartbeat();
  queue.getWorkersCount().then((workerCount) => {
    if (workerCount === 0) console.error(`Waiting for workers. Start "tenkay worker" of version ${BUILD_LABEL}.`);
  }, logError);

  const slots = new ResourcePool(range(0, MAX_JOBS_IN_FLIGHT));
  let memoryBytes = 0;
  let isClosed = false;
  return {
    store,
    maxTaskBytes,
    resizePool: (_, bytesPerTask) => Promise.resolve(void (memoryBytes = bytesPerTask)),
    run(kind, task) {
      const header = { kind, memoryBytes, cacheProbeKey };
      return slots.use(() => {
        const jobId = randomUUID();
        return new Promise<never>((resolve, reject) => {
          if (timeoutError) return reject(timeoutError);
          if (isClosed) return;
          const job = { message: { ...header, task: encodePayload(task) }, missingCheckCount: 0, resolve, reject };
          pendingJobs.set(jobId, job);
          submitJob(jobId, job);
        }).finally(() => pendingJobs.delete(jobId));
      });
    },
    async close() {
      isClosed = true;
      clearInterval(heartbeatTimer);
      // While Redis is unreachable, its commands never settle.
      const withTimeout = (promises: Promise<unknown>[]): Promise<unknown> =>
        Promise.race([Promise.allSettled(promises), sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
      await withTimeout([...pendingJobs.keys()].map((jobId) => queue.remove(jobId)));
      await withTimeout([queue.close(), events.close()]);
      redis.disconnect();
    },
  };
}
