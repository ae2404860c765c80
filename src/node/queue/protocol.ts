// The protocol between a run and its workers. Each build has a separate queue, so a task never reaches another build.
import type * as Bull from "bullmq";
import type { Redis } from "ioredis";
import { packBlob, unpackBlob } from "../../io/blob.ts";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";
import { BUILD, VERSION } from "#build-info";
import type { TaskKind } from "../../execution/tasks/index.ts";

export const QUEUE_NAME = `tenkay-${BUILD}`;

/**
 * The key of a sorted set of the builds that have an active run. Each score is the expiry time of the run's heartbeat.
 */
export const RUNNING_BUILDS_KEY = "tenkay:running";
export const BUILD_LABEL = `${VERSION} (${BUILD})`;
export const HEARTBEAT_MS = 1000;

export interface TaskMessage {
  kind: TaskKind;
  /** The task, serialized by `encodePayload`. */
  task: string;
  /** The estimated memory of one task of this stage. */
  memoryBytes: number;
  /**
   * The key of an entry that the run wrote to its cache. A worker that cannot find it uses a different cache directory.
   */
  cacheProbeKey: string;
}

export const encodePayload = (value: unknown): string => Buffer.from(packBlob({ value })).toString("base64");
export const decodePayload = <T>(text: string): T => unpackBlob<{ value: T }>(Buffer.from(text, "base64")).value;

/** Reads the Redis server's clock, because the clocks of the machines can differ. */
export async function getRedisTimeMs(redis: Redis): Promise<number> {
  return 1000 * Number((await redis.time())[0]);
}

/** Returns a logger that skips consecutive duplicates, because every reconnection attempt repeats the error. */
export function createRedisErrorLogger(): (error: unknown) => void {
  let previousMessage: string | undefined;
  return (error) => {
    const message = getErrorMessage(error);
    if (message !== previousMessage) console.error(`Redis: ${message}`);
    previousMessage = message;
  };
}

/** Loads the optional packages and connects. Error messages omit `url`, which may contain a password. */
export async function connectToRedis(url: string): Promise<{ bull: typeof Bull; redis: Redis }> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url))
    throw new TenkayError("--queue must be a URL such as redis://host:6379.");
  const [bull, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((cause: unknown) => {
    throw new TenkayError(
      "--queue requires two optional packages. Install them alongside tenkay: npm install bullmq ioredis",
      { cause },
    );
  });
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  try {
    await new Promise((resolve, reject) => void redis.on("error", reject).connect().then(resolve, reject));
  } catch (cause) {
    redis.disconnect();
    throw new TenkayError(`Cannot reach Redis at ${new URL(url).host}: ${getErrorMessage(cause)}`, { cause });
  }
  return { bull, redis };
}
