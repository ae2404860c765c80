// The expected values were recorded by fixtures/record_portfolios.py.
import { readFileSync } from "node:fs";
import t from "tap";
import { assertClose } from "../support/assertions.js";
import { createSmallBacktest, DEFAULT_ENTRY, runEvaluation } from "../support/small-backtest.js";

const fixture = JSON.parse(readFileSync(new URL("fixtures/portfolios.json", import.meta.url), "utf8"));
const filings = fixture.filings.map(([cik, entry, score, mcap]) => ({
  cik,
  entry: DEFAULT_ENTRY + entry,
  score,
  mcap,
}));
const getReturn = (cik, month) => fixture.returns[cik - 1][month] ?? NaN;

for (const { settings, portfolios, quantiles } of fixture.cases) {
  t.test(`monthly returns equal those of pandas: ${JSON.stringify(settings)}`, async (t) => {
    const [model] = runEvaluation(createSmallBacktest(filings, getReturn, settings)).models;
    const actualSeries = [model.portfolios[0], ...model.portfolios[0].legs, ...model.quantiles];
    const expectedSeries = [...portfolios, ...quantiles];
    t.same(
      actualSeries.map(({ monthly }) => monthly.map(({ month }) => month - DEFAULT_ENTRY)),
      expectedSeries.map(({ months }) => months),
    );
    assertClose(
      t,
      actualSeries.flatMap(({ monthly }) => monthly.map(({ ret }) => ret)),
      expectedSeries.flatMap(({ returns }) => returns),
      1e-12,
    );
  });
}
