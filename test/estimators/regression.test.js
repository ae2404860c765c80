// Ridge regression against its closed form, and the independence of rankings from the outcome's unit.
import t from "tap";
import { mean, range, sum } from "#src/util/collections.ts";
import { getEstimator } from "#src/estimators/registry.ts";
import { computeRankCorrelation } from "#src/metrics/correlation.ts";
import { assertAbove, assertClose } from "../support/assertions.js";
import {
  fitProblem,
  ROW_KINDS,
  scoreProblem,
  simulateProblem,
  withTrainingSet,
} from "../support/simulated-problems.js";

/** Solves the normal equations by Gauss-Jordan elimination. The last unknown is the unpenalised intercept. */
function solveNormalEquations(x, y, alpha) {
  const design = x.map((row, index) => [...row, 1, y[index]]);
  const size = x[0].length + 1;
  const system = range(0, size).map((i) =>
    range(0, size + 1).map((j) => sum(design.map((row) => row[i] * row[j])) + (i === j && i < size - 1 ? alpha : 0)),
  );
  for (let pivot = 0; pivot < size; pivot++) {
    const pivotRow = system[pivot].map((value) => value / system[pivot][pivot]);
    system.forEach((row, i) => (system[i] = i === pivot ? pivotRow : row.map((v, j) => v - row[pivot] * pivotRow[j])));
  }
  const solution = system.map((row) => row[size]);
  return (row) => sum([...row, 1].map((value, column) => value * solution[column]));
}

for (const kind of ROW_KINDS) {
  for (const [rows, columns] of [
    [40, 70],
    [150, 30],
  ]) {
    t.test(`ridge equals the closed form on ${rows} rows and ${columns} columns of ${kind}`, async (t) => {
      const problem = simulateProblem("ridge", { kind, rows, columns });
      const { x, y } = problem;
      const defaultAlpha = mean(x.map((row) => sum(Array.from(row, (value) => value * value))));
      for (const alpha of [undefined, 0.01 * defaultAlpha, 100 * defaultAlpha]) {
        const expected = x.map(solveNormalEquations(x, y, alpha ?? defaultAlpha));
        assertClose(t, scoreProblem(fitProblem("ridge", problem, { alpha }), problem), expected, 2e-4);
      }

      const rowMask = Float64Array.from(y, (_, row) => +(row < 30));
      const model = withTrainingSet(problem, (data) => {
        const solve = getEstimator("ridge").createSolver(data, {}, rowMask);
        solve({ alpha: 0.01 * defaultAlpha });
        return { ...solve({ alpha: defaultAlpha }).buildScorer(), columnCount: columns };
      });
      const expected = x.map(solveNormalEquations(x.slice(0, 30), y, defaultAlpha));
      assertClose(t, scoreProblem(model, problem), expected, 2e-4, "with held-out rows and a reused basis");
    });
  }
}

t.test("ridge's weights do not depend on the mean outcome of a group", async (t) => {
  const problem = { ...simulateProblem("ridge"), groups: Int32Array.from(range(0, 120), (row) => row % 3) };
  const shifted = { ...problem, y: problem.y.map((outcome, row) => outcome + 50 * problem.groups[row]) };
  assertClose(t, fitProblem("ridge", shifted).weights, fitProblem("ridge", problem).weights, 1e-6);
});

for (const [name, settings] of [["svr"], ["svr", { kernel: "rbf" }], ["ridge"], ["three-class"]]) {
  t.test(`${name} ${settings?.kernel ?? ""} ranks equally in any unit of the outcome`, async (t) => {
    const problem = simulateProblem(name);
    const computeScores = (factor) =>
      scoreProblem(fitProblem(name, { ...problem, y: problem.y.map((value) => value * factor) }, settings), problem);
    for (const factor of [0.01, 1000])
      assertAbove(t, computeRankCorrelation(computeScores(factor), computeScores(1)), 0.999);
  });
}

t.test("scaleOutcome: false keeps SVMlight's defaults", async (t) => {
  const problem = simulateProblem("svr");
  const { c, epsilon } = fitProblem("svr", problem, { scaleOutcome: false }).parameters;
  assertClose(t, [c, epsilon], [1, 0.1], 1e-6);
  t.throws(() => fitProblem("svr", problem, { scaleOutcome: "no" }), /scaleOutcome is "no". It must be true or false/);
});
