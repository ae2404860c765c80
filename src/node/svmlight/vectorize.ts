import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { formatSvmlightRows } from "../../api/svmlight.ts";
import { formatDay, formatMonth } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import { formatCsv } from "../../util/csv.ts";
import { TenkayError } from "../../util/errors.ts";
import { WasmRuntime } from "../../wasm/runtime.ts";
import { getColumnName } from "../../vectorizers/vectorizer.ts";
import { loadInputs, type Study } from "../../study/stages/load.ts";
import { VectorizerTaskCache } from "../../study/plan/scheduler.ts";
import { buildSamples } from "../../study/stages/sample.ts";
import { type FitJob, getFoldRows, buildFitJobs } from "../../study/plan/jobs.ts";
import { StageRunner } from "../../study/stage-runner.ts";
import { createFoldMatrixBuilder, type FoldVectorizerSpec } from "../../execution/tasks/fold-vectors.ts";
import type { TaskContext } from "../../execution/tasks/context.ts";
import { withStore } from "../cache/location.ts";
import { withProgress } from "../progress.ts";
import { readStudy } from "../run/read-study.ts";
import { handlePendingSignals, withInterruptCleanup } from "../interrupts.ts";
import { assertReplaceable, assertWritable } from "../output-guard.ts";
import { spawnPoolWorker } from "../spawn-pool-worker.ts";
import { formatTextTable } from "../text-table.ts";
import { ThreadExecutor } from "../thread-executor.ts";
import { AtomicWriteBatch } from "../write-atomically.ts";

export interface VectorizeOptions {
  out: string;
  year?: number;
  vectors?: string[];
  qid?: boolean;
  threads: number;
  /** The cache directory, or false to disable the cache. */
  cache?: string | boolean;
  json?: boolean;
}

/** The summary of one output directory. Its keys are those of the `--json` output. */
type DirectorySummary = Record<"folder" | "timing", string> &
  Record<"year" | "columns" | "train" | "test" | "open", number>;

const ROW_COLUMNS = ["file", "line", "cik", "filed", "entry"].map((name) => ({ name }));

/** Whether an earlier `vectorize` wrote `directory`, which its rows.csv shows. */
function isMatrixDirectory(directory: string): boolean {
  const path = join(directory, "rows.csv");
  return existsSync(path) && readFileSync(path, "utf8").startsWith(formatCsv({ columns: ROW_COLUMNS, rows: [] }));
}

async function selectJobs(
  stages: StageRunner,
  study: Study,
  { year }: VectorizeOptions,
): Promise<[FitJob[], VectorizerTaskCache]> {
  const { data, recipes } = await loadInputs(study);
  const { settings } = study;
  const { corpora, samples } = await buildSamples(stages, settings, data, recipes);
  const textJobs = corpora
    .flatMap((corpus, index) => buildFitJobs(corpus, samples[index], settings, data))
    .filter((job) => !job.isBaseline);
  const jobs = textJobs.filter(({ fold }) => year === undefined || fold.year === year);
  if (jobs.length > 0) return [jobs, new VectorizerTaskCache(stages, settings, recipes)];
  if (textJobs.length === 0)
    throw new TenkayError("None of the study's models is fitted to vectors. Add one, such as svr.");
  const years = new Set(textJobs.map(({ fold }) => fold.year));
  throw new TenkayError(`The study has no test year ${year}. It has ${[...years].join(", ")}.`);
}

