import { TenkayError } from "../util/errors.ts";
import type { EstimatorDefinition } from "./definition.ts";
import { applySettings, type Hyperparameters, type ModelSettings } from "./hyperparameters.ts";
import type { FittedModel, ModelName } from "./model.ts";
import type { TrainingSet } from "./training-set.ts";

/**
 * Fits `estimator` on `data`. It takes a definition, not a name, so that a bundle holds only the estimators it uses.
 * @param settings A key that the estimator does not declare is ignored.
 * @param rowMask 1 for each row to fit on, and 0 for each row to exclude. The default is all rows.
 * @throws TenkayError if the outcomes or the settings are invalid for the estimator.
 */
export function fitModel(
  estimator: EstimatorDefinition<ModelName>,
  data: TrainingSet,
  settings: ModelSettings = {},
  rowMask: Float64Array = new Float64Array(data.x.rows).fill(1),
): FittedModel {
  validateOutcomes(estimator, data.y);
  const parameters = resolveHyperparameters(estimator, data, settings);
  const solve = estimator.createSolver(data, settings, rowMask);
  const result = solve(parameters);
  const { converged, iterations } = result;
  return {
    name: estimator.name,
    columnCount: data.x.columns,
    parameters,
    converged,
    iterations,
    ...result.buildScorer(),
  };
}

/** Returns the estimator's defaults for `data`, overridden by `settings`. */
export function resolveHyperparameters(
  estimator: EstimatorDefinition,
  data: TrainingSet,
  settings: ModelSettings,
): Hyperparameters {
  return applySettings(estimator, estimator.computeDefaults(data, settings), settings);
}

/** @throws TenkayError if `y` is constant, or if the estimator requires 0/1 outcomes and `y` has another value. */
export function validateOutcomes({ name, tags }: EstimatorDefinition, y: Float64Array): void {
  const invalidRow = tags.outcome === "binary" ? y.findIndex((label) => label !== 0 && label !== 1) : -1;
  if (invalidRow >= 0) {
    const hint = "For a numeric outcome, use svr or rank-svm.";
    throw new TenkayError(`${name} needs outcomes of 0 or 1, and row ${invalidRow + 1} has ${y[invalidRow]}. ${hint}`);
  }
  if (isConstant(y)) {
    const hint = "Train on more rows, for example with a longer training window.";
    throw new TenkayError(`${name} cannot learn from one class: all ${y.length} outcomes are ${y[0]}. ${hint}`);
  }
}

export const isConstant = (values: Float64Array): boolean => values.every((value) => value === values[0]);
