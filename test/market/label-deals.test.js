import { csvParse } from "d3-dsv";
import * as fc from "fast-check";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import t from "tap";
import { formatDay } from "#src/util/calendar.ts";
import { labelDeals } from "#src/market/deals/edgar/label-deals.ts";
import { parseIndex } from "#src/filings/edgar/index-file.ts";
import { classify8KItems, groupMergerFilings } from "#src/market/deals/edgar/merger-filings.ts";
import { needsShared, resolveSharedPath } from "../support/shared.js";
import { createFiling, formatIndex } from "../support/simulated-services.js";
import { assertProperty } from "../support/properties.js";

const [TARGET, BUYER, THIRD, EXCHANGE] = [1, 2, 3, 9];
const parseDay = (text) => Date.parse(text) / 86_400_000;
const buildIndexRows = (filings) => parseIndex(Buffer.from(formatIndex(filings)), "simulated");

/**
 * Returns each deal as "cik announced status confidence known". 8-Ks and subject companies are used only if `details`
 * is set.
 */
function formatLabelledDeals(filings, { details = false, through = "2024-12-31" } = {}) {
  const subjects = new Map(filings.filter((entry) => entry.subject).map((entry) => [entry.accession, entry.subject]));
  const reports = filings
    .filter(({ items }) => items && classify8KItems(items.split(",")))
    .map((entry) => ({
      ...entry,
      cik: TARGET,
      kind: classify8KItems(entry.items.split(",")),
      filed: parseDay(entry.filed),
      otherCiks: [],
    }));
  const dealDetails = details ? { subjects, reports: new Map([[TARGET, reports]]) } : undefined;
  return labelDeals(groupMergerFilings(buildIndexRows(filings)), parseDay(through), dealDetails).map((deal) =>
    [deal.cik, formatDay(deal.announced), deal.status, deal.confidence, deal.known ? formatDay(deal.known) : "-"].join(
      " ",
    ),
  );
}

const createExitFilings = (cik, month) => [
  createFiling([cik, EXCHANGE], "25-NSE", `${month}-05`),
  createFiling(cik, "15-12B", `${month}-15`),
];
const createCurrentReport = (filed, items) => createFiling(TARGET, "8-K", filed, { items });

const tender = [
  createFiling([BUYER, TARGET], "SC TO-C", "2020-03-02", { subject: TARGET }),
  createFiling([BUYER, TARGET], "SC TO-T", "2020-03-16", { subject: TARGET }),
  createFiling(TARGET, "SC 14D9", "2020-03-18"),
];
const cash = [createFiling(TARGET, "DEFA14A", "2020-06-01"), createFiling(TARGET, "PREM14A", "2020-07-01")];
const stock = [
  createFiling(TARGET, "425", "2020-01-06"),
  createFiling([BUYER, TARGET], "425", "2020-01-07", { subject: TARGET }),
  createFiling(BUYER, "S-4", "2020-02-10"),
  createFiling(BUYER, "DEFM14A", "2020-03-10"),
  createFiling(TARGET, "DEFM14A", "2020-03-10"),
];

t.test("a tender offer labels the target, not the bidder", async (t) => {
  t.same(formatLabelledDeals([...tender, ...createExitFilings(TARGET, "2020-05")]), [
    "1 2020-03-02 completed high 2020-03-18",
  ]);
  t.same(formatLabelledDeals(tender), ["1 2020-03-02 unresolved medium 2020-03-18"]);
  t.same(formatLabelledDeals(tender, { through: "2020-04-01" }), ["1 2020-03-02 pending medium 2020-03-18"]);
  t.same(formatLabelledDeals([...tender, ...createExitFilings(BUYER, "2020-05")]), [
    "1 2020-03-02 unresolved medium 2020-03-18",
  ]);
  t.same(formatLabelledDeals(tender.slice(0, 2)), [], "without a response, the index does not distinguish the parties");
  t.same(formatLabelledDeals(tender.slice(0, 2), { details: true }), ["1 2020-03-02 unresolved medium 2020-03-16"]);
  t.same(
    formatLabelledDeals(tender.slice(2)),
    ["1 2020-03-18 unresolved low -"],
    "a response alone may be to a mini-tender",
  );
  t.same(
    formatLabelledDeals([createFiling(TARGET, "SC TO-C", "2020-03-02"), createFiling(TARGET, "SC TO-I", "2020-03-09")]),
    [],
    "a buyback",
  );
});

