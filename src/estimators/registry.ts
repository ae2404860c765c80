import { combineFitCosts, type FitCost, type ProblemSize } from "./cost.ts";
import type { EstimatorDefinition } from "./definition.ts";
import type { ModelSettings } from "./hyperparameters.ts";
import { linearSvm } from "./definitions/linear-svm.ts";
import { logistic } from "./definitions/logistic.ts";
import { naiveBayes } from "./definitions/naive-bayes.ts";
import { rankSvm } from "./definitions/rank-svm.ts";
import { rbfSvm } from "./definitions/rbf-svm.ts";
import { ridge } from "./definitions/ridge.ts";
import { svr } from "./definitions/svr.ts";
import { threeClass } from "./definitions/three-class.ts";

/** Every estimator, in the order in which schemas, forms and messages list them. */
export const ESTIMATORS = [svr, ridge, rankSvm, rbfSvm, linearSvm, logistic, naiveBayes, threeClass];

export const MODEL_NAMES = ESTIMATORS.map(({ name }) => name);

type RegisteredName = (typeof MODEL_NAMES)[number];

/** Returns undefined for any other name, such as a text-change measure, which is not fitted. */
export function findEstimator(name: string): EstimatorDefinition<RegisteredName> | undefined {
  return ESTIMATORS.find((estimator) => estimator.name === name);
}

export function getEstimator(name: RegisteredName): EstimatorDefinition<RegisteredName> {
  const estimator = findEstimator(name);
  if (!estimator) throw new RangeError(`Unknown estimator "${name}". Expected one of ${MODEL_NAMES.join(", ")}.`);
  return estimator;
}

/** Returns the names of the estimators that satisfy `predicate` as "a, b or c", for messages. */
export function formatEstimatorNames(predicate: (estimator: EstimatorDefinition) => unknown): string {
  const names = ESTIMATORS.filter(predicate).map(({ name }) => name);
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} or ${names.at(-1)}` : names.join("");
}

/** Estimates the memory and time to fit all the estimators in `names` on one training set. */
export function estimateFitCost(
  names: readonly RegisteredName[],
  size: ProblemSize,
  settingsByName: Partial<Record<RegisteredName, ModelSettings>>,
): FitCost {
  return combineFitCosts(names.map((name) => getEstimator(name).estimateCost(size, settingsByName[name])));
}
