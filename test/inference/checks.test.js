import t from "tap";
import { fitFactorModel } from "#src/backtest/factor-regression.ts";
import { createMonth } from "#src/util/calendar.ts";
import { mean } from "#src/util/collections.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { assertAbove, assertAtLeast, assertAtMost, assertBelow, assertClose } from "../support/assertions.js";
import { computeFindingRate, simulateFindings, SMALL_FIRM_ALPHA } from "../support/calibration.js";
import { FIRST_YEAR, simulateBacktest } from "../support/simulated-backtest.js";
import { runEvaluation } from "../support/small-backtest.js";

const TOLERANCE = 1e-12;

const SINGLE_PORTFOLIO = { models: 1, cuts: [0.1], side: "long", placebos: 200 };
const runFirstPortfolio = (input) => runEvaluation(input).models[0].portfolios[0];
const getFindings = ({ verdicts }) => [verdicts.alpha.finding, verdicts.skill.finding];

t.test("each check equals the regression that defines it", async (t) => {
  const input = simulateBacktest({ ...SINGLE_PORTFOLIO, signal: 0.01 });
  const { models, universes } = runEvaluation(input);
  const [{ monthly, alpha, checks }] = models[0].portfolios;
  const subtractSeries = (other) => monthly.map(({ month, ret }, index) => ({ month, ret: ret - other[index].ret }));
  const estimateAlpha = (returns) =>
    fitFactorModel(getDefaultRuntime(), returns, input.factors, "carhart").regression.alpha;

  const excess = subtractSeries(checks.placebos.monthly);
  assertClose(t, checks.excess.alpha, estimateAlpha(excess), TOLERANCE);
  assertClose(t, checks.excess.alpha, alpha.alpha - mean(checks.placebos.alphas), TOLERANCE);
  assertClose(t, checks.overUniverse.alpha, alpha.alpha - universes[0].alpha.alpha, TOLERANCE);
  t.equal(checks.placebos.percentile, 1);

  const leaveOneOutAlphas = [0, 1, 2, 3, 4].map((year) => estimateAlpha(excess.toSpliced(12 * year, 12)));
  assertClose(t, checks.withoutBestYear.regression.alpha, Math.min(...leaveOneOutAlphas), TOLERANCE);
  t.equal(checks.withoutBestYear.year, FIRST_YEAR + leaveOneOutAlphas.indexOf(Math.min(...leaveOneOutAlphas)));

  const inputWithCost = simulateBacktest({ ...SINGLE_PORTFOLIO, signal: 0.01, cost: checks.breakEvenCost });
  assertClose(t, runFirstPortfolio(inputWithCost).checks.excess.alpha, 0, TOLERANCE);
});

t.test("an alpha earned in one year disappears when that year is excluded", async (t) => {
  const input = simulateBacktest(SINGLE_PORTFOLIO);
  const { market } = input;
  const holdingsOf2012 = runFirstPortfolio(input).holdings.filter(({ observation }) => observation.year === 2012);
  for (const { observation } of holdingsOf2012)
    market.ret[market.getCellIndex(observation.security, createMonth(2013, 2))] += 2;
  const { excess, withoutBestYear, pMaxT } = runFirstPortfolio(input).checks;
  t.equal(withoutBestYear.year, 2012);
  assertAbove(t, excess.alpha, 0.01);
  assertBelow(t, Math.abs(withoutBestYear.regression.alpha), 0.005);
  assertAbove(t, pMaxT, 0.05);
});

t.test("max-t adjusts for distinct models, but not for duplicates", async (t) => {
  const input = simulateBacktest({ ...SINGLE_PORTFOLIO, models: 8, signal: 0.003 });
  const [first] = input.runs;
  const [singleModel, duplicateModels, distinctModels] = [[first], Array(8).fill(first), input.runs].map(
    (runs) => runFirstPortfolio({ ...input, runs }).checks,
  );
  t.equal(duplicateModels.pMaxT, singleModel.pMaxT);
  assertAbove(t, distinctModels.pMaxT, singleModel.pMaxT);
  assertClose(t, duplicateModels.pHolm, Math.min(1, 8 * singleModel.p), TOLERANCE);
});

t.test("the text gain is the difference from the numeric baseline", async (t) => {
  const input = simulateBacktest({ ...SINGLE_PORTFOLIO, models: 2, signal: 0.01 });
  const baselines = input.runs.map((run, index) => ({ ...run, vectors: ["numeric+text", "numeric"][index] }));
  const { models, textGains } = runEvaluation({ ...input, baselines });
  const [withText, numeric] = models;
  t.match(textGains, [{ vectors: "numeric+text" }]);
  assertClose(t, textGains[0].skill.mean, withText.skill.mean - numeric.skill.mean, TOLERANCE);
  assertClose(
    t,
    textGains[0].alphas[0].difference.alpha,
    withText.portfolios[0].alpha.alpha - numeric.portfolios[0].alpha.alpha,
    TOLERANCE,
  );
});

t.test("too little data gives the finding unknown, not none", async (t) => {
  const strongSignal = { ...SINGLE_PORTFOLIO, signal: 0.02 };
  t.same(getFindings(runEvaluation(simulateBacktest(strongSignal))), ["found", "found"]);
  t.same(getFindings(runEvaluation(simulateBacktest({ ...strongSignal, years: 1 }))), ["unknown", "unknown"]);
  t.same(getFindings(runEvaluation(simulateBacktest({ ...strongSignal, firms: 8 }))), ["unknown", "unknown"]);
  t.same(getFindings(runEvaluation(simulateBacktest({ ...strongSignal, placebos: 0 }))), ["unknown", "found"]);
  t.same(getFindings(runEvaluation({ ...simulateBacktest(strongSignal), factors: {} })), ["unknown", "found"]);
  t.match(runFirstPortfolio(simulateBacktest({ ...strongSignal, cuts: [1] })).untestedReason, /no other firms/);
});

// A subsample of the calibration benchmark, with correspondingly wide bounds.
t.test("the verdicts reject a small-firm alpha, and detect a planted signal", async (t) => {
  const withoutSignal = simulateFindings(40, {
    ...SINGLE_PORTFOLIO,
    ...SMALL_FIRM_ALPHA,
    models: 3,
    outcome: "return",
  });
  const withSignal = simulateFindings(20, { models: 3, placebos: 200, signal: 0.007, years: 6 });
  assertAtLeast(t, withoutSignal.unadjustedRate, 0.5, "unadjusted t-statistics give false positives");
  for (const question of ["alpha", "skill", "increment"]) {
    assertAtMost(t, computeFindingRate(withoutSignal.findings, question), 0.1, `false positive rate of ${question}`);
    assertAtLeast(t, computeFindingRate(withSignal.findings, question), 0.85, `power of ${question}`);
  }
});
