// No look-ahead through links, covariates or deal status, for each holding period and portfolio setting.
import t from "tap";
import { range } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { assertAbove } from "../support/assertions.js";
import {
  createTempDirectory,
  DATA_PATHS,
  formatCsvRows,
  generateSmallMarket,
  parseCsvRows,
  runStudyIn,
} from "../support/studies.js";

const DAY = "2017-03-31";
const SUCCESSOR_OFFSET = 5_000_000;
const DATA = { ...DATA_PATHS, links: "links.csv", covariates: "covariates.csv" };
const market = generateSmallMarket({ firms: 60, firstYear: 2011, years: 8, seed: 3 });

/** Keys the returns, deals and covariates by PERMNO. Every fifth firm moves to a new CIK in the month of `DAY`. */
function buildLinkedTables() {
  const random = new Random(1);
  const [filings, returns, deals] = ["filings", "returns", "deals"].map((name) => parseCsvRows(market[`${name}.csv`]));
  const ciks = [...new Set(filings.map(({ cik }) => Number(cik)))];
  const hasSuccessor = (cik) => cik % 5 === 0;
  const toPermnoRow = ({ cik, ...row }) => ({ permno: cik, ...row });
  return {
    filings: filings.map((row, index) => {
      const month = index % 3 === 0 ? String(4 + random.nextInt(9)).padStart(2, "0") : "03";
      const filed = row.filed.replace("-03-", `-${month}-`);
      return { ...row, filed, cik: Number(row.cik) + (hasSuccessor(row.cik) && filed > DAY ? SUCCESSOR_OFFSET : 0) };
    }),
    returns: returns.map(toPermnoRow),
    deals: deals.map(toPermnoRow),
    links: ciks.flatMap((cik) =>
      hasSuccessor(cik)
        ? [
            { cik, permno: cik, from: "2000-01-01", to: "2017-03-20" },
            { cik: cik + SUCCESSOR_OFFSET, permno: cik, from: "2017-03-21", to: "" },
          ]
        : { cik, permno: cik, from: "2000-01-01", to: "" },
    ),
    covariates: ciks.flatMap((permno) =>
      range(2009, 2019).flatMap((year) =>
        ["03-25", "04-03"].map((date) => ({ permno, known: `${year}-${date}`, leverage: random.nextFloat() })),
      ),
    ),
  };
}

const tables = buildLinkedTables();

function writeMarket(alteredTables) {
  const entries = Object.entries(alteredTables).map(([name, rows]) => [`${name}.csv`, formatCsvRows(rows)]);
  return createTempDirectory({ ...market, ...Object.fromEntries(entries) });
}

const isPast = (date) => date <= DAY;
const keepIfPast = (date) => (isPast(date) ? date : "");
const DIRECTORIES = {
  original: writeMarket(tables),
  "future deleted": writeMarket({
    filings: tables.filings.filter(({ filed }) => isPast(filed)),
    returns: tables.returns.filter(({ date }) => isPast(date)),
    deals: tables.deals
      .filter(({ announced }) => isPast(announced))
      .map((row) => ({ ...row, completed: keepIfPast(row.completed), withdrawn: keepIfPast(row.withdrawn) })),
    links: tables.links,
    covariates: tables.covariates.filter(({ known }) => isPast(known)),
  }),
  "future changed": writeMarket({
    filings: tables.filings.map((row) =>
      isPast(row.filed) ? row : { ...row, cik: row.cik % SUCCESSOR_OFFSET, sic: 6000 },
    ),
    returns: tables.returns.map((row) => (isPast(row.date) ? row : { ...row, ret: -row.ret / 2, mcap: 1e9 })),
    deals: tables.deals.map((row) =>
      isPast(row.completed || row.withdrawn) ? row : { ...row, completed: row.withdrawn, withdrawn: row.completed },
    ),
    links: tables.links.map((row) => ({ ...row, to: row.to || "2017-04-30" })),
    covariates: tables.covariates.map((row) => (isPast(row.known) ? row : { ...row, leverage: -row.leverage })),
  }),
};

async function collectDecisions(directory, settings) {
  const { tables } = await runStudyIn(directory, settings);
  const serializePastRows = (name, monthColumn) =>
    tables[name].rows
      .filter((row) => row[monthColumn] <= DAY.slice(0, 7))
      .map((row) => JSON.stringify({ ...row, outcome: 0 }));
  return {
    scores: serializePastRows("scores", "entry"),
    holdings: serializePastRows("holdings", "entry"),
    monthly: serializePastRows("monthly", "month"),
    quantiles: serializePastRows("quantile-returns", "month"),
  };
}

const COMPLETED_TAKEOVERS = { outcome: "takeover", completedOnly: true, dealsThrough: "2019-03" };
const STUDIES = [
  { form: "annual", holdMonths: 1, outcome: "size-adjusted-return", buy: "low" },
  { form: "on-filing", holdMonths: 1, outcome: "return", buy: "high" },
  { form: "annual", holdMonths: 3, outcome: "return", buy: "high" },
  { form: "on-filing", holdMonths: 3, ...COMPLETED_TAKEOVERS, buy: "low", tune: "grid" },
  { form: "annual", holdMonths: 24, ...COMPLETED_TAKEOVERS, buy: "high" },
  { form: "on-filing", holdMonths: 24, outcome: "volatility", buy: "low", tune: "grid" },
];

for (const { form, holdMonths, buy, ...study } of STUDIES) {
  t.test(`${study.outcome}, ${form}, holdMonths: ${holdMonths}, buy: ${buy}`, async (t) => {
    const settings = {
      tune: "none",
      ...study,
      data: DATA,
      schedule: { form, holdMonths, trainYears: 4, firstTestYear: 2016, lastTestYear: 2017 },
      sample: { excludeSic: [[6000, 6999]] },
      vectors: ["tfidf-1+covariates"],
      portfolio: { buy, quantiles: 3, cuts: [0.25] },
      checks: { placebos: 0 },
      saveModels: "none",
    };
    const expected = await collectDecisions(DIRECTORIES.original, settings);
    for (const [name, rows] of Object.entries(expected)) assertAbove(t, rows.length, 0, `there are ${name} to compare`);
    for (const name of ["future deleted", "future changed"])
      t.strictSame(await collectDecisions(DIRECTORIES[name], settings), expected, name);
  });
}
