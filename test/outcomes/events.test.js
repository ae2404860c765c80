// The outcomes `event` and `daily-volatility`, and the baseline's use of daily returns.
import t from "tap";
import { computeBaselineColumns } from "#src/sample/baseline-columns.ts";
import { assertClose } from "../support/assertions.js";
import { computeOutcomesByCik, createMonthlyReturns, listWeekdaysBetween, screenTables } from "../support/samples.js";

const createFilings = (ciks) => ciks.map((cik) => ({ cik, filed: "2015-03-02" }));

t.test("an event counts if it is dated in the holding period", async (t) => {
  const dates = ["2015-03-31", "2015-04-01", "2015-06-30", "2015-07-01", "2015-06-15"];
  const events = dates.map((date, index) => ({ cik: index + 1, date }));
  const ciks = [1, 2, 3, 4, 5, 6];
  const createTables = (lastMonth) => ({
    filings: createFilings(ciks),
    // Firm 5 is delisted before its event.
    returns: ciks.flatMap((cik) => createMonthlyReturns(cik, "2015-03", cik === 5 ? "2015-04" : lastMonth)),
    events,
  });
  const [tables, study] = [createTables("2015-12"), { outcome: "event", schedule: { holdMonths: 3 } }];
  t.same(await computeOutcomesByCik(tables, study), { 1: 0, 2: 1, 3: 1, 4: 0, 5: 1, 6: 0 });
  t.same(
    Object.values(await computeOutcomesByCik(tables, { ...study, eventsThrough: "2015-05" })),
    ciks.map(() => NaN),
    "an open window is unknown even if it has an event",
  );
  await t.rejects(computeOutcomesByCik(createTables("2017-12"), { outcome: "event" }), /eventsThrough: 2015-07/);

  const computeWithEvents = (rows) => computeOutcomesByCik({ ...tables, events: rows }, study);
  await t.rejects(computeWithEvents([{ ...events[0], bankrupt: 0 }]), /events\.csv, row 2.*without an event/);
  await t.rejects(computeWithEvents([{ cik: 99, date: dates[0] }]), /No event concerns a firm with filings/);
});

t.test("daily returns give the outcome and the baseline's past volatility", async (t) => {
  const days = listWeekdaysBetween("2014-01-01", "2015-12-31");
  const rows = days.map((date, index) => ({ date, ret: ((index * index) % 17) / 400 - 0.02 }));
  const returns = [
    ...rows.map((row) => ({ cik: 1, ...row })),
    ...rows.filter(({ date }) => date <= "2015-05-29").map((row) => ({ cik: 2, ...row })),
  ];
  const computeExpected = (firstDate, lastDate) => {
    const values = rows.filter(({ date }) => date >= firstDate && date <= lastDate).map(({ ret }) => ret);
    // The sample variance is half the mean squared difference of two distinct values.
    const squares = values.flatMap((a) => values.map((b) => (a - b) ** 2)).reduce((a, b) => a + b);
    return Math.log((252 * squares) / (2 * values.length * (values.length - 1))) / 2;
  };
  const tables = { filings: createFilings([1, 2]), returns };
  const study = { outcome: "daily-volatility", schedule: { holdMonths: 3 } };
  const outcomes = await computeOutcomesByCik(tables, study);
  assertClose(t, outcomes[1], computeExpected("2015-04-01", "2015-06-30"), 1e-10);
  t.same(outcomes[2], NaN, "43 days are too few for three months");

  const { screening, market } = await screenTables(tables, { outcome: "return" });
  const [, , shortColumn, longColumn] = computeBaselineColumns(screening.funnel.items, market);
  assertClose(t, shortColumn.values[0], computeExpected("2014-04-01", "2015-03-31"), 1e-10);
  assertClose(t, longColumn.values[0], computeExpected("2014-01-01", "2015-03-31"), 1e-10);

  const monthlyTables = { ...tables, returns: createMonthlyReturns(1, "2015-01", "2015-12") };
  await t.rejects(computeOutcomesByCik(monthlyTables, study), /needs daily returns/);
});
