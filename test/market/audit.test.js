// Runs the command on well-formed but wrong market data.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import t from "tap";
import { createDay } from "#src/util/calendar.ts";
import { getReturn } from "#src/market/market.ts";
import { assertClose } from "../support/assertions.js";
import { runTenkay } from "../support/cli.js";
import {
  addPriceSpike,
  CLEAN_FACTORS,
  CLEAN_FILES,
  editFactors,
  editReturns,
  getMonth,
  MONTHS,
  renameReturns,
  scaleValue,
  setReturn,
  shiftMonth,
  SURVIVORS,
} from "../support/damaged-market.js";
import { getHistory, loadFiles, parseTestMonth } from "../support/load-data.js";
import { createTempDirectory, formatCsvRows, formatStudyFile } from "../support/studies.js";

const FIXTURES = fileURLToPath(new URL("fixtures/", import.meta.url));
const readFixture = (name) => readFileSync(FIXTURES + name, "utf8");
const CLEAN_DIRECTORY = createTempDirectory(CLEAN_FILES);
const [FIRM] = SURVIVORS;

/** Runs a command on the clean market, with `files` in place of its own. A file's role is the first word of its name. */
async function runCommand(args, files, options = {}, settings = {}) {
  const paths = ["filings", "returns", "factors"].map((role) => [role, `${CLEAN_DIRECTORY}/${role}.csv`]);
  const data = Object.fromEntries([...paths, ...Object.keys(files).map((name) => [/^[a-z]+/.exec(name)[0], name])]);
  for (const [role, roleOptions] of Object.entries(options)) data[role] = { path: data[role], ...roleOptions };
  const study = formatStudyFile({
    data,
    outcome: "return",
    vectors: ["tfidf-1"],
    models: ["svr"],
    tune: "none",
    schedule: { trainYears: 2 },
    ...settings,
  });
  const cwd = createTempDirectory({ ...files, "study.yaml": study });
  return { ...(await runTenkay([...args, "study.yaml"], { cwd })), cwd };
}
const runCheck = (...parameters) => runCommand(["check"], ...parameters);

/** Loads the market in this process, and returns its returns and factors, rounded. */
async function loadMarket(files, options) {
  const tables = { "returns.csv": CLEAN_FILES["returns.csv"], "factors.csv": CLEAN_FILES["factors.csv"], ...files };
  const { market, factors } = await loadFiles(tables, options);
  const round = (values) => Array.from(values, (value) => value.toFixed(9).replace("-0.000000000", "0.000000000"));
  return [market.ret, ...Object.values(factors).map((series) => series.values())].map(round);
}

const scaleRiskFreeRate = (ratio) => editFactors(({ RF }) => ({ RF: scaleValue(RF, ratio) }));

// Each case has the files, the expected error, the setting that it names, and files that must then give the same data.
const ERRORS = {
  "999 as a missing-value code": [
    setReturn(FIRM, "2017-05", 999),
    /returns.csv, row 80: the return 999 .*`missingCodes: \[999\]`/,
    { returns: { missingCodes: [999] } },
    setReturn(FIRM, "2017-05", ""),
  ],
  "a price spike that reverses": [
    addPriceSpike(FIRM, "2017-05", 10),
    /returns.csv, row 80: CIK \d+ returns \+\d+.*% in 2017-05, and -\d+.*% in 2017-06 reverses it.*`outliers: drop`/,
    { returns: { outliers: "drop" } },
    editReturns((row) => row.cik === FIRM && ["2017-05", "2017-06"].includes(getMonth(row)) && { ret: "" }),
  ],
  "a heading that says log returns": [
    renameReturns("Return (log)", Math.log1p),
    /"Return \(log\)".*`values: log-returns`/,
    { returns: { values: "log-returns" } },
    {},
  ],
  "log returns beside their prices": [
    renameReturns("ret", Math.log1p),
    /logarithms of the price changes.*`values: log-returns`/,
    { returns: { values: "log-returns" } },
    {},
  ],
  "an annualised RF": [
    scaleRiskFreeRate(12),
    /factors.csv: RF is 2.4% in 2015-03.*`riskFreeRate: annualized`/,
    { factors: { riskFreeRate: "annualized" } },
    {},
  ],
  "RF in decimals beside factors in percent": [
    scaleRiskFreeRate(0.01),
    /RF is 0.002% .*too low.*`riskFreeUnits: decimal`/,
    { factors: { riskFreeUnits: "decimal" } },
    {},
  ],
  "six months missing for all firms": [
    editReturns((row) => (/^2017-0[1-6]/.test(row.date) ? null : {})),
    /returns.csv: .*missing in 6 months from 2017-01 to 2017-06/,
  ],
  "returns dated a month early": [
    editReturns((row) => ({ date: shiftMonth(row, -1) })),
    /next month's Mkt-RF.*one month off/,
  ],
};

