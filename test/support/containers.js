// Serialises row objects in each supported file format. YYYY-MM-DD strings become the format's native date type.
import { gzipSync } from "node:zlib";
import { csvFormat, dsvFormat, tsvFormat } from "d3-dsv";
import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";

const isDay = (value) => /^\d{4}-\d\d-\d\d$/.test(value);
const listHeadings = (rows) => [...new Set(rows.flatMap(Object.keys))];

export const toExcelSerial = (day) => Date.parse(day) / 86_400_000 + 25_569;

export const buildZip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

function renderCellXml(value, cellReference) {
  if (value === undefined) return "";
  if (isDay(value)) return `<c r="${cellReference}" s="1"><v>${toExcelSerial(value)}</v></c>`;
  if (typeof value === "number") return `<c r="${cellReference}"><v>${value}</v></c>`;
  return `<c r="${cellReference}" t="inlineStr"><is><t>${value.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</t></is></c>`;
}

function renderSheetXml(rows) {
  const headings = listHeadings(rows);
  const lines = [headings, ...rows.map((row) => headings.map((heading) => row[heading]))].map((cells, index) => {
    const xml = cells.map((value, column) => renderCellXml(value, `${String.fromCharCode(65 + column)}${index + 1}`));
    return `<row r="${index + 1}">${xml.join("")}</row>`;
  });
  return `<worksheet><sheetData>${lines.join("")}</sheetData></worksheet>`;
}

/** `sheets` maps each sheet name to its rows, which can have up to 26 columns. */
export function buildWorkbook(sheets) {
  const names = Object.keys(sheets);
  const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const renderRelationship = (id, type, target) =>
    `<Relationship Id="${id}" Type="${types}/${type}" Target="${target}"/>`;
  const relationships = names.map((_, index) =>
    renderRelationship(`s${index}`, "worksheet", `worksheets/${index}.xml`),
  );
  const list = names.map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="s${index}"/>`);
  return buildZip({
    "xl/workbook.xml": `<workbook xmlns:r="${types}"><sheets>${list.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${relationships.join("")}${renderRelationship("f", "styles", "styles.xml")}</Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(names.map((name, index) => [`xl/worksheets/${index}.xml`, renderSheetXml(sheets[name])])),
  });
}

function buildParquet(rows) {
  const columnData = listHeadings(rows).map((name) => {
    const values = rows.map((row) => row[name]);
    const isEveryValue = (test) => values.every((value) => value === undefined || test(value));
    const type = isEveryValue(Number.isFinite) ? "DOUBLE" : isEveryValue(isDay) ? "TIMESTAMP" : "STRING";
    const convert = { DOUBLE: Number, TIMESTAMP: (day) => new Date(day), STRING: String }[type];
    return { name, type, data: values.map((value) => (value === undefined ? null : convert(value))) };
  });
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 300 }));
}

export const formatJsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

const toDecimalCommas = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([key, value]) => [key, typeof value === "number" ? `${value}`.replace(".", ",") : value]),
  );

/** The serialisers, by file extension. */
export const CONTAINERS = {
  csv: csvFormat,
  tsv: tsvFormat,
  "semicolons.csv": (rows) => `\uFEFF${dsvFormat(";").format(rows.map(toDecimalCommas))}`.replaceAll("\n", "\r\n"),
  xlsx: (rows) => buildWorkbook({ Data: rows }),
  parquet: buildParquet,
  jsonl: formatJsonLines,
  json: (rows) => JSON.stringify(rows, undefined, 1),
  "csv.zip": (rows) => buildZip({ "table.csv": csvFormat(rows) }),
  "csv.gz": (rows) => gzipSync(csvFormat(rows)),
  "jsonl.gz": (rows) => gzipSync(formatJsonLines(rows)),
  "parquet.gz": (rows) => gzipSync(buildParquet(rows)),
};
