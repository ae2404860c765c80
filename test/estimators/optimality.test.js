import t from "tap";
import { range, sum } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { solveWithCoordinateDescent } from "#src/wasm/solvers/coordinate-descent.ts";
import { predictClasses } from "#src/estimators/score.ts";
import { assertAtMost, assertBelow, assertClose } from "../support/assertions.js";
import { computeDualityGap, computeRankingGap, computeRbfKernel } from "../support/duality.js";
import {
  runtime,
  computeDot,
  fitProblem,
  loadMatrix,
  ROW_KINDS,
  scoreProblem,
  simulateProblem,
  withTrainingSet,
} from "../support/simulated-problems.js";

const MAX_RELATIVE_GAP = 2e-3;
/** Row and column counts that together exercise every linear solver. */
const SHAPES = [
  [30, 5],
  [300, 600],
  [700, 500],
  [2500, 20],
];

function assertConverged(t, { converged, gap }, message) {
  t.equal(converged, true, message);
  assertClose(t, gap, 0, MAX_RELATIVE_GAP, message);
}

function assertOptimal(t, name, shape, settings) {
  const result = computeDualityGap(name, simulateProblem(name, shape), settings);
  assertConverged(t, result, `${name}, ${JSON.stringify({ ...shape, ...settings })}`);
}

t.test("linear models close their duality gap, weakly and strongly penalised", async (t) => {
  for (const name of ["logistic", "linear-svm", "svr"]) {
    for (const kind of ROW_KINDS) {
      for (const [rows, columns] of SHAPES) {
        const costs = { counts: [1e-4, 0.02], weights: [1e-3, 10], dense: [1e-3, 1] }[kind];
        for (const c of costs) assertOptimal(t, name, { kind, rows, columns }, { c });
      }
    }
  }
});

t.test("momentum reaches the same objective in fewer passes, and an interrupted fit is feasible", async (t) => {
  const c = 100;
  const problem = simulateProblem("svr", { rows: 1000, columns: 200, noise: 2 });
  const dualProblem = { loss: "insensitive", epsilon: 0.1, targets: problem.y, costs: problem.y.map(() => c) };
  withTrainingSet(problem, ({ x, centre }) => {
    const solve = (maxPasses, maxMomentum) =>
      solveWithCoordinateDescent(x, centre, dualProblem, new Float64Array(x.rows), maxPasses, maxMomentum);
    const [plain, accelerated] = [solve(5000, 0), solve(5000, 0.95)];
    t.same([plain.converged, accelerated.converged], [true, true]);
    assertBelow(t, accelerated.iterations, plain.iterations / 2);
    const computeObjective = ({ weights, intercept }) =>
      computeDot(weights, weights) / 2 +
      c *
        sum(
          problem.x.map((row, i) => Math.max(0, Math.abs(problem.y[i] - computeDot(row, weights) - intercept) - 0.1)),
        );
    assertClose(t, computeObjective(accelerated) / computeObjective(plain), 1, MAX_RELATIVE_GAP);
    assertAtMost(t, Math.max(...solve(20, 0.95).beta.map(Math.abs)), c);
  });
});

t.test("logistic regression converges on raw counts with a very weak penalty", async (t) => {
  for (const [rows, columns] of SHAPES) assertOptimal(t, "logistic", { kind: "counts", rows, columns }, { c: 100 });
});

t.test("logistic regression converges on collinear and duplicate dense columns", async (t) => {
  const problem = simulateProblem("logistic", { kind: "dense", rows: 900, columns: 21 });
  const x = problem.x.map((row) => row.map((value, column) => 50 * row[0] + (column % 3) * value));
  assertConverged(t, computeDualityGap("logistic", { ...problem, x }, { c: 10 }));
});

t.test("kernel models close their duality gap, from a flat kernel to a narrow one", async (t) => {
  for (const kind of ROW_KINDS) {
    for (const gamma of [undefined, 1e-6, 10]) {
      assertOptimal(t, "rbf-svm", { kind, rows: 300, columns: 60 }, { gamma });
      assertOptimal(t, "svr", { kind, rows: 300, columns: 60 }, { gamma, kernel: "rbf" });
    }
  }
});

t.test("balanced class weights scale each row's loss", async (t) => {
  for (const name of ["logistic", "linear-svm", "rbf-svm"]) {
    for (const rows of [100, 700]) assertOptimal(t, name, { rows, columns: 40 }, { classWeights: "balanced" });
  }
});

