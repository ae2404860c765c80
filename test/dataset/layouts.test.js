import { csvFormat, csvParse } from "d3-dsv";
import t from "tap";
import { formatDay, formatMonth } from "#src/util/calendar.ts";
import { readDocument } from "#src/dataset/documents.ts";
import { loadStudyData } from "#src/dataset/load.ts";
import { scanDirectory } from "#src/dataset/detect/scan-directory.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { parseStudy } from "#src/study/file/parse.ts";
import { generateStudyTemplate } from "#src/study/init/template.ts";
import { assertAbove } from "../support/assertions.js";
import { CONTAINERS } from "../support/containers.js";
import { getHistory, roundNoise } from "../support/load-data.js";
import { CRSP, DEALS, FACTORS, FILINGS, FIRMS, LAYOUTS, LINKS, RETURNS } from "../support/market-layouts.js";
import { createTempDirectory, runStudyIn } from "../support/studies.js";

const PLAIN_TABLES = { filings: FILINGS, returns: RETURNS, deals: DEALS, factors: FACTORS };
const STUDY = {
  outcome: "return",
  schedule: { form: "annual", month: 3, trainYears: 1 },
  text: { words: "plain", stopWords: "none", minDf: 1 },
  vectors: ["tfidf-1"],
  models: ["svr"],
  tune: "none",
  portfolio: { side: "long", cuts: [0.5] },
};
const RESULT_FILES = ["scores.csv", "holdings.csv", "monthly.csv", "alphas.csv"];

const getRole = (path) => /^\w+/.exec(path)[0];

/** Writes `files`, and a plain table for each role that they omit. */
function writeMarket(files) {
  const plain = Object.entries(PLAIN_TABLES).filter(
    ([role]) => !Object.keys(files).some((path) => getRole(path) === role),
  );
  const allFiles = { ...Object.fromEntries(plain.map(([role, rows]) => [`${role}.csv`, csvFormat(rows)])), ...files };
  const roles = Object.keys(allFiles).map((path) => [getRole(path), path.split("/")[0]]);
  return {
    directory: createTempDirectory(allFiles),
    data: Object.fromEntries(roles.filter(([role]) => role !== "text")),
  };
}

/** Loads the data and converts it to the form of the plain tables. */
async function loadContent(directory, data, columns) {
  const loaded = await loadStudyData(data, {
    files: diskFiles,
    studyPath: `${directory}/study.yaml`,
    sections: ["mda"],
  });
  const readText = async (source) => new TextDecoder().decode(await readDocument(diskFiles, source)).trim();
  const formatDealDates = ({ cik, ...days }) => ({ cik, ...mapValues(days, formatDay) });
  return {
    filings: await Promise.all(
      loaded.filings.map(async (filing) => [filing.cik, formatDay(filing.filed), await readText(filing.text)]),
    ),
    market: ["ret", ...columns].map((column) => FIRMS.map(({ cik }) => getHistory(loaded, cik, "2015-01", column))),
    deals: loaded.deals.map(formatDealDates),
    factors: mapValues(loaded.factors, (series) => [...series.values()].map(roundNoise)),
  };
}

const mapValues = (object, map) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));

/** The expected result of `loadContent`, computed from the simulation without any reader. */
function buildExpectedContent(columns) {
  const getRowValues = (firm, { total, price }) => ({
    ...{ ret: roundNoise(total), price, mcap: price * firm.thousandShares * 1000 },
    ...{ exchange: firm.exchange + 1, sic: firm.sic },
  });
  const buildHistory = (firm, column) => {
    const history = Object.fromEntries(
      firm.history.map((row) => [formatMonth(row.month), getRowValues(firm, row)[column]]),
    );
    // In a column of codes, the extra cell after the last month is 0.
    return /exchange|sic/.test(column) ? { ...history, [formatMonth(firm.history.at(-1).month + 1)]: 0 } : history;
  };
  const names = Object.keys(FACTORS[0]).slice(1);
  return {
    filings: FILINGS.map(({ cik, filed, text }) => [cik, filed, text]),
    market: ["ret", ...columns].map((column) => FIRMS.map((firm) => buildHistory(firm, column))),
    deals: DEALS,
    factors: Object.fromEntries(names.map((name) => [name, FACTORS.map((row) => row[name])])),
  };
}

async function runForResults(directory, data, section = "mda") {
  const { files } = await runStudyIn(directory, { ...STUDY, sections: [section], data });
  // The security identifier, and whether there is an accession number, depend on the layout.
  const omitIdentifiers = (csv) =>
    csvFormat(
      csvParse(csv),
      csvParse(csv).columns.filter((column) => !["security", "accession"].includes(column)),
    );
  return RESULT_FILES.map((name) => omitIdentifiers(files[name]).replaceAll(`${section},`, ""));
}

const roundNumbers = (csv) => csv.replace(/-?\d+\.\d{7,}(e-\d+)?/g, (number) => Number(Number(number).toFixed(10)));

const plain = writeMarket({});
const expected = await runForResults(plain.directory, plain.data);

t.test("the plain tables load correctly and produce non-empty results", async (t) => {
  const columns = ["price", "mcap", "exchange", "sic"];
  t.strictSame(await loadContent(plain.directory, plain.data, columns), buildExpectedContent(columns));
  for (const csv of expected) assertAbove(t, csv.trim().split("\n").length, 3);
});

for (const [name, { files, columns = [], section }] of Object.entries(LAYOUTS)) {
  t.test(`loads the same data from the layout: ${name}`, async (t) => {
    const { directory, data } = writeMarket(files);
    t.strictSame(await loadContent(directory, data, columns), buildExpectedContent(columns));
    t.strictSame((await runForResults(directory, data, section)).map(roundNumbers), expected.map(roundNumbers));
    const generatedStudy = parseStudy(generateStudyTemplate(await scanDirectory(diskFiles, directory)), "study.yaml");
    t.strictSame(
      await loadContent(directory, generatedStudy.data, columns),
      buildExpectedContent(columns),
      "with the generated study file",
    );
  });
}

for (const [extension, write] of Object.entries(CONTAINERS)) {
  t.test(`produces identical results with CRSP and all other tables as ${extension}`, async (t) => {
    const tables = Object.entries({ ...PLAIN_TABLES, returns: CRSP, links: LINKS });
    const { directory, data } = writeMarket(
      Object.fromEntries(tables.map(([role, rows]) => [`${role}.${extension}`, write(rows)])),
    );
    t.strictSame(await runForResults(directory, data), expected);
    const generatedStudy = parseStudy(generateStudyTemplate(await scanDirectory(diskFiles, directory)), "study.yaml");
    t.strictSame(
      await loadContent(directory, generatedStudy.data, ["mcap"]),
      buildExpectedContent(["mcap"]),
      "with the generated study file",
    );
  });
}
