import type { OnProgress } from "../util/progress.ts";
import type { Executor } from "../execution/executor.ts";

export interface ExecutionOptions {
  onProgress?: OnProgress;
  signal?: AbortSignal;
  /** Runs only this share of the fits, to fill a shared cache. `index` is zero-based. */
  shard?: { index: number; count: number };
}

/** Runs a study's stages in sequence, reporting the progress and recording the duration of each. */
export class StageRunner {
  /** The duration of each stage, in seconds. */
  readonly timings: Record<string, number> = {};
  readonly executor: Executor;
  readonly options: ExecutionOptions;

  constructor(executor: Executor, options: ExecutionOptions) {
    this.executor = executor;
    this.options = options;
  }

  /** Runs a stage of `total` steps. `callback` must call `advance` after each step. */
  async run(stage: string, total: number, callback: (advance: () => void) => Promise<unknown>): Promise<void> {
    const { onProgress, signal } = this.options;
    signal?.throwIfAborted();
    if (total === 0) return;
    const startTime = performance.now();
    let completedCount = 0;
    const advance = (): void => {
      if (!signal?.aborted) onProgress?.({ stage, done: ++completedCount, total });
    };
    onProgress?.({ stage, done: completedCount, total });
    await rejectOnAbort(callback(advance), signal);
    this.timings[stage] = (this.timings[stage] ?? 0) + (performance.now() - startTime) / 1000;
  }

  /** Calls `callback` on all `items` concurrently, and returns the results in the order of `items`. */
  async runEach<Item, Result>(
    stage: string,
    items: Item[],
    callback: (item: Item) => Promise<Result> | Result,
  ): Promise<Result[]> {
    const { shard } = this.options;
    const results = new Array<Result>(items.length);
    // Each shard starts at a different index, so that it finds many of a shared stage's results already cached.
    const startIndex = shard ? Math.floor((shard.index * items.length) / shard.count) : 0;
    await this.run(stage, items.length, (advance) =>
      Promise.all(
        items.map(async (_, step) => {
          const index = (startIndex + step) % items.length;
          results[index] = await callback(items[index]);
          advance();
        }),
      ),
    );
    return results;
  }

  async runSingle<Result>(stage: string, callback: () => Promise<Result> | Result): Promise<Result> {
    return (await this.runEach(stage, [undefined], callback))[0];
  }
}

function rejectOnAbort<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
