import type { Day } from "../util/calendar.ts";
import type { Section } from "../filings/section.ts";
import type { TextSource } from "../io/text-source.ts";
import type { FirstFilingDays } from "../market/identifiers/cik-resolver.ts";

/** One row of the filings table. */
export interface Filing {
  cik: number;
  filed: Day;
  /** If set, `text` holds only this section. Otherwise it holds a raw filing. */
  section?: Section;
  text: TextSource;
  form?: string;
  accession?: string;
  /** The last day of the period reported on. */
  period?: Day;
  /** As in `FilingHeader`. */
  accepted?: string;
  company?: string;
  sic?: number;
  /** The month in which the fiscal year ends, 1 to 12. */
  fiscalYearEnd?: number;
  /** A custom outcome and the date on which it became known, if the study uses an outcome column. */
  outcome?: { value: number; known: Day };
  /** The source location for error messages, such as "filings.csv, row 12". */
  origin: string;
}

export function findFirstFilingDays(filings: readonly Filing[]): FirstFilingDays {
  const days = new Map<number, Day>();
  for (const { cik, filed } of filings) days.set(cik, Math.min(filed, days.get(cik) ?? Infinity));
  return days;
}
