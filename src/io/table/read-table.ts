import { range } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { suggestChoices } from "../../util/suggest.ts";
import type { TablePart } from "./archive.ts";
import type { ColumnType, RawTable } from "./raw-table.ts";
import {
  validateUserHeadings,
  type FieldDefinitions,
  type TableHeader,
  HeaderFinder,
  createMissingColumnError,
} from "./header.ts";
import { getInputName, type OpenedTable, openTable, type TableInput } from "./open.ts";
import { InputTable, type TableOptions } from "./input-table.ts";
import { removeNonDataRows, truncateBody } from "./non-data-rows.ts";
import { assertCompleteRows, assertUtf8Labels } from "./row-checks.ts";

export interface ColumnSelection {
  field: string;
  index: number;
  type: ColumnType;
}

/** Which columns to read, and where the data start. */
export interface ReadPlan {
  header: TableHeader;
  /** The index of the first data row. The default is the row after the header. */
  start?: number;
  selections: ColumnSelection[];
}

/** The fields that a caller requests from a table. */
export interface TableSpec {
  fields: FieldDefinitions;
  /** The table must have one field of each group. */
  required?: readonly (readonly string[])[];
  /**
   * Adjusts the plan for layouts that headings alone do not describe. `defaultPlan` reads every field that was found.
   */
  plan?: (defaultPlan: ReadPlan, rawTable: RawTable, finder: HeaderFinder) => ReadPlan;
  /** Stop where the header is repeated, as in Kenneth French's files, which stack several tables. */
  firstBlockOnly?: boolean;
}

const createFieldMatchCounter = (finder: HeaderFinder) => (head: string[][]) => finder.find(head).columnsByField.size;

/** The plan that reads every field of `header`. */
export function createReadPlan(header: TableHeader, fields: FieldDefinitions): ReadPlan {
  return {
    header,
    selections: [...header.columnsByField].map(([field, [index]]) => ({ field, index, type: fields[field].type })),
  };
}

function selectPart(
  name: string,
  parts: TablePart[],
  countMatchedFields: (head: string[][]) => number,
  sheet?: string,
): RawTable {
  const names = parts.flatMap(({ partName }) => partName ?? []);
  if (sheet !== undefined && names.length > 0) {
    const namedPart = parts.find(({ partName }) => partName!.toLowerCase() === sheet.toLowerCase());
    if (namedPart) return namedPart.rawTable;
    throw new TenkayError(`${name} has no sheet or member "${sheet}". ${suggestChoices(sheet, names)}`);
  }
  if (parts.length === 1) return parts[0].rawTable;
  const nonEmptyParts = parts.filter(({ rawTable }) => rawTable.head.length > 0);
  if (nonEmptyParts.length === 0) throw new TenkayError(`${name} holds no table.`);
  const matchCounts = nonEmptyParts.map(({ rawTable }) => countMatchedFields(rawTable.head));
  const best = nonEmptyParts.filter((_, index) => matchCounts[index] === Math.max(...matchCounts));
  if (best.length === 1) return best[0].rawTable;
  const choices = best.slice(0, 12).map(({ partName }) => JSON.stringify(partName));
  throw new TenkayError(`${name} holds several tables: ${choices.join(", ")}. Choose one with \`sheet:\`.`);
}

async function readRawTable(
  rawTable: RawTable,
  spec: TableSpec,
  options: TableOptions,
  opened: OpenedTable,
): Promise<InputTable> {
  const { name } = rawTable;
  const finder = new HeaderFinder(spec.fields, options.columns);
  const defaultPlan = createReadPlan(
    rawTable.hasKeyRow ? finder.matchRow(rawTable.head, 0) : finder.find(rawTable.head),
    spec.fields,
  );
  validateUserHeadings(name, defaultPlan.header, options.columns);
  const { header, start = header.rowIndex + 1, selections } = spec.plan?.(defaultPlan, rawTable, finder) ?? defaultPlan;
  const missingGroup = spec.required?.find((group) => !selections.some(({ field }) => group.includes(field)));
  if (missingGroup) throw createMissingColumnError(name, header.headings, missingGroup);
  for (const [index, duplicateIndex] of header.columnsByField.values()) {
    if (duplicateIndex === undefined || !selections.some((selection) => selection.index === index)) continue;
    throw new TenkayError(`${name} has two columns called "${header.headings[index]}". Remove or rename one.`);
  }

  const headingCount = header.headings.findLastIndex(Boolean) + 1;
  const [sha256, body] = await Promise.all([
    opened.computeHash(),
    Promise.try(() => rawTable.read(start, header.headings.length, selections, headingCount)),
  ]);
  const [lateField] = finder.matchRow([body.lateHeadings ?? []], 0).columnsByField.keys();
  if (lateField && !header.columnsByField.has(lateField)) {
    throw new TenkayError(`${name} has no "${lateField}" in its first rows, but later. Give the first row every key.`);
  }
  const headings = selections.map(({ index }) => header.headings[index] ?? "");
  const { rowNumbers, comments, firstBlockRowCount } = removeNonDataRows(body, headings, spec.required !== undefined);
  const notes = [];
  if (spec.firstBlockOnly && firstBlockRowCount < body.rowCount) {
    truncateBody(body, firstBlockRowCount);
    notes.push("Only the first of its tables was read.");
  } else if (comments.length > 0) {
    notes.push(`Rows of text were skipped (${comments.length}), such as ${JSON.stringify(comments[0].slice(0, 60))}.`);
  }
  assertCompleteRows(name, body, rowNumbers, headingCount);
  if (rawTable.assumesUtf8) assertUtf8Labels(name, body, rowNumbers);
  return new InputTable({
    rawTable: { name, format: rawTable.format, defaultsToDecimalPoint: rawTable.defaultsToDecimalPoint },
    preamble: rawTable.head
      .slice(0, header.rowIndex)
      .map((row) => row.join(" "))
      .join("\n"),
    selections: selections.map(({ field }, index) => ({ field, heading: headings[index] })),
    body,
    rowNumbers,
    options,
    sha256,
    notes,
  });
}

