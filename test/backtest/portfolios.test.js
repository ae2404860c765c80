import t from "tap";
import { range } from "#src/util/collections.ts";
import { assertClose } from "../support/assertions.js";
import { runEvaluation, DEFAULT_ENTRY, createSmallBacktest } from "../support/small-backtest.js";

const TOLERANCE = 1e-12;

const runPortfolio = (...study) => runEvaluation(createSmallBacktest(...study)).models[0].portfolios[0];
const getMonthlyValues = ({ monthly }, name, monthCount) => monthly.slice(0, monthCount).map((row) => row[name]);
const listHoldings = ({ holdings }) => holdings.map(({ observation, side }) => `${side} ${observation.filing.cik}`);

const FOUR_FILINGS = [
  { cik: 1, score: 4, mcap: 300, outcome: 0.3 },
  { cik: 2, score: 3, mcap: 100, outcome: 0.1 },
  { cik: 3, score: 2, mcap: 100, outcome: NaN },
  { cik: 4, score: 1, mcap: 100, outcome: -0.2 },
];
/** Months 0 to 3. The entry month's return precedes the purchase. Firm 2's return is missing in month 3. */
const RETURNS = { 1: [9, 0.1, 0, 0.04], 2: [9, -0.1, 0.2, NaN], 3: [9, 0.02, 0, 0], 4: [9, 0.02, 0.06, 0] };
const getReturn = (cik, month) => RETURNS[cik][month];

t.test("an equal-weighted return is the mean over open positions with a return, long minus short", async (t) => {
  const portfolio = runPortfolio(FOUR_FILINGS, getReturn, { side: "long-short" });
  t.same(listHoldings(portfolio), ["long 1", "long 2", "short 4", "short 3"]);
  t.same(getMonthlyValues(portfolio, "month"), range(DEFAULT_ENTRY + 1, DEFAULT_ENTRY + 13));
  assertClose(t, getMonthlyValues(portfolio, "ret", 3), [0 - 0.02, 0.1 - 0.03, 0.04], TOLERANCE);
  t.same(getMonthlyValues(portfolio, "positionCount", 4), [4, 4, 3, 4]);
  assertClose(t, portfolio.years[0].spread, 0.2 + 0.2, TOLERANCE);
  assertClose(t, portfolio.performance.annualReturn, 0.98 * 1.07 * 1.04 - 1, TOLERANCE);
  assertClose(t, portfolio.performance.maxDrawdown, 0.02, TOLERANCE);
  t.equal(portfolio.untestedReason, "no month has 5 names");
});

t.test("value weights are market caps at entry, compounded by later returns", async (t) => {
  const portfolio = runPortfolio(FOUR_FILINGS, getReturn, { weights: "value" });
  assertClose(t, getMonthlyValues(portfolio, "ret", 3), [(30 - 10) / 400, (90 * 0.2) / (330 + 90), 0.04], TOLERANCE);
  assertClose(t, getMonthlyValues(portfolio, "turnover", 2), [0.5, 0], TOLERANCE);

  const inputWithoutCaps = createSmallBacktest(FOUR_FILINGS, getReturn, { weights: "value" });
  delete inputWithoutCaps.market.mcap;
  t.throws(() => runEvaluation(inputWithoutCaps), /portfolio.weights is "value", but the returns have no market caps/);
});

t.test("costs are paid on each dollar traded, rebalancing included", async (t) => {
  // Month 1 buys $1. Month 2 rebalances weights of 0.55 and 0.45. Month 3 moves firm 2's weight of 6/11 to firm 1.
  const traded = [1, 0.1, 12 / 11];
  const portfolio = runPortfolio(FOUR_FILINGS, getReturn, { cost: 0.01 });
  assertClose(
    t,
    getMonthlyValues(portfolio, "turnover", 3),
    traded.map((dollars) => dollars / 2),
    TOLERANCE,
  );
  assertClose(
    t,
    getMonthlyValues(portfolio, "ret", 3),
    [0, 0.1, 0.04].map((ret, index) => ret - 0.01 * traded[index]),
    TOLERANCE,
  );
  assertClose(
    t,
    getMonthlyValues(runPortfolio(FOUR_FILINGS, getReturn, { side: "long-short", cost: 0.01 }), "ret", 1),
    [-0.02 - 0.02],
    TOLERANCE,
  );
});

