import { parquetReadObjects } from "hyparquet";
import t from "tap";
import { measureFilings } from "#src/browser/library.ts";
import { isForwardLookingColumn } from "#src/market/event-columns.ts";
import { toColumnSuffixes } from "#src/study/measure/columns.ts";
import { createDay, formatDay, getWeekday } from "#src/util/calendar.ts";
import { range } from "#src/util/collections.ts";
import { assertClose } from "../support/assertions.js";
import { buildBody, buildCover, buildSubmission, renderText } from "../support/simulated-filings.js";

const createFiling = (filed, fields) => ({ cik: 1, filed, section: "mda", text: "Sales rose.", ...fields });
const measureRows = async (definition, tables, files) =>
  (await measureFilings(definition, { tables, files })).panel.rows;

await t.test("counts words, lists, tone and similarity", async (t) => {
  const filings = [
    createFiling("2019-03-01", { text: "Gain, gain and loss.", period: "2018-12-31" }),
    createFiling("2020-03-02", { text: "A loss of 3.5 units. Another loss is a going-concern matter. Gain!" }),
    createFiling("2021-03-01", { text: "12 34" }),
    createFiling("2021-03-01", { section: "risk-factors" }),
  ];
  const files = { "Negative.txt": "loss\nconcern\ngoing concern", "positive.txt": "gain*" };
  const { panel, dictionary, warnings } = await measureFilings(
    { lists: Object.keys(files) },
    { tables: { filings }, files },
  );
  const [first, absent, second, , empty] = panel.rows;
  t.match(first, { period: "2018-12-31", words: 4, unique_words: 3, previous_filed: undefined });
  t.match(second, { words: 10, unique_words: 9, sentences: 3, count_negative: 3, share_negative: 0.3, tone: -0.5 });
  t.equal(second.previous_filed, "2019-03-01");
  assertClose(t, [second.cosine_previous, second.jaccard_previous], [4 / Math.sqrt(6 * 12), 2 / 10], 1e-12);
  assertClose(t, second.fog, 0.4 * (10 / 3 + (100 * 1) / 10), 1e-12, "only `another` is complex");
  t.strictSame(
    [absent.section, absent.missing_reason, absent.words],
    ["risk-factors", "not in the filings table", undefined],
  );
  t.strictSame([empty.missing_reason, empty.cosine_previous], ["no text", undefined]);
  t.match(warnings, [/3 of the 6 rows have no text measures/]);
  t.same(
    dictionary.columns.map(({ name }) => name),
    Object.keys(first),
    "the dictionary defines every column",
  );
  t.same(
    dictionary.lists.map(({ sources }) => sources),
    [["Negative.txt"], ["positive.txt"]],
  );
});

await t.test("compares a filing with the same form, and a 10-Q with the same quarter", async (t) => {
  const expected = [
    ["2015-03-02", "10-K405", undefined],
    ["2015-05-08", "10-Q", undefined],
    ["2015-08-07", "10-Q", undefined],
    ["2015-09-01", "10-K/A", undefined],
    ["2016-03-01", "10-K", "2015-03-02"],
    ["2016-05-10", "10-Q", "2015-05-08"],
    ["2016-11-08", "10-Q", undefined],
    ["2018-03-01", "10-K", undefined],
  ];
  const rows = await measureRows({}, { filings: expected.map(([filed, form]) => createFiling(filed, { form })) });
  t.strictSame(
    rows.map((row) => [row.filed, row.form, row.previous_filed]),
    expected,
  );
});

await t.test("a study without returns supplies its tables and their settings", async (t) => {
  const study = "data: { filings: { path: a.csv, section: mda, columns: { filed: day } } }";
  const rows = await measureRows(study, {}, { "a.csv": "cik,day,text\n1,2020-03-02,Sales rose\n" });
  t.match(rows, [{ filed: "2020-03-02", section: "mda", words: 2 }]);
});

await t.test("a firm that spans several batches is compared across them", async (t) => {
  const filings = range(0, 300).map((day) => createFiling(formatDay(16_000 + day), { text: day % 2 ? "up on" : "up" }));
  const rows = await measureRows({}, { filings });
  t.same(new Set(rows.slice(1).map((row) => row.jaccard_previous)), new Set([0.5]));
});

t.test("list names become distinct Stata names", async (t) => {
  const long = "a-very-long-name-for-a-list-of-words";
  t.same(toColumnSuffixes(["strong-modal", "négatif", "否定", "肯定", long, `${long}-too`]), [
    ...["strong_modal", "negatif", "list", "list_2"],
    ...["a_very_long_name_for_a_lis", "a_very_long_name_for_a_l_2"],
  ]);
});

const days = range(createDay(2015, 1, 1), createDay(2017, 7, 1))
  .filter((day) => getWeekday(day) % 6 !== 0)
  .map(formatDay);
const getStockReturn = (index) => 0.02 * Math.sin(index * index);
const getMarketReturn = (index) => 0.01 * Math.cos(index * index);
const returns = days.map((date, index) => ({ cik: 1, date, ret: getStockReturn(index) }));
const factors = days.map((date, index) => ({ date, "Mkt-RF": getMarketReturn(index) - 1e-4, RF: 1e-4 }));
const compound = (indices, getReturn) => indices.reduce((growth, index) => growth * (1 + getReturn(index)), 1);

