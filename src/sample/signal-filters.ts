// The funnel steps that join external scores and vectors to the filings.
import { createWarning } from "../io/diagnostic.ts";
import type { Section } from "../filings/section.ts";
import { findSignalRow, type Signals } from "../dataset/signals/signals.ts";
import type { Candidate } from "../outcomes/candidate.ts";
import type { Funnel } from "./funnel.ts";

/** Above this share, unmatched rows suggest that `filed` holds another date, such as the period end. */
const MAX_UNMATCHED_SHARE = 0.5;

/** Adds the rows that match no filing to the start of `funnel`, which must not have been filtered yet. */
export function countUnmatchedSignalRows(funnel: Funnel<Candidate>, signals: Signals, section: Section): void {
  for (const [role, table] of Object.entries(signals)) {
    const matchedRows = new Set(funnel.items.map(({ filing }) => findSignalRow(table, filing, section)));
    const sectionRows = [...table.rowsByCik.values()].flat().filter((row) => (row.section ?? section) === section);
    const unmatchedRows = sectionRows.filter((row) => !matchedRows.has(row));
    if (unmatchedRows.length === 0) continue;
    const note = `The first is ${unmatchedRows[0].origin}.`;
    for (const row of funnel.rows) row.remaining += unmatchedRows.length;
    funnel.rows[0].note = "Includes the external rows that match no filing.";
    const step = `Row of data.${role} matches a filing`;
    funnel.applyFilter(step, () => true, note);
    funnel.rows.at(-1)!.removed = unmatchedRows.length;
    if (unmatchedRows.length <= MAX_UNMATCHED_SHARE * sectionRows.length) continue;
    const message = `${unmatchedRows.length} of the ${sectionRows.length} rows of data.${role} match no ${section} filing. ${note}`;
    funnel.warnings.push(
      createWarning("unmatched-signals", message, { hint: "Check that `filed` is the filing date." }),
    );
  }
}

/** Removes the filings that have no row, or only a blank one. */
export function applySignalFilters(funnel: Funnel<Candidate>, signals: Signals, section: Section): void {
  for (const [role, table] of Object.entries(signals)) {
    funnel.applyFilter(`Has a row in data.${role}`, ({ filing }) => {
      const row = findSignalRow(table, filing, section);
      return row ? !row.values.every(Number.isNaN) || undefined : false;
    });
  }
}