t.jobs = 2;
for (const [name, [files, stderr, options, equivalentFiles]] of Object.entries(ERRORS)) {
  t.test(`rejects ${name}`, async (t) => {
    t.match(await runCheck(files), { status: 1, stderr });
    if (options) t.strictSame(await loadMarket(files, options), await loadMarket(equivalentFiles));
  });
}

t.test("rejects `units: percent` on decimals", async (t) => {
  t.match(await runCheck({}, { returns: { units: "percent" } }), {
    status: 1,
    stderr: /too small for the unit that is set.*`units: decimal`/,
  });
  await t.rejects(
    loadMarket(
      editFactors((row) =>
        Object.fromEntries(
          Object.entries(row)
            .slice(1)
            .map(([name, value]) => [name, value / 100]),
        ),
      ),
      { factors: { units: "percent" } },
    ),
    { message: /factors.csv.*too small/ },
  );
});

t.test("keeps a true return of 2,000%, also before a collapse", async (t) => {
  const returns = { "2017-05": 20, "2017-06": -0.85 };
  const files = editReturns((row) => row.cik === FIRM && getMonth(row) in returns && { ret: returns[getMonth(row)] });
  t.match(await runCheck(files), {
    status: 0,
    stderr: /^Warning: returns.csv, row 80: .*\+2000% in 2017-05\. .*kept/m,
  });
  const { market } = await loadFiles(files);
  t.equal(getReturn(market, market.findSecurity(Number(FIRM)), parseTestMonth("2017-05")), 20);
});

t.test("if all firms but one end in June, later outcomes are unknown, and every output warns", async (t) => {
  const truncate = (keptCik) => editReturns((row) => (getMonth(row) > "2019-06" && row.cik !== keptCik ? null : {}));
  const [damaged, expected] = await Promise.all(
    [FIRM, undefined].map((cik) =>
      runCommand(
        ["run", "--no-cache", "--threads", "1", "--out", "out"],
        truncate(cik),
        {},
        { checks: { placebos: 0 } },
      ),
    ),
  );
  const readOutput = ({ cwd }, name) => readFileSync(`${cwd}/out/${name}`, "utf8");
  const warning = "The returns after 2019-06 are not used, and outcomes that need them are unknown.";
  t.match(damaged, { status: 0, stderr: new RegExp(`^Warning: returns.csv: .*${warning}`, "m") });
  t.match(JSON.parse(readOutput(damaged, "run.json")).warnings[0], warning);
  t.match(readOutput(damaged, "report.html"), warning);
  for (const name of ["scores.csv", "summary.csv"])
    t.equal(readOutput(damaged, name), readOutput(expected, name), name);
});

t.test("warns about CRSP returns without delistings, and about unlinked firms", async (t) => {
  const files = {
    "returns.csv": CLEAN_FILES["returns.csv"].replace("cik", "permno"),
    "links.csv": formatCsvRows(SURVIVORS.slice(0, 15).map((cik) => ({ cik, permno: cik }))),
  };
  const { stderr } = await runCheck(files);
  t.match(stderr, /^Warning: returns.csv: The file has no delisting returns/m);
  t.match(stderr, /^Warning: returns.csv: \d+ of the \d+ firms with filings.* have no link/m);
});

t.test("rejects period ends as the covariates' publication dates, and accepts a lag", async (t) => {
  const files = { "covariates.csv": `cik,datadate,at\n1,2018-12-31,5\n${FIRM},2018-12-31,7\n` };
  for (const options of [{}, { columns: { known: "datadate" } }])
    t.match(await runCheck(files, { covariates: options }), {
      status: 1,
      stderr: /covariates.csv: .*"datadate".*`lagMonths: 6`/,
    });
  t.match(await runCheck(files, { covariates: { lagMonths: 6 } }), { status: 0, stdout: /6 months after "datadate"/ });
  const { covariates } = await loadFiles(files, { covariates: { columns: { known: "datadate" }, lagMonths: 6 } });
  t.strictSame(
    [30, 31].map((day) => covariates.getValuesBefore(1, createDay(2019, 6, day))),
    [[NaN], [5]],
  );
  await t.rejects(loadFiles(files, { covariates: { lagMonths: 0 } }), { message: /`lagMonths: 0` uses values before/ });
});

