import { once } from "node:events";
import { join } from "node:path";
import { TenkayError } from "../../util/errors.ts";
import type { OnProgress } from "../../util/progress.ts";
import type { CorpusEntry } from "./corpus.ts";
import { createCorpusDirectory, writeCorpusTables } from "./corpus-tables.ts";
import type { ExtractSettings } from "./extractor.ts";
import { listInputs } from "./inputs.ts";
import { extractInParallel } from "./extract-in-parallel.ts";
import { handlePendingSignals, withInterruptCleanup } from "../interrupts.ts";

export interface ExtractOptions extends ExtractSettings {
  threads: number;
}

export async function runExtractCommand(paths: string[], { threads, ...settings }: ExtractOptions): Promise<void> {
  const { out, jsonl } = settings;
  const { inputs, errors } = await listInputs(paths, out && join(out, "text"));
  if (out !== undefined && inputs.length > 0) createCorpusDirectory(out);
  let failureCount = 0;
  const reportError = (error: string): void => {
    failureCount++;
    console.error(`tenkay: ${error}`);
  };
  errors.forEach(reportError);

  const entries: [string, CorpusEntry][] = [];
  const extractAll = async (onProgress?: OnProgress): Promise<void> => {
    let doneCount = 0;
    for await (const [{ name }, result] of extractInParallel(inputs, settings, threads)) {
      onProgress?.({ stage: "Extracting", done: ++doneCount, total: inputs.length });
      await handlePendingSignals();
      if ("error" in result) reportError(result.error);
      else {
        if (result.entry) entries.push([name, result.entry]);
        if (!process.stdout.write(result.output)) await once(process.stdout, "drain");
      }
    }
  };
  // No progress bar is shown when results are printed, since they already indicate progress.
  const runExtraction = (): Promise<void> =>
    out === undefined || jsonl
      ? extractAll()
      : import("../progress.ts").then(({ withProgress }) => withProgress(extractAll));
  if (out === undefined) await runExtraction();
  else {
    await withInterruptCleanup(async () => {
      await runExtraction();
      if (entries.length > 0) writeCorpusTables(out, entries);
    });
  }
  const inputCount = inputs.length + errors.length;
  if (failureCount > 0 && inputCount > 1)
    throw new TenkayError(`${failureCount} of ${inputCount} inputs failed, as listed above.`);
  if (failureCount > 0) process.exitCode = 1;
}