/** Passes each file of one job to `addFile`, and returns the column count and each file's row count. */
async function writeJob(
  context: TaskContext,
  job: FitJob,
  text: FoldVectorizerSpec,
  includesQid: boolean | undefined,
  addFile: (name: string, content: string | Uint8Array[]) => void,
): Promise<Omit<DirectorySummary, "folder" | "timing" | "year">> {
  const { fold } = job;
  const vectors = await createFoldMatrixBuilder(context, text, getFoldRows(job, "train"));
  const counts = { columns: 0, train: 0, test: 0, open: 0 };
  const rowRecords: Record<string, string | number>[] = [];
  const writeMatrix = (
    source: "train" | "scored",
    rowCount: number,
    parts: ("train" | "test" | "open")[],
  ): Promise<void> =>
    context.core.scopeAsync(async () => {
      const observations = fold[source].slice(0, rowCount);
      const x = (await vectors.buildMatrix(getFoldRows(job, source))).slice(0, rowCount);
      const targets = observations.map(({ outcome }) => outcome || 0);
      const years = includesQid ? observations.map(({ year }) => year) : undefined;
      counts.columns = x.columns;
      for (const part of parts) {
        const rows = range(0, x.rows).filter((row) => Number.isNaN(observations[row].outcome) === (part === "open"));
        const file = `${part}.svm`;
        addFile(file, formatSvmlightRows(x, rows, targets, years));
        for (const { filing, entry } of rows.map((row) => observations[row])) {
          rowRecords.push({
            file,
            line: ++counts[part],
            cik: filing.cik,
            filed: formatDay(filing.filed),
            entry: formatMonth(entry),
          });
        }
      }
    });
  await writeMatrix("train", fold.train.length, ["train"]);
  await writeMatrix("scored", fold.testCount, ["test", "open"]);
  const terms = range(0, counts.columns).map((index) => ({
    index: index + 1,
    term: getColumnName(vectors.vectorizer, index),
  }));
  addFile("rows.csv", formatCsv({ columns: ROW_COLUMNS, rows: rowRecords }));
  addFile("columns.csv", formatCsv({ columns: [{ name: "index" }, { name: "term" }], rows: terms }));
  return counts;
}

async function writeStudy(
  stages: StageRunner,
  study: Study,
  options: VectorizeOptions,
  batch: AtomicWriteBatch,
): Promise<DirectorySummary[]> {
  const [jobs, prerequisites] = await selectJobs(stages, study, options);
  const texts = await stages.runEach("Fitting vectorizers", jobs, (job) => prerequisites.prepareTextVectors(job));
  const core = new WasmRuntime({ threadCount: options.threads, spawn: spawnPoolWorker });
  const context = { core, files: study.files, store: stages.executor.store };
  const { timing } = study.settings;
  const summaries: DirectorySummary[] = [];
  for (const [index, job] of jobs.entries()) {
    stages.options.onProgress?.({ stage: "Writing matrices", done: index, total: jobs.length });
    const { year } = job.fold;
    // The name includes a timing other than strict, so that a copied directory still shows that it contains look-ahead.
    const name = [job.corpus.screening.section, job.vectors, year, ...(timing === "strict" ? [] : [timing])].join("_");
    const directory = join(options.out, name);
    const isEarlierOutput = isMatrixDirectory(directory);
    const counts = await writeJob(context, job, texts[index], options.qid, (file, content) => {
      assertReplaceable(join(directory, file), "vectorize", () => isEarlierOutput);
      batch.add(join(directory, file), content);
    });
    await handlePendingSignals();
    summaries.push({ folder: directory, timing, year, ...counts });
  }
  return summaries;
}

/**
 * Writes the matrices that a study's models train on and score, one directory per section, vector type and test year.
 */
export async function runVectorizeCommand(file: string, options: VectorizeOptions): Promise<void> {
  assertWritable(options.out);
  const study = await readStudy(file);
  study.settings.vectors = options.vectors ?? study.settings.vectors;
  const batch = new AtomicWriteBatch();
  const summaries = await withStore(options.cache, async (store) => {
    const executor = new ThreadExecutor(store, options);
    try {
      return await withInterruptCleanup(async () => {
        const summaries = await withProgress((onProgress) =>
          writeStudy(new StageRunner(executor, { onProgress }), study, options, batch),
        );
        batch.commit();
        return summaries;
      });
    } catch (error) {
      batch.rollback();
      throw error;
    } finally {
      await executor.close();
    }
  });
  const countColumns = ["columns", "train", "test", "open"].map((name) => ({ name, format: "integer" as const }));
  console.log(
    options.json
      ? JSON.stringify(summaries, undefined, 2)
      : formatTextTable({ columns: [{ name: "folder" }, ...countColumns], rows: summaries }),
  );
}
