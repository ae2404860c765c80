import type { Table } from "../util/table.ts";
import { formatCell } from "../report/format.ts";

/** Formats a table for the terminal, omitting empty columns and right-aligning numbers. */
export function formatTextTable({ columns, rows }: Table): string {
  const paddedColumns = columns.flatMap(({ name, label = name, format }) => {
    // Control characters in user data would be interpreted by the terminal.
    const cells = rows.map((row) => formatCell(row[name], format).replace(/\p{Cc}/gu, " "));
    if (!cells.some(Boolean)) return [];
    const width = cells.reduce((maxWidth, cell) => Math.max(maxWidth, cell.length), label.length);
    const pad = (cell: string): string => (!format || format === "text" ? cell.padEnd(width) : cell.padStart(width));
    return [[label, "-".repeat(width), ...cells].map(pad)];
  });
  return (paddedColumns[0] ?? [])
    .map((_, lineIndex) =>
      paddedColumns
        .map((column) => column[lineIndex])
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
