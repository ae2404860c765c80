import t from "tap";
import { formatMonth } from "#src/util/calendar.ts";
import { range } from "#src/util/collections.ts";
import { splitForValidation } from "#src/sample/folds.ts";
import { buildSample } from "#src/sample/sample.ts";
import { assertClose } from "../support/assertions.js";
import { createMonthlyReturns, screenTables } from "../support/samples.js";

const formatEntryRange = (rows) => [rows[0], rows.at(-1)].map(({ entry }) => formatMonth(entry));

async function buildTestSample(tables, study, getStats) {
  const { screening, market, design } = await screenTables(tables, { outcome: "return", ...study });
  return { ...buildSample(screening, market, design, getStats), design };
}

/** Twelve firms that each file once a year, in a different month. */
const STAGGERED = {
  filings: range(1, 13).flatMap((cik) =>
    range(2005, 2017).map((year) => ({ cik, filed: `${year}-${String(cik).padStart(2, "0")}-12` })),
  ),
  returns: range(1, 13).flatMap((cik) => createMonthlyReturns(cik, "2005-01", "2016-12", { ret: cik / 1000 })),
};

t.test("on filing: a filing of 12 March 2015 is scored by the model of 31 December 2014", async (t) => {
  const { folds, design } = await buildTestSample(STAGGERED, { schedule: { form: "on-filing", trainYears: 5 } });
  const fold = folds.find(({ year }) => year === 2015);
  t.same(formatEntryRange(fold.train), ["2009-01", "2013-12"]);
  const { pool } = fold.cohorts.find(({ candidates }) => formatMonth(fold.scored[candidates[0]].entry) === "2015-03");
  t.same(formatEntryRange(pool.map((index) => fold.scored[index]).sort((a, b) => a.entry - b.entry)), [
    "2014-04",
    "2015-03",
  ]);
  t.same(
    [folds[0].year, formatEntryRange(folds[0].train)],
    [2007, ["2005-01", "2005-12"]],
    "fewer years where the data start later",
  );

  const { train, validate } = splitForValidation(fold, design);
  t.same(formatEntryRange(validate.map((index) => fold.train[index])), ["2013-01", "2013-12"]);
  t.same(
    formatEntryRange(train.map((index) => fold.train[index])),
    ["2009-01", "2011-12"],
    "tuning trains only on available outcomes",
  );
});

t.test("the training window ends with the last entries whose holding period has ended", async (t) => {
  for (const [form, holdMonths, firstYear, expectedWindows] of [
    ["on-filing", 3, 2006, ["2009-10 2014-09", "2009-10 2013-06", "2013-10 2014-09"]],
    ["on-filing", 24, 2008, ["2008-01 2012-12", "2008-01 2009-12", "2012-01 2012-12"]],
    ["annual", 1, 2010, ["2010-03 2014-03", "2010-03 2013-03", "2014-03 2014-03"]],
    ["annual", 13, 2011, ["2009-03 2013-03", "2009-03 2011-03", "2013-03 2013-03"]],
  ]) {
    const { folds, design } = await buildTestSample(STAGGERED, { schedule: { form, holdMonths, trainYears: 5 } });
    const fold = folds.find(({ year }) => year === 2015);
    const { train, validate } = splitForValidation(fold, design);
    const windows = [fold.train, ...[train, validate].map((indices) => indices.map((index) => fold.train[index]))];
    t.same(
      [folds[0].year, windows.map((rows) => formatEntryRange(rows).join(" "))],
      [firstYear, expectedWindows],
      `${form}, ${holdMonths} months`,
    );
    const [{ outcome, filing }] = fold.train;
    assertClose(t, outcome, (1 + filing.cik / 1000) ** holdMonths - 1, 1e-12);
  }
  await t.rejects(
    buildTestSample(STAGGERED, { outcome: "volatility", schedule: { holdMonths: 3 } }),
    /needs a schedule.holdMonths of at least 6, not 3/,
  );
});

t.test("excludeSic removes its ranges, and counts blank codes apart", async (t) => {
  const filings = STAGGERED.filings.map((row) => ({ ...row, sic: ["", 4900, 6999, 7000][row.cik % 4] }));
  const sample = {
    excludeSic: [
      [4900, 4999],
      [6000, 6999],
    ],
  };
  const { funnel, observations } = await buildTestSample(
    { ...STAGGERED, filings },
    { sample, schedule: { trainYears: 2 } },
  );
  t.same([...new Set(observations.map(({ sic }) => sic))], [7000]);
  t.match(funnel.at(-1), { step: "Not SIC 4900 to 4999, 6000 to 6999", removed: 68, blank: 33 });
  await t.rejects(buildTestSample(STAGGERED, { sample }), /sample.excludeSic cannot be applied/);
});

t.test("unknown outcomes have a reason and are not counted as targets, and few targets give a warning", async (t) => {
  const deals = [
    { cik: 1, announced: "2013-06-03", completed: "2013-09-02" },
    { cik: 2, announced: "2014-06-03", completed: "" },
    { cik: 3, announced: "2015-06-03", completed: "2015-09-02" },
  ];
  const schedule = { trainYears: 2, firstTestYear: 2014, lastTestYear: 2015 };
  const { observations, funnel, warnings } = await buildTestSample(
    { ...STAGGERED, deals },
    { outcome: "takeover", completedOnly: true, dealsThrough: "2016-02", schedule },
  );
  const unknownRows = observations.filter(({ outcome }) => Number.isNaN(outcome));
  t.same(
    [...new Set(unknownRows.map(({ year, unknownOutcomeReason }) => `${year}: ${unknownOutcomeReason}`))],
    ["2014: the bid is still pending", "2015: the deals (dealsThrough) end in 2016-02, before the holding period does"],
  );
  t.equal(funnel.at(-1).targets, 1);
  t.match(warnings, [{ message: /are targets: 1 for 2014, 1 for 2015/ }]);
});

