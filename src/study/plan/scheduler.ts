import { isTenkayError, TenkayError } from "../../util/errors.ts";
import { deriveSeed } from "../../util/random.ts";
import { VERSION } from "#build-info";
import { parseVectorName, selectVectorizerSettings } from "../../vectorizers/vector-names.ts";
import type { ModelName } from "../../estimators/model.ts";
import { getEstimator } from "../../estimators/registry.ts";
import type { TuningPlan } from "../../estimators/tune.ts";
import { splitForValidation } from "../../sample/folds.ts";
import type { Fold, Observation } from "../../sample/observation.ts";
import type { ModelCard } from "../../execution/saved-model.ts";
import { toSampleDesign, getVectorizerSettings, getOutcomeName, type StudySettings } from "../settings.ts";
import type { FitTask, FitResult } from "../../execution/tasks/fit.ts";
import type { FoldVectorizerSpec } from "../../execution/tasks/fold-vectors.ts";
import { estimateFitResources, type FitInputSizes, type FitResources } from "../resources/fit-resources.ts";
import { formatFitLabel, type FitJob, getFoldRows, isEmbeddingFit } from "./jobs.ts";
import type { TextResources } from "./text-resources.ts";
import type { StageRunner } from "../stage-runner.ts";
import { partitionJobsByMemory } from "./partition-jobs.ts";

function buildTuningPlan(model: ModelName, fold: Fold, settings: StudySettings): TuningPlan | undefined {
  if (settings.tune === "none") return undefined;
  if (settings.timing === "strict")
    return { kind: "chronological", ...splitForValidation(fold, toSampleDesign(settings)) };
  return getEstimator(model).getPublishedGrid
    ? { kind: "draws", seed: deriveSeed(settings.seed, "draws", fold.year) }
    : undefined;
}

/** Returns undefined if the job's models are not to be saved. */
function buildModelCard(
  { corpus, fold, vectors, isLatestFold, isBaseline, externalVectors }: FitJob,
  settings: StudySettings,
  recipes: TextResources,
): ModelCard | undefined {
  // A saved model scores text, from which external vectors cannot be computed.
  if (
    isBaseline ||
    externalVectors ||
    settings.saveModels === "none" ||
    (settings.saveModels === "latest" && !isLatestFold)
  )
    return undefined;
  return {
    version: VERSION,
    section: corpus.screening.section,
    vectors,
    outcome: getOutcomeName(settings),
    timing: settings.timing,
    year: fold.year,
    simulated: settings.simulated,
    preprocessing: recipes.text,
    meta: parseVectorName(vectors).hasMetaFeatures ? recipes.meta?.config : undefined,
  };
}

/** Submits each vocabulary and embedding task once, however many jobs depend on it. The tasks return store keys. */
export class VectorizerTaskCache {
  private readonly pendingKeys = new Map<Observation[], Map<string, Promise<string>>>();
  private readonly stages: StageRunner;
  private readonly settings: StudySettings;
  private readonly recipes: TextResources;

  constructor(stages: StageRunner, settings: StudySettings, recipes: TextResources) {
    this.stages = stages;
    this.settings = settings;
    this.recipes = recipes;
  }

  async prepareTextVectors(job: FitJob): Promise<FoldVectorizerSpec> {
    const name = job.vectorizerName;
    const { minDf } = this.settings.text;
    const { definition, hasMetaFeatures } = parseVectorName(name);
    const { meta } = this.recipes;
    return {
      name,
      vocabularyKey: await this.fitVocabulary(job),
      embeddingKey: await this.fitEmbedding(job, name),
      settings: selectVectorizerSettings(definition, getVectorizerSettings(this.settings)),
      meta: meta && hasMetaFeatures ? { key: meta.key, names: meta.names, minDf } : undefined,
      externalColumnNames: job.externalVectors?.columnNames,
      covariateColumns: job.baselineFeatures?.columns,
    };
  }

  /** Resolves to undefined if the job's vectorizer has no vocabulary. */
  async fitVocabulary({ corpus, vectorizerRows, vectorizerName }: FitJob): Promise<string | undefined> {
    const { definition, requiredCounts } = parseVectorName(vectorizerName);
    if (definition.tags.input !== "terms") return undefined;
    const { bigrams } = requiredCounts;
    return this.memoize(vectorizerRows, `bigrams ${bigrams}`, () =>
      this.stages.executor.run("vocabulary", {
        corpus: corpus.getSegments(vectorizerRows),
        bigrams,
        minDf: this.settings.text.minDf,
      }),
    );
  }

