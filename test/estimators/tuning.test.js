import t from "tap";
import { range, sum } from "#src/util/collections.ts";
import { computeAuc } from "#src/metrics/auc.ts";
import { computeRankCorrelation } from "#src/metrics/correlation.ts";
import { buildDefaultGrid, buildGrid } from "#src/estimators/grid.ts";
import { getEstimator, MODEL_NAMES } from "#src/estimators/registry.ts";
import { applyScorer } from "#src/estimators/score.ts";
import { tuneModel } from "#src/estimators/tune.ts";
import { assertAbove, assertBelow, assertClose } from "../support/assertions.js";
import { fitProblem, scoreProblem, simulateProblem, withTrainingSet } from "../support/simulated-problems.js";

const rbfSvm = getEstimator("rbf-svm");
const buildPublishedGrid = (isDense) => buildGrid(rbfSvm.getPublishedGrid(isDense), { c: 2, gamma: 1 }, {});
const tuneProblem = (name, problem, plan, settings = {}) =>
  withTrainingSet(problem, (data) => tuneModel(getEstimator(name), data, settings, plan));
const selectRows = ({ x, y, ...rest }, rows) => ({
  ...rest,
  x: rows.map((row) => x[row]),
  y: Float64Array.from(rows, (row) => y[row]),
});
/** The rows between the training and validation rows represent outcomes that were not yet known. */
const createPlan = (rows) => ({
  kind: "chronological",
  train: range(0, 0.5 * rows),
  validate: range(0.7 * rows, rows),
});

t.test("the grids have the documented values", async (t) => {
  const defaults = { c: 2, gamma: 1 };
  const listAxisValues = (grid, key) => [...new Set(grid.map(({ parameters }) => parameters[key]))];
  t.same(listAxisValues(buildDefaultGrid(rbfSvm, defaults, {}), "c"), [0.02, 0.2, 2, 20, 200]);
  t.same(listAxisValues(buildDefaultGrid(rbfSvm, defaults, {}), "gamma"), [0.1, 1, 10]);
  t.same(listAxisValues(buildDefaultGrid(rbfSvm, defaults, { c: 2 }), "c"), [2], "a fixed setting is not searched");
  t.same([buildPublishedGrid(false).length, buildPublishedGrid(true).length], [28, 63]);
});

for (const name of MODEL_NAMES) {
  t.test(`${name}: chronological tuning agrees with independent fits`, async (t) => {
    for (const shape of [
      { rows: 200, columns: 300 },
      { rows: 800, columns: 40 },
    ]) {
      const problem = simulateProblem(name, shape);
      const plan = createPlan(shape.rows);
      const [train, validate] = [plan.train, plan.validate].map((rows) => selectRows(problem, rows));
      const isBinary = getEstimator(name).tags.outcome === "binary";
      const evaluateSettings = (settings) =>
        (isBinary ? computeAuc : computeRankCorrelation)(
          scoreProblem(fitProblem(name, train, settings), validate),
          validate.y,
        );
      const result = tuneProblem(name, problem, plan);
      const grid = buildDefaultGrid(getEstimator(name), fitProblem(name, problem).parameters, {});
      t.equal(result.metric, isBinary ? "AUC" : "rank correlation");
      assertClose(
        t,
        evaluateSettings(result.settings),
        result.value,
        0.01,
        "the metric equals that of a fit on the training rows alone",
      );
      assertBelow(
        t,
        Math.max(...grid.map(({ parameters }) => evaluateSettings(parameters))),
        result.value + 0.01,
        "no grid point is better",
      );

      const y = problem.y.map((outcome, row) =>
        row >= train.y.length && row < plan.validate[0] ? 1 - outcome : outcome,
      );
      // SVR's default C and ε would otherwise scale with the standard deviation of all the outcomes.
      const settings = { scaleOutcome: false };
      t.same(
        tuneProblem(name, { ...problem, y }, plan, settings),
        tuneProblem(name, problem, plan, settings),
        "outcomes outside the split have no effect",
      );
    }
  });
}

