import t from "tap";
import { range, sum } from "#src/util/collections.ts";
import { packHoldings } from "#src/report/data/holdings.ts";
import { assertBetween } from "../support/assertions.js";

const SETTINGS = { holdMonths: 12, outcome: { unit: "fraction" }, portfolio: { buy: "high" } };

const createHoldings = (count, { side = "long", year = 2020, entry = 100 } = {}) =>
  range(0, count).map((cik) => ({
    observation: { filing: { cik, filed: 0 }, year, entry, outcome: NaN },
    side,
    score: cik,
  }));

t.test("legs list the strongest score first, and a position is open until its twelfth month ends", async (t) => {
  const portfolio = {
    holdings: [...createHoldings(2), ...createHoldings(3, { side: "short", year: 2021, entry: 101 })],
  };
  t.match(packHoldings([portfolio], 112, SETTINGS).legs.get(portfolio), [
    { year: 2020, side: "long", scores: [1, 0] },
    { year: 2021, side: "short", scores: [0, 1, 2] },
    { year: undefined, side: "short", positionCount: 3 },
  ]);
  t.equal(packHoldings([portfolio], 113, SETTINGS).legs.get(portfolio).length, 2);
});

t.test("above the limit, only the longest lists are truncated", async (t) => {
  const manyHoldings = createHoldings(5000);
  const portfolios = [createHoldings(10), ...Array(30).fill(manyHoldings)].map((holdings) => ({ holdings }));
  const { filingIndex, legs } = packHoldings(portfolios, 200, SETTINGS);
  const lists = portfolios.map((portfolio) => legs.get(portfolio)[0]);
  t.same([lists[0].filingIndices.length, lists[1].positionCount, lists[1].scores[0]], [10, 5000, 4999]);
  const listedCount = sum(lists.map(({ filingIndices }) => filingIndices.length));
  assertBetween(t, listedCount, 100_001, 110_000);
  t.equal(filingIndex.filings.length, 10 + lists[1].filingIndices.length, "each filing is stored once");
});

t.test("a score is rounded once, to the decimals of its leg", async (t) => {
  const holdings = createHoldings(2);
  [holdings[0].score, holdings[1].score] = [2.5, 0.123496];
  const portfolio = { holdings };
  // Rounding to four digits first would give 0.1235, and then 0.124.
  t.match(packHoldings([portfolio], 200, SETTINGS).legs.get(portfolio)[0], { scores: [2.5, 0.123], decimalCount: 3 });
});