t.test("as published, it trains on the five previous years and ranks the year at once", async (t) => {
  const { folds } = await buildTestSample(STAGGERED, {
    timing: "as-published",
    schedule: { form: "on-filing", trainYears: 5 },
  });
  const fold = folds.find(({ year }) => year === 2015);
  t.same(formatEntryRange(fold.train), ["2010-01", "2014-12"]);
  t.same(
    fold.cohorts.map(({ pool }) => pool.length),
    [12],
  );
});

t.test(
  "annual: each firm's latest filing of the past 12 months, with the last year scored though unknown",
  async (t) => {
    const { folds } = await buildTestSample(STAGGERED, { schedule: { month: 3, trainYears: 2, firstTestYear: 2015 } });
    t.same(
      folds.map(({ year, train, scored }) => [year, formatEntryRange(train), scored.length]),
      [
        [2015, ["2013-03", "2014-03"], 12],
        [2016, ["2014-03", "2015-03"], 12],
      ],
    );
    t.same(
      folds[1].scored.map(({ outcome }) => outcome).filter((outcome) => !Number.isNaN(outcome)),
      [],
    );
  },
);

t.test("every filter is a row of the funnel, with missing values counted separately", async (t) => {
  const eligibleCells = { price: 5, mcap: 2e9, exchange: "NYSE" };
  const firms = {
    1: eligibleCells,
    2: eligibleCells,
    3: { ...eligibleCells, price: 0.5 },
    4: { ...eligibleCells, price: "" },
    5: { ...eligibleCells, mcap: 4e7 },
    6: { ...eligibleCells, exchange: "AMEX" },
    7: eligibleCells,
  };
  const createFiling = (cik, filed, form = "10-K") => ({ cik, filed, form });
  const tables = {
    filings: [
      ...[1, 2].flatMap((cik) => [createFiling(cik, "2014-03-03"), createFiling(cik, "2015-03-03", "10-K405")]),
      ...[3, 4, 5, 6, 7, 8].map((cik) => createFiling(cik, "2015-03-03")),
      createFiling(1, "2015-03-10", "10-K/A"),
      createFiling(1, "2015-12-01"),
      createFiling(1, "2016-02-01"),
    ],
    returns: Object.entries(firms).flatMap(([cik, cells]) =>
      createMonthlyReturns(cik, "2014-01", "2016-12", { ret: cik / 100, ...cells }),
    ),
  };
  const sample = {
    firstPerYear: true,
    minDaysSinceLast: 340,
    exchanges: ["nyse"],
    minPrice: 1,
    minCap: 5e7,
    minWords: 250,
  };
  const { funnel } = await buildTestSample(tables, { sample }, ({ cik }) => ({ wordCount: cik === 7 ? 249 : 250 }));
  t.same(
    funnel
      .filter(({ removed, blank }) => removed + blank > 0)
      .map(({ step, removed, blank }) => [step, removed, blank]),
    [
      ["Annual reports, without amendments", 1, 0],
      ["First filing per firm and year", 1, 0],
      ["At least 340 days since the firm's last", 1, 0],
      ["Has a return in the entry month", 1, 0],
      ["Listed on NYSE", 1, 0],
      ["Price of at least $1", 1, 1],
      ["Market cap of at least $50m", 1, 0],
      ["At least 250 words", 1, 0],
    ],
  );
  t.same([funnel[0].remaining, funnel.at(-1).remaining], [13, 4]);
});

t.test("a missing column skips a preset's filter, but is an error for the study file's", async (t) => {
  const { funnel } = await buildTestSample(STAGGERED, { preset: "return-ranking" });
  t.same(
    funnel.filter(({ applied }) => !applied).map(({ step }) => step),
    ["SIC 2000 to 3999", "Fiscal year ends in month 12"],
  );
  await t.rejects(
    buildTestSample(STAGGERED, { sample: { minPrice: 1 } }),
    /minPrice cannot be applied.*"price" column/,
  );
});

t.test("a sample that cannot be fitted is rejected with the reason", async (t) => {
  const deals = [{ cik: 1, announced: "2016-06-01" }];
  await t.rejects(
    buildTestSample({ ...STAGGERED, deals }, { outcome: "takeover" }),
    /Test year 2008 \(mda\) has only one class.*none is a target/,
  );
  await t.rejects(
    buildTestSample(STAGGERED, { schedule: { firstTestYear: 2005 } }),
    /Test year 2005 \(mda\) has no earlier filing/,
  );
  await t.rejects(buildTestSample(STAGGERED, { schedule: { trainYears: 20 } }), /No test year has mda filings/);
  await t.rejects(
    buildTestSample({ ...STAGGERED, returns: createMonthlyReturns(99, "2005-01", "2016-12") }),
    /Has a return in the entry month/,
  );
});
