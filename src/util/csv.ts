import type { Cell, Table } from "./table.ts";

/** A spreadsheet evaluates text with this prefix as a formula, unless an apostrophe precedes it. */
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;
const NEEDS_QUOTES = /[",;\t\r\n]/;

function formatCell(cell: Cell): string {
  if (typeof cell !== "string") return cell === undefined || Number.isNaN(cell) ? "" : String(cell);
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Returns one line, without its line break. */
export function formatCsvLine(cells: Cell[]): string {
  return cells.map(formatCell).join(",");
}

/** Numbers are written in the shortest form that round-trips. */
export function formatCsv({ columns, rows }: Table): string {
  const names = columns.map((column) => column.name);
  const lines = rows.map((row) => formatCsvLine(names.map((name) => row[name])));
  return [formatCsvLine(names), ...lines, ""].join("\n");
}
