// Scores and vectors that were computed outside tenkay, and their join to the filings.
import type { Section } from "../../filings/section.ts";
import type { Filing } from "../filing.ts";

/** The keys of a study's `data:` block that hold signals. */
export const SIGNAL_ROLES = ["scores", "vectors"] as const;
export type SignalRole = (typeof SIGNAL_ROLES)[number];

/** A row without a `section` applies to every section of its filing. */
export interface SignalRow extends Pick<Filing, "cik" | "filed" | "section" | "origin"> {
  /** One per column, with NaN for a blank cell. */
  values: Float64Array | Float32Array;
}

export interface SignalTable {
  columnNames: string[];
  rowsByCik: Map<number, SignalRow[]>;
}

export type Signals = Partial<Record<SignalRole, SignalTable>>;

/** Returns the filing's row for `section`, or else its row without a section. */
export function findSignalRow(
  { rowsByCik }: SignalTable,
  { cik, filed }: Filing,
  section: Section,
): SignalRow | undefined {
  let sharedRow: SignalRow | undefined;
  for (const row of rowsByCik.get(cik) ?? []) {
    if (row.filed !== filed) continue;
    if (row.section === section) return row;
    if (row.section === undefined) sharedRow = row;
  }
  return sharedRow;
}
