// One small simulated market, and its files in each vendor's layout.
import { csvFormat, csvFormatRows } from "d3-dsv";
import { createDay, formatDay, formatMonth, getLastDayOfMonth, createMonth, getWeekday } from "#src/util/calendar.ts";
import { range } from "#src/util/collections.ts";
import { getLastTradingDay } from "#src/util/last-trading-day.ts";
import { Random } from "#src/util/random.ts";
import { formatJsonLines, buildZip } from "./containers.js";

const random = new Random(5);
const MONTHS = range(createMonth(2015, 1), createMonth(2019, 1));
const WORDS = "sales costs demand growth margin credit supply losses patent merger steel cloud".split(" ");

/** Indexed by firm. `payoff` is the true delisting return, and `given` is the one that CRSP reports, if any. */
const DELISTINGS = [
  { month: createMonth(2017, 6), payoff: 0.05, given: 0.05, code: 233, action: "MER", flag: "A" },
  { month: createMonth(2017, 9), payoff: -0.3, code: 552, action: "GDR", flag: "M" },
  { month: createMonth(2016, 11), payoff: -0.55, given: -0.55, code: 574, action: "GDR", flag: "P", isUntraded: true },
  { month: createMonth(2018, 5), payoff: -0.8, given: -0.8, code: 560, action: "GDR", flag: "G" },
];

function simulateHistory(exit) {
  let level = 50;
  return MONTHS.filter((month) => !(month > exit?.month)).map((month) => {
    const monthExit = month === exit?.month ? exit : undefined;
    const traded = monthExit?.isUntraded ? undefined : Number((0.06 * random.nextNormal()).toFixed(4));
    const total = monthExit?.isUntraded
      ? monthExit.payoff
      : monthExit
        ? (1 + traded) * (1 + monthExit.payoff) - 1
        : traded;
    level *= 1 + total;
    const date = formatDay(getLastTradingDay(month));
    return { month, date, traded, total, level, price: 10 + random.nextInt(300) / 4, exit: monthExit };
  });
}

export const FIRMS = range(0, 16).map((firmIndex) => ({
  cik: 1800 + 70_001 * firmIndex,
  permno: 10_001 + firmIndex,
  gvkey: `00${1000 + firmIndex}`,
  cusip: `0${37_800 + firmIndex}10`,
  ticker: `T${String.fromCharCode(65 + firmIndex)}X`,
  exchange: firmIndex % 3,
  sic: 2834 + firmIndex,
  thousandShares: 9000 * (firmIndex + 1),
  history: simulateHistory(DELISTINGS[firmIndex]),
}));

const mapFirmMonths = (buildRows) =>
  FIRMS.flatMap((firm) => firm.history.flatMap((row) => buildRows({ ...firm, ...row })));
const formatCompactDate = (date) => date.replaceAll("-", "");

function listWeekdays(month) {
  const days = range(getLastDayOfMonth(month - 1) + 1, getLastTradingDay(month) + 1);
  return days.filter((day) => getWeekday(day) % 6 !== 0).map(formatDay);
}

const REPORTS = FIRMS.flatMap(({ cik, ticker, history }, firmIndex) =>
  range(2015, 2019)
    .filter((year) => createMonth(year, 3) < history.at(-1).month)
    .map((year) => ({
      cik,
      ticker,
      year,
      filed: formatDay(createDay(year, 2, 10 + firmIndex)),
      accession: `${`${cik}`.padStart(10, "0")}-${year - 2000}-000001`,
      text: `Results for the year ended December 31, ${year - 1}: "${range(0, 60).map(() => random.pick(WORDS))}".`,
    })),
);

export const FILINGS = REPORTS.map(({ cik, filed, text }) => ({ cik, filed, section: "mda", text }));

export const RETURNS = mapFirmMonths(({ cik, date, total, price, thousandShares, exchange, sic }) => ({
  ...{ cik, date, ret: total, price, mcap: price * thousandShares * 1000 },
  ...{ exchange: ["NYSE", "AMEX", "Nasdaq"][exchange], sic },
}));

export const DEALS = [
  { cik: FIRMS[0].cik, announced: "2017-04-18", completed: "2017-06-29" },
  { cik: FIRMS[7].cik, announced: "2016-05-13", withdrawn: "2016-08-22" },
];

export const FACTORS = MONTHS.map((month) => ({
  date: formatDay(getLastDayOfMonth(month)),
  ...Object.fromEntries(["Mkt-RF", "SMB", "HML", "Mom"].map((name) => [name, (random.nextInt(900) - 400) / 1e4])),
  RF: 0.001,
}));

