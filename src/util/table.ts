/** Undefined and NaN are blank cells. */
export type Cell = string | number | boolean | undefined;

/** The display format of a number. CSV files always have full precision. */
export type CellFormat = "text" | "integer" | "decimal" | "percent" | "p-value" | "general";

export interface Column {
  /** The heading in a CSV file, and the key in each row. */
  name: string;
  /** The heading in reports. */
  label?: string;
  format?: CellFormat;
}

export interface Table {
  title?: string;
  /** One or two sentences that explain the table. */
  caption?: string;
  columns: Column[];
  rows: Record<string, Cell>[];
}