const runAlpha = (files, ...args) =>
  runTenkay(["alpha", "fund.csv", "--side", "long", "--json", ...args], {
    cwd: createTempDirectory({ "factors.csv": CLEAN_FILES["factors.csv"], ...files }),
  });
const createFund = (getReturn) => ({
  "fund.csv": formatCsvRows(CLEAN_FACTORS.map((row, index) => ({ date: row.date, ret: getReturn(row, index) }))),
});

t.test("alpha asks for the unit of a low-volatility fund in percent", async (t) => {
  const files = createFund((row, index) => 0.1 + 0.01 * row["Mkt-RF"] + 0.02 * ((index % 3) - 1));
  t.match(await runAlpha(files, "--factors", "factors.csv"), { status: 1, stderr: /Set --units percent if/ });
  const { stdout, stderr } = await runAlpha(files, "--factors", "factors.csv", "--units", "percent");
  assertClose(t, JSON.parse(stdout)[0].alpha, -0.001, 1e-4);
  t.notMatch(stderr, "Warning");
});

const stockFund = createFund((row, index) => row["Mkt-RF"] / 100 + 0.01 * ((index % 3) - 1));

t.test("alpha rejects --units percent on decimals, and names the flag for an annualised RF", async (t) => {
  t.match(await runAlpha(stockFund, "--factors", "factors.csv", "--units", "percent"), {
    status: 1,
    stderr: /Set --units decimal/,
  });
  t.match(await runAlpha({ ...stockFund, ...scaleRiskFreeRate(12) }, "--factors", "factors.csv"), {
    status: 1,
    stderr: /set --risk-free-rate annualized\./,
  });
});

t.test("splices factor files that share a month, and prefers the earlier file's value", async (t) => {
  const laterRows = CLEAN_FACTORS.slice(30).map((row, index) => (index > 0 ? row : { ...row, SMB: 9 }));
  const files = { ...stockFund, "a.csv": formatCsvRows(CLEAN_FACTORS.slice(0, 31)), "b.csv": formatCsvRows(laterRows) };
  const [spliced, expected] = await Promise.all(
    [["a.csv", "b.csv"], ["factors.csv"]].map((paths) => runAlpha(files, "--factors", ...paths)),
  );
  t.equal(JSON.parse(spliced.stdout)[0].months, MONTHS.length);
  t.equal(spliced.stdout, expected.stdout);
  t.match(spliced.stderr, /^Warning: b.csv: SMB extends/m);
});

t.test("alpha rejects a price that falls 99% and recovers", async (t) => {
  const args = ["alpha", "price-spike.csv", "--factors", "factors.csv"];
  t.match(await runTenkay(args, { cwd: FIXTURES }), {
    status: 1,
    stderr: /price-spike.csv, row 30: .* in 2018-05.*--outliers drop/,
  });
  t.match(await runTenkay([...args, "--outliers", "drop"], { cwd: FIXTURES }), {
    status: 0,
    stderr: /^Warning: .*read as missing/m,
  });
});

t.test("rejects a daily spike that cancels within its month, if daily returns are used", async (t) => {
  const rows = [0.01, -0.01, 9, -0.9, 0.02, -0.02].map((ret, index) => ({
    cik: 1,
    date: `2019-03-${11 + index}`,
    ret,
  }));
  const files = {
    "returns.csv": formatCsvRows([
      { cik: 1, date: "2019-03-01", ret: 0 },
      ...rows,
      { cik: 1, date: "2019-03-29", ret: 0 },
    ]),
  };
  const context = { needsDailyReturns: true };
  await t.rejects(loadFiles(files, {}, context), { message: /\+900% on 2019-03-13/ });
  const { market, inputs } = await loadFiles(files, { returns: { outliers: "drop" } }, context);
  t.strictSame([...market.daily.series[0].values], [0, 0.01, -0.01, 0.02, -0.02, 0]);
  t.match(inputs[1].warnings[0].message, "no row between 2019-03-16 and 2019-03-29");
});

