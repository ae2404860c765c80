// The effects of portfolio.buy, portfolio.quantiles and schedule.holdMonths, on simulated markets.
import * as fc from "fast-check";
import t from "tap";
import { buildPanel } from "#src/backtest/panel.ts";
import { buildPortfolios } from "#src/backtest/portfolio.ts";
import { simulatePlacebos } from "#src/inference/placebos.ts";
import { computeLegSize, computeQuantileEnd } from "#src/metrics/leg-size.ts";
import { buildResultTables } from "#src/report/tables/index.ts";
import { mean, range } from "#src/util/collections.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { assertAbove, assertClose } from "../support/assertions.js";
import { assertProperty } from "../support/properties.js";
import { simulateBacktest } from "../support/simulated-backtest.js";
import { runEvaluation } from "../support/small-backtest.js";

const OPTIONS = { firms: 80, years: 4, models: 1, cuts: [0.2], placebos: 50, weights: "buy-and-hold" };
const listReturns = ({ monthly }) => monthly.map(({ ret }) => ret);

await assertProperty(
  t,
  fc.property(fc.integer({ min: 2, max: 20 }), fc.integer({ min: 1, max: 500 }), (quantileCount, firmCount) =>
    range(1, quantileCount + 1).every((quantile) => {
      const [start, end] = [quantile - 1, quantile].map((k) => computeQuantileEnd(k, quantileCount, firmCount));
      return end >= start && Math.abs(end - (quantile * firmCount) / quantileCount) <= 0.5;
    }),
  ),
  100,
  { name: "quantile boundaries ascend, and are within half a firm of equal shares" },
);

t.test("the extreme quintiles are the legs of a 20% cut", async (t) => {
  t.same(
    range(5, 60).map((firmCount) => firmCount - computeQuantileEnd(4, 5, firmCount)),
    range(5, 60).map((firmCount) => computeLegSize(0.2, firmCount)),
  );
  const [{ portfolios, quantiles }] = runEvaluation(simulateBacktest({ ...OPTIONS, quantiles: 5 })).models;
  assertClose(t, listReturns(quantiles.at(-1)), listReturns(portfolios[0]), 1e-12);
  const [long, short] = portfolios[0].legs.map(({ alpha }) => alpha.alpha);
  assertClose(t, [long, short], [quantiles[4].alpha.alpha, quantiles[0].alpha.alpha], 1e-12);
  assertClose(t, long - short, portfolios[0].alpha.alpha, 1e-12);
});

t.test("buy: low on negated scores gives the portfolios and tests of buy: high", async (t) => {
  const [highInput, lowInput] = [0, 1].map(() => simulateBacktest({ ...OPTIONS, signal: 0.02, quantiles: 2 }));
  lowInput.settings.portfolio.buy = "low";
  for (const fit of lowInput.runs[0].folds) fit.scores = fit.scores.map((score) => -score);
  const [high, low] = [highInput, lowInput].map(runEvaluation);
  const summarize = ({ verdicts, models: [{ skill, portfolios }] }) => ({
    findings: Object.values(verdicts).map(({ finding }) => finding),
    skill,
    monthly: portfolios[0].monthly,
    checks: portfolios[0].checks,
  });
  t.strictSame(summarize(low), summarize(high));
  t.equal(low.verdicts.alpha.finding, "found");
  t.equal(low.models[0].portfolios[0].holdings[0].score, -high.models[0].portfolios[0].holdings[0].score);
  assertAbove(t, 0, low.models[0].quantiles.at(-1).meanReturn, "quantiles keep the direction of the scores");
  assertAbove(t, low.models[0].deciles[0].outcome, low.models[0].deciles[9].outcome);
});

for (const holdMonths of [1, 3, 13, 24, 36]) {
  t.test(`placebos of a portfolio of all firms equal that portfolio: ${holdMonths} months`, async (t) => {
    // With one test year, no position is closed early, so every placebo is a permutation of the holdings.
    const input = simulateBacktest({ ...OPTIONS, side: "long", cuts: [1] });
    input.settings.holdMonths = holdMonths;
    input.samples[0].folds.length = input.runs[0].folds.length = 1;
    const panel = buildPanel(input.samples[0], input.market, "buy-and-hold", holdMonths);
    const context = { ...input, core: getDefaultRuntime(), isLongShort: false };
    const [portfolio] = buildPortfolios(context, panel, input.runs[0]);
    const placebos = simulatePlacebos(context, panel, panel.strata, portfolio, { months: [], regression: {} });
    t.equal(placebos.monthly.length, holdMonths);
    assertClose(t, listReturns(placebos), listReturns(portfolio.result), 1e-6);
  });
}

t.test("a summary row's return covers the months of its alpha", async (t) => {
  const input = simulateBacktest({ ...OPTIONS, schedule: "on-filing", side: "long", cuts: [0.08] });
  const evaluation = runEvaluation(input);
  const [{ monthly, alpha }] = evaluation.models[0].portfolios;
  const months = monthly.filter(({ positionCount }) => positionCount >= 5);
  assertAbove(t, monthly.length, months.length);
  const [row] = buildResultTables(input, evaluation).summary.rows;
  t.same([row.months, alpha.months], [months.length, months.length]);
  assertClose(t, row.annual_return, Math.expm1(12 * mean(months.map(({ ret }) => Math.log1p(ret)))), 1e-12);
});

t.test("an empty leg is reported, and its year is left out of both means of the classifier table", async (t) => {
  const input = simulateBacktest({ ...OPTIONS, models: 2, cuts: [0.03] });
  input.runs[1].model = "three-class";
  input.runs[1].folds.forEach((fit, index) => {
    fit.classes = Int8Array.from(fit.scores, (score) => (index === 1 ? 1 : Math.sign(score)));
  });
  const evaluation = runEvaluation(input);
  const { rows } = buildResultTables(input, evaluation)["classifier-vs-ranking"];
  assertClose(t, rows.at(-1).ranking, mean([0, 2, 3].map((index) => rows[index].ranking)), 1e-12);
  const findWarning = (code) => evaluation.warnings.find((warning) => warning.code === code).message;
  t.match(findWarning("empty-legs"), /^1 of 2 portfolios has an empty leg \(three-class .* in 2011\)/);
  t.match(findWarning("small-legs"), /fewer than 5 firms \(SVR .* at the 3% cut, in 2010, 2011, 2012, 2013\)/);
});
