// Totals of a panel's returns by month and by security, from one pass, for the audits of coverage and scale.
import type { Month } from "../../util/calendar.ts";
import type { MonthlyPanel } from "./monthly-panel.ts";

/** Returns are clipped to this magnitude, so that one outlier does not dominate a total. */
const MAX_MAGNITUDE = 1;

export interface SecuritySummary {
  keyIndex: number;
  count: number;
  absoluteSum: number;
  /** The number of months without a return between the first and the last return, and the first such month. */
  gapCount: number;
  firstGapMonth: Month;
  /** The longest run of months whose return equals the previous one, and the run's last month. */
  maxRepeatCount: number;
  repeatEndMonth: Month;
}

/** The arrays are indexed by month. */
export interface ReturnSummary {
  counts: Int32Array;
  sums: Float64Array;
  absoluteSums: Float64Array;
  /** The securities with an earlier and a later return, but none in the month. */
  gapCounts: Int32Array;
  /** The returns that are 0 or equal the security's previous return. */
  staleCounts: Int32Array;
  securities: SecuritySummary[];
}

function addSecurity<Key extends string>(panel: MonthlyPanel<Key>, keyIndex: number, summary: ReturnSummary): void {
  const { counts, sums, absoluteSums, gapCounts, staleCounts } = summary;
  const { ret } = panel.columns;
  const [firstCell, lastCell] = panel.getCellRange(keyIndex);
  const offset = panel.firstMonths[keyIndex] - firstCell;
  const security = {
    keyIndex,
    count: 0,
    absoluteSum: 0,
    gapCount: 0,
    firstGapMonth: 0,
    maxRepeatCount: 0,
    repeatEndMonth: 0,
  };
  let [previousMonth, previousValue, repeatCount] = [Infinity, NaN, 0];
  // The cell after the last one can hold a delisting return.
  for (let cell = firstCell; cell <= lastCell + 1; cell++) {
    const value = ret[cell];
    if (Number.isNaN(value)) continue;
    const month = cell + offset;
    const clipped = value > MAX_MAGNITUDE ? MAX_MAGNITUDE : value;
    counts[month]++;
    sums[month] += clipped;
    absoluteSums[month] += Math.abs(clipped);
    security.count++;
    security.absoluteSum += Math.abs(clipped);
    for (let gapMonth = previousMonth + 1; gapMonth < month; gapMonth++) {
      gapCounts[gapMonth]++;
      if (security.gapCount++ === 0) security.firstGapMonth = gapMonth;
    }
    repeatCount = value === previousValue ? repeatCount + 1 : 0;
    if (repeatCount > 0 || value === 0) staleCounts[month]++;
    if (repeatCount > security.maxRepeatCount)
      [security.maxRepeatCount, security.repeatEndMonth] = [repeatCount, month];
    previousMonth = month;
    previousValue = value;
  }
  summary.securities.push(security);
}

export function summarizeReturns<Key extends string>(panel: MonthlyPanel<Key>): ReturnSummary {
  const length = panel.lastMonths.reduce((latest, month) => Math.max(latest, month), 0) + 2;
  const summary: ReturnSummary = {
    counts: new Int32Array(length),
    sums: new Float64Array(length),
    absoluteSums: new Float64Array(length),
    gapCounts: new Int32Array(length),
    staleCounts: new Int32Array(length),
    securities: [],
  };
  for (const keyIndex of panel.keys.keys()) addSecurity(panel, keyIndex, summary);
  return summary;
}
