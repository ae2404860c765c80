import { computeAuc } from "../metrics/auc.ts";
import { computeRankCorrelation } from "../metrics/correlation.ts";
import { computeTopHitRate } from "../metrics/hit-rate.ts";
import { mean, range } from "../util/collections.ts";
import { isTenkayError } from "../util/errors.ts";
import { Random } from "../util/random.ts";
import type { EstimatorDefinition } from "./definition.ts";
import { isConstant, resolveHyperparameters, validateOutcomes } from "./fit.ts";
import { buildDefaultGrid, buildGrid, type GridPoint, searchGrid } from "./grid.ts";
import type { ModelSettings } from "./hyperparameters.ts";
import { formatEstimatorNames } from "./registry.ts";
import type { TrainingSet } from "./training-set.ts";

/** Row indices into a training set. */
interface ValidationSplit {
  train: number[];
  validate: number[];
}

/** One chronological split over the default grid, or repeated random splits over the published grid. */
export type TuningPlan = ({ kind: "chronological" } & ValidationSplit) | { kind: "draws"; seed: number };

/** The selected settings with their validation metric, or the reason why the defaults were kept. */
export type TuningResult = { settings: ModelSettings; metric: string; value: number } | { note: string };

interface ValidationMetric {
  name: string;
  compute(scores: Float64Array, outcomes: Float64Array): number;
}

const RANDOM_SPLIT_COUNT = 10;
const SPLIT_TRAIN_ROWS = 5000;
const SPLIT_VALIDATION_ROWS = 1000;
const TOP_DECILE = 0.1;
/** Metrics that differ by no more than this are tied: the difference is rounding error. */
const TIE_TOLERANCE = 1e-12;
/** With fewer validation rows, the metric is too noisy for early stopping, and the whole grid is cheap. */
const MIN_EARLY_STOPPING_ROWS = 1000;
/** A smaller decrease of the metric is a plateau, such as that of very strong penalties. */
const MIN_DECREASE = 1e-3;

const skipTuning = (reason: string): TuningResult => ({ note: `Not tuned: ${reason}` });

const gatherRows = (values: Float64Array, rows: number[]): Float64Array =>
  Float64Array.from(rows, (row) => values[row]);

/**
 * Searches the estimator's grid, except for the hyperparameters that `settings` fixes.
 * @throws TenkayError if the outcomes or the settings are invalid. An error in a trial fit becomes a note instead.
 */
export function tuneModel(
  estimator: EstimatorDefinition,
  data: TrainingSet,
  settings: ModelSettings,
  plan: TuningPlan,
): TuningResult {
  const { y } = data;
  validateOutcomes(estimator, y);
  const publishedAxes = plan.kind === "draws" ? estimator.getPublishedGrid?.(!data.x.sparse) : undefined;
  if (plan.kind === "draws" && !publishedAxes) {
    return skipTuning(`as published, only ${formatEstimatorNames((other) => "getPublishedGrid" in other)} is tuned.`);
  }
  const defaults = resolveHyperparameters(estimator, data, settings);
  const grid = publishedAxes
    ? buildGrid(publishedAxes, defaults, settings)
    : buildDefaultGrid(estimator, defaults, settings);
  if (grid.length === 1) return skipTuning("every setting is fixed.");

  const splits = (plan.kind === "draws" ? drawRandomSplits(y.length, plan.seed) : [plan]).filter(
    ({ train, validate }) => !isConstant(gatherRows(y, train)) && !isConstant(gatherRows(y, validate)),
  );
  if (splits.length === 0) return skipTuning("the rows to train or to validate on have one class, or none.");

  const metric = selectMetric(plan, y);
  const canStopEarly =
    plan.kind === "chronological" && plan.validate.length >= MIN_EARLY_STOPPING_ROWS && !estimator.tags.hasClosedForm;
  const shouldStop = canStopEarly ? hasDecreasedTwice : undefined;
  let valuesBySplit: number[][];
  try {
    valuesBySplit = splits.map(({ train, validate }) => {
      const evaluate = (allScores: Float64Array): number => {
        const scores = gatherRows(allScores, validate);
        return isConstant(scores) ? NaN : metric.compute(scores, gatherRows(y, validate));
      };
      const values = searchGrid(estimator, data, settings, train, grid, evaluate, shouldStop);
      return values.map((value) => value ?? NaN);
    });
  } catch (error) {
    if (!isTenkayError(error)) throw error;
    return skipTuning(error.message);
  }
  const best = selectBestPoint(
    grid.map((point, index) => ({ ...point, value: mean(valuesBySplit.map((values) => values[index])) })),
  );
  if (!best) return skipTuning("every setting gave constant scores.");
  return { settings: { ...settings, ...best.parameters }, metric: metric.name, value: best.value };
}

/** Whether the metric has decreased at each of the last two steps. The weaker penalties that follow cost the most. */
function hasDecreasedTwice(values: number[]): boolean {
  const [first, second, third] = values.slice(-3);
  return second < first - MIN_DECREASE && third < second - MIN_DECREASE;
}

function selectMetric({ kind }: TuningPlan, y: Float64Array): ValidationMetric {
  if (kind === "draws") {
    return { name: "top-decile hit rate", compute: (scores, labels) => computeTopHitRate(scores, labels, TOP_DECILE) };
  }
  const isBinary = y.every((outcome) => outcome === 0 || outcome === 1);
  return isBinary
    ? { name: "AUC", compute: computeAuc }
    : { name: "rank correlation", compute: computeRankCorrelation };
}

/** With too few rows for the full sizes, each split uses all the rows in the same ratio. */
function drawRandomSplits(rowCount: number, seed: number): ValidationSplit[] {
  const random = new Random(seed);
  const drawnCount = Math.min(rowCount, SPLIT_TRAIN_ROWS + SPLIT_VALIDATION_ROWS);
  const trainCount = Math.round((drawnCount * SPLIT_TRAIN_ROWS) / (SPLIT_TRAIN_ROWS + SPLIT_VALIDATION_ROWS));
  return range(0, RANDOM_SPLIT_COUNT).map(() => {
    const permutation = random.toShuffled(range(0, rowCount));
    return { train: permutation.slice(0, trainCount), validate: permutation.slice(trainCount, drawnCount) };
  });
}

/** Returns the point with the highest value, ignoring NaN. A tie goes to the point nearest the defaults. */
function selectBestPoint<T extends GridPoint & { value: number }>(points: T[]): T | undefined {
  const maxValue = Math.max(...points.map(({ value }) => value).filter((value) => !Number.isNaN(value)));
  return points.filter(({ value }) => value >= maxValue - TIE_TOLERANCE).sort((a, b) => a.distance - b.distance)[0];
}
