import { readFileSync } from "node:fs";
import { deserializeTrainedModel } from "../../api/models/codec.ts";
import { applyFits, scoreFits, selectBestClasses, type TrainedModel } from "../../api/models/trained-model.ts";
import { mean } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { computeAuc } from "../../metrics/auc.ts";
import { computeRankCorrelation } from "../../metrics/correlation.ts";
import type { EstimatorDefinition } from "../../estimators/definition.ts";
import { findEstimator } from "../../estimators/registry.ts";
import { predictClasses } from "../../estimators/score.ts";
import { diskFiles } from "../disk-files.ts";
import { enableThreads } from "../library/threads.ts";
import { writeAtomically } from "../write-atomically.ts";
import { readSvmlightFile, type SvmlightFile } from "./read-file.ts";
import { withInterruptCleanup } from "../interrupts.ts";
import { assertNotInput, assertReplaceable } from "../output-guard.ts";

export interface PredictOptions {
  out?: string;
  scores?: boolean;
  zeroBased?: boolean;
  threads: number;
  json?: boolean;
}

const METRIC_LABELS = {
  accuracy: "Accuracy",
  auc: "AUC",
  meanSquaredError: "Mean squared error",
  rankCorrelation: "Rank correlation",
};
type PredictionMetrics = Partial<Record<keyof typeof METRIC_LABELS, number>>;

function getNumericClasses({ classes }: TrainedModel, path: string): number[] | undefined {
  if (typeof classes?.[0] !== "string") return classes?.map(Number);
  throw new TenkayError(
    `The classes of ${path} are strings, but the targets of an SVMlight file are numbers. Use the library to apply this model.`,
  );
}

function computeClassificationMetrics(
  y: Float64Array,
  classes: number[],
  predictions: number[],
  [scores]: Float64Array[],
): PredictionMetrics {
  const accuracy = mean(y.map((target, row) => +(target === predictions[row])));
  const labels = y.map((target) => (classes.includes(target) ? classes.indexOf(target) : NaN));
  return { accuracy, auc: classes.length === 2 ? computeAuc(scores, labels) : undefined };
}

/** If the file has qids, the rank correlation is the mean of the correlations within each query. */
function computeRegressionMetrics(
  { tags }: EstimatorDefinition,
  { y, groups }: SvmlightFile,
  scores: Float64Array,
): PredictionMetrics {
  const correlations = [...Map.groupBy(y.keys(), (row) => groups?.[row]).values()].map((rows) =>
    computeRankCorrelation(
      rows.map((row) => scores[row]),
      rows.map((row) => y[row]),
    ),
  );
  return {
    meanSquaredError: tags.predictsOutcome ? mean(y.map((target, row) => (target - scores[row]) ** 2)) : undefined,
    rankCorrelation: mean(correlations.filter(Number.isFinite)),
  };
}

/** Predictions have no header, so they are recognised by their format: the JSON object, or only numbers. */
function isPredictionFile(path: string): boolean {
  const text = readFileSync(path, "latin1");
  return /^\{"model":.*"predictions":\[/.test(text) || !/[^\d.e+\- \n]/.test(text);
}

export async function runPredictCommand(modelPath: string, path: string, options: PredictOptions): Promise<void> {
  const { out, json } = options;
  if (out) {
    assertNotInput([out], [modelPath, path]);
    assertReplaceable(out, "predict", isPredictionFile);
  }
  enableThreads(options.threads);
  const model = deserializeTrainedModel(await diskFiles.read(modelPath), modelPath);
  const estimator = findEstimator(model.name);
  if (!estimator)
    throw new TenkayError(`${modelPath} holds the unknown model "${model.name}". Upgrade tenkay to use it.`);
  const classes = getNumericClasses(model, modelPath);
  const { columnCount: columns } = model.fits[0];
  const file = await readSvmlightFile(path, { columns, zeroBased: options.zeroBased ?? model.zeroBased ?? false });
  if (file.requiredColumnCount > columns)
    console.error(`Note: the model has ${columns} columns, so higher indices are ignored.`);

  const scores = scoreFits(estimator, model.fits, file.source);
  const quartileClasses = estimator.tags.predictsClasses
    ? applyFits(model.fits, file.source, predictClasses)[0]
    : undefined;
  const predictions = classes ? selectBestClasses(classes, scores) : Array.from(quartileClasses ?? scores[0]);
  const allMetrics = classes
    ? computeClassificationMetrics(file.y, classes, predictions, scores)
    : computeRegressionMetrics(estimator, file, scores[0]);
  const metrics = Object.entries(allMetrics).filter(([, value]) => Number.isFinite(value));
  const scoresByRow = Array.from(scores[0], (score, row) =>
    scores.length > 1 ? scores.map((classScores) => classScores[row]) : score,
  );

  const text = json
    ? JSON.stringify({ model: model.name, classes, ...Object.fromEntries(metrics), predictions, scores: scoresByRow })
    : (options.scores ? scoresByRow : predictions).join("\n").replaceAll(",", " ");
  if (out) await withInterruptCleanup(() => writeAtomically([[out, `${text}\n`]]));
  else process.stdout.write(`${text}\n`);
  if (json) return;
  for (const [key, value] of metrics)
    console.error(`${METRIC_LABELS[key as keyof PredictionMetrics]}: ${value.toPrecision(4)}`);
}
