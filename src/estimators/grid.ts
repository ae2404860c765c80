import { log } from "../wasm/math.ts";
import type { EstimatorDefinition, GridAxes, WarmStart } from "./definition.ts";
import type { Hyperparameters, ModelSettings } from "./hyperparameters.ts";
import { applyScorer } from "./score.ts";
import type { TrainingSet } from "./training-set.ts";

export interface GridPoint {
  parameters: Hyperparameters;
  /** The L1 distance from the defaults, in powers of ten. It breaks ties. */
  distance: number;
  /** The index on the last axis, which is the regularisation path. It is 0 if the settings fix that axis. */
  pathIndex: number;
}

/** Builds the estimator's grid of multiples of `defaults`. */
export function buildDefaultGrid(
  { gridMultipliers }: EstimatorDefinition,
  defaults: Hyperparameters,
  settings: ModelSettings,
): GridPoint[] {
  const axes = Object.entries(gridMultipliers)
    .filter(([key]) => key in defaults)
    .map(([key, multipliers]) => [key, multipliers.map((multiplier) => defaults[key] * multiplier)] as const);
  return buildGrid(Object.fromEntries(axes), defaults, settings);
}

/** Builds the Cartesian product of `axes`, with the last axis varying fastest. An axis that `settings` fixes is skipped. */
export function buildGrid(axes: GridAxes, defaults: Hyperparameters, settings: ModelSettings): GridPoint[] {
  let grid: GridPoint[] = [{ parameters: defaults, distance: 0, pathIndex: 0 }];
  const pathKey = Object.keys(axes).at(-1);
  for (const [key, values] of Object.entries(axes)) {
    if (settings[key] !== undefined) continue;
    grid = grid.flatMap(({ parameters, distance }) =>
      values.map((value, index) => ({
        parameters: { ...parameters, [key]: value },
        distance: distance + Math.round((1000 * Math.abs(log(value / defaults[key]))) / Math.LN10) / 1000,
        pathIndex: key === pathKey ? index : 0,
      })),
    );
  }
  return grid;
}

/**
 * Fits each grid point on `trainRows`, warm-started from the latest fit whose C is no larger.
 * @param evaluate Receives the scores of all the rows of `data`, held-out rows included.
 * @param shouldStop Receives the results on the current regularisation path, and may skip the rest of that path.
 * @returns The result of `evaluate` for each grid point, or undefined for a skipped one.
 */
export function searchGrid<T>(
  estimator: EstimatorDefinition,
  data: TrainingSet,
  settings: ModelSettings,
  trainRows: number[],
  grid: GridPoint[],
  evaluate: (scores: Float64Array) => T,
  shouldStop?: (pathResults: T[]) => boolean,
): (T | undefined)[] {
  const rowMask = new Float64Array(data.x.rows);
  for (const row of trainRows) rowMask[row] = 1;
  const solve = estimator.createSolver(data, settings, rowMask, true);
  const history: { c: number; warmStart?: WarmStart }[] = [];
  let pathResults: T[] = [];
  return grid.map(({ parameters, pathIndex }) => {
    if (pathIndex === 0) pathResults = [];
    else if (shouldStop?.(pathResults)) return undefined;
    const { c = 0 } = parameters;
    const result = solve(parameters, history.findLast((previous) => previous.c <= c)?.warmStart);
    history.push({ c, warmStart: result.warmStart });
    pathResults.push(evaluate(result.scores ?? applyScorer(result.buildScorer(), data.x)));
    return pathResults[pathIndex];
  });
}
