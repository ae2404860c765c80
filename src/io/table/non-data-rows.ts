// Removes the rows of a table body that are not data: empty rows, comments and repeated headers.
import { range } from "../../util/collections.ts";
import { CellKind } from "../../wasm/csv-scanner.ts";
import { decodeCodes } from "./codes.ts";
import type { RawTableBody, RawColumn } from "./raw-table.ts";
import { toHeadingKey } from "./header.ts";

export interface RowRemovalResult {
  /** The original row number of each remaining row. Undefined if no row was removed. */
  rowNumbers?: Int32Array;
  comments: string[];
  /** The number of rows before a second table, which starts with a title and a repeated header. */
  firstBlockRowCount: number;
}

/** Several words, a label with a colon, or a code fence. */
const COMMENT = /^(```|#|\W*\p{L}{3}.*[ :-]\s*\S|\p{L}+:$)/su;
const isComment = (text: string): boolean => COMMENT.test(text.slice(0, 200));

function isFilled(column: RawColumn, row: number): boolean {
  if (column.type === "label") return column.codes[row] !== 0;
  return column.type === "number" ? column.kinds[row] !== 0 : column.sources[row] !== undefined;
}

function getCode(column: RawColumn, row: number): number {
  if (column.type === "label") return column.codes[row];
  return column.type === "number" && column.kinds[row] & CellKind.Text ? column.values[row] : 0;
}

type Cells = Int32Array | Float64Array | Uint8Array | unknown[];

/** Shifts the remaining rows over `removedRows`, without changing the array's length. */
function compactCells(cells: Cells, removedRows: number[]): void {
  removedRows.forEach((row, removedCount) =>
    cells.copyWithin(row - removedCount, row + 1, removedRows[removedCount + 1]),
  );
}

function getColumnArrays(column: RawColumn): Cells[] {
  if (column.type === "label") return [column.codes];
  return column.type === "number" ? [column.values, column.kinds] : [column.sources];
}

/** Returns the rows that can be non-data rows, because none of their label cells looks like data. */
function findCandidateRows({ rowCount, columns, texts }: RawTableBody, headings: string[]): number[] {
  const headingSet = new Set(headings);
  const isNonDataText = (text: string): boolean => !text || headingSet.has(text) || isComment(text);
  const [firstCodes, ...otherCodes] = columns.flatMap((column) => (column.type === "label" ? [column.codes] : []));
  if (!firstCodes) return range(0, rowCount);
  const isMarked = decodeCodes(firstCodes, texts.length, new Uint8Array(rowCount), (row) =>
    Number(isNonDataText(texts[firstCodes[row]])),
  );
  const candidateRows: number[] = [];
  for (let row = -1; (row = isMarked.indexOf(1, row + 1)) >= 0;) {
    if (otherCodes.every((codes) => isNonDataText(texts[codes[row]]))) candidateRows.push(row);
  }
  return candidateRows;
}

/** Mutates `body`. If `removesComments` is true, a row whose only filled cell is prose is also removed. */
export function removeNonDataRows(body: RawTableBody, headings: string[], removesComments: boolean): RowRemovalResult {
  const { rowCount, columns, texts, firstRowNumber } = body;
  const removedRows: number[] = [];
  const comments: string[] = [];
  let firstBlockRowCount: number | undefined;
  let lastTitleRow = -1;
  // Users fill in the blank first heading of Kenneth French's first table, but not those of the later tables.
  const isHeading = (column: RawColumn, row: number, columnIndex: number): boolean =>
    isFilled(column, row)
      ? toHeadingKey(texts[getCode(column, row)] || "0") === toHeadingKey(headings[columnIndex])
      : columnIndex === 0;
  for (const row of findCandidateRows(body, headings)) {
    const firstFilledColumn = columns.findIndex((column) => isFilled(column, row));
    const isOnlyFilledCell = !columns.some(
      (column, columnIndex) => columnIndex > firstFilledColumn && isFilled(column, row),
    );
    const text = firstFilledColumn < 0 ? "" : texts[getCode(columns[firstFilledColumn], row)];
    const isProse = removesComments && isOnlyFilledCell && isComment(text);
    const repeatsHeader =
      columns.length > 1 &&
      firstFilledColumn >= 0 &&
      columns.every((column, columnIndex) => column.type === "document" || isHeading(column, row, columnIndex));
    if (repeatsHeader && lastTitleRow === row - removedRows.length) firstBlockRowCount ??= lastTitleRow;
    if (isProse && !repeatsHeader) {
      comments.push(text);
      lastTitleRow = row - removedRows.length;
    }
    if (firstFilledColumn < 0 || isProse || repeatsHeader) removedRows.push(row);
  }
  if (removedRows.length === 0) return { comments, firstBlockRowCount: rowCount };

  const rowNumbers = new Int32Array(rowCount).map((_, row) => row + firstRowNumber);
  for (const cells of [rowNumbers, ...columns.flatMap(getColumnArrays)]) compactCells(cells, removedRows);
  truncateBody(body, rowCount - removedRows.length);
  return { rowNumbers, comments, firstBlockRowCount: firstBlockRowCount ?? body.rowCount };
}

/** Keeps the first `rowCount` rows. */
export function truncateBody(body: RawTableBody, rowCount: number): void {
  if (rowCount === body.rowCount) return;
  for (const column of body.columns) {
    if (column.type === "label") column.codes = column.codes.subarray(0, rowCount);
    else if (column.type === "document") column.sources.length = rowCount;
    else [column.values, column.kinds] = [column.values.subarray(0, rowCount), column.kinds.subarray(0, rowCount)];
  }
  body.rowCount = rowCount;
}
