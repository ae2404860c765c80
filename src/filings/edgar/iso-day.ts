import { type Day, createDay, formatDay } from "../../util/calendar.ts";

/** Parses YYYY-MM-DD or YYYYMMDD, the two formats that the data services use. Returns undefined for anything else. */
export function parseIsoDay(text: string): Day | undefined {
  const [, year, month, date] = /^(\d{4})-?(\d\d)-?(\d\d)$/.exec(text) ?? [];
  if (!year) return undefined;
  const day = createDay(Number(year), Number(month), Number(date));
  return formatDay(day) === `${year}-${month}-${date}` ? day : undefined;
}
