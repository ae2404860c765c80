import { join, resolve } from "node:path";
import { TenkayError } from "../../util/errors.ts";
import type { Study } from "../../study/pipeline.ts";
import type { StudyResult } from "../../study/result.ts";
import type { DiskStore } from "../cache/disk-store.ts";
import { withInterruptCleanup } from "../interrupts.ts";
import { printWarnings } from "../print-warnings.ts";
import { executeWithProgress, type ExecutionFlags, printShardNotice, validateExecutionFlags } from "./execute.ts";
import { assertRunDirectoryUsable, writeRunOutputs } from "./write-run.ts";

export interface RunOptions extends ExecutionFlags {
  out?: string;
}

async function writeAndPrintResults(result: StudyResult, outputDirectory: string, store: DiskStore): Promise<void> {
  const [{ buildStudyOutputs }, { printSummary }] = await Promise.all([
    import("../../api/outputs.ts"),
    import("./summary.ts"),
  ]);
  const { tables, files } = buildStudyOutputs(result);
  await withInterruptCleanup(() => writeRunOutputs(outputDirectory, files, result, store));
  printWarnings(result.record.warnings);
  printSummary(result, tables.summary);
  console.log(`Report: ${join(outputDirectory, "report.html")}`);
}

/** Runs a study file, writes its outputs and prints its summary. A shard only fills the cache. */
export async function runStudyCommand(studyPath: string, options: RunOptions): Promise<void> {
  const { out, queue, shard } = options;
  validateExecutionFlags(options);
  const loadStudy = (): Promise<[Study, typeof import("../../study/pipeline.ts")]> =>
    Promise.all([
      // Queue workers have different working directories, so they need an absolute path.
      import("./read-study.ts").then(({ readStudy }) => readStudy(queue ? resolve(studyPath) : studyPath)),
      import("../../study/pipeline.ts"),
    ]);
  if (shard) {
    await executeWithProgress(options, async (executor, executionOptions) => {
      const [study, { executeShard }] = await loadStudy();
      return executeShard(study, executor, executionOptions);
    });
    return printShardNotice(shard);
  }
  if (out === undefined) throw new TenkayError("An output directory is required. Add --out DIR.");
  assertRunDirectoryUsable(out);
  await executeWithProgress(
    options,
    async (executor, executionOptions) => {
      const [study, { executeStudy }] = await loadStudy();
      return executeStudy(study, executor, executionOptions);
    },
    (result, store) => writeAndPrintResults(result, out, store),
  );
}
