import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import t from "tap";
import { range } from "#src/util/collections.ts";
import { buildWorkbook, buildZip } from "../support/containers.js";
import { getHistory, loadFiles } from "../support/load-data.js";

const createReturnsFile = (...rows) => ({ "returns.csv": ["cik,date,ret", ...rows].join("\n") });
const createMarchRows = (ret) => [{ cik: 1, date: "2019-03-31", ret }];

// Each case has the files, the expected error, and the setting that resolves the ambiguity.
const AMBIGUITIES = {
  "day or month first": [
    createReturnsFile("1,03/04/2019,0.05"),
    /returns.csv, row 2: "03\/04\/2019".*`dates: day-first` or `dates: month-first`/,
    { dates: "month-first" },
  ],
  "percent or decimal": [
    createReturnsFile("1,2019-03-31,5", "2,2019-03-31,-0.7"),
    /too large.*`units: percent`/,
    { units: "percent" },
  ],
  "a heading that says percent, over decimals": [
    { "returns.csv": "cik,date,ret (%)\n1,2019-03-31,0.05" },
    /too small for the percent unit.*`units: decimal`/,
    { units: "decimal" },
  ],
  "a decimal mark or a thousands separator": [
    { "returns.csv": "cik;date;ret;price\n1;2019-03-31;5%;1,234" },
    /row 2: "1,234".*`decimal: point` or `decimal: comma`/,
    { decimal: "comma" },
  ],
  "adjusted prices or raw ones": [
    { "returns.csv": "cik,date,close\n1,2019-02-28,20\n1,2019-03-31,21" },
    /splits and dividends.*`values: adjusted-prices`/,
    { values: "adjusted-prices" },
  ],
  "CIKs or PERMNOs as headings": [
    { "filings.csv": "cik,filed,text\n10001,2019-03-15,a", "returns.csv": "date,10001\n2019-03-31,0.05" },
    /10001 may be a CIK or a PERMNO.*`security: cik`/,
    { security: "cik" },
  ],
  "delisting returns that may already be included": [
    { "returns.csv": "cik,date,return,delisting return\n1,2019-03-31,0.05,0.02" },
    /may already include it.*`delistingReturns: included`/,
    { delistingReturns: "included" },
  ],
  "two matching sheets": [
    { "returns.csv": buildWorkbook({ Old: createMarchRows(0.01), New: createMarchRows(0.05) }) },
    /several tables: "Old", "New".*`sheet:`/,
    { sheet: "new" },
  ],
  "an unrecognised heading": [
    { "returns.csv": "cik,date,gain\n1,2019-03-31,0.05" },
    /no column for "ret".*"gain".*`columns: { ret: HEADING }`/,
    { columns: { ret: "gain" } },
  ],
};

for (const [name, [files, message, setting]] of Object.entries(AMBIGUITIES)) {
  t.test(`requires a setting for ${name}`, async (t) => {
    await t.rejects(loadFiles(files), { name: "TenkayError", message });
    const data = await loadFiles(files, { returns: setting });
    t.strictSame(getHistory(data, data.filings[0].cik), { "2019-03": 0.05 });
  });
}

t.test("infers the unit of market caps, or reports that it is unknown", async (t) => {
  const loadWithCap = (heading, cap, options) =>
    loadFiles({ "returns.csv": `cik,date,ret,${heading}\n1,2019-03-31,0.05,${cap}` }, { returns: options });
  t.match(
    (await loadWithCap("mcap", 750)).market.marketCapUnitError,
    /dollars, thousands or millions.*`capUnits: millions`/,
  );
  for (const testCase of [
    ["mcap", 750, { capUnits: "millions" }],
    ["Market cap ($m)", 750],
    ["MthCap", 75e4],
    ["mcap", 75e7],
  ]) {
    const data = await loadWithCap(...testCase);
    t.strictSame(
      [data.market.marketCapUnitError, getHistory(data, 1, "2019-03", "mcap")],
      [undefined, { "2019-03": 75e7 }],
    );
  }
});

