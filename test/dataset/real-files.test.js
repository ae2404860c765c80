// Reads real market data files. test/text and test/filings/edgar cover word lists, indexes and submissions.
import { readdirSync, readFileSync } from "node:fs";
import t from "tap";
import { formatMonth } from "#src/util/calendar.ts";
import { readFactors, replaceMarketFactor } from "#src/market/factors/factors.ts";
import { readLinks } from "#src/market/identifiers/link-table.ts";
import { readReturnSeries } from "#src/market/returns/series.ts";
import { readSizePortfolios } from "#src/market/factors/size-portfolios.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { assertBelow } from "../support/assertions.js";
import { buildZip } from "../support/containers.js";
import { loadFiles, parseTestMonth, roundNoise } from "../support/load-data.js";
import { needsShared, resolveSharedPath } from "../support/shared.js";
import { createTempDirectory } from "../support/studies.js";

const createSource = (path) => ({ input: { files: diskFiles, path } });
const createSharedSource = (name) => createSource(resolveSharedPath(`data/${name}`));
const readSharedText = (name) => readFileSync(resolveSharedPath(`data/${name}`), "latin1");
const formatSeries = (series) => [...series].map(([month, value]) => `${formatMonth(month)} ${roundNoise(value)}`);

/** Parses a column of the first block of monthly rows by string splitting, independently of the table reader. */
function parseExpectedColumn(name, column) {
  const lines = /^(\d{6},.*[\r\n]*)+/m
    .exec(readSharedText(name))[0]
    .trim()
    .split(/[\r\n]+/);
  return lines.map((line) => `${line.slice(0, 4)}-${line.slice(4, 6)} ${roundNoise(line.split(",")[column] / 100)}`);
}

const FACTOR_FILES = {
  "F-F_Research_Data_Factors.csv": ["Mkt-RF", "SMB", "HML", "RF"],
  "F-F_Research_Data_5_Factors_2x3.csv": ["Mkt-RF", "SMB", "HML", "RMW", "CMA", "RF"],
  "F-F_Momentum_Factor.csv": ["Mom"],
};

t.test("reads French's monthly factors, zipped or not", needsShared, async (t) => {
  for (const [file, names] of Object.entries(FACTOR_FILES)) {
    const name = `french/${file}`;
    const zipped = createSource(
      `${createTempDirectory({ "a.zip": buildZip({ [file]: readSharedText(name) }) })}/a.zip`,
    );
    for (const source of [createSharedSource(name), zipped]) {
      const { factors } = await readFactors([source]);
      t.same(Object.keys(factors).sort(), names.toSorted());
      for (const [column, factor] of names.entries())
        t.same(formatSeries(factors[factor]), parseExpectedColumn(name, column + 1));
    }
  }
});

t.test("French's daily factors compound to approximately the monthly ones", needsShared, async (t) => {
  const readMarketFactor = async (name) =>
    (await readFactors([createSharedSource(`french/F-F_Research_Data_${name}.csv`)])).factors["Mkt-RF"];
  const [daily, monthly] = [await readMarketFactor("Factors_daily"), await readMarketFactor("Factors")];
  t.equal(daily.size, parseTestMonth("2025-03") - parseTestMonth("1926-06"));
  const differences = [...daily].map(([month, ret]) => Math.abs(ret - monthly.get(month))).sort((a, b) => a - b);
  assertBelow(t, differences[Math.floor(0.95 * differences.length)], 0.002);
});

const percentiles = Array.from({ length: 20 }, (_, index) => 5 * (index + 1));
const BREAKPOINTS = `It contains every 5th NYSE ME percentile (divided by 1000000).\n\n201903, 1300,${percentiles}\n\nCopyright 2020`;
const readDeciles = (name) =>
  readSizePortfolios(
    [createSharedSource(name)],
    [createSource(`${createTempDirectory({ "me.csv": BREAKPOINTS })}/me.csv`)],
  );

t.test("reads French's size deciles", needsShared, async (t) => {
  for (const file of [
    "older-layout/Portfolios_Formed_on_ME_202004.CSV",
    "edited/Portfolios_Formed_on_ME_first-table.csv",
  ]) {
    const { returns, breakpoints } = (await readDeciles(`french/${file}`)).sizePortfolios;
    for (const [decile, series] of returns.entries())
      t.same(formatSeries(series), parseExpectedColumn(`french/${file}`, 10 + decile));
    t.same([...breakpoints], [[parseTestMonth("2019-03"), [1, 2, 3, 4, 5, 6, 7, 8, 9].map((tens) => tens * 1e7)]]);
  }
});

t.test(
  "reads French's industry portfolios as series, and rejects them as factors or deciles",
  needsShared,
  async (t) => {
    const name = "french/edited/10_Industry_Portfolios.csv";
    const { series } = await readReturnSeries(createSharedSource(name));
    t.equal(series.size, 10);
    for (const [column, values] of [...series.values()].entries())
      t.same(formatSeries(values), parseExpectedColumn(name, column + 1));
    await t.rejects(readFactors([createSharedSource(name)]), { message: /no column for "Mkt-RF"/ });
    await t.rejects(readDeciles(name), { message: /does not hold size deciles/ });
  },
);

t.test("uses the Russell 3000 as the market factor", needsShared, async (t) => {
  const name = "prices/russell3000_daily.csv";
  const { factors } = await readFactors([createSharedSource("french/F-F_Research_Data_Factors.csv")]);
  const market = (await replaceMarketFactor(factors, createSharedSource(name), "price-return")).factors["Mkt-RF"];
  const getClose = (day) => new RegExp(`${day}.*`).exec(readSharedText(name))[0].split(",")[5];
  const month = parseTestMonth("2008-10");
  t.equal(market.get(month), getClose("2008-10-31") / getClose("2008-09-30") - 1 - factors.RF.get(month));
  const months = [...market.keys()].map(formatMonth);
  t.same([months[0], months.at(-1), months.length], ["1987-10", "2021-12", 411], "partial months are excluded");
});

t.test("reads the SEC's ticker map as links", needsShared, async (t) => {
  const { links } = await readLinks(createSharedSource("edgar/company_tickers.json"));
  t.equal(links.length, Object.keys(JSON.parse(readSharedText("edgar/company_tickers.json"))).length);
  t.same(links[1].ids, ["cik:320193", "ticker:AAPL"]);
});

t.test("rejects a file of another type as returns, with its path in the message", needsShared, async (t) => {
  for (const directory of ["french", "edgar", "lexicons"].map((name) => resolveSharedPath(`data/${name}`))) {
    for (const name of readdirSync(directory, { recursive: true }).filter((path) => path.includes("."))) {
      const path = `${directory}/${name}`;
      await t.rejects(loadFiles({}, { returns: { path } }), { name: "TenkayError", message: path }, name);
    }
  }
});
