import { getFormFamily } from "../filings/edgar/form-types.ts";
import { FORM_10Q } from "../filings/forms/form-10q.ts";
import type { Filing } from "./filing.ts";

/** After a longer gap, a change is not year-on-year. */
export const MAX_GAP_DAYS = 548;
const DAYS_PER_YEAR = 365;
/** Half a quarter, so that only the same quarter of the previous year qualifies. */
export const QUARTER_TOLERANCE_DAYS = 45;

type DatedFiling = Pick<Filing, "cik" | "filed" | "form">;

/**
 * Maps each filing to the previous comparable one, if there is one: for a 10-Q the firm's 10-Q of a year before, and
 * otherwise its latest earlier filing of the same form. Amendments are never compared.
 * @param filings Sorted by filing date within each firm.
 */
export function findPreviousFilings<T extends DatedFiling>(filings: readonly T[]): Map<T, T> {
  const previousFilings = new Map<T, T>();
  for (const series of Map.groupBy(filings, (filing) => `${filing.cik} ${getFormFamily(filing.form)}`).values()) {
    const family = getFormFamily(series[0].form);
    if (family === undefined) continue;
    let start = 0;
    series.forEach((filing, index) => {
      while (filing.filed - series[start].filed > MAX_GAP_DAYS) start++;
      let candidates = series.slice(start, index).filter(({ filed }) => filed < filing.filed);
      if (family === FORM_10Q.name) {
        const computeDistance = ({ filed }: T): number => Math.abs(filing.filed - filed - DAYS_PER_YEAR);
        candidates = candidates
          .filter((candidate) => computeDistance(candidate) <= QUARTER_TOLERANCE_DAYS)
          .sort((a, b) => computeDistance(b) - computeDistance(a));
      }
      const previous = candidates.at(-1);
      if (previous) previousFilings.set(filing, previous);
    });
  }
  return previousFilings;
}
