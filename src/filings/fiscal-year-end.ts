/** A 52/53-week year ends on the weekday nearest to a month's end, or on the first one after it. */
const MAX_OVERRUN_DAYS = 7;

/** Returns the month, 1 to 12, to which a fiscal year end belongs: 3 January ends a December year. */
export function getFiscalYearEndMonth(month: number, dayOfMonth: number): number {
  return dayOfMonth >= 1 && dayOfMonth <= MAX_OVERRUN_DAYS ? ((month + 10) % 12) + 1 : month;
}
