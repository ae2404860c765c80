// The expected values were recorded by fixtures/record.py.
import { readFileSync } from "node:fs";
import t from "tap";
import { annualizeReturn, fitFactorModel, computeNeweyWestLags } from "#src/backtest/factor-regression.ts";
import { adjustBenjaminiHochberg, adjustHolm } from "#src/inference/significance.ts";
import { range } from "#src/util/collections.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { assertClose } from "../support/assertions.js";
import { runEvaluation, DEFAULT_ENTRY, createSmallBacktest } from "../support/small-backtest.js";

const TOLERANCE = 1e-12;

const { regressions, adjustments, panel } = JSON.parse(
  readFileSync(new URL("fixtures/statsmodels.json", import.meta.url)),
);

const toSeries = (values) => new Map(values.entries());
const toCarhartFactors = (columns) =>
  Object.fromEntries(["Mkt-RF", "SMB", "HML", "Mom"].map((name, index) => [name, toSeries(columns[index])]));
const fitReturns = (returns, ...rest) =>
  fitFactorModel(
    getDefaultRuntime(),
    returns.map((ret, month) => ({ month, ret })),
    ...rest,
  );

t.test("coefficients, and OLS and Newey-West t, with and without a risk-free rate", async (t) => {
  for (const expected of regressions) {
    const rates = expected.ret.map((_, month) => month / 1e4);
    const factors = { ...toCarhartFactors(expected.factors), RF: toSeries(rates) };
    const fund = expected.ret.map((ret, month) => ret + rates[month]);
    for (const { regression } of [
      fitReturns(expected.ret, factors, "carhart"),
      fitReturns(fund, factors, "carhart", true),
    ]) {
      const terms = [{ ...regression, beta: regression.alpha }, ...regression.betas];
      const getColumn = (name) => terms.map((term) => term[name]);
      t.equal(regression.lags, expected.lags);
      assertClose(t, getColumn("beta"), expected.coefficients, TOLERANCE);
      assertClose(t, getColumn("tOls"), expected.tOls, 1e-10);
      assertClose(t, getColumn("tNeweyWest"), expected.tNeweyWest, 1e-10);
      assertClose(t, regression.rSquared, expected.rSquared, TOLERANCE);
    }
  }
});

t.test("Newey-West lags and annualised alphas follow their formulas", async (t) => {
  const monthCounts = range(1, 1300);
  t.same(
    monthCounts.map(computeNeweyWestLags),
    monthCounts.map((monthCount) => Math.floor(4 * (monthCount / 100) ** (2 / 9))),
  );
  assertClose(t, annualizeReturn(0.01), 1.01 ** 12 - 1, TOLERANCE);
});

t.test("a regression that cannot be estimated returns the reason", async (t) => {
  const [{ ret, factors: columns }] = regressions;
  const factors = toCarhartFactors(columns);
  t.match(fitReturns(ret, factors, "ff5").reason, /lack RMW, CMA/);
  t.match(fitReturns(ret.slice(0, 5), factors, "carhart").reason, /needs 6 months, and has 5/);
  t.match(fitReturns(ret, { ...factors, HML: factors.SMB }, "ff3").reason, /HML is constant, or repeats/);
  t.match(fitReturns(columns[0], factors, "capm").reason, /explain them exactly/);
});

t.test("Holm and Benjamini-Hochberg p-values match statsmodels", async (t) => {
  const { p } = adjustments;
  assertClose(t, adjustHolm(p), adjustments.holm, TOLERANCE);
  assertClose(t, adjustBenjaminiHochberg(p), adjustments.benjaminiHochberg, TOLERANCE);
  for (const adjust of [adjustHolm, adjustBenjaminiHochberg])
    assertClose(t, adjust(p, p.length + 2), adjust([...p, 1, 1]).slice(0, -2), TOLERANCE);
});

/** The recorded panel, with a distinct firm in each row. */
function evaluatePanel(covariate) {
  const { year, score, mcap, past, leverage, sic, outcome } = panel.rows;
  const filings = year.map((_, index) => ({
    cik: index + 1,
    entry: DEFAULT_ENTRY + 12 * year[index],
    score: score[index],
    mcap: mcap[index],
    sic: sic[index],
    outcome: outcome[index],
  }));
  const input = createSmallBacktest(filings, (cik, month) => (month === 12 * year[cik - 1] ? past[cik - 1] : NaN));
  const covariates = { names: [covariate], getValuesBefore: (cik) => [leverage[cik - 1]] };
  return runEvaluation({ ...input, covariates }).models[0];
}

t.test("Fama-MacBeth regressions with controls and industry dummies", async (t) => {
  const { famaMacBeth } = evaluatePanel("leverage");
  const getColumn = (name) => famaMacBeth.terms.map((term) => term[name]);
  t.same(getColumn("term"), ["score", "log cap", "past return", "leverage"]);
  assertClose(t, getColumn("mean"), panel.slopes, 1e-10);
  assertClose(t, getColumn("t"), panel.t, 1e-9);
  assertClose(t, getColumn("p"), panel.p, 1e-9);
  t.same(
    evaluatePanel("score").famaMacBeth.terms[0],
    famaMacBeth.terms[0],
    "a covariate called score is a separate regressor",
  );
});

t.test("yearly rank correlations and their t-test", async (t) => {
  const { skill } = evaluatePanel("leverage");
  assertClose(
    t,
    skill.years.map(({ value }) => value),
    panel.correlations,
    TOLERANCE,
  );
  assertClose(t, [skill.test.t, skill.test.p], [panel.skillT, panel.skillP], 1e-9);
});