await t.test("window returns start on the first trading day", async (t) => {
  const filings = ["2014-12-01", "2016-03-05", "2017-06-29", "2018-01-02"].map((filed) => createFiling(filed));
  const definition = {
    windows: [
      [0, 3],
      [-1, 1],
    ],
  };
  const { panel, encode, dictionary } = await measureFilings(definition, { tables: { filings, returns, factors } });
  const [early, row, last, late] = panel.rows;
  const start = days.indexOf("2016-03-07");
  const window = range(start, start + 4);
  const expectedBhar = compound(window, getStockReturn) - compound(window, getMarketReturn);
  t.equal(row.day_0, "2016-03-07");
  assertClose(t, row.bhar_0_3, expectedBhar, 1e-12);
  const differences = range(start - 1, start + 2).map((index) => getStockReturn(index) - getMarketReturn(index));
  assertClose(t, row.car_m1_1, differences[0] + differences[1] + differences[2], 1e-12);
  for (const [name, first] of [
    ["volatility_before", start - 252],
    ["volatility_after", start + 6],
  ]) {
    const values = range(first, first + 247).map(getStockReturn);
    const pairwiseSquares = values.flatMap((a) => values.map((b) => (a - b) ** 2)).reduce((a, b) => a + b);
    assertClose(t, row[name], Math.sqrt((252 * pairwiseSquares) / (2 * 247 * 246)), 1e-10, name);
  }
  t.strictSame([early.day_0, early.car_0_3, late.day_0, late.car_0_3], Array(4).fill(undefined), "outside the returns");
  t.strictSame([last.day_0, last.car_0_3, last.volatility_after], ["2017-06-29", undefined, undefined], "open windows");
  t.equal(dictionary.columns.filter((column) => column.looksPastFilingDate).length, 7);

  const stored = await parquetReadObjects({ file: (await encode("parquet")).buffer });
  t.match(stored[1], { cik: 1n, filed: new Date("2016-03-05"), section: "mda", bhar_0_3: row.bhar_0_3, sic: null });

  const toLevel = (index, getReturn) => 100 * compound(range(0, index + 1), getReturn);
  const prices = days.map((date, index) => ({ permno: 10001, date, "adj close": toLevel(index, getStockReturn) }));
  const market = days.map((date, index) => ({ date, close: toLevel(index, getMarketReturn) }));
  const links = [{ cik: 1, permno: 10001, gvkey: 1690 }];
  const data = { market: { path: "index", kind: "total-return" } };
  const [, linked] = await measureRows({ data }, { filings, returns: prices.toReversed(), index: market, links });
  t.match(linked, { permno: 10001, gvkey: "001690" });
  assertClose(t, linked.bhar_0_3, expectedBhar, 1e-12, "from prices and an index");

  const [, incomplete] = await measureRows({}, { filings, returns: returns.toSpliced(start + 1, 1), factors });
  t.strictSame(
    [incomplete.bhr_0_3, incomplete.car_0_3],
    [undefined, undefined],
    "a missing day does not shift the window",
  );
});

await t.test("acceptance after the close moves day 0", async (t) => {
  const submission = buildSubmission([["10-K", renderText(buildCover(), buildBody())]]);
  for (const [accepted, expected] of [
    ["20160301155959", "2016-03-01"],
    ["20160301160001", "2016-03-02"],
    ["20160229180000", "2016-03-01"],
  ]) {
    const files = { "raw/a.txt": submission.replace("<SEC-HEADER>\n", `$&<ACCEPTANCE-DATETIME>${accepted}\n`) };
    const tables = { returns: returns.map((row) => ({ ...row, cik: 1234 })) };
    const [row] = await measureRows({ data: { filings: "raw" } }, tables, files);
    t.match(row, { day_0: expected, section: "whole", period: "2015-12-31", sic: 3561 }, accepted);
  }
});

await t.test("rejects settings that cannot apply", async (t) => {
  const filings = [createFiling("2016-03-01")];
  const monthly = returns.filter(({ date }, index) => date.slice(0, 7) !== days[index + 1]?.slice(0, 7));
  await t.rejects(measureRows({}, { filings, returns: monthly }), /rows are monthly/);
  await t.rejects(measureRows({}, { filings, factors }), /Pass the returns too/);
  await t.rejects(measureRows({ windows: [[3, 0]] }, { filings, returns }), /window from 3 to 0/);
  await t.rejects(measureRows({ sections: ["business"] }, { filings }), /no "business" section/);
  await t.rejects(measureRows({ section: ["mda"] }, { filings }), /no option "section"/);
});

t.test("identifies the columns that look past the filing date", async (t) => {
  const forward = [
    "car_0_3",
    "BHAR_m1_1",
    "bhr_m5_0",
    "volatility_after",
    "Volatility After",
    "car_0_3_x",
    "mda_car_1_60",
  ];
  const others = ["car_m252_m6", "volatility_before", "tone", "ret_2_12", "count_car", "scar_0_3"];
  t.same([...forward, ...others].filter(isForwardLookingColumn), forward);
});
