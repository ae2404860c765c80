// Detects dates that were converted from a local time zone to UTC, which moved them to the adjacent day.
import { type Day, dayToMonth, getWeekday } from "../../util/calendar.ts";
import type { ParsedDate } from "./dates.ts";

const HOUR = 3600;
const NOON = 12 * HOUR;
/** Every time zone's offset is a multiple of this many seconds. */
const OFFSET_STEP = HOUR / 4;
/** The UTC time of midnight in the easternmost time zone. */
const EARLIEST_EASTERN_MIDNIGHT = 10 * HOUR;
/** New York's exchanges close at 20:00 or 21:00 UTC. */
const [EARLIEST_CLOSE, LATEST_CLOSE] = [20 * HOUR, 21 * HOUR];

const isSunday = (day: Day): boolean => getWeekday(day) === 0;
const isMonthEnd = (day: Day): boolean => dayToMonth(day + 1) !== dayToMonth(day);

/**
 * Returns the index of a date that is a local midnight east of Greenwich, or a local 23:59:59 west of it, written in
 * UTC. Returns -1 if the column has none, or holds real times of day. `days[i]` is the UTC day of `dates[i]`.
 */
export function findShiftedDate(dates: ParsedDate[], days: Day[]): number {
  const times = dates.flatMap(({ utcSeconds }) => utcSeconds ?? []);
  if (times.length === 0 || times.length < dates.length) return -1;
  if (times.every((time) => (time + 1) % OFFSET_STEP === 0)) return times.findIndex((time) => time < NOON);
  // Daylight saving time gives local midnight two UTC times.
  if (new Set(times).size > 2 || times.some((time) => time % OFFSET_STEP !== 0)) return -1;
  if (times.every((time) => time === NOON)) return -1;
  const indices = [...times.keys()].filter((index) => times[index] >= EARLIEST_EASTERN_MIDNIGHT);
  const isShifted =
    indices.some((index) => times[index] > LATEST_CLOSE || isSunday(days[index])) ||
    indices.every((index) => times[index] < EARLIEST_CLOSE && isMonthEnd(days[index]));
  return isShifted ? (indices[0] ?? -1) : -1;
}
