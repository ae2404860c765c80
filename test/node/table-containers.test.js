// Tables as other programs save them, read through the command.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import t from "tap";
import { loadWordLists } from "#src/text/lexicons/load.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { runTenkay } from "../support/cli.js";
import { CONTAINERS, formatJsonLines } from "../support/containers.js";
import { getHistory, loadFiles } from "../support/load-data.js";
import { createTempDirectory, generateSmallMarket } from "../support/studies.js";

const getFixturePath = (name) => fileURLToPath(new URL(`../fixtures/tables/${name}`, import.meta.url));
const MONTHS = Array.from({ length: 20 }, (_, index) => ({
  time: Date.UTC(2012, 3 + index),
  day: new Date(Date.UTC(2012, 3 + index)).toISOString().slice(0, 10),
  ret: (((index * 7) % 11) - 5) / 50,
}));
const formatTable = (header, formatRow) => `${[header, ...MONTHS.map(formatRow)].join("\n")}\n`;
const formatUtc = (time) => new Date(time).toISOString().replace("T", " ").replace(".000Z", "+00:00");
const HOUR = 3_600_000;
const FACTORS = generateSmallMarket({ years: 2 })["factors.csv"];

function runAlpha(content, ...args) {
  const cwd = createTempDirectory({ "fund.csv": content, "factors.csv": FACTORS });
  return runTenkay(["alpha", "fund.csv", "--factors", "factors.csv", "--json", ...args], { cwd });
}

/** `check` lists the inputs before it rejects these tiny samples. */
async function runCheck(files, data, settings) {
  const cwd = createTempDirectory({
    "filings.csv": "cik,ticker,filed,text\n1001,AAA,2019-02-15,words\n",
    "returns.csv": "cik,date,ret\n1001,2019-02-28,0.05\n",
    ...files,
    "study.yaml": JSON.stringify({
      data: { filings: "filings.csv", returns: "returns.csv", ...data },
      outcome: "volatility",
      ...settings,
    }),
  });
  const { stdout, stderr } = await runTenkay(["check", "study.yaml"], { cwd });
  return stdout + stderr;
}

const CLEAN_TABLE = formatTable("date,ret", ({ day, ret }) => `${day},${ret}`);
const expectedAlphas = JSON.parse((await runAlpha(CLEAN_TABLE)).stdout);

const EQUIVALENT_TABLES = {
  "R's row names": [formatTable('"date","ret"', ({ day, ret }, index) => `"${2 * index + 3}",${day},${ret}`)],
  "a GMT suffix": [
    formatTable("date,ret", ({ day, ret }, index) => `${day}${index % 2 ? " 00:00:00" : ""} GMT,${ret}`),
  ],
  "Unix seconds": [formatTable("date,ret", ({ time, ret }) => `${time / 1000},${ret}`)],
  "New York's midnight in UTC": [formatTable("date,ret", ({ time, ret }) => `${formatUtc(time + 5 * HOUR)},${ret}`)],
  "UTF-16 with its encoding": [Buffer.from(`\ufeff${CLEAN_TABLE}`, "utf16le"), "--encoding", "utf-16le"],
};
for (const [name, args] of Object.entries(EQUIVALENT_TABLES)) {
  t.test(`reads ${name}`, async (t) => t.strictSame(JSON.parse((await runAlpha(...args)).stdout), expectedAlphas));
}

const INVALID_TABLES = {
  "a row that lacks a cell": [
    formatTable("date,ret,price", ({ day, ret }, index) => (index === 3 ? `${day},1.5` : `${day},${ret},1.5`)),
    /fund\.csv, row 5: The row has 2 values, and the header has 3/,
  ],
  "Berlin's month starts in UTC": [
    formatTable("date,ret", ({ time, ret }) => `${formatUtc(time - HOUR)},${ret}`),
    /row 2: "2012-03-31 23:00:00\+00:00" .* converted to UTC/,
  ],
  "Tokyo's month starts in Unix seconds": [
    formatTable("date,ret", ({ time, ret }) => `${(time - 9 * HOUR) / 1000},${ret}`),
    /converted to UTC/,
  ],
  "New York's month ends in UTC": [
    formatTable("date,ret", ({ time, ret }) => `${formatUtc(time + 5 * HOUR - 1000)},${ret}`),
    /converted to UTC/,
  ],
  "UTF-16 without its encoding": [Buffer.from(`\ufeff${CLEAN_TABLE}`, "utf16le"), /--encoding utf-16le/],
  "a Stata file": ["<stata_dta><header>", /export delimited/],
  "a SAS file": [Buffer.from(`${"00".repeat(12)}c2ea8160b31411cf`, "hex"), /proc export/],
};
for (const [name, [content, expectedError]] of Object.entries(INVALID_TABLES)) {
  t.test(`rejects ${name}`, async (t) => t.match(await runAlpha(content), { status: 1, stderr: expectedError }));
}

t.test("New York's closing times in UTC keep their dates", async (t) => {
  const data = await loadFiles({
    "returns.csv":
      "cik,date,ret\n1,2019-01-31T21:00:00Z,0.01\n1,2019-02-28T21:00:00Z,0.02\n1,2019-03-29T20:00:00Z,0.03\n",
  });
  t.strictSame(getHistory(data, 1, "2019-01"), { "2019-01": 0.01, "2019-02": 0.02, "2019-03": 0.03 });
});