t.test("a trial's scores are close to those of a final fit, in fewer iterations", async (t) => {
  for (const [name, rows, columns] of [
    ["svr", 2000, 150],
    ["ridge", 2000, 150],
    ["rank-svm", 500, 400],
  ]) {
    const estimator = getEstimator(name);
    const problem = simulateProblem(name, { rows, columns, noise: 3 });
    const trainCount = 0.75 * rows;
    const rowMask = problem.y.map((_, row) => +(row < trainCount));
    withTrainingSet(problem, (data) => {
      const grid = buildDefaultGrid(estimator, estimator.computeDefaults(data, {}), {});
      const [trials, finals] = [true, false].map((isTrial) => {
        const solve = estimator.createSolver(data, {}, rowMask, isTrial);
        let result;
        return grid.map(({ parameters }) => (result = solve(parameters, result?.warmStart)));
      });
      const scoreHeldOutRows = (result) => applyScorer(result.buildScorer(), data.x).slice(trainCount);
      trials.forEach((trial, index) => {
        const correlation = computeRankCorrelation(scoreHeldOutRows(trial), scoreHeldOutRows(finals[index]));
        assertAbove(t, correlation, 0.99, `${name}, grid point ${index}`);
      });
      const countIterations = (results) => sum(results.map(({ iterations }) => iterations));
      assertBelow(t, countIterations(trials), countIterations(finals), name);
    });
  }
});

t.test("a regularisation path stops once the metric has decreased twice", async (t) => {
  const problem = simulateProblem("svr", { rows: 2000, columns: 5 });
  const noise = simulateProblem("svr", { rows: 2000, columns: 5, seed: 2 }).y;
  /** Tunes a mock whose scores are the outcome plus `noiseLevels[c - 1]` times the noise, and lists its trials. */
  function listTrials(noiseLevels, { validationCount = 1000, tags = {}, settings = {} } = {}) {
    const trials = [];
    const estimator = {
      ...rbfSvm,
      tags: { outcome: "any", ...tags },
      gridMultipliers: { gamma: [1, 2], c: [1, 2, 3, 4, 5] },
      computeDefaults: () => ({ c: 1, gamma: 1 }),
      createSolver:
        () =>
        ({ c, gamma }) => {
          trials.push(10 * gamma + c);
          return { scores: problem.y.map((outcome, row) => outcome + noiseLevels[c - 1] * noise[row]) };
        },
    };
    const plan = { kind: "chronological", train: range(0, 1000), validate: range(1000, 1000 + validationCount) };
    withTrainingSet(problem, (data) => tuneModel(estimator, data, settings, plan));
    return trials;
  }
  const increasing = [1, 2, 3, 4, 5];
  t.same(listTrials(increasing), [11, 12, 13, 21, 22, 23], "each γ has its own path");
  t.same(listTrials([2, 1, 2, 3, 4], { settings: { gamma: 1 } }), [11, 12, 13, 14]);
  t.same(listTrials(increasing, { settings: { c: 3 } }), [13, 23], "γ is not a regularisation path");
  t.equal(listTrials([1, 2, 1, 2, 1]).length, 10, "the decreases must be consecutive");
  t.equal(listTrials([1, 1.001, 1.002, 1.003, 0]).length, 10, "a plateau is not a decrease");
  t.equal(listTrials(increasing, { validationCount: 999 }).length, 10, "a small validation set");
  t.equal(listTrials(increasing, { tags: { hasClosedForm: true } }).length, 10, "a closed form");
});

t.test("random splits tune only rbf-svm, deterministically for a seed", async (t) => {
  const problem = simulateProblem("rbf-svm", { rows: 300, columns: 40, noise: 0.3 });
  const tuneWithSeed = (seed) => tuneProblem("rbf-svm", problem, { kind: "draws", seed });
  const result = tuneWithSeed(1);
  t.equal(result.metric, "top-decile hit rate");
  assertAbove(t, result.value, 0.6, "the base rate is 0.25");
  const { c, gamma } = result.settings;
  const matchingPoints = buildPublishedGrid(false).filter(
    ({ parameters }) => parameters.c === c && parameters.gamma === gamma,
  );
  t.equal(matchingPoints.length, 1, `c = ${c} and gamma = ${gamma} are on the published grid`);
  t.same(tuneWithSeed(1), result);
  t.notSame([tuneWithSeed(2).value, tuneWithSeed(3).value], [result.value, result.value]);
  t.match(tuneProblem("logistic", problem, { kind: "draws", seed: 1 }), { note: /only rbf-svm/ });
});

t.test("constant scores are never selected, and the defaults are kept with a reason", async (t) => {
  const problem = simulateProblem("rbf-svm");
  const { x, y } = problem;
  const plan = createPlan(120);
  t.match(tuneProblem("rbf-svm", problem, plan, { gamma: 1e9 }), { note: /every setting gave constant scores/ });
  t.match(tuneProblem("logistic", { y, x: x.map(() => x[0]) }, plan), { note: /constant scores/ });
  t.match(tuneProblem("logistic", { x, y: y.map((label, row) => (row < 60 ? 0 : label)) }, plan), {
    note: /one class/,
  });
  t.match(tuneProblem("logistic", problem, plan, { c: 3 }), { note: /every setting is fixed/ });
});
