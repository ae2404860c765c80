import { sum } from "../util/collections.ts";
import { type FormattedTable, KEY_COLUMNS } from "./formatted-table.ts";

type TablePart = Pick<FormattedTable, "columns" | "rows">;

/** The leading columns that tell one row from another. */
const IDENTIFYING_COLUMNS = new Set([
  ...KEY_COLUMNS,
  "quantile",
  "factors",
  "term",
  "predictor",
  "side",
  "year",
  "step",
]);

/** The approximate number of characters that fit across a printed page in a small font. */
const PAGE_WIDTH_CHARS = 125;
/** The width at which prose columns wrap. */
const PROSE_WIDTH_CHARS = 20;

/** Widths in characters, including one for the gap between columns. Headings wrap between words. */
function estimateColumnWidths({ columns, rows }: TablePart): number[] {
  return columns.map(({ label, kind }, columnIndex) => {
    const texts = [...label.split(/[ -]/), ...rows.map((row) => row[columnIndex])];
    return (
      1 +
      (kind === "prose" ? PROSE_WIDTH_CHARS : texts.reduce((maxLength, { length }) => Math.max(maxLength, length), 0))
    );
  });
}

/** Splits a table that is wider than a page into parts of similar width, each of which repeats the identifying columns. */
export function splitWideTable(table: TablePart): TablePart[] {
  const { columns, rows } = table;
  const widths = estimateColumnWidths(table);
  if (sum(widths) <= PAGE_WIDTH_CHARS) return [table];
  const keyCount = Math.max(
    1,
    columns.findIndex(({ name }) => !IDENTIFYING_COLUMNS.has(name)),
  );
  const [availableWidth, requiredWidth] = [
    PAGE_WIDTH_CHARS - sum(widths.slice(0, keyCount)),
    sum(widths.slice(keyCount)),
  ];
  const targetWidth = requiredWidth / Math.ceil(requiredWidth / Math.max(PROSE_WIDTH_CHARS, availableWidth));

  const columnIndices = [...columns.keys()];
  const parts: number[][] = [];
  let usedWidth = 0;
  for (const columnIndex of columnIndices.slice(keyCount)) {
    // A column labelled "t", "p" or "β" refers to the preceding column, so it must stay in the same part.
    const canStartPart = parts.length === 0 || columns[columnIndex].label.length > 1;
    if (canStartPart && usedWidth + widths[columnIndex] / 2 >= targetWidth * parts.length)
      parts.push(columnIndices.slice(0, keyCount));
    parts.at(-1)!.push(columnIndex);
    usedWidth += widths[columnIndex];
  }
  return parts.map((part) => ({
    columns: part.map((columnIndex) => columns[columnIndex]),
    rows: rows.map((row) => part.map((columnIndex) => row[columnIndex])),
  }));
}