t.test("a Windows-1252 table needs its encoding, and then has the right names", async (t) => {
  const encodeTable = (cells) => Buffer.from(`cik,filed,company,text\n1001,2019-02-15,${cells}\n`, "latin1");
  const files = { "filings.csv": encodeTable("Soci\xe9t\xe9 L\x92Or,words") };
  t.match(await runCheck(files), /filings\.csv, row 2: .* `encoding: windows-1252`/);
  t.match(await runCheck({ "filings.csv": encodeTable("A,soci\xe9t\xe9") }), /row 2: The text is not valid UTF-8/);
  const { filings } = await loadFiles(files, { filings: { encoding: "windows-1252" } });
  t.equal(filings[0].company, "Société L’Or");
  t.match(await runCheck(files, { filings: { path: "filings.csv", encoding: "ansi" } }), /not a known encoding/);
});

for (const name of ["berlin-month-starts.parquet", "new-york-month-ends.parquet"]) {
  t.test(`${name} is read in its own time zone`, async (t) => {
    const data = await loadFiles({ "returns.csv": readFileSync(getFixturePath(name)) });
    t.strictSame(getHistory(data, 1001, "2019-02"), { "2019-02": 0.01, "2019-03": -0.02, "2019-04": 0.03 });
    t.match(await runCheck({}, { returns: getFixturePath(name) }), /Parquet; 3 rows/);
  });
}

t.test("yfinance's frame gives the same returns in Parquet as in CSV", async (t) => {
  const data = await loadFiles({
    "filings.csv": "cik,ticker,filed,text\n1,AAA,2019-02-15,words\n",
    "returns.csv": readFileSync(getFixturePath("yfinance.parquet")),
  });
  t.strictSame(getHistory(data, 1), { "2019-03": 0.1, "2019-04": 0.0909090909 });
  t.match(await runCheck({}, { returns: getFixturePath("yfinance.parquet") }), /yfinance prices.*Parquet/);
});

t.test("a Parquet directory has its partition keys as columns", async (t) => {
  const buildPart = (ret) => CONTAINERS.parquet([{ date: "2019-03-29", ret }]);
  const files = {
    "returns/_SUCCESS": "",
    "returns/cik=1/part-0.parquet": buildPart(0.01),
    "returns/cik=2/part-0.parquet": buildPart(0.02),
  };
  const data = await loadFiles(files);
  t.strictSame([getHistory(data, 1), getHistory(data, 2)], [{ "2019-03": 0.01 }, { "2019-03": 0.02 }]);
  t.match(await runCheck(files, { returns: "returns" }), /Parquet; 2 files/);
});

t.test("edgar-crawler's 8-Ks are read, and 3 January ends a December year", async (t) => {
  const path = getFixturePath("edgar-crawler");
  const { filings } = await loadFiles({}, { filings: { path } }, { sections: ["mda"] });
  t.strictSame(
    filings.map(({ form, fiscalYearEnd }) => `${form} ${fiscalYearEnd}`),
    ["10-K 12", "8-K 12", "8-K 12"],
  );
  t.match(await runCheck({}, { filings: path }), /edgar-crawler JSON; 3 files/);
});

t.test("a LIWC entry with conditions is in its default and unconditional categories", async (t) => {
  const path = getFixturePath("conditional.dic");
  const { lists } = await loadWordLists(diskFiles, [path]);
  t.match(lists, { time: ["fancy"], filler: ["fancy"] });
  t.strictSame(lists.affect, ["glad"]);
  t.match(await runCheck({}, {}, { vectors: ["tfidf-1+meta"], text: { wordLists: path } }), /LIWC dictionary; 4 rows/);
});

t.test("a corpus without filing dates", async (t) => {
  const YEARS = [2017, 2018, 2019];
  const index = YEARS.map((year) => `1001|A|10-K|${year}-02-15|edgar/data/1001/0000001001-${year % 100}-000001.txt\n`);
  const buildCorpus = (yearOffset, extraRows = []) => ({
    "indexes.idx": `CIK|Company Name|Form Type|Date Filed|Filename\n------\n${index.join("")}`,
    ...Object.fromEntries(
      YEARS.map((year) => ({
        cik: 1001,
        year: year + yearOffset,
        section_7: `The year ended December 31, ${year - 1}.`,
      }))
        .concat(extraRows)
        .map((row, rowIndex) => [`filings/${rowIndex}.jsonl`, formatJsonLines([row])]),
    ),
  });
  const checkCorpus = (files, yearType) =>
    runCheck(files, { filings: { path: "filings", yearType }, indexes: "indexes.idx" });
  const loadDates = async (files, yearType) => {
    const { filings, inputs } = await loadFiles(
      files,
      { filings: { path: "filings", yearType } },
      { sections: ["mda"] },
    );
    return { years: filings.map(({ filed }) => new Date(filed * 24 * HOUR).getUTCFullYear()), inputs };
  };
  t.match(await checkCorpus(buildCorpus(0)), /0\.jsonl, row 1: 3 of the 3 texts .* `yearType: filing`/);
  t.match(await checkCorpus(buildCorpus(-1), "filing"), /`yearType: fiscal`/, "the wrong setting is look-ahead");
  t.strictSame((await loadDates(buildCorpus(0), "filing")).years, YEARS);
  const { years, inputs } = await loadDates(buildCorpus(-1, [{ cik: 7, year: 2018, section_7: "Unlisted." }]));
  t.strictSame(years, YEARS, "an undatable file does not stop the others");
  t.match(inputs[0].warnings, [{ code: "undated-filings", file: /3\.jsonl/ }]);
});
