import { formatCsv } from "../util/csv.ts";
import type { Cell } from "../util/table.ts";

/** Formats the named columns of `rows` as CSV with a header line. */
export function formatCsvRows(columnNames: string[], rows: Record<string, Cell>[]): string {
  return formatCsv({ columns: columnNames.map((name) => ({ name })), rows });
}