t.test("on filing, an entry is ranked among the last 12 months' and holdings overlap", async (t) => {
  const filings = [
    { cik: 1, score: 5 },
    { cik: 2, score: 1 },
    { cik: 3, score: 9, entry: DEFAULT_ENTRY + 6 },
    { cik: 4, score: 3, entry: DEFAULT_ENTRY + 6 },
    { cik: 1, score: 8, entry: DEFAULT_ENTRY + 10 },
  ];
  const portfolio = runPortfolio(filings, (cik) => cik / 100);
  t.same(listHoldings(portfolio), ["long 1", "long 3", "long 1"]);
  // Firm 1 is picked again in month 10. It is held once, until month 22; firm 3 is held in months 7 to 18.
  const repeatByPeriod = (...values) =>
    [6, 12, 4].flatMap((monthCount, index) => Array(monthCount).fill(values[index]));
  assertClose(t, getMonthlyValues(portfolio, "ret"), repeatByPeriod(0.01, 0.02, 0.01), TOLERANCE);
  t.same(getMonthlyValues(portfolio, "positionCount"), repeatByPeriod(1, 2, 1));
});

t.test("selecting a firm for the other leg closes its previous position", async (t) => {
  const laterEntry = DEFAULT_ENTRY + 10;
  const filings = [
    { cik: 1, score: 5 },
    { cik: 2, score: 1 },
    { cik: 1, score: 0, entry: laterEntry },
    { cik: 3, score: 9, entry: laterEntry },
  ];
  const portfolio = runPortfolio(filings, (cik) => (cik * cik) / 100, { side: "long-short", cuts: [0.25] });
  assertClose(
    t,
    getMonthlyValues(portfolio, "ret").slice(9, 13),
    [0.01 - 0.04, 0.09 - 0.025, 0.09 - 0.025, 0.09 - 0.01],
    TOLERANCE,
  );
});

t.test("ties at the cut are counted, and broken by the firm and the seed, not by row order", async (t) => {
  const filings = range(1, 41).map((cik) => ({ cik, score: cik === 7 ? 2 : Number(cik <= 30) }));
  const runWithSeed = (rows, seed = 1) => {
    const input = createSmallBacktest(rows, () => 0, { cuts: [0.25] });
    return runEvaluation({ ...input, settings: { ...input.settings, seed } }).models[0].portfolios[0];
  };
  t.match(runWithSeed(filings).years, [{ firmCount: 40, longCount: 10, tieCount: 29 }]);
  t.equal(listHoldings(runWithSeed(filings))[0], "long 7");
  t.same(listHoldings(runWithSeed(filings.toReversed())), listHoldings(runWithSeed(filings)));
  t.notSame(listHoldings(runWithSeed(filings, 2)), listHoldings(runWithSeed(filings)));
});

t.test("hits count only the firms whose outcome is known", async (t) => {
  const filings = [1, NaN, 0, 1, 0, 0].map((outcome, index) => ({ cik: index + 1, score: -index, outcome }));
  t.same(runPortfolio(filings, () => 0, { binary: true }).hits, { firms: 5, positives: 2, picks: 2, hits: 1 });
});

t.test("three-class holds its predicted classes, and a failed fit has no holdings", async (t) => {
  const input = createSmallBacktest(FOUR_FILINGS, getReturn, { side: "long-short", cuts: [0.25, 0.5] });
  const [run] = input.runs;
  const withFit = (overrides, model = "svr") => ({ ...run, model, folds: [{ ...run.folds[0], ...overrides }] });
  const runs = [withFit({ classes: Int8Array.of(1, 0, -1, -1) }, "three-class"), withFit({ failure: "constant" })];
  const [classifier, failed] = runEvaluation({ ...input, runs }).models;
  t.same(classifier.portfolios.map(listHoldings), [["long 1", "short 4", "short 3"]]);
  t.equal(classifier.portfolios[0].cut, undefined);
  t.same(failed.portfolios.map(listHoldings), [[], []]);
  t.equal(failed.portfolios[0].untestedReason, "every fit failed");
});

t.test("the power law is recovered from spreads that follow one", async (t) => {
  // The best k of these outcomes have a mean of k^-0.5.
  const filings = range(1, 101).map((cik) => ({ cik, score: -cik, outcome: Math.sqrt(cik) - Math.sqrt(cik - 1) }));
  const { powerLaw } = runEvaluation(createSmallBacktest(filings, () => 0, { cuts: [0.01, 0.05, 0.25] })).models[0];
  assertClose(t, [powerLaw.scale, powerLaw.exponent, powerLaw.rSquared], [0.1, -0.5, 1], TOLERANCE);
});
