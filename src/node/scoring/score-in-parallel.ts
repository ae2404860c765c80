import { range } from "../../util/collections.ts";
import type { ModelFile } from "./read.ts";
import { type InputResult, scoreInputs, type ScoringJob } from "./score-inputs.ts";
import type { ScoringService, ScoringWorkerSettings } from "./worker.ts";

/** A worker takes as long to start as several raw filings take to extract. */
const MIN_INPUTS_PER_THREAD = 8;

/** Scores the inputs on up to `threadCount` threads, including this one, and returns the results in input order. */
export async function scoreInParallel(
  { bytes, savedModel }: ModelFile,
  work: Omit<ScoringJob, "nextIndex">,
  threadCount: number,
): Promise<InputResult[]> {
  const job = { ...work, nextIndex: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };
  const workerCount = Math.min(threadCount, Math.floor(job.inputs.length / MIN_INPUTS_PER_THREAD)) - 1;
  const sortByIndex = (results: InputResult[]): InputResult[] => results.sort((a, b) => a.index - b.index);
  if (workerCount < 1) return sortByIndex(await scoreInputs(savedModel, job));

  const { WorkerPool } = await import("../worker-pool.ts");
  const pool = new WorkerPool<ScoringService, ScoringWorkerSettings>(
    new URL(import.meta.resolve("#score-worker")),
    workerCount,
    { modelBytes: bytes, job },
  );
  try {
    const workerResults = Promise.all(
      range(0, workerCount).map(() => pool.use<InputResult[]>((service) => service.scoreInputs())),
    );
    // Prevents an unhandled rejection when the pool is closed early. A worker failure is thrown when this is awaited.
    workerResults.catch(() => {});
    const results = await scoreInputs(savedModel, job);
    // If this thread has claimed every input, the workers are still starting.
    return sortByIndex(results.length === job.inputs.length ? results : results.concat(...(await workerResults)));
  } finally {
    await pool.close();
  }
}
