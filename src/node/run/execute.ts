// Sets up the store, the executor and the progress display for a command that runs tasks.
import { TenkayError } from "../../util/errors.ts";
import type { Executor } from "../../execution/executor.ts";
import type { ExecutionOptions } from "../../study/stage-runner.ts";
import type { DiskStore } from "../cache/disk-store.ts";
import { withStore } from "../cache/location.ts";
import { withProgress } from "../progress.ts";
import { computeDefaultMemory, type ResourceLimits, ThreadExecutor } from "../thread-executor.ts";

export type Shard = NonNullable<ExecutionOptions["shard"]>;

export interface ExecutionFlags extends ResourceLimits {
  /** The cache directory, or false to disable the cache. */
  cache?: string | boolean;
  queue?: string;
  /** In seconds. */
  queueTimeout?: number;
  shard?: Shard;
}

export function validateExecutionFlags({ cache, queue, queueTimeout, shard }: ExecutionFlags): void {
  if (cache === false && (queue ?? shard)) {
    throw new TenkayError(
      `--${queue ? "queue" : "shard"} passes results through the cache. Remove --no-cache, and pass a shared directory as --cache.`,
    );
  }
  if (queueTimeout && !queue) throw new TenkayError("--queue-timeout has no effect without --queue.");
}

/** The workers start while `execute` imports its code, and shut down while `onResult` runs. */
export function executeWithProgress<T>(
  flags: ExecutionFlags,
  execute: (executor: Executor, options: ExecutionOptions) => Promise<T>,
  onResult?: (result: T, store: DiskStore) => Promise<void>,
): Promise<void> {
  const { cache, queue, queueTimeout, shard, memory } = flags;
  return withStore(cache, async (store) => {
    const executor = queue
      ? await (
          await import("../queue/queue-executor.ts")
        ).createQueueExecutor(queue, store, memory ?? computeDefaultMemory(1), queueTimeout)
      : new ThreadExecutor(store, flags);
    let closePromise: Promise<void> | undefined;
    try {
      const result = await withProgress((onProgress) => execute(executor, { onProgress, shard }));
      closePromise = executor.close();
      await onResult?.(result, store);
    } finally {
      await (closePromise ?? executor.close());
    }
  });
}

export function printShardNotice({ index, count }: Shard): void {
  console.log(
    `Shard ${index + 1}/${count} is in the cache. When all shards have finished, run the command without --shard.`,
  );
}