/** The CRSP/Compustat link table, including secondary, unresearched and expired links. */
export const LINKS = FIRMS.flatMap(({ gvkey, permno, cik }) =>
  [
    { LINKPRIM: "P", LINKTYPE: "LC", LPERMNO: permno, LINKDT: "2001-01-31", LINKENDDT: "E" },
    { LINKPRIM: "J", LINKTYPE: "LC", LPERMNO: 10_001, LINKDT: "2001-01-31", LINKENDDT: "E" },
    { LINKPRIM: "C", LINKTYPE: "NR", LINKDT: "1980-01-31", LINKENDDT: "1990-01-30" },
    { LINKPRIM: "P", LINKTYPE: "LU", LPERMNO: permno + 1, LINKDT: "1990-01-31", LINKENDDT: "2001-01-30" },
  ].map((link) => ({ gvkey, cik: `${cik}`.padStart(10, "0"), ...link })),
);

const buildLegacyRow = ({ permno, date, exchange, sic, cusip, price, traded, thousandShares, month }) => ({
  ...{ PERMNO: permno, date, SHRCD: 11, EXCHCD: exchange + 1, SICCD: sic, NCUSIP: cusip },
  ...{ PRC: month % 5 ? price : -price, RET: traded ?? "B", SHROUT: thousandShares },
});
const buildLegacyDelisting = ({ exit }) => exit && { DLSTCD: exit.code, DLRET: exit.given ?? "S" };

/** A month with two distributions has two rows. */
export const CRSP = mapFirmMonths((row) =>
  range(0, row.month % 7 && !row.exit ? 1 : 2).map((index) => ({
    ...buildLegacyRow(row),
    ...buildLegacyDelisting(row),
    DIVAMT: index,
  })),
);

const buildCizRow = ({ permno, date, exchange, sic, price, traded, total, thousandShares, exit }) => ({
  ...{ PERMNO: permno, MthCalDt: date, PrimaryExch: "NAQ"[exchange], SICCD: sic, ShareType: "NS", USIncFlg: "Y" },
  ...{ MthPrc: price, MthCap: price * thousandShares, MthDelFlg: exit?.flag ?? "N" },
  MthRet: /[MG]/.test(exit?.flag ?? "") ? traded : total,
});
const buildCizDelisting = ({ exit }) => exit && { DelActionType: exit.action, DelRet: exit.given };

const buildDelistingTable = (dateName, buildColumns) =>
  csvFormat(
    mapFirmMonths((row) => (row.exit ? { PERMNO: row.permno, [dateName]: row.date, ...buildColumns(row) } : [])),
  );

/** Splits a month's return between its first and last trading day. */
function buildDailyLegacyRows(row) {
  const days = listWeekdays(row.month);
  return days.map((date, index) => {
    const isLast = index === days.length - 1;
    const ret = isLast ? (1 + row.traded) / 1.01 - 1 : index === 0 ? 0.01 : 0;
    const traded = row.traded === undefined ? -99 : ret;
    return {
      ...buildLegacyRow({ ...row, date, traded, price: isLast ? row.price : 1 }),
      ...(isLast && buildLegacyDelisting(row)),
    };
  });
}

/** Daily prices, starting from a close in December 2014. Only each month's last price affects the returns. */
const QUOTES = FIRMS.flatMap(({ ticker, history }) => [
  { ticker, date: "2014-12-31", level: 50, price: 50 },
  ...history.flatMap(({ month, date: last, level, price }) =>
    listWeekdays(month).map((date) => ({ ticker, date, level: date === last ? level : 0.93 * level, price })),
  ),
]);
const BY_TICKER = Map.groupBy(QUOTES, ({ ticker }) => ticker);

const buildPriceDirectory = (getFileName, buildRow) =>
  Object.fromEntries(
    [...BY_TICKER].map(([ticker, group]) => [`returns/${getFileName(ticker)}`, csvFormat(group.map(buildRow))]),
  );

/** Returns a wide table with a row for each value of `rowKey` and a column for each value of `columnKey`. */
function toWideTable(rows, rowKey, columnKey, valueKey) {
  const labels = [...new Set(rows.map((row) => row[columnKey]))];
  const lines = [...Map.groupBy(rows, (row) => row[rowKey])].map(([key, group]) => [
    key,
    ...labels.map((label) => group.find((row) => row[columnKey] === label)?.[valueKey]),
  ]);
  return [[rowKey, ...labels], ...lines];
}

