// Training and scoring on plain data, shared by the library's model classes and by `tenkay train` and `tenkay predict`.
import type { EstimatorDefinition } from "../../estimators/definition.ts";
import { fitModel } from "../../estimators/fit.ts";
import type { ModelSettings } from "../../estimators/hyperparameters.ts";
import type { FittedModel, ModelName } from "../../estimators/model.ts";
import { scoreModel } from "../../estimators/score.ts";
import { TrainingSet } from "../../estimators/training-set.ts";
import { range, sum } from "../../util/collections.ts";
import { exp, log } from "../../wasm/math.ts";
import type { Matrix } from "../../wasm/matrix.ts";
import { toFiniteNumbers } from "../validation.ts";
import { withRuntime } from "../runtimes.ts";
import { assertUniqueIndices, type RowSource } from "../rows.ts";
import { encodeClasses, encodeLabels, type Label } from "./labels.ts";
import { TenkayError } from "../../util/errors.ts";
import { describeUnusedSetting } from "../../estimators/unused-settings.ts";

/** Approximate times, which only decide whether to start threads. */
const NANOSECONDS_PER_FITTED_ENTRY = 30;
const NANOSECONDS_PER_PRODUCT = 0.1;
const NANOSECONDS_PER_KERNEL_VALUE = 2;

const ALWAYS_ACCEPTED_COLUMNS = 2 ** 22;
const MAX_COLUMNS_PER_ENTRY = 1000;

export interface TrainedModel {
  name: ModelName;
  settings: ModelSettings;
  /** A classifier's labels, in ascending order. */
  classes?: Label[];
  /** One fit per class if there are more than two classes, and otherwise a single fit. */
  fits: FittedModel[];
  /** Whether it was trained on an SVMlight file whose indices start at 0. */
  zeroBased?: boolean;
}

function estimateKernelNanoseconds(rowCount: number, supportCount: number, supportEntryCount: number): number {
  return rowCount * (supportEntryCount * NANOSECONDS_PER_PRODUCT + supportCount * NANOSECONDS_PER_KERNEL_VALUE);
}

/** A solver takes about 50 bytes per column, used or not, so one mistyped index could take gigabytes. */
function assertColumnCountPlausible({ columns, values }: Matrix): void {
  if (columns <= Math.max(ALWAYS_ACCEPTED_COLUMNS, MAX_COLUMNS_PER_ENTRY * values.length)) return;
  throw new TenkayError(
    `The largest index gives ${columns} columns, but there are only ${values.length} entries. Above ${ALWAYS_ACCEPTED_COLUMNS} columns, the limit is ${MAX_COLUMNS_PER_ENTRY} columns per entry. Correct that index, or number the columns consecutively.`,
  );
}

function createTrainingSet(x: Matrix, y: Float64Array, groups?: Int32Array): TrainingSet {
  assertColumnCountPlausible(x);
  const data = new TrainingSet(x, y, { groups });
  // This check needs offsets and indices within bounds, which the constructor has verified.
  assertUniqueIndices(x);
  return data;
}

/** @param codes Each row's class, from 0 to `classCount` - 1. */
function fitClasses(
  estimator: EstimatorDefinition<ModelName>,
  settings: ModelSettings,
  x: Matrix,
  codes: Int32Array,
  classCount: number,
): FittedModel[] {
  /** Fits class `positive` against class `negative`, or by default against all the other classes. */
  const fitClass = (positive: number, negative?: number): FittedModel =>
    x.runtime.scope(() => {
      const outcomes = new Float64Array(codes).map((code) => +(code === positive));
      const rowMask = new Float64Array(codes).map(
        (code) => +(negative === undefined || code === positive || code === negative),
      );
      return fitModel(estimator, createTrainingSet(x, outcomes), settings, rowMask);
    });
  if (classCount <= 2) return [fitClass(1)];
  if (!estimator.tags.isMultinomial) return range(0, classCount).map((code) => fitClass(code));
  // The first class is the reference, so its own log-odds are 0 for every row.
  const fits = range(1, classCount).map((code) => fitClass(code, 0));
  return [{ ...fits[0], form: "linear", weights: new Float64Array(x.columns), intercept: 0 }, ...fits];
}