  private async fitEmbedding(job: FitJob, text: string): Promise<string | undefined> {
    const { definition, variant } = parseVectorName(text);
    if (!definition.tags.isEmbedding) return undefined;
    const vocabularyKey = (await this.fitVocabulary(job))!;
    return this.memoize(job.vectorizerRows, variant.name, () =>
      this.stages.executor.run("embedding", {
        corpus: job.corpus.getSegments(job.vectorizerRows),
        vocabularyKey,
        variant: variant.name,
        settings: selectVectorizerSettings(definition, getVectorizerSettings(this.settings)),
      }),
    );
  }

  private memoize(rows: Observation[], name: string, submit: () => Promise<string>): Promise<string> {
    return this.pendingKeys.getOrInsert(rows, new Map()).getOrInsertComputed(name, submit);
  }
}

/** Prefixes a TenkayError from `promise` with the job's test year, section and vectorizer. */
function withJobContext<T>(job: FitJob, promise: Promise<T>): Promise<T> {
  return promise.catch((cause: unknown) => {
    throw isTenkayError(cause) ? new TenkayError(`${formatFitLabel(job)}: ${cause.message}`, { cause }) : cause;
  });
}

function getInputSizes({ corpus, baselineFeatures, externalVectors }: FitJob): FitInputSizes {
  return {
    getTotalCount: (rows, kind) => corpus.estimateTotalCount(rows, kind),
    numericColumnCount: (baselineFeatures?.columns.length ?? 0) + (externalVectors?.columnNames.length ?? 0),
  };
}

/**
 * Runs `jobs`, and returns each one's results in the order of its models.
 * @throws TenkayError before any fit starts, if a job exceeds the executor's memory budget.
 */
export async function runJobs(
  stages: StageRunner,
  jobs: FitJob[],
  settings: StudySettings,
  recipes: TextResources,
): Promise<Map<FitJob, FitResult[]>> {
  const { executor } = stages;
  const resourcesByJob = new Map(
    jobs.map((job) => [job, estimateFitResources(job, getInputSizes(job), settings, executor.maxTaskBytes)]),
  );
  const getResources = (job: FitJob): FitResources => resourcesByJob.get(job) as FitResources;
  const vectorizerTasks = new VectorizerTaskCache(stages, settings, recipes);

  const buildFitTask = async (job: FitJob): Promise<FitTask> => {
    const { fold } = job;
    return {
      problem: {
        text: await vectorizerTasks.prepareTextVectors(job),
        train: getFoldRows(job, "train"),
        scored: getFoldRows(job, "scored"),
        testCount: fold.testCount,
        outcomes: Float64Array.from(fold.train, ({ outcome }) => outcome),
        years: Int32Array.from(fold.train, ({ year }) => year),
        card: buildModelCard(job, settings, recipes),
      },
      models: job.models.map((name) => ({
        name,
        settings: settings.modelSettings[name] ?? {},
        tuning: buildTuningPlan(name, fold, settings),
      })),
      cacheBytes: getResources(job).cacheBytes,
    };
  };

  const results = new Map<FitJob, FitResult[]>();
  const runPartition = async (partition: FitJob[], advance: () => void): Promise<void> => {
    await executor.resizePool?.(partition.length, getResources(partition[0]).bytes);
    let previousTask: Promise<FitTask> | undefined;
    const pendingFits = partition.map(async (job) => {
      // Submits fits in the order of `partition` (descending memory), even if a later job's vocabulary resolves first.
      // Embedding jobs do not wait, because training one takes too long.
      previousTask = Promise.all([buildFitTask(job), isEmbeddingFit(job) ? undefined : previousTask]).then(
        ([task]) => task,
      );
      const result = previousTask.then((task) => executor.run("fit", task));
      results.set(job, await withJobContext(job, result));
      advance();
    });
    await Promise.all(pendingFits);
  };
  const runStage = (stage: string, stageJobs: FitJob[]): Promise<void> =>
    stages.run(stage, stageJobs.length, async (advance) => {
      const [serialJobs, parallelJobs] = partitionJobsByMemory(stageJobs, executor, (job) => getResources(job).bytes);
      if (serialJobs.length > 0) {
        // Vocabulary tasks are single-threaded, so they run concurrently before the pool shrinks to one worker.
        await executor.resizePool?.(
          serialJobs.length,
          Math.max(...serialJobs.map((job) => getResources(job).vocabularyBytes)),
        );
        await Promise.all(serialJobs.map((job) => withJobContext(job, vectorizerTasks.fitVocabulary(job))));
        await runPartition(serialJobs, advance);
      }
      if (parallelJobs.length > 0) await runPartition(parallelJobs, advance);
    });
  await runStage(
    "Fitting models",
    jobs.filter((job) => !isEmbeddingFit(job)),
  );
  await runStage("Fitting Doc2Vec models", jobs.filter(isEmbeddingFit));
  return results;
}