function buildYfinanceFile() {
  const [[, ...tickers], ...lines] = toWideTable(QUOTES, "date", "ticker", "level");
  const fillPerTicker = (text) => tickers.map(() => text);
  return csvFormatRows([
    ["Price", ...fillPerTicker("Close"), ...fillPerTicker("Volume")],
    ["Ticker", ...tickers, ...tickers],
    ["Date", ...fillPerTicker(""), ...fillPerTicker("")],
    ...lines.map((cells) => [...cells, ...fillPerTicker(100)]),
  ]);
}

const links = { "links.csv": csvFormat(LINKS) };
const tickerMap = {
  "links.json": JSON.stringify({ ...FIRMS.map(({ cik, ticker }) => ({ cik_str: cik, ticker, title: ticker })) }),
};
const CHARACTERISTIC_COLUMNS = ["price", "mcap", "exchange", "sic"];

const RETURN_LAYOUTS = {
  "CRSP legacy": { files: { ...links, "returns.csv": csvFormat(CRSP) }, columns: CHARACTERISTIC_COLUMNS },
  "CRSP legacy, separate delistings": {
    files: {
      ...links,
      "returns.csv": csvFormat(mapFirmMonths(buildLegacyRow)),
      "delistings.csv": buildDelistingTable("DLSTDT", buildLegacyDelisting),
    },
    columns: CHARACTERISTIC_COLUMNS,
  },
  "CRSP legacy, daily": {
    files: { ...links, "returns.csv": csvFormat(mapFirmMonths(buildDailyLegacyRows)) },
    columns: CHARACTERISTIC_COLUMNS,
  },
  "CRSP CIZ": {
    files: {
      ...links,
      "returns.csv": csvFormat(mapFirmMonths((row) => ({ ...buildCizRow(row), ...buildCizDelisting(row) }))),
    },
    columns: CHARACTERISTIC_COLUMNS,
  },
  "CRSP CIZ, separate delistings": {
    files: {
      ...links,
      "returns.csv": csvFormat(mapFirmMonths(buildCizRow)),
      "delistings.csv": buildDelistingTable("DelistingDt", buildCizDelisting),
    },
    columns: CHARACTERISTIC_COLUMNS,
  },
  "by GVKEY, in percent": {
    files: {
      ...links,
      "returns.csv": csvFormat(
        mapFirmMonths(({ gvkey, date, total }) => ({ gvkey: +gvkey, date, "Return (%)": 100 * total })),
      ),
    },
  },
  "by CUSIP, through two link tables": {
    files: {
      "links/ccm.csv": csvFormat(LINKS),
      "links/names.csv": csvFormat(FIRMS.map(({ permno, cusip }) => ({ permno, ncusip: cusip, namedt: "2001-01-31" }))),
      "returns.csv": csvFormat(
        mapFirmMonths(({ cusip, month, total }) => ({ cusip, month: formatMonth(month), ret: total })),
      ),
    },
  },
  "a column for each firm": { files: { "returns.csv": csvFormatRows(toWideTable(RETURNS, "date", "cik", "ret")) } },
  "a column for each month": { files: { "returns.csv": csvFormatRows(toWideTable(RETURNS, "cik", "date", "ret")) } },
  "Yahoo, with tickers in the filings": {
    files: {
      "filings.csv": csvFormat(REPORTS.map(({ cik, ticker, filed, text }) => ({ cik, ticker, filed, mda: text }))),
      ...buildPriceDirectory(
        (ticker) => `${ticker}.csv`,
        ({ date, level, price }) => ({ Date: date, Open: 1, Close: price, "Adj Close": level, Volume: 5 }),
      ),
    },
  },
  yfinance: { files: { ...tickerMap, "returns.csv": buildYfinanceFile() } },
  Tiingo: {
    files: {
      ...tickerMap,
      ...buildPriceDirectory(
        (ticker) => `${ticker.toLowerCase()}.csv`,
        ({ date, level, price }) => ({ date: `${date}T00:00:00.000Z`, close: price, adjClose: level, splitFactor: 1 }),
      ),
    },
    columns: ["price"],
  },
  Stooq: {
    files: {
      ...tickerMap,
      ...buildPriceDirectory(
        (ticker) => `${ticker.toLowerCase()}.us.txt`,
        ({ ticker, date, level }) => ({
          "<TICKER>": `${ticker}.US`,
          "<PER>": "D",
          "<DATE>": formatCompactDate(date),
          "<CLOSE>": level,
        }),
      ),
    },
  },
  Sharadar: {
    files: {
      "links.csv": csvFormat(
        FIRMS.map(({ ticker, cik }) => ({
          table: "SEP",
          ticker,
          secfilings: `https://www.sec.gov/x?a=b&CIK=000${cik}`,
        })),
      ),
      "returns.csv": csvFormat(
        QUOTES.toReversed().map(({ ticker, date, level, price }) => ({
          ticker,
          date,
          close: 3,
          closeadj: level,
          closeunadj: price,
        })),
      ),
    },
    columns: ["price"],
  },
};