t.test("fits are optimal for random shapes that cross panel and SIMD boundaries", async (t) => {
  const random = new Random(7);
  for (let seed = 0; seed < 60; seed++) {
    const name = random.pick(["logistic", "linear-svm", "svr", "rbf-svm"]);
    const shape = {
      kind: random.pick(ROW_KINDS),
      rows: 4 + random.nextInt(260),
      columns: 2 + random.nextInt(70),
      seed,
    };
    assertOptimal(t, name, shape, { c: 10 ** -(1 + random.nextInt(4)) });
  }
});

t.test("rank-svm matches a solver that stores its pairs, with groups and ties", async (t) => {
  for (const kind of ROW_KINDS) {
    for (const columns of [6, 90]) {
      const problem = simulateProblem("rank-svm", { kind, rows: 48, columns });
      const tied = {
        ...problem,
        y: problem.y.map(Math.round),
        groups: Int32Array.from(problem.y, (_, index) => index % 3),
      };
      for (const variant of [problem, tied]) {
        const model = fitProblem("rank-svm", variant);
        const gap = computeRankingGap(model, variant);
        assertConverged(t, { converged: model.converged, gap }, `${kind}, ${columns} columns`);
        t.equal(model.intercept, 0);
      }
    }
  }
});

t.test("naive Bayes matches its closed form", async (t) => {
  const problem = simulateProblem("naive-bayes", { kind: "counts" });
  const { x, y } = problem;
  const [zeros, ones] = [0, 1].map((label) => {
    const totals = range(0, x[0].length).map(
      (index) => 0.5 + sum(x.map((row, i) => (y[i] === label ? row[index] : 0))),
    );
    return totals.map((total) => Math.log(total / sum(totals)));
  });
  const likelihoods = x.map((row) => computeDot(row, ones) - computeDot(row, zeros));
  const computeScores = (settings) =>
    scoreProblem(fitProblem("naive-bayes", problem, { alpha: 0.5, ...settings }), problem);
  const odds = likelihoods.map((value) => value + Math.log(1 / 3));
  assertClose(t, computeScores(), odds, 1e-9);
  assertClose(
    t,
    fitProblem("naive-bayes", problem, { classWeights: "balanced" }).intercept,
    0,
    1e-12,
    "even prior odds",
  );
});

t.test("three-class is three linear SVMs on the quartiles", async (t) => {
  const problem = simulateProblem("three-class");
  const sorted = problem.y.toSorted();
  const classes = problem.y.map((outcome) => (outcome <= sorted[29] ? -1 : +(outcome >= sorted[90])));
  const [bottom, middle, top] = [-1, 0, 1].map((positiveClass) =>
    scoreProblem(
      fitProblem("linear-svm", { ...problem, y: classes.map((label) => +(label === positiveClass)) }, { c: 5 }),
      problem,
    ),
  );
  const model = fitProblem("three-class", problem, { c: 5 });
  const spreads = top.map((value, row) => value - bottom[row]);
  assertClose(t, scoreProblem(model, problem), spreads, 1e-9);
  const expectedClasses = [...top].map((_, row) => {
    const values = [bottom[row], middle[row], top[row]];
    return values.indexOf(Math.max(...values)) - 1;
  });
  t.same([...runtime.scope(() => predictClasses(model, loadMatrix(problem)))], expectedClasses);
});

t.test("an RBF model scores new rows by its formula", async (t) => {
  for (const kind of ROW_KINDS) {
    const problem = simulateProblem("rbf-svm", { kind, rows: 300, columns: 900 });
    const testProblem = simulateProblem("rbf-svm", { kind, rows: 12, columns: 900, seed: 2 });
    const model = fitProblem("rbf-svm", problem);
    const { support, coefficients, intercept, parameters } = model;
    const vectors = range(0, support.rows).map((index) => {
      if (!support.offsets) return support.values.subarray(900 * index, 900 * (index + 1));
      const row = new Float32Array(900);
      for (const entry of range(support.offsets[index], support.offsets[index + 1]))
        row[support.indices[entry]] = support.values[entry];
      return row;
    });
    const expected = testProblem.x.map(
      (row) =>
        intercept +
        sum(vectors.map((vector, index) => coefficients[index] * computeRbfKernel(vector, row, parameters.gamma))),
    );
    assertClose(t, scoreProblem(model, testProblem), expected, 1e-3, kind);
  }
});