async function withOpenedTable<T>(
  input: TableInput,
  finder: HeaderFinder,
  callback: (opened: OpenedTable) => Promise<T>,
  encoding?: string,
): Promise<T> {
  const opened = await openTable(input, createFieldMatchCounter(finder), encoding);
  try {
    return await callback(opened);
  } finally {
    await opened.close();
  }
}

/** Reads the fields of `spec` from CSV, TSV, xlsx, Parquet, JSON or JSONL, gzipped or zipped, or from rows in memory. */
export function readTable(input: TableInput, spec: TableSpec, options: TableOptions = {}): Promise<InputTable> {
  const finder = new HeaderFinder(spec.fields, options.columns);
  return withOpenedTable(
    input,
    finder,
    (opened) =>
      readRawTable(
        selectPart(getInputName(input), opened.parts, createFieldMatchCounter(finder), options.sheet),
        spec,
        options,
        opened,
      ),
    options.encoding,
  );
}

/** Reads only the leading rows of each sheet. `fields` is used to detect the separator. */
export function readTableHeads(input: TableInput, fields: FieldDefinitions): Promise<TablePart[]> {
  return withOpenedTable(input, new HeaderFinder(fields), ({ parts }) => Promise.resolve(parts));
}

export interface Sheet {
  /** The sheet's or the archive member's name, if it has one. */
  sheet?: string;
  /** Every row that is not empty, with any header. */
  rows: string[][];
}

/** The parts of a sheet that `readSheets` omits. */
export interface SheetFilter {
  unusedColumns: number[];
  /** A row is omitted if at most one of its other cells differs from this text. */
  defaultText?: string;
}

/** Returns the rows in which at least two of `codes` differ from `defaultCode`. */
function findNonDefaultRows(codes: ArrayLike<number>[], rowCount: number, defaultCode: number): number[] {
  const counts = new Int32Array(rowCount);
  for (const column of codes) for (let row = 0; row < rowCount; row++) if (column[row] !== defaultCode) counts[row]++;
  const rows = [];
  for (let row = 0; row < rowCount; row++) if (counts[row] > 1) rows.push(row);
  return rows;
}

/**
 * Reads every sheet as trimmed text, for tables that need not have a header, such as word lists.
 * @param createFilter Is given each sheet's first row.
 */
export function readSheets(input: TableInput, createFilter: (firstRow: string[]) => SheetFilter): Promise<Sheet[]> {
  return withOpenedTable(input, new HeaderFinder({}), async ({ parts }) => {
    const sheets: Sheet[] = [];
    for (const { partName, rawTable } of parts) {
      const columnCount = Math.max(0, ...rawTable.head.map((row) => row.length));
      const { unusedColumns, defaultText } = createFilter(rawTable.head[0] ?? []);
      const indices = range(0, columnCount).filter((index) => !unusedColumns.includes(index));
      const requests = indices.map((index) => ({ index, type: "label" as const }));
      const { rowCount, columns, texts } = await rawTable.read(rawTable.hasKeyRow ? 1 : 0, columnCount, requests);
      const codes = columns.flatMap((column) => (column.type === "label" ? [column.codes] : []));
      const rowIndices =
        defaultText === undefined
          ? range(0, rowCount)
          : findNonDefaultRows(codes, rowCount, texts.indexOf(defaultText));
      const cells = rowIndices.map((row) => codes.map((column) => texts[column[row]].trim()));
      sheets.push({
        sheet: partName,
        rows: [
          ...(rawTable.hasKeyRow ? [indices.map((index) => rawTable.head[0][index].trim())] : []),
          ...cells,
        ].filter((row) => row.some(Boolean)),
      });
    }
    return sheets;
  });
}