const buildFilePerReport = (buildEntry) => Object.fromEntries(REPORTS.map(buildEntry));

const masterIndex = [
  "CIK|Company Name|Form Type|Date Filed|Filename\n------",
  ...REPORTS.flatMap(({ cik, filed, year, accession }) => [
    `${cik}|A FIRM|10-Q|${year}-01-20|edgar/data/${cik}/${accession.replace(/1$/, "2")}.txt`,
    `${cik}|A FIRM|10-K|${filed}|edgar/data/${cik}/${accession}.txt`,
  ]),
].join("\n");

const buildTenXEntry = ({ cik, filed, year, accession, text }) => [
  `filings/${year}/QTR1/${formatCompactDate(filed)}_10-K_edgar_data_${cik}_${accession}_1.txt`,
  `<Header>\n<FileStats><GrossFileSize>9</GrossFileSize></FileStats>\nFISCAL YEAR END: 1231\n</Header>\n${text}`,
];

const TEXT_LAYOUTS = {
  "edgar-crawler": {
    files: buildFilePerReport(({ cik, filed, accession, text }) => [
      `filings/${cik}_10K_${accession}.json`,
      JSON.stringify(
        { cik: `${cik}`, filing_type: "10-K", filing_date: filed, item_1: "Other.", item_7: text },
        null,
        4,
      ),
    ]),
  },
  "EDGAR-CORPUS": {
    files: {
      "filings.jsonl": formatJsonLines(
        REPORTS.map(({ cik, year, text }) => ({
          ...{ filename: `${cik}_${year - 1}.htm`, cik: `${cik}`, year: `${year - 1}` },
          ...{ section_1: "Other.", section_1A: "", section_7: text },
        })),
      ),
      "indexes.zip": buildZip({ "master.idx": masterIndex }),
    },
  },
  "Loughran-McDonald 10-X": { files: buildFilePerReport(buildTenXEntry), section: "whole" },
  "a file for each section": {
    files: {
      "filings.csv": csvFormat(
        REPORTS.map(({ cik, filed, accession }) => ({ cik, filed, section: "Item 7", path: `text\\${accession}.txt` })),
      ),
      ...buildFilePerReport(({ accession, text }) => [`text/${accession}.txt`, text]),
    },
  },
};

const sdcFile = `Session Details\nSource: simulated\n\n${csvFormatRows([
  ["Date\nAnnounced", "Date Effective", "Date Withdrawn", "Target 6-digit\nCUSIP", "Form of the Deal", "Deal Status"],
  ["04/18/17", "06/29/17", "", +FIRMS[0].cusip.slice(0, 6), "Merger", "Completed"],
  ["05/13/16", "", "08/22/16", FIRMS[7].cusip.slice(0, 6), "Acq. Maj. Int.", "Withdrawn"],
  ["02/02/16", "02/09/16", "", FIRMS[8].cusip.slice(0, 6), "Buyback", "Completed"],
  ["03/03/16", "", "", FIRMS[9].cusip.slice(0, 6), "Merger", "Rumor"],
  ["03/04/16", "", "", "99999X", "Merger", "Pending"],
])}`;

function buildFrenchFile(...names) {
  const header = `,${names}`;
  const formatLine = (key, row) => [key, ...names.map((name) => (100 * row[name]).toFixed(2).padStart(8))].join();
  const months = FACTORS.map((row) => formatLine(formatCompactDate(row.date).slice(0, 6), row));
  const annual = [" Annual Factors: January-December ", header, formatLine("  2015", FACTORS[0])];
  return ["Simulated, not published.", "", header, ...months, "", ...annual, "", "Copyright 2019"].join("\r\n");
}

/** `files` replace the plain tables. `columns` lists the market columns that the layout has in addition to returns. */
export const LAYOUTS = {
  ...RETURN_LAYOUTS,
  ...TEXT_LAYOUTS,
  "SDC, by CRSP's CUSIPs": { files: { ...links, "returns.csv": csvFormat(CRSP), "deals.csv": sdcFile } },
  "French's factors": {
    files: {
      "factors/three.zip": buildZip({ "three.CSV": buildFrenchFile("Mkt-RF", "SMB", "HML", "RF") }),
      "factors/momentum.csv": buildFrenchFile("Mom"),
    },
  },
};
