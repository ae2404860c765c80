import t from "tap";
import { formatDay } from "#src/util/calendar.ts";
import { formatJsonLines, toExcelSerial, buildWorkbook } from "../support/containers.js";
import { getHistory, loadFiles } from "../support/load-data.js";

const HEADER = "cik,date,ret,mcap";
const ROWS = ["1,2019-03-31,0.052,1234567.5", "1,2019-04-30,-0.01,2000000", "2,2019-03-31,0.03,7000"];
const CLEAN = [HEADER, ...ROWS].join("\n");

const withDates = (march, april) => CLEAN.replaceAll("2019-03-31", march).replace("2019-04-30", april);
const withReturns = (a, b, c) => CLEAN.replace("0.052", a).replace("-0.01", b).replace("0.03", c);
const semicolons = CLEAN.replaceAll(",", ";").replaceAll(".", ",");
const objects = ROWS.map((row) => row.split(",")).map(([cik, date, ret, mcap]) => ({ cik, date, ret, mcap }));

const FORMAT_VARIANTS = {
  "semicolons and decimal commas": semicolons,
  "points between thousands": semicolons.replace("1234567,5", "1.234.567,5").replace("7000", "7.000"),
  "spaces between thousands": semicolons.replace("1234567,5", "1\u202F234\u202F567,5").replace("7000", "7 000"),
  "commas between thousands": CLEAN.replace("1234567.5", '"$1,234,567.50"').replace("7000", '"7,000"'),
  tabs: CLEAN.replaceAll(",", "\t"),
  pipes: CLEAN.replaceAll(",", "|"),
  "a byte-order mark": `\uFEFF${CLEAN}`,
  "Excel's separator line": `sep=;\n${semicolons}`,
  "Windows line ends": `${CLEAN}\n`.replaceAll("\n", "\r\n"),
  "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
  "other headings": CLEAN.replace(HEADER, " CIK ,DATE,Total Return,Market Cap"),
  "quotes everywhere": CLEAN.replace(/[^,\n]+/g, '"$&"'),
  "title rows": `Monthly returns, by date\nExported 2020-01-05,,,\n\n${CLEAN}`,
  "empty rows": CLEAN.replaceAll("\n", "\n\n,,,\n"),
  "a footer": `${CLEAN}\n\nSource: simulated\n`,
  "two concatenated files": [HEADER, ROWS[0], HEADER, ROWS[1], ROWS[2]].join("\n"),
  "rows in another order": [HEADER, ...ROWS.toReversed()].join("\n"),
  "a duplicate row": `${CLEAN}\n${ROWS[0]}`,
  "pandas' index": [`,${HEADER}`, ...ROWS.map((row, index) => `${index},${row.replace(",", ".0,")}`)].join("\n"),
  "zero-padded CIKs": CLEAN.replaceAll("\n", "\n000000000"),
  "CIKs with exponents": CLEAN.replaceAll("\n1,", "\n1e+00,").replace("\n2,", "\n2.000E+00,"),
  "percent signs": withReturns("5.2%", "-1%", "3.00 %"),
  "percent in the heading": withReturns("5.2", "-1", "3").replace("ret", "Return (%)"),
  "brackets and exponents": withReturns("5.2E-02", "(0.01)", "+.03"),
  "a typographic minus": withReturns("0.052", "−0.01", "0.03"),
  "missing values":
    CLEAN +
    ["NA", "#N/A", ".", "C", "-99", ""]
      .map((marker) => `\n1,2019-05-31,${marker},${marker === "-99" ? 0 : marker}`)
      .join(""),
  "dates as 20190331": withDates("20190331", "20190430"),
  "dates as 3/31/2019": withDates("3/31/2019", "4/30/2019"),
  "dates as 31.03.2019": withDates("31.03.2019", "30.04.2019"),
  "dates as 31MAR2019": withDates("31MAR2019", "30APR2019"),
  "dates as 31-Mar-19": withDates("31-Mar-19", "30-Apr-19"),
  "dates in words": withDates('"March 31, 2019"', "30th April 2019"),
  "dates with times": withDates("2019-03-31 00:00:00-04:00", "2019-04-30T00:00:00.000Z"),
  "Excel's serials": withDates(toExcelSerial("2019-03-31"), toExcelSerial("2019-04-30")),
  "months without days": withDates("201903", "2019-04"),
  "Stata's months": withDates("2019m3", "2019m4"),
  "one date that determines the date order": withDates("1/3/2019", "30/4/2019"),
  "numbers as JSON strings": formatJsonLines(objects),
  "a workbook with a sheet of notes": buildWorkbook({ Notes: [{ About: "Simulated" }], Data: objects }),
};

for (const [name, content] of Object.entries(FORMAT_VARIANTS)) {
  t.test(`reads ${name}`, async (t) => {
    const data = await loadFiles({ "returns.csv": content });
    t.strictSame(
      [1, 2].flatMap((cik) => [getHistory(data, cik), getHistory(data, cik, "2019-03", "mcap")]),
      [
        { "2019-03": 0.052, "2019-04": -0.01 },
        { "2019-03": 1234567.5, "2019-04": 2000000 },
        { "2019-03": 0.03 },
        { "2019-03": 7000 },
      ],
    );
  });
}

t.test("reads Excel serial dates from before and after 1970", async (t) => {
  const rows = ["1969-12-31", "1970-01-31", "1970-02-28"].map((day) => `1,${toExcelSerial(day)},0.01`);
  const data = await loadFiles({ "returns.csv": ["cik,date,ret", ...rows].join("\n") });
  t.strictSame(Object.keys(getHistory(data, 1, "1969-12")), ["1969-12", "1970-01", "1970-02"]);
});

t.test("maps custom headings with `columns`", async (t) => {
  const files = { "returns.csv": "firm,when,ret,gain\n1,2019-03-31,0.9,0.05\n" };
  const data = await loadFiles(files, { returns: { columns: { cik: "Firm", date: "when", ret: "gain" } } });
  t.strictSame(getHistory(data, 1), { "2019-03": 0.05 });
});

t.test("parses filing metadata", async (t) => {
  const { filings } = await loadFiles({
    "filings.csv":
      "CIK,Date Filed,Form Type,Section,SIC,Fiscal Year End,Accession No.,Text\n" +
      '0000000001,15MAR2019,10-K,MD&A,"PHARMA [2834]",1231,000000000119000001,"a ""b""\nc"\n' +
      "2,20190320,10-K405,Item 1A,0100,June,,d\n" +
      "2,20190320,10-K405,Item 3,,,,e\n",
  });
  t.strictSame(
    filings.map((filing) => [
      filing.cik,
      formatDay(filing.filed),
      filing.form,
      filing.section,
      filing.sic,
      filing.fiscalYearEnd,
      filing.accession,
    ]),
    [
      [1, "2019-03-15", "10-K", "mda", 2834, 12, "0000000001-19-000001"],
      [2, "2019-03-20", "10-K405", "legal-proceedings", undefined, undefined, undefined],
      [2, "2019-03-20", "10-K405", "risk-factors", 100, 6, undefined],
    ],
  );
});