/** Validates the caller's `y` and `groups`, and fits `estimator`: once per class if `y` has more than two classes. */
export function trainModel(
  estimator: EstimatorDefinition<ModelName>,
  settings: ModelSettings,
  x: RowSource,
  y: unknown,
  groups?: unknown,
): TrainedModel {
  const { name } = estimator;
  const settingError = describeUnusedSetting(estimator, settings);
  if (settingError) throw new TenkayError(settingError);
  const kernelNanoseconds = estimator.usesRbfKernel?.(settings)
    ? estimateKernelNanoseconds(x.rowCount, x.rowCount, x.entryCount)
    : 0;
  const nanoseconds = x.entryCount * NANOSECONDS_PER_FITTED_ENTRY + kernelNanoseconds;
  if (estimator.tags.outcome === "binary") {
    const { labels, codes } = encodeClasses(y, name);
    const fits = withRuntime(nanoseconds, (core) =>
      fitClasses(estimator, settings, x.load(core), codes, labels.length),
    );
    return { name, settings, classes: labels, fits };
  }
  const outcomes = toFiniteNumbers(y, "the outcomes");
  const groupCodes = groups === undefined ? undefined : encodeLabels(groups, "the groups").codes;
  const fit = withRuntime(nanoseconds, (core) =>
    fitModel(estimator, createTrainingSet(x.load(core), outcomes, groupCodes), settings),
  );
  return { name, settings, fits: [fit] };
}

/** Loads `x` once, and returns the result of `apply` for each of `fits`. */
export function applyFits<T>(fits: FittedModel[], x: RowSource, apply: (fit: FittedModel, x: Matrix) => T): T[] {
  const [first] = fits;
  const nanoseconds =
    first.form === "rbf"
      ? estimateKernelNanoseconds(x.rowCount, first.support.rows, first.support.values.length)
      : x.entryCount;
  return withRuntime(nanoseconds * fits.length, (core) => {
    const matrix = x.load(core);
    const results = fits.map((fit) => apply(fit, matrix));
    assertUniqueIndices(matrix);
    return results;
  });
}

/** Converts log-odds against a reference class to each class's log-odds against all the others, in place. */
function convertToOneVsRest(scoresByClass: Float64Array[]): void {
  for (let row = 0; row < scoresByClass[0].length; row++) {
    const rowScores = scoresByClass.map((scores) => scores[row]);
    const bestClass = rowScores.indexOf(Math.max(...rowScores));
    const secondScore = Math.max(...rowScores.filter((_, code) => code !== bestClass));
    // The best class is left out of the sum, in which rounding would otherwise lose the other classes' odds.
    const odds = rowScores.map((score, code) => (code === bestClass ? 0 : exp(score - secondScore)));
    const totalOdds = sum(odds);
    const scale = exp(secondScore - rowScores[bestClass]);
    rowScores.forEach((score, code) => {
      const logOtherOdds =
        code === bestClass
          ? secondScore + log(totalOdds)
          : rowScores[bestClass] + log(1 + (totalOdds - odds[code]) * scale);
      scoresByClass[code][row] = score - logOtherOdds;
    });
  }
}

/** Returns one array of scores per fit. With more than two classes, each is a class's score against the rest. */
export function scoreFits({ tags }: EstimatorDefinition, fits: FittedModel[], x: RowSource): Float64Array[] {
  const scores = applyFits(fits, x, scoreModel);
  if (tags.isMultinomial && fits.length > 1) convertToOneVsRest(scores);
  return scores;
}

/** Returns each row's class, given the result of `scoreFits`. A tie goes to the earlier class. */
export function selectBestClasses<L>(classes: readonly L[], scoresByFit: Float64Array[]): L[] {
  if (scoresByFit.length === 1) return Array.from(scoresByFit[0], (score) => classes[+(score > 0)]);
  const findBestCode = (row: number): number =>
    scoresByFit.reduce((best, scores, code) => (scores[row] > scoresByFit[best][row] ? code : best), 0);
  return Array.from(scoresByFit[0], (_, row) => classes[findBestCode(row)]);
}
