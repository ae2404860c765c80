import t from "tap";
import { buildFolds } from "#src/sample/folds.ts";
import { range } from "#src/util/collections.ts";
import { assertClose } from "../support/assertions.js";
import { createMonthlyReturns, computeOutcomesByCik, screenTables } from "../support/samples.js";

const createFilings = (ciks, filed = "2015-03-02") => ciks.map((cik) => ({ cik, filed }));
const TOLERANCE = 1e-12;

t.test("return and volatility span the 12 months after entry", async (t) => {
  const returns = [
    ...createMonthlyReturns(1, "2015-03", "2016-04", (index) => ({
      ret: index === 0 || index === 13 ? 0.5 : index % 2 ? 0.1 : -0.1,
    })),
    ...createMonthlyReturns(2, "2015-03", "2015-08", (index) => ({ ret: index / 100 })),
    ...createMonthlyReturns(3, "2015-04", "2016-04"),
    ...createMonthlyReturns(4, "2015-03", "2016-04"),
  ];
  const filings = [...createFilings([1, 2, 3]), ...createFilings([4], "2016-02-01")];
  const holdingReturns = await computeOutcomesByCik({ filings, returns }, { outcome: "return" });
  assertClose(t, holdingReturns[1], 0.99 ** 6 - 1, TOLERANCE);
  assertClose(t, holdingReturns[2], 1.01 * 1.02 * 1.03 * 1.04 * 1.05 - 1, TOLERANCE, "compounded up to the delisting");
  t.equal(holdingReturns[3], undefined, "no return in the entry month, so not eligible");
  t.same(holdingReturns[4], NaN, "unknown if the window ends after the returns");

  const volatilities = await computeOutcomesByCik({ filings, returns }, { outcome: "volatility" });
  assertClose(t, volatilities[1], Math.log(Math.sqrt(0.12 / 11) * Math.sqrt(12)), TOLERANCE);
  t.same(volatilities[2], NaN, "unknown with only five months");
});

t.test("a size-adjusted return is net of the firm's decile, weighted by cap", async (t) => {
  // Firms 19 and 20 are the top decile, and 17 and 18 the next.
  const rates = { 17: 0.02, 18: 0.05, 19: 0.03, 20: 0 };
  const returns = range(1, 21).flatMap((cik) =>
    createMonthlyReturns(cik, "2015-03", cik === 18 ? "2015-04" : "2016-03", {
      ret: rates[cik] ?? 0.01,
      mcap: cik * 1e9,
    }),
  );
  const actual = await computeOutcomesByCik(
    { filings: createFilings([1, 18, 19]), returns },
    { outcome: "size-adjusted-return" },
  );
  assertClose(t, actual[1], 0, TOLERANCE);
  assertClose(t, actual[19], 1.03 ** 12 - (19 * 1.03 ** 12 + 20) / 39, TOLERANCE);
  assertClose(
    t,
    actual[18],
    (1.05 - (17 * 1.02 + 18 * 1.05) / 35) * 1.02 ** 11,
    TOLERANCE,
    "missing months earn the decile's return",
  );
});

t.test("breakpoints are the NYSE's when exchanges are given", async (t) => {
  const returns = [
    ...range(1, 11).flatMap((cik) =>
      createMonthlyReturns(cik, "2015-03", "2016-03", { ret: 0, mcap: 1e11 + cik, exchange: "NYSE" }),
    ),
    ...createMonthlyReturns(11, "2015-03", "2016-03", { ret: 0.01, mcap: 1e8, exchange: "Nasdaq" }),
  ];
  const actual = await computeOutcomesByCik(
    { filings: createFilings([11]), returns },
    { outcome: "size-adjusted-return" },
  );
  assertClose(t, actual[11], ((1.01 ** 12 - 1) * (1e11 + 1)) / (1e11 + 1 + 1e8), TOLERANCE);
});

t.test("takeover labels depend on timing, completedOnly and dealsThrough", async (t) => {
  const ciks = range(1, 9);
  const createDeal = (cik, announced, completed = "", withdrawn = "") => ({ cik, announced, completed, withdrawn });
  const tables = {
    filings: createFilings(ciks),
    returns: ciks.flatMap((cik) => createMonthlyReturns(cik, "2015-01", "2016-12")),
    deals: [
      createDeal(1, "2015-04-01", "2015-09-01"),
      createDeal(2, "2016-03-31", "", "2016-06-01"),
      createDeal(3, "2016-04-01", "2016-09-01"),
      createDeal(4, "2015-03-31", "2015-09-01"),
      createDeal(5, "2014-11-03", "", "2015-02-02"),
      createDeal(6, "2014-11-03", "", "2015-05-04"),
      createDeal(7, "2014-03-14"),
    ],
  };
  t.same(
    await computeOutcomesByCik(tables, { outcome: "takeover" }),
    { 1: 1, 2: 1, 3: 0, 5: 0, 7: 0, 8: 0 },
    "pending bids are not eligible",
  );
  t.match(await computeOutcomesByCik(tables, { outcome: "takeover", completedOnly: true }), { 1: 1, 2: 0 });
  t.same(
    await computeOutcomesByCik(tables, { outcome: "takeover", timing: "as-published" }),
    { 1: 1, 2: 0, 3: 0, 4: 1, 5: 0, 6: 0, 7: 0, 8: 0 },
    "as published: completed deals within a year of filing, and no firm is excluded",
  );
  const truncated = await computeOutcomesByCik(tables, { outcome: "takeover", dealsThrough: "2016-02" });
  t.same(
    Object.values(truncated).filter((value) => !Number.isNaN(value)),
    [],
  );

  await t.rejects(
    computeOutcomesByCik({ ...tables, deals: [createDeal(1, "2015-04-01")] }, { outcome: "takeover" }),
    /dealsThrough: 2015-04/,
  );
  const tablesWithoutTargetPrices = { ...tables, returns: tables.returns.filter(({ cik }) => cik > 5) };
  await t.rejects(
    computeOutcomesByCik(tablesWithoutTargetPrices, { outcome: "takeover" }),
    /5 of the 7 takeover targets have no prices/,
  );
});

t.test("a second bid that is disclosed after the refit does not change the training row", async (t) => {
  const withdrawnBid = { cik: 1, announced: "2015-05-04", completed: "", withdrawn: "2015-08-03", known: "" };
  const lateBid = { cik: 1, announced: "2016-03-01", completed: "2016-09-01", withdrawn: "", known: "2016-06-01" };
  const { screening, design } = await screenTables(
    {
      filings: createFilings([1]),
      returns: createMonthlyReturns(1, "2015-01", "2016-12"),
      deals: [withdrawnBid, lateBid],
    },
    { outcome: "takeover", completedOnly: true, schedule: { trainYears: 2, firstTestYear: 2016 } },
  );
  const [candidate] = screening.funnel.items;
  const { value, availableMonth, vintages } = screening.outcomeCalculator.compute(candidate);
  const { entry } = candidate;
  const row = { entry, year: 2015, outcome: value, outcomeAvailableMonth: availableMonth, outcomeVintages: vintages };
  const testRows = [1, 2].map((years) => ({ entry: entry + 12 * years, year: 2015 + years, outcome: NaN }));
  const trainingOutcomes = buildFolds([row, ...testRows], design).map(({ train }) =>
    train.map(({ outcome }) => outcome),
  );
  t.same(trainingOutcomes, [[0], [1]]);
});
