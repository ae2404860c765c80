import type { FoldScores } from "../../backtest/model-run.ts";
import { packBlob } from "../../io/blob.ts";
import { selectTopIndices } from "../../util/top-indices.ts";
import { getColumnName, countTextColumns, type FittedVectorizer } from "../../vectorizers/vectorizer.ts";
import { fitModel } from "../../estimators/fit.ts";
import type { ModelSettings } from "../../estimators/hyperparameters.ts";
import type { FittedModel, ModelName } from "../../estimators/model.ts";
import { getEstimator } from "../../estimators/registry.ts";
import { predictClasses, scoreModel } from "../../estimators/score.ts";
import { TrainingSet } from "../../estimators/training-set.ts";
import { tuneModel, type TuningPlan } from "../../estimators/tune.ts";
import { type ModelCard, serializeStudyModel } from "../saved-model.ts";
import { readCached, buildCacheKey } from "../store.ts";
import { type FoldRows, createFoldMatrixBuilder, type FoldVectorizerSpec } from "./fold-vectors.ts";
import type { TaskContext } from "./context.ts";

const TOP_TERM_COUNT = 20;
const SHORT_WINDOW_NOTE =
  "Not tuned: the training window is too short to hold out its last year, so the defaults are kept.";

export interface FitRequest {
  name: ModelName;
  settings: ModelSettings;
  tuning?: TuningPlan;
}

/** Fits every model of one section, fold and vector type. The models share one matrix, and the SVMs one Gram matrix. */
export interface FitTask {
  problem: {
    text: FoldVectorizerSpec;
    train: FoldRows;
    scored: FoldRows;
    /** The number of leading rows of `scored` that belong to the test year. */
    testCount: number;
    outcomes: Float64Array;
    years: Int32Array;
    /** Present if the models are to be saved. */
    card?: ModelCard;
  };
  models: FitRequest[];
  /** The maximum size of the Gram matrix cache. It does not affect any result. */
  cacheBytes: number;
}

export interface FitResult extends Omit<FoldScores, "fold" | "failure"> {
  /** The cache key of the saved model's file. */
  modelFileKey?: string;
}

function tuneAndFit(
  data: TrainingSet,
  { name, settings, tuning }: FitRequest,
): { model: FittedModel; tuning: FitResult["tuning"] } {
  const estimator = getEstimator(name);
  const isTooShort = tuning?.kind === "chronological" && tuning.train.length === 0;
  const tuningResult = isTooShort
    ? { note: SHORT_WINDOW_NOTE }
    : tuning && tuneModel(estimator, data, settings, tuning);
  if (!tuningResult || "note" in tuningResult)
    return { model: fitModel(estimator, data, settings), tuning: tuningResult };
  return {
    model: fitModel(estimator, data, tuningResult.settings),
    tuning: { metric: tuningResult.metric, value: tuningResult.value },
  };
}

/** Returns a linear model's most positive and most negative term weights, and the weights of its meta features and covariates. */
function extractReportedWeights(
  model: FittedModel,
  vectorizer: FittedVectorizer,
): Pick<FitResult, "topTerms" | "metaWeights"> {
  if (model.form !== "linear") return {};
  const { weights } = model;
  const { metaColumns, covariateColumns = [] } = vectorizer;
  const textWeights = weights.subarray(0, countTextColumns(vectorizer));
  const topColumns = [
    ...selectTopIndices(textWeights, TOP_TERM_COUNT, 1),
    ...selectTopIndices(textWeights, TOP_TERM_COUNT, -1).reverse(),
  ];
  return {
    topTerms: vectorizer.definition.tags.hasTermColumns
      ? topColumns.map((column) => [getColumnName(vectorizer, column), weights[column]])
      : undefined,
    metaWeights: [
      ...metaColumns.map(({ name }, index): [string, number] => [name, weights[textWeights.length + index]]),
      // A covariate's weight is reported per standard deviation.
      ...covariateColumns.flatMap(({ name, industry, scale }, index): [string, number][] =>
        industry === undefined ? [[name, scale * weights[textWeights.length + metaColumns.length + index]]] : [],
      ),
    ],
  };
}

async function fitAndCache(
  context: TaskContext,
  { problem, cacheBytes }: FitTask,
  requestsByKey: Map<string, FitRequest>,
): Promise<Map<string, FitResult>> {
  const { core, store } = context;
  const vectors = await createFoldMatrixBuilder(context, problem.text, problem.train);
  const { vectorizer, referenceSquaredNorm } = vectors;
  const fits = await core.scopeAsync(async () => {
    const data = new TrainingSet(await vectors.buildMatrix(problem.train), problem.outcomes, {
      groups: problem.years,
      cacheBytes,
      referenceSquaredNorm,
    });
    return [...requestsByKey].map(([key, request]) => ({ key, ...tuneAndFit(data, request) }));
  });

  return core.scopeAsync(async () => {
    const x = await vectors.buildMatrix(problem.scored);
    const results = new Map<string, FitResult>();
    for (const { key, model, tuning } of fits) {
      const { converged, iterations, columnCount, parameters } = model;
      const scores = scoreModel(model, x);
      const result: FitResult = {
        scores,
        classes: predictClasses(model, x),
        converged,
        iterations,
        columnCount,
        parameters,
        tuning,
        ...extractReportedWeights(model, vectorizer),
      };
      if (problem.card) {
        result.modelFileKey = `${key}-model`;
        const referenceScores = scores.slice(0, problem.testCount).sort();
        await store.put(
          result.modelFileKey,
          serializeStudyModel({ ...problem.card, vectorizer, model, referenceScores }),
        );
      }
      await store.put(key, packBlob(result));
      results.set(key, result);
    }
    return results;
  });
}

/** Each model has its own cache entry, so adding a model to a study fits only that model. */
export async function runFitTask(context: TaskContext, task: FitTask): Promise<FitResult[]> {
  const { store } = context;
  const problemKey = await buildCacheKey("problem", task.problem);
  const keys = await Promise.all(task.models.map((request) => buildCacheKey("fit", { problem: problemKey, request })));
  const [cached, missing] = [new Map<string, FitResult>(), new Map<string, FitRequest>()];
  for (const [index, key] of keys.entries()) {
    const cachedResult = await readCached<FitResult>(store, key);
    if (cachedResult && (!cachedResult.modelFileKey || (await store.has(cachedResult.modelFileKey))))
      cached.set(key, cachedResult);
    else missing.set(key, task.models[index]);
  }
  const computed = missing.size > 0 ? await fitAndCache(context, task, missing) : undefined;
  return keys.map((key) => cached.get(key) ?? (computed?.get(key) as FitResult));
}
