// The xlsx reader, against read-excel-file as an independent implementation.
import * as fc from "fast-check";
import readWorkbook from "read-excel-file/universal";
import t from "tap";
import { createFileSource, createMemoryFileReader } from "#src/api/study/memory-files.ts";
import { readSheets } from "#src/io/table/read-table.ts";
import { withLabelDictionary } from "#src/wasm/csv-scanner.ts";
import { SheetScanner } from "#src/wasm/sheet-scanner.ts";
import { buildZip } from "../support/containers.js";

const TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const SHARED_STRINGS = [
  "<t>plain</t>",
  '<t xml:space="preserve"> A &amp; B </t>',
  "<r><rPr><b/></rPr><t>ri</t></r><r><t>ch</t></r>",
  '<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh>',
  "<t/>",
  '<t>a_x000D_b ""quoted""</t>',
];
const FORMAT_CODES = ["yyyy\\-mm\\-dd", "[$-409]d/mmm/yy;@", "0.00&quot; days&quot;", "[Red]0.0%", "General"];
const FORMAT_IDS = [0, 14, 2, ...FORMAT_CODES.map((_, index) => 164 + index)];

function buildPackage(sheetXml, workbookProperties = "") {
  const renderRelationship = (type, target) =>
    `<Relationship Id="${type}" Type="${TYPES}/${type}" Target="${target}"/>`;
  const formats = FORMAT_CODES.map((code, index) => `<numFmt numFmtId="${164 + index}" formatCode="${code}"/>`);
  const styles = FORMAT_IDS.map((id) => `<xf numFmtId="${id}" xfId="0"/>`);
  return buildZip({
    "xl/workbook.xml": `<workbook xmlns:r="${TYPES}">${workbookProperties}<sheets><sheet name="P&amp;L" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${renderRelationship("worksheet", "/xl/sheet.xml")}${renderRelationship("styles", "styles.xml")}${renderRelationship("sharedStrings", "sharedStrings.xml")}</Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${formats.join("")}</numFmts><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst>${SHARED_STRINGS.map((item) => `<si>${item}</si>`).join("")}</sst>`,
    "xl/sheet.xml": sheetXml,
  });
}

const wrapRows = (rowsXml) => `<?xml version="1.0"?><worksheet><sheetData>${rowsXml}</sheetData></worksheet>`;

async function readRows(bytes) {
  const files = createFileSource(createMemoryFileReader({ "book.xlsx": bytes }));
  const [{ rows }] = await readSheets({ files, path: "book.xlsx" }, () => ({ unusedColumns: [] }));
  return rows;
}

const cellArbitrary = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => `><v>${value}</v></c>`),
  fc.integer().map((value) => `><v>${(value / 7e4).toPrecision(17)}</v></c>`),
  fc
    .tuple(fc.nat(FORMAT_IDS.length - 1), fc.nat(200_000))
    .map(([style, quarters]) => ` s="${style}"><f>A1&gt;2</f><v>${quarters / 4}</v></c>`),
  fc.nat(SHARED_STRINGS.length - 1).map((index) => ` t="s"><v>${index}</v></c>`),
  fc.constantFrom(...SHARED_STRINGS).map((item) => ` t="inlineStr"><is>${item}</is></c>`),
  fc.constantFrom(
    ' s="1"/>',
    "><v/></c>",
    ' t="b"><v>1</v></c>',
    ' t="e"><v>#N/A</v></c>',
    " t='str'><f>B1</f><v>0012 &lt;</v></c>",
    ' t="d"><v>2020-02-29T00:00:00Z</v></c>',
  ),
);
const sheetArbitrary = fc
  .array(fc.option(fc.array(fc.option(cellArbitrary), { maxLength: 6 })), { maxLength: 8 })
  .map((rows) =>
    rows.map((cells, row) => {
      const cellsXml = cells?.map((cell, column) => cell && `<c r="${"ABCDEF"[column]}${row + 1}"${cell}`);
      return cells ? `<row r="${row + 1}" spans="1:6">${cellsXml.join("")}</row>` : "";
    }),
  )
  .map((rows) => wrapRows(rows.join("\n")));

t.test("random sheets have the cells that read-excel-file finds", async (t) => {
  const formatCell = (cell) => (cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? ""));
  const sheets = await fc.sample(sheetArbitrary, { seed: 1, numRuns: 100 });
  for (const [index, sheetXml] of sheets.entries()) {
    const bytes = buildPackage(sheetXml, index % 2 ? '<workbookPr date1904="1"/>' : "");
    const [{ data }] = await readWorkbook(bytes.slice().buffer);
    const expectedRows = data.map((row) => row.map(formatCell)).filter((row) => row.some(Boolean));
    t.strictSame(await readRows(bytes), expectedRows);
  }
});

const PREFIXED_SHEET =
  '<x:worksheet><x:sheetData><x:row><x:c><x:v>1</x:v></x:c><!-- <c r="Z9"><v>9</v></c> --><x:c/>' +
  '<x:c t="inlineStr"><x:is><x:t><![CDATA[</c> & ]]>more</x:t></x:is></x:c></x:row>' +
  '<x:row><x:c r = "B2" note="a > b"><x:v> 2.5 </x:v></x:c></x:row></x:sheetData><c><v>3</v></c></x:worksheet>';

t.test("namespace prefixes, comments, CDATA and cells without an address are read", async (t) => {
  t.strictSame(await readRows(buildPackage(PREFIXED_SHEET)), [
    ["1", "", "</c> & more"],
    ["", "2.5", ""],
  ]);
});

t.test("the cells do not depend on where a chunk ends", async (t) => {
  const bytes = new TextEncoder().encode(PREFIXED_SHEET);
  const scanInTwoChunks = (splitOffset) =>
    withLabelDictionary(bytes.length, async (dictionary) => {
      const [scanner, cells] = [new SheetScanner(dictionary), []];
      const addCells = ({ fields, values }) =>
        values.forEach((value, cell) => cells.push([...fields.subarray(5 * cell, 5 * cell + 5), value]));
      scanner.scan([scanner.scan([bytes.subarray(0, splitOffset)], addCells), bytes.subarray(splitOffset)], addCells);
      return JSON.stringify([cells, dictionary.texts, scanner.isComplete]);
    });
  const results = await Array.fromAsync(bytes.keys(), scanInTwoChunks);
  t.strictSame([...new Set(results)], [results[0]]);
});

const INVALID_SHEETS = {
  "a number that is text": [wrapRows('<row><c r="B3"><v>1,5</v></c></row>'), /row 3, col 2: VALUE_INVALID/],
  "an unknown shared string": [wrapRows('<row><c t="s"><v>99</v></c></row>'), /VALUE_INVALID/],
  "an unknown style": [wrapRows('<row><c s="99"><v>1</v></c></row>'), /FORMAT_INVALID/],
  "cells out of order": [wrapRows('<row><c r="B1"><v>1</v></c><c r="A1"><v>1</v></c></row>'), /Out-of-place/],
  "an address past the last row": [wrapRows('<row><c r="A99999999999"><v>1</v></c></row>'), /ADDRESS_INVALID/],
  "truncated XML": ["<worksheet><sheetData><row><c><v>1</v></c></row>", /ends before/],
};
for (const [name, [sheetXml, reason]] of Object.entries(INVALID_SHEETS)) {
  t.test(`a sheet with ${name} is rejected`, (t) =>
    t.rejects(readRows(buildPackage(sheetXml)), {
      message: new RegExp(`^Cannot read book.xlsx as a workbook .*${reason.source}`),
    }),
  );
}
