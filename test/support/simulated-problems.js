// Seeded rows and outcomes for the models' tests.
import { mean, range } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { Matrix } from "#src/wasm/matrix.ts";
import { fitModel } from "#src/estimators/fit.ts";
import { getEstimator } from "#src/estimators/registry.ts";
import { scoreModel } from "#src/estimators/score.ts";
import { TrainingSet } from "#src/estimators/training-set.ts";

export const runtime = new WasmRuntime();

export const computeDot = (a, b) => a.reduce((total, value, index) => total + value * b[index], 0);

/** Word counts that follow Zipf's law, so that there are frequent, intermediate and rare columns. */
function drawCounts(random, columns) {
  const row = new Float32Array(columns);
  for (let words = (0.2 + random.nextFloat()) * Math.min(columns, 500); words > 0; words--) {
    row[Math.floor((columns + 1) ** random.nextFloat()) - 1]++;
  }
  return row;
}

const KINDS = {
  counts: drawCounts,
  weights(random, columns) {
    const row = drawCounts(random, columns).map((count, column) => count * Math.log(2 + column));
    const length = Math.sqrt(computeDot(row, row));
    return row.map((value) => value / length);
  },
  dense: (random, columns) =>
    new Float32Array(columns).map((_, column) => 0.5 + random.nextNormal() / (1 + column / 8)),
};
export const ROW_KINDS = Object.keys(KINDS);

/** Returns dense rows and a noisy linear outcome, thresholded to 0 or 1 if the estimator `name` requires it. */
export function simulateProblem(name, { kind = "weights", rows = 120, columns = 200, seed = 1, noise = 0.7 } = {}) {
  const random = new Random(seed);
  const x = range(0, rows).map(() => KINDS[kind](random, columns));
  const trueWeights = range(0, columns).map(() => random.nextNormal());
  const signal = x.map((row) => computeDot(row, trueWeights));
  const meanSignal = mean(signal);
  const deviation = Math.sqrt(mean(signal.map((value) => (value - meanSignal) ** 2)));
  const numbers = Float64Array.from(signal, (value) => (value - meanSignal) / deviation + noise * random.nextNormal());
  const threshold = numbers.toSorted()[Math.floor(0.75 * rows) - 1];
  const y = getEstimator(name).tags.outcome === "binary" ? numbers.map((value) => +(value > threshold)) : numbers;
  return { x, y, isDense: kind === "dense" };
}

export function loadMatrix({ x, isDense }, activeRuntime = runtime) {
  const shape = { rows: x.length, columns: x[0].length };
  const [offsets, indices, values] = [[0], [], []];
  for (const row of x) {
    for (let column = 0; column < row.length; column++) {
      if (row[column] === 0 && !isDense) continue;
      indices.push(column);
      values.push(row[column]);
    }
    offsets.push(values.length);
  }
  return Matrix.load(activeRuntime, isDense ? { ...shape, values } : { ...shape, offsets, indices, values });
}

/** `problem` may also hold the training set's options, and a runtime to use instead of the shared one. */
export function withTrainingSet(problem, callback) {
  const activeRuntime = problem.runtime ?? runtime;
  return activeRuntime.scope(() => callback(new TrainingSet(loadMatrix(problem, activeRuntime), problem.y, problem)));
}

export const fitProblem = (name, problem, settings) =>
  withTrainingSet(problem, (data) => fitModel(getEstimator(name), data, settings));

export function scoreProblem(model, problem) {
  const activeRuntime = problem.runtime ?? runtime;
  return activeRuntime.scope(() => scoreModel(model, loadMatrix(problem, activeRuntime)));
}