// The vendor fixtures name CIKs 1001 and 1002, which take the place of two simulated firms.
const renameFirms = (text) =>
  text.replace(/^(\d+),/gm, (match, cik) =>
    SURVIVORS.slice(0, 2).includes(cik) ? `${1001 + SURVIVORS.indexOf(cik)},` : match,
  );
const VENDOR_FILES = {
  "filings.csv": renameFirms(CLEAN_FILES["filings.csv"]).replaceAll(",filings/", `,${CLEAN_DIRECTORY}/filings/`),
  "returns.csv": renameFirms(CLEAN_FILES["returns.csv"]),
};
const createDealFiles = (name) => ({ "deals.csv": readFixture(name), "links.csv": readFixture("sdc-links.csv") });
const createCovariateFiles = (name) => ({ "covariates.csv": readFixture(name) });
const readCovariates = ({ covariates }) => [covariates.names, covariates.getValuesBefore(1001, createDay(2019, 3, 1))];
const readDeals = ({ deals }) => deals.map(({ cik, withdrawn }) => [cik, withdrawn !== undefined]);

// Each case has the files, the expected output of the command, a function of the loaded data and its expected value.
const VENDOR_CASES = {
  "SDC's codes": [createDealFiles("sdc-codes.csv"), /4 buybacks/, readDeals, []],
  "SDC's mnemonics": [createDealFiles("sdc-mnemonics.csv"), /2 buybacks/, readDeals, [[1002, true]]],
  "SDC's spin-offs": [createDealFiles("sdc-spin-off.csv"), /Warning: .*spin-offs/, readDeals, []],
  "Compustat's header fields": [
    createCovariateFiles("compustat-header-fields.csv"),
    /Columns: atq, niq\./,
    readCovariates,
    [
      ["atq", "niq"],
      [100, 5],
    ],
  ],
  "a blank rdq": [
    createCovariateFiles("compustat-blank-rdq.csv"),
    /Warning: covariates.csv, row 3: 1 of the 2 rows were left out/,
    readCovariates,
    [["atq"], [100]],
  ],
  "two quarters with one rdq": [
    createCovariateFiles("compustat-same-rdq.csv"),
    /2 rows match/,
    readCovariates,
    [["atq"], [100]],
  ],
  "Compustat's placeholder CUSIP": [
    {
      "links.csv": readFixture("ccm-x-cusip.csv"),
      "deals.csv": "cusip,announced\n111111,2019-06-03\n12399X,2019-06-03\n",
    },
    /1 bids have a target that is not linked/,
    readDeals,
    [[1001, false]],
  ],
};

for (const [name, [caseFiles, output, read, expected]] of Object.entries(VENDOR_CASES)) {
  t.test(`reads ${name}`, async (t) => {
    const files = { ...VENDOR_FILES, ...caseFiles };
    const { status, stdout, stderr } = await runCheck(files);
    t.equal(status, 0);
    t.match(stdout + stderr, output);
    t.strictSame(read(await loadFiles(files)), expected);
  });
}

t.test("CIZ returns without MthDelFlg need a setting, and a move to a fund is not imputed", async (t) => {
  const createFiles = (name) => ({
    "filings.csv": "cik,filed,text\n1001,2019-03-15,one\n",
    "links.csv": "cik,permno\n1001,10001\n",
    "returns.csv": readFixture("ciz-without-flag.csv"),
    "delistings.csv": readFixture(name),
  });
  const loadMay = async (...parameters) => getHistory(await loadFiles(...parameters), 1001, "2019-05")["2019-05"];
  t.match(await runCheck(createFiles("ciz-delisting.csv")), {
    status: 1,
    stderr: /MthDelFlg.*`delistingReturns: separate`/,
  });
  t.equal(await loadMay(createFiles("ciz-delisting.csv"), { returns: { delistingReturns: "separate" } }), -0.64);
  const { stdout } = await runCheck(createFiles("ciz-moved-to-fund.csv"));
  t.match(stdout, "delistings: ");
  t.notMatch(stdout, "imputed");
  t.equal(await loadMay(createFiles("ciz-moved-to-fund.csv")), -0.1);
});