t.test("a firm's own bid does not set the announcement date of its sale", async (t) => {
  const bid = [createFiling([TARGET, THIRD], "SC TO-T", "2020-04-01"), createFiling(THIRD, "SC 14D9", "2020-04-01")];
  t.match(formatLabelledDeals([...bid, ...cash, ...createExitFilings(TARGET, "2020-09")]), [
    /^1 2020-06-01 completed/,
    /^3 2020-04-01/,
  ]);
  const purchase = [createFiling([TARGET, THIRD], "425", "2019-09-02"), createFiling(TARGET, "S-4", "2019-10-01")];
  t.match(formatLabelledDeals([...purchase, ...stock]), [/^1 2020-01-0[67] unresolved medium/]);
});

t.test("a merger proxy alone has low confidence", async (t) => {
  t.same(formatLabelledDeals(cash), ["1 2020-06-01 unresolved low -"]);
  t.same(formatLabelledDeals([...cash, ...createExitFilings(TARGET, "2020-09")]), [
    "1 2020-06-01 completed high 2020-09-15",
  ]);
  t.match(formatLabelledDeals([...cash, createExitFilings(TARGET, "2020-09")[0]]), [/low/], "a bond's delisting");
  t.match(formatLabelledDeals([...cash, ...createExitFilings(TARGET, "2023-09")]), [/low/], "an exit years later");
  t.match(
    formatLabelledDeals([
      ...cash,
      ...createExitFilings(TARGET, "2020-09"),
      createFiling(TARGET, "DEF 14A", "2021-04-01"),
    ]),
    [/low/],
    "a move abroad",
  );
  t.same(
    formatLabelledDeals([createFiling(TARGET, "SC 13E3", "2020-07-01"), ...createExitFilings(TARGET, "2020-09")]),
    [],
    "a reverse split",
  );
});

t.test("in a stock deal the buyer registers shares", async (t) => {
  t.same(formatLabelledDeals(stock), ["1 2020-01-06 unresolved medium 2020-03-10"]);
  const unregistered = stock.filter(({ form }) => form !== "S-4");
  t.match(formatLabelledDeals(unregistered), [/low/, /low/]);
  t.match(formatLabelledDeals(unregistered, { details: true }), [/^1 .* medium/, /^2 .* low/]);
  const late = [...stock, createFiling([BUYER, TARGET], "425", "2021-02-01"), ...createExitFilings(TARGET, "2021-03")];
  t.same(formatLabelledDeals(late), ["1 2020-01-06 completed high 2020-03-10"], "a long review is one deal");
});

t.test("annual meeting notices are not announcements", async (t) => {
  const meeting = [createFiling(TARGET, "DEF 14A", "2020-04-20"), createFiling(TARGET, "DEFA14A", "2020-04-20")];
  t.match(formatLabelledDeals([...meeting, ...cash]), [/ 2020-06-01 /]);
  const reminded = [
    ...meeting,
    createFiling(TARGET, "DEFA14A", "2020-05-11"),
    ...cash,
    createCurrentReport("2020-06-02", "1.01,9.01"),
  ];
  t.match(formatLabelledDeals(reminded), [/ 2020-05-11 /], "an ambiguous notice gives the earlier date");
  t.match(formatLabelledDeals(reminded, { details: true }), [/ 2020-06-01 /]);
});

