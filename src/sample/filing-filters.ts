import { dayToMonth, monthToYear } from "../util/calendar.ts";
import type { SampleDesign } from "./design.ts";
import type { Funnel } from "./funnel.ts";
import type { Candidate } from "../outcomes/candidate.ts";
import { getEntryYearRange } from "./schedule.ts";

/**
 * Filters each filing by comparing it with the same firm's previous (`offset` -1) or next (`offset` 1) filing, and
 * keeps a filing that has none. `funnel.items` must be sorted by firm and filing date.
 */
function filterByAdjacentFiling(
  funnel: Funnel<Candidate>,
  step: string,
  offset: -1 | 1,
  predicate: (current: Candidate, adjacent: Candidate) => boolean,
): void {
  const { items } = funnel;
  funnel.applyFilter(
    step,
    (current, index) =>
      items[index + offset]?.filing.cik !== current.filing.cik || predicate(current, items[index + offset]),
  );
}

/** Applies the filters that depend only on the filings table. */
export function applyFilingFilters(funnel: Funnel<Candidate>, design: SampleDesign): void {
  const { firstPerYear, minDaysSinceLast } = design.sample;
  const getFilingYear = ({ filing }: Candidate): number => monthToYear(dayToMonth(filing.filed));
  if (firstPerYear)
    filterByAdjacentFiling(
      funnel,
      "First filing per firm and year",
      -1,
      (current, previous) => getFilingYear(current) > getFilingYear(previous),
    );
  if (minDaysSinceLast) {
    const step = `At least ${minDaysSinceLast} days since the firm's last`;
    filterByAdjacentFiling(
      funnel,
      step,
      -1,
      (current, previous) => current.filing.filed - previous.filing.filed >= minDaysSinceLast,
    );
  }
  const [firstYear, lastYear] = getEntryYearRange(design);
  funnel.applyFilter(
    "Enters in the study's years",
    ({ entry }) => monthToYear(entry) >= firstYear && monthToYear(entry) <= lastYear,
  );
  filterByAdjacentFiling(funnel, "The firm's latest filing at entry", 1, (current, next) => next.entry > current.entry);
}
