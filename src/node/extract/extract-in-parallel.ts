import { extractInput, type ExtractSettings, type ExtractResult } from "./extractor.ts";
import type { FilingInput } from "./inputs.ts";
import type { ExtractService } from "./worker.ts";

/**
 * Large enough that one slow filing leaves no thread idle, and small enough to bound the memory of buffered results.
 */
const MAX_PENDING_PER_THREAD = 8;

/** Extracts `inputs` on up to `threadCount` threads and yields the results in input order. */
export async function* extractInParallel(
  inputs: FilingInput[],
  settings: ExtractSettings,
  threadCount: number,
): AsyncIterable<[FilingInput, ExtractResult]> {
  const workerCount = Math.min(threadCount, inputs.length);
  if (workerCount <= 1) {
    for (const input of inputs) yield [input, await extractInput(input, settings)];
    return;
  }
  const { WorkerPool } = await import("../worker-pool.ts");
  const pool = new WorkerPool<ExtractService, ExtractSettings>(
    new URL(import.meta.resolve("#extract-worker")),
    workerCount,
    settings,
  );
  const pendingResults: Promise<ExtractResult>[] = [];
  try {
    for (let index = 0, nextIndex = 0; index < inputs.length; index++) {
      for (const input of inputs.slice(nextIndex, (nextIndex = index + workerCount * MAX_PENDING_PER_THREAD))) {
        const result = pool.use<ExtractResult>((service) => service.extract(input));
        // Prevents an unhandled rejection. A worker failure is thrown when this result is awaited.
        result.catch(() => {});
        pendingResults.push(result);
      }
      yield [inputs[index], await (pendingResults.shift() as Promise<ExtractResult>)];
    }
  } finally {
    await pool.close();
  }
}