/** Returns an archive whose central directory declares a 1.1 GB member, which is plausible for its compressed size. */
function createOversizedArchive() {
  const bytes = Buffer.from(zipSync({ "a.csv": randomBytes(1.2e6) }, { level: 1 }));
  bytes.writeUInt32LE(1.1e9, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

const createFirmRows = (count, ret) => range(1, count).map((cik) => `${cik},2019-03-31,${ret(cik)}`);
const wrapAsReturns = (content) => ({ "returns.csv": content });

const INVALID_INPUTS = {
  "two returns for a month": [
    createReturnsFile("1,2019-03-29,0.05", "", "2,2019-03-29,0.01", "1,2019-03-29,0.06"),
    /row 2 and .*row 5 disagree about the return of CIK 1 in 2019-03/,
  ],
  "two returns for a day": [
    createReturnsFile(...[11, 12, 13, 14, 15].map((day) => `1,2019-03-${day},0.01`), "1,2019-03-12,0.02"),
    /row 3 and .*row 7 disagree about CIK 1 on 2019-03-12/,
  ],
  "two texts for a filing": [
    { "filings.csv": "cik,filed,text\n1,2019-03-15,a\n1,2019-03-15,b" },
    /row 2 and .*row 3 disagree about the filing of CIK 1 on 2019-03-15/,
  ],
  "two completion dates for a bid": [
    { "deals.csv": "cik,announced,completed\n1,2019-05-01,2019-07-01\n1,2019-05-01,2019-08-01" },
    /row 2 and .*row 3 disagree about the bid/,
  ],
  "two values for a factor": [
    { "factors.csv": "date,SMB\n2019-03,0.01\n2019-03,0.02" },
    /row 2 and .*row 3 disagree about the return of "SMB"/,
  ],
  "two values for a covariate": [
    { "covariates.csv": "cik,known,roa\n1,2019-01-15,0.1\n1,2019-01-15,0.2" },
    /row 2 and .*row 3 disagree about "roa"/,
  ],
  "a few rows in percent": [
    createReturnsFile(...createFirmRows(30, (cik) => (cik > 27 ? -4.5 : 0.02))),
    /row 29: .*loss of more than 100%/,
  ],
  "prices under the heading of returns": [
    createReturnsFile(...createFirmRows(30, (cik) => 20 + cik)),
    /prices or growth factors/,
  ],
  "percent signs on some cells": [
    createReturnsFile("1,2019-03-31,5%", "2,2019-03-31,0.4"),
    /row 3: .*lacks the percent sign/,
  ],
  "one factor in decimals": [
    { "factors.csv": "date,SMB,Mom\n2019-03,1.5,0.02\n2019-04,-2.1,-0.01" },
    /"SMB" seems to be in percent, and "Mom" in decimals/,
  ],
  "a yearly risk-free rate": [{ "factors.csv": "date,SMB,RF\n2019-03,1.5,4.8" }, /RF is 4.8% in 2019-03/],
  "both decimal marks": [createReturnsFile("1,2019-03-31,0.05", '2,2019-03-31,"0,04"'), /row 3: "0,04".*decimal point/],
  "both orders of date": [
    createReturnsFile("1,3/31/2019,0.05", "1,30/4/2019,0.01"),
    /row 3: .*cannot be read month-first/,
  ],
  "a day that does not exist": [
    createReturnsFile("1,2019-02-30,0.05"),
    /row 2: "2019-02-30" in column "date" is not a date/,
  ],
  "SAS's count of days": [createReturnsFile("1,21639,0.05"), /counts days from a start that is not known/],
  "weekly rows": [
    createReturnsFile(...["01", "08", 15, 22, 29].map((day) => `1,2019-03-${day},0.01`)),
    /about 7 days apart/,
  ],
  "a CIK that Excel rounded": [createReturnsFile("3.20E+05,2019-03-31,0.05"), /rounded by a spreadsheet/],
  "an unknown kind of link": [{ "links.csv": "cik,permno,linktype\n1,11,good" }, /row 2: "good".*not a link type/],
  "pandas' JSON of columns": [wrapAsReturns('{"cik":{"0":1},"ret":{"0":0.05}}'), /orient="records"/],
  "a word for a number": [createReturnsFile("1,2019-03-31,lots"), /row 2: "lots" in column "ret" is not a number/],
  "a row without a firm": [createReturnsFile(",2019-03-31,0.05"), /row 2: the empty cell in column "cik" needs a CIK/],
  "an identifier that Excel rounded": [{ "links.csv": "cik,cusip\n1,3.78E+07" }, /rounded by a spreadsheet/],
  "decimal commas without quotes": [createReturnsFile("1,2019-03-31,0,05"), /row 2 has 4 values, and the header has 3/],
  "an unclosed quote": [createReturnsFile("1,2019-03-31,0.05", '2,"2019-03-31,0.05'), /row 3 opens a quote/],
  "a truncated file": [createReturnsFile("1,2019-03-31,0.05", "2,2019-0"), /row 3 stops short/],
  "a duplicate column": [wrapAsReturns("cik,date,ret,RET\n1,2019-03-31,0.05,0.06"), /two columns called "ret"/],
  "a period's end for a filing date": [{ "filings.csv": "cik,date,text\n1,2018-12-31,a" }, /no column for "filed"/],
  "a corpus without dates": [{ "filings.csv": "cik,year,section_7\n1,2018,a" }, /no filing dates.*data\.indexes/],
  "covariates without an availability date": [
    { "covariates.csv": "cik,datadate,at\n1,2018-12-31,5" },
    /no column for "known"/,
  ],
  "a bid that ends before it starts": [
    { "deals.csv": "cik,announced,completed\n1,2019-05-01,2019-04-01" },
    /before the announcement/,
  ],
  "an empty file": [wrapAsReturns(""), /is empty/],
  "a header without rows": [wrapAsReturns("cik,date,ret\n"), /holds no returns/],
  "a web page": [wrapAsReturns("<!DOCTYPE html><p>Get your key</p>"), /is a web page/],
  "UTF-16": [wrapAsReturns(Buffer.from("\uFEFFcik,date,ret", "utf16le")), /UTF-16.*Save it as UTF-8/],
  "truncated gzip": [
    wrapAsReturns(gzipSync(createReturnsFile(...createFirmRows(99, () => 0.01))["returns.csv"]).subarray(0, 90)),
    /gzip data is truncated/,
  ],
  "damaged Parquet": [wrapAsReturns("PAR1 and no more"), /Cannot read .* as Parquet/],
  "damaged JSON": [wrapAsReturns('{"cik":1}\n{"cik":2}\n{"cik"\n'), /row 3 is not valid JSON/],
  "an archive in an archive": [
    wrapAsReturns(zipSync({ "a.zip": buildZip({ "a.csv": "cik" }) })),
    /holds another archive/,
  ],
  "an archive over the size limit": [wrapAsReturns(createOversizedArchive()), /unpacks to more than 1024 MiB/],
  "a date range over the limit": [
    createReturnsFile(...range(1, 1100).flatMap((cik) => [`${cik},1900-01-31,0.01`, `${cik},9999-12-31,0.01`])),
    /more than 100 million security-months/,
  ],
};

for (const [name, [files, message]] of Object.entries(INVALID_INPUTS)) {
  t.test(`rejects ${name}`, (t) => t.rejects(loadFiles(files), { name: "TenkayError", message }));
}
