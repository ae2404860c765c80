import { formatCut } from "../util/wording.ts";
import type { Cell, Column, Table } from "../util/table.ts";
import { formatCell } from "./format.ts";

/** "number" is right-aligned, "word" is left-aligned, and "prose" may also wrap. */
export type ColumnKind = "number" | "word" | "prose";

/** A table whose cells are display strings, independent of the output markup. */
export interface FormattedTable {
  title: string;
  caption: string;
  columns: { name: string; label: string; kind: ColumnKind }[];
  rows: string[][];
}

export const KEY_COLUMNS = new Set(["section", "vectors", "model", "cut"]);
const MAX_UNWRAPPED_LENGTH = 32;

function formatColumnCell(cell: Cell, { name, format }: Column): string {
  return name === "cut" && typeof cell === "number" ? formatCut(cell) : formatCell(cell, format);
}

function inferColumnKind({ format }: Column, cells: string[]): ColumnKind {
  if (format !== "text" || cells.every((cell) => /^\d*$/.test(cell))) return "number";
  return cells.some((cell) => cell.length > MAX_UNWRAPPED_LENGTH) ? "prose" : "word";
}

/** Omits empty columns, and moves each key column that is constant into the caption. */
export function formatTable({ title = "", caption = "", columns, rows }: Table): FormattedTable {
  const nonEmptyColumns = columns
    .map((column) => {
      const cells = rows.map((row) => formatColumnCell(row[column.name], column));
      return { name: column.name, label: column.label ?? column.name, kind: inferColumnKind(column, cells), cells };
    })
    .filter(({ cells }) => cells.some((cell) => cell !== ""));
  const constantKeyColumns = nonEmptyColumns.filter(
    ({ name, cells }) => KEY_COLUMNS.has(name) && cells.every((cell) => cell === cells[0]),
  );
  const visibleColumns = nonEmptyColumns.filter((column) => !constantKeyColumns.includes(column));
  return {
    title,
    caption: [caption, ...constantKeyColumns.map(({ label, cells }) => `${label}: ${cells[0]}.`)].join(" ").trim(),
    columns: visibleColumns,
    rows: rows.map((_, rowIndex) => visibleColumns.map(({ cells }) => cells[rowIndex])),
  };
}
