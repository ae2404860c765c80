import * as fc from "fast-check";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import t from "tap";
import { createDay } from "#src/util/calendar.ts";
import { isAnnualReport } from "#src/filings/edgar/form-types.ts";
import { parseIndex } from "#src/filings/edgar/index-file.ts";
import { needsShared, resolveSharedPath } from "../../support/shared.js";
import { assertProperty } from "../../support/properties.js";

const parseText = (text) => parseIndex(Buffer.from(text, "latin1"), "test.idx");
const PREAMBLE = "Description:           Index of EDGAR Dissemination Feed\nComments:   webmaster@sec.gov\n \n";
const MASTER = `${PREAMBLE}CIK|Company Name|Form Type|Date Filed|File Name\n${"-".repeat(80)}\n`;

const createRow = (cik, company, form) => {
  const accession = "0000000009-20-000001";
  return { cik, company, form, filed: createDay(2020, 3, 18), path: `edgar/data/${cik}/${accession}.txt`, accession };
};
const formatMasterLine = (indexRow, date = "2020-03-18") =>
  `${indexRow.cik}|${indexRow.company}|${indexRow.form}|${date}|${indexRow.path}\n`;

t.test("the three layouts give the same rows", async (t) => {
  const company = fc.stringMatching(/^[A-Z0-9é][A-Z0-9é&.,/ ]{0,58}[A-Z0-9.]$/).filter((name) => !/ {2}/.test(name));
  const form = fc.constantFrom("10-K", "4", "SC 14D9", "1-A POS", "SC TO-T/A", "25");
  const rows = fc.array(fc.tuple(fc.integer({ min: 1, max: 2e6 }), company, form), { maxLength: 8 });
  const property = fc.property(rows, fc.constantFrom(12, 17), fc.constantFrom("20200318", "2020-03-18"), checkLayouts);
  function checkLayouts(parts, width, date) {
    const expected = parts.map((fields) => createRow(...fields));
    const formatTrailingFields = (indexRow) =>
      `${String(indexRow.cik).padEnd(12)}${date.padEnd(12)}${indexRow.path}   \r\n`;
    const layouts = [
      [MASTER, (indexRow) => formatMasterLine(indexRow, date)],
      [
        `${PREAMBLE}Form Type   Company Name      CIK\n    Date Filed  File Name\n---\n`,
        (indexRow) => indexRow.form.padEnd(width) + indexRow.company.padEnd(62) + formatTrailingFields(indexRow),
      ],
      [
        `${PREAMBLE}Company Name      Form Type   CIK  Date Filed  File Name\n---\n`,
        (indexRow) => indexRow.company.padEnd(62) + indexRow.form.padEnd(width) + formatTrailingFields(indexRow),
      ],
    ];
    for (const [head, line] of layouts) t.strictSame(parseText(head + expected.map(line).join("")), expected);
  }
  await assertProperty(t, property, 25);
});

t.test("parses names with separators and concatenated indexes", async (t) => {
  const rows = [createRow(7, "A|B CORP", "10-K"), createRow(8, "", "8-K")];
  t.strictSame(parseText(MASTER + formatMasterLine(rows[0]) + MASTER + formatMasterLine(rows[1])), rows);
  const long = createRow(1234, `${"X".repeat(58)} 2020`, "SC 13E3");
  const text = `Form Type   Company Name   CIK\n---\nSC 13E3     ${long.company}1234   2020-03-18  ${long.path}\n`;
  t.strictSame(parseText(text), [long]);
});

t.test("rejects a non-index or a truncated index", async (t) => {
  const line = formatMasterLine(createRow(7, "A", "10-K"));
  t.throws(() => parseText("<html>Request Rate Threshold Exceeded</html>"), /test.idx is not an EDGAR index/);
  t.throws(() => parseText(MASTER + line + line.slice(0, -9)), /test.idx, line 7: .*download it again/);
  t.throws(() => parseText(MASTER + line.replace("03-18", "02-30")), /line 6/);
});

t.test("recognises annual report form types", async (t) => {
  const annual = ["10-K", "10-k", " 10 K ", "10K", "Form 10-K", "10-K405", "10KSB", "10-KSB40", "10-KT", "10KT405"];
  t.strictSame(annual.filter(isAnnualReport), annual);
  t.strictSame(["10-K/A", "10-K405/A", "NT 10-K", "10-Q", "20-F", "11-K", ""].filter(isAnnualReport), []);
});

t.test("parses real indexes", needsShared, async (t) => {
  // The expected counts were obtained with grep.
  const cases = [
    ["2019QTR3master.gz", 198455, "10-K", 488],
    ["master_index_deal_rows.psv.gz", 41864, "SC 14D9", 898],
    ["form.20200318.idx", 4084, "1-A POS", 2],
    ["company.20221003.idx", 4925, "SC 13D/A", 28],
  ];
  for (const [name, rowCount, form, formCount] of cases) {
    const bytes = readFileSync(resolveSharedPath(`data/edgar/${name}`));
    const rows = parseIndex(name.endsWith("gz") ? gunzipSync(bytes) : bytes, name);
    t.strictSame([rows.length, rows.filter((row) => row.form === form).length], [rowCount, formCount], name);
    t.same(
      rows.filter((row) => !row.company || row.path !== `edgar/data/${row.cik}/${row.accession}.txt`),
      [],
    );
  }
});
