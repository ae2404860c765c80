/** Days since 1970-01-01. */
export type Day = number;

/** Months since January of year 0, so that adding 12 adds a year. */
export type Month = number;

const MS_PER_DAY = 86_400_000;

/** `month` is 1 to 12. Values out of range overflow into the adjacent month or year, as in `Date.UTC`. */
export function createDay(year: number, month: number, dayOfMonth: number): Day {
  return Date.UTC(year, month - 1, dayOfMonth) / MS_PER_DAY;
}

/**
 * Returns undefined for a nonexistent date, such as 30 February, or for a year outside 100 to 9999, which `Date` would
 * misinterpret.
 */
export function createValidDay(year: number, month: number, dayOfMonth: number): Day | undefined {
  if (!(year >= 100 && year <= 9999 && month >= 1 && month <= 12 && dayOfMonth >= 1)) return undefined;
  const day = createDay(year, month, dayOfMonth);
  return dayOfMonth <= 28 || day < createDay(year, month + 1, 1) ? day : undefined;
}

/** `month` is 1 to 12. */
export function createMonth(year: number, month: number): Month {
  return year * 12 + month - 1;
}

export function dayToMonth(day: Day): Month {
  const date = new Date(day * MS_PER_DAY);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

export function monthToYear(month: Month): number {
  return Math.floor(month / 12);
}

export function getLastDayOfMonth(month: Month): Day {
  return createDay(monthToYear(month), (month % 12) + 2, 0);
}

/** 0 is Sunday. */
export function getWeekday(day: Day): number {
  return new Date(day * MS_PER_DAY).getUTCDay();
}

/** YYYY-MM-DD */
export function formatDay(day: Day): string {
  return new Date(day * MS_PER_DAY).toISOString().slice(0, 10);
}

/** YYYY-MM */
export function formatMonth(month: Month): string {
  return `${monthToYear(month)}-${String((month % 12) + 1).padStart(2, "0")}`;
}