t.test("8-K items set the announcement, completion and withdrawal dates", async (t) => {
  const details = { details: true };
  const agreed = [createCurrentReport("2020-05-28", "1.01"), createCurrentReport("2020-06-10", "1.01,2.03"), cash[1]];
  t.same(formatLabelledDeals([...agreed, createCurrentReport("2020-09-01", "2.01,3.01,5.01")], details), [
    "1 2020-05-28 completed high 2020-09-01",
  ]);
  t.same(formatLabelledDeals([...agreed, createCurrentReport("2020-09-01", "1.02")], details), [
    "1 2020-05-28 withdrawn medium 2020-09-01",
  ]);
  t.match(
    formatLabelledDeals([...agreed, createCurrentReport("2020-09-01", "1.01,1.02,2.03")], details),
    [/low/],
    "a refinancing",
  );
  t.match(
    formatLabelledDeals([...agreed, createCurrentReport("2020-09-01", "2.01,3.01,5.01,5.06")], details),
    [/low/],
    "a shell",
  );
});

t.test("a deal is first detected on its known date, regardless of row order and duplicates", async (t) => {
  const scenarios = [
    [...tender, ...createExitFilings(TARGET, "2020-05")],
    [...cash, ...createExitFilings(TARGET, "2020-09")],
    stock,
  ];
  const shuffled = fc
    .constantFrom(...scenarios)
    .chain((all) => fc.shuffledSubarray([...all, ...all], { minLength: all.length * 2 }));
  const property = fc.property(shuffled, (filings) => {
    const [cik, announced, , , known] = formatLabelledDeals(filings)[0].split(" ");
    const labelConfidentDeals = (predicate) =>
      formatLabelledDeals(filings.filter(predicate), { through: known }).filter((deal) => !deal.includes("low"));
    t.match(
      labelConfidentDeals(({ filed }) => filed <= known),
      [new RegExp(`^${cik} ${announced} .* ${known}$`)],
    );
    t.same(
      labelConfidentDeals(({ filed }) => filed < known),
      [],
    );
  });
  await assertProperty(t, property, 15);
});

t.test("matches the documented precision and recall on real index rows", needsShared, async (t) => {
  const readTable = (name) => csvParse(readFileSync(resolveSharedPath(`data/sp500/${name}.csv`), "utf8"));
  const rows = parseIndex(
    gunzipSync(readFileSync(resolveSharedPath("data/edgar/master_index_deal_rows.psv.gz"))),
    "rows",
  );
  const firms = new Set(readTable("filings").map(({ cik }) => Number(cik)));
  const isInPeriod = (day) => day >= parseDay("2018-01-01") && day <= parseDay("2023-12-31");
  const reference = readTable("deals")
    .map(({ cik, announced }) => ({ cik: Number(cik), announced: parseDay(announced) }))
    .filter(({ announced }) => isInPeriod(announced));
  const labelledDeals = labelDeals(groupMergerFilings(rows), parseDay("2023-12-31")).filter(
    ({ cik, announced }) => firms.has(cik) && isInPeriod(announced),
  );
  const computeLags = (deals) =>
    deals
      .flatMap((deal) =>
        reference.filter(({ cik }) => cik === deal.cik).map(({ announced }) => deal.announced - announced),
      )
      .filter((lag) => Math.abs(lag) <= 365)
      .sort((a, b) => a - b);
  const confidentDeals = labelledDeals.filter(({ confidence }) => confidence !== "low");
  const lags = computeLags(confidentDeals);
  t.same(
    { bids: reference.length, labelled: confidentDeals.length, correct: lags.length },
    { bids: 22, labelled: 13, correct: 13 },
  );
  t.same(
    { labelled: labelledDeals.length, correct: computeLags(labelledDeals).length },
    { labelled: 32, correct: 17 },
    "including low confidence",
  );
  t.same([lags[0], lags[6], lags[12]], [0, 62, 199], "announcement lag in days");
});
