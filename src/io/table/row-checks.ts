// Checks of a table's data rows, after titles and comments have been removed.
import { DiagnosticError } from "../diagnostic.ts";
import { createEncodingError, REPLACEMENT_CHARACTER } from "./encoding.ts";
import type { RawTableBody } from "./raw-table.ts";

/**
 * Throws if a data row lacks a cell, because the cells after it would be read under the wrong headings.
 * @param rowNumbers The number of each row, if any row was removed.
 */
export function assertCompleteRows(
  file: string,
  { shortRows, rowCount, firstRowNumber }: RawTableBody,
  rowNumbers: Int32Array | undefined,
  headingCount: number,
): void {
  if (!shortRows?.size) return;
  for (let index = 0; index < rowCount; index++) {
    const row = rowNumbers?.[index] ?? firstRowNumber + index;
    if (!shortRows.has(row)) continue;
    throw new DiagnosticError(
      "short-row",
      `The row has ${shortRows.get(row)} values, and the header has ${headingCount}.`,
      { file, row, hint: "Add the missing value, or a separator for each empty cell." },
    );
  }
}

/** Throws if a label cell has invalid bytes. Those in titles, comments and unused columns are harmless. */
export function assertUtf8Labels(
  file: string,
  { texts, columns, firstRowNumber }: RawTableBody,
  rowNumbers: Int32Array | undefined,
): void {
  const isInvalid = (text: string): boolean => text.includes(REPLACEMENT_CHARACTER);
  if (!texts.some(isInvalid)) return;
  for (const { codes } of columns.filter((column) => column.type === "label")) {
    const index = codes.findIndex((code) => isInvalid(texts[code]));
    if (index < 0) continue;
    const row = rowNumbers?.[index] ?? firstRowNumber + index;
    throw createEncodingError(JSON.stringify(texts[codes[index]].slice(0, 60)), { file, row });
  }
}
