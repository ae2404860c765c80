import { type Day, type Month, dayToMonth } from "../util/calendar.ts";
import { getLastTradingDay } from "../util/last-trading-day.ts";

/**
 * Returns the first month at whose last close a filing dated `day` can be traded on. EDGAR accepts filings after the
 * close, so a filing dated on the last trading day belongs to the next month.
 */
export function getFirstTradableMonth(day: Day): Month {
  const month = dayToMonth(day);
  return day >= getLastTradingDay(month) ? month + 1 : month;
}

/** Returns the month whose return includes the price reaction to news published on `day`. */
export function getNewsMonth(day: Day): Month {
  const month = dayToMonth(day);
  return day > getLastTradingDay(month) ? month + 1 : month;
}
