// The expected values in fixtures/increment.json were recorded by fixtures/record.py.
import { readFileSync } from "node:fs";
import t from "tap";
import { testMean } from "#src/inference/significance.ts";
import { computeRankCorrelation } from "#src/metrics/correlation.ts";
import { buildResultTables } from "#src/report/tables/index.ts";
import { mean, range, sum } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { assertAbove, assertBelow, assertClose } from "../support/assertions.js";
import { simulateBacktest } from "../support/simulated-backtest.js";
import { createSmallBacktest, DEFAULT_ENTRY, runEvaluation } from "../support/small-backtest.js";

const recorded = JSON.parse(readFileSync(new URL("fixtures/increment.json", import.meta.url)));

function createRecordedBacktest() {
  const { cik, year, ...columns } = recorded.rows;
  const filings = cik.map((_, index) => ({
    cik: cik[index],
    entry: DEFAULT_ENTRY + 12 * year[index],
    ...Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[index]])),
  }));
  return createSmallBacktest(filings, (firm, month) => recorded.returns[firm - 1][month + 12]);
}

/** Trains each fold on the test rows of the fold before it. */
function addTrainingRows(input) {
  input.samples[0].folds.forEach((fold, index, folds) => (fold.train = folds[index - 1]?.scored ?? []));
  return input;
}

/** Adds covariates, each a function of an observation. They are looked up on the last trading day of its entry month. */
function addCovariates(input, getters) {
  const rowsByFirm = Map.groupBy(input.samples[0].observations, ({ filing }) => filing.cik);
  const getValuesBefore = (cik, day) => {
    const row = rowsByFirm.get(cik).findLast(({ filing }) => filing.filed < day);
    return Object.values(getters).map((getValue) => getValue(row));
  };
  return { ...input, covariates: { names: Object.keys(getters), getValuesBefore } };
}

t.test("the slope tests match statsmodels, by year and clustered by firm", async (t) => {
  const [{ skill, famaMacBeth }] = runEvaluation(createRecordedBacktest()).models;
  const { slope, increment } = recorded;
  assertClose(t, mean(skill.years.map((year) => year.slope)), slope.mean, 1e-10);
  assertClose(t, [skill.slope.t, skill.slope.clusteredT], [slope.t, slope.clusteredT], 1e-8);
  assertClose(t, [famaMacBeth.terms[0].mean, famaMacBeth.test.t], [increment.mean, increment.t], 1e-8);
  // The recorded value has no small-sample correction. Each year has 20 firms and 7 coefficients.
  assertClose(t, famaMacBeth.test.clusteredT, increment.clusteredT * Math.sqrt(13 / 20), 1e-8);
  t.same(famaMacBeth.controls, [
    "log cap",
    "past return",
    "past volatility (12 months)",
    "past volatility (36 months)",
    "industry",
  ]);
});

t.test("the t-test of overlapping holding periods keeps its size", async (t) => {
  const random = new Random(3);
  for (const overlapYears of [2, 3]) {
    const samples = range(0, 2000).map(() => {
      const shocks = range(0, 11).map(() => random.nextNormal());
      return range(0, 9).map((year) => ({ year, value: sum(shocks.slice(year, year + overlapYears)) }));
    });
    const computeRate = (holdMonths) => mean(samples.map((sample) => Number(testMean(sample, holdMonths).p <= 0.05)));
    assertAbove(t, computeRate(12), 0.14, "without the correction");
    assertClose(t, computeRate(12 * overlapYears), 0.05, 0.02);
  }
  const distantYears = [1, 4, 2].map((value, index) => ({ year: 3 * index, value }));
  t.same(testMean(distantYears, 36), testMean(distantYears, 1), "windows that do not overlap need no correction");
});

t.test("a signal that a covariate holds gives skill without an increment", async (t) => {
  const input = addTrainingRows(simulateBacktest({ models: 1, placebos: 0, signal: 0.01, years: 6 }));
  t.equal(runEvaluation(input).verdicts.increment.finding, "found");

  const scores = new Map(
    input.runs[0].folds.flatMap(({ fold, scores }) => fold.scored.map((row, index) => [row, scores[index]])),
  );
  const { verdicts, models } = runEvaluation(addCovariates(input, { distress: (row) => -scores.get(row) }));
  t.same([verdicts.skill.finding, verdicts.increment.finding], ["found", "none"]);
  t.match(verdicts.increment.detail, /its best column, distress, alone/);
  const [{ skill, baselineSkill }] = models;
  const trainedYearsSkill = mean(skill.years.slice(1).map(({ value }) => value));
  assertClose(t, baselineSkill.columns[0].mean, trainedYearsSkill, 1e-9, "the direction is learned");
  assertAbove(t, baselineSkill.combined.mean, 0.5 * trainedYearsSkill);
});

t.test("the baseline learns from training years only", async (t) => {
  const input = addTrainingRows(simulateBacktest({ models: 1, placebos: 0, years: 3 }));
  const getAlternating = ({ outcome, year }) => (year % 2 === 0 ? outcome : -outcome);
  const [{ baselineSkill }] = runEvaluation(addCovariates(input, { alternating: getAlternating })).models;
  t.match(baselineSkill.columns.at(-1), { name: "alternating", yearCount: 2 });
  assertClose(t, baselineSkill.columns.at(-1).mean, -1, 1e-4);
  assertBelow(t, baselineSkill.combined.mean, -0.8);
});

t.test("the baseline is measured on the firms that the model scored", async (t) => {
  const input = addTrainingRows(simulateBacktest({ models: 2, placebos: 0, years: 2, outcome: "volatility" }));
  const { fold, scores } = input.runs[1].folds[1];
  scores.fill(NaN, 50);
  const actual = runEvaluation(input).models.map(
    ({ baselineSkill }) => baselineSkill.columns.find(({ name }) => name === "log cap").mean,
  );
  const expected = [fold.scored, fold.scored.slice(0, 50)].map((rows) =>
    computeRankCorrelation(
      rows.map(({ mcap }) => -mcap),
      rows.map(({ outcome }) => outcome),
    ),
  );
  assertClose(t, actual, expected, 1e-12);
});

t.test("a regression that cannot be estimated is reported with its reason", async (t) => {
  const random = new Random(5);
  const noiseColumns = Object.fromEntries(range(0, 20).map((index) => [`noise ${index}`, () => random.nextNormal()]));
  const binaryScoreInput = createRecordedBacktest();
  for (const fit of binaryScoreInput.runs[0].folds)
    fit.scores = Float64Array.from(fit.fold.scored, ({ score }) => score > 0);
  for (const [input, reason] of [
    [addCovariates(createRecordedBacktest(), noiseColumns), /too few firms for the number of controls/],
    [addCovariates(binaryScoreInput, { copy: ({ score }) => Number(score > 0) }), /the controls determine the score/],
  ]) {
    const evaluation = runEvaluation(input);
    t.match(evaluation.verdicts.increment, { finding: "unknown", detail: reason });
    t.match(evaluation.warnings.find(({ code }) => code === "skipped-fama-macbeth-years").message, reason);
    t.match(buildResultTables(input, evaluation)["fama-macbeth"].rows, [{ term: "score", years: 0, note: reason }]);
  }
});
