// Parses the date formats that people and programs write.
import { type Day, createDay, createValidDay } from "../../util/calendar.ts";
import { normalizeCellText } from "./missing.ts";

export type DateOrder = "day-first" | "month-first";

/** The day under each field order. It is undefined for an order in which the text is not a valid date. */
export interface ParsedDate extends Partial<Record<DateOrder, Day>> {
  /** The text names a month, and the day is that month's last. */
  isMonth?: boolean;
  /** The day, if the text is interpreted as an Excel serial number. */
  excelSerialDay?: Day;
  /** The seconds since midnight, if the text is a timestamp in UTC. */
  utcSeconds?: number;
  /** The reason for rejecting the text, if there is a more specific one than "not a date". */
  problem?: string;
}

export const MONTH_NAMES =
  "january february march april may june july august september october november december".split(" ");

const MAX_DATE_LENGTH = 48;
/** The formats of nearly all dates, which need no normalisation. */
const ISO_OR_DIGITS = /^(\d{4}-\d\d-\d\d|\d+)$/;
const TIME =
  /[t ,:]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(z|[ecmp][sd]t|ces?t|(?:utc|gmt)?(?:[+-]\d\d(?::?\d\d)?)?)$/;
const UTC_ZONE = /^(z|utc|gmt|(utc|gmt)?[+-]00(:?00)?)$/;
/** R prints a timestamp at midnight as its date and zone. */
const ZONE_WITHOUT_TIME = /(?<=\d) (utc|gmt|[ecmp][sd]t|ces?t)$/;
const EXCEL_EPOCH = createDay(1899, 12, 30);
/** A smaller serial could also count days from 1960, as in SAS and Stata, or from 1970, as in R. */
const FIRST_SERIAL = -EXCEL_EPOCH;
const SECONDS_PER_DAY = 86_400;
/** The year 2100. */
const MAX_UNIX_SECONDS = 4_102_444_800;

const isPlausibleMonth = (year: number, month: number): boolean =>
  year >= 1800 && year <= 9999 && month >= 1 && month <= 12;

function createPlausibleDay(year: number, month: number, date: number): Day | undefined {
  return isPlausibleMonth(year, month) ? createValidDay(year, month, date) : undefined;
}

const createUnambiguousDate = (day: Day | undefined): ParsedDate => ({ "day-first": day, "month-first": day });

function createMonthEndDate(year: number, month: number): ParsedDate {
  if (!isPlausibleMonth(year, month)) return {};
  const day = createDay(year, month + 1, 0);
  return { "day-first": day, "month-first": day, isMonth: true };
}

function parseWithYear(digits: string, createDate: (year: number) => ParsedDate): ParsedDate {
  const year = Number(digits);
  if (digits.length === 4) return createDate(year);
  if (digits.length !== 2) return {};
  // A table that starts in the 1920s includes these years, so it is rejected instead of being misread.
  if (year >= 35 && year < 50) return { problem: "may be in either century. Write years with four digits." };
  return createDate(year + (year < 50 ? 2000 : 1900));
}

function parseUnixSeconds(seconds: number): ParsedDate {
  const date = createUnambiguousDate(Math.floor(seconds / SECONDS_PER_DAY));
  return { ...date, utcSeconds: Math.floor(seconds % SECONDS_PER_DAY) };
}

/** A CIK padded to ten digits starts with a zero. A CUSIP has nine digits, but is rarely a multiple of 30 minutes. */
function isUnixSeconds(digits: string): boolean {
  if (digits.startsWith("0")) return false;
  return digits.length === 10 ? Number(digits) < MAX_UNIX_SECONDS : digits.length === 9 && Number(digits) % 1800 === 0;
}

function parseDigits(digits: string): ParsedDate {
  const year = Number(digits.slice(0, 4));
  const month = Number(digits.slice(4, 6));
  if (digits.length === 8 || digits.length === 14)
    return createUnambiguousDate(createPlausibleDay(year, month, Number(digits.slice(6, 8))));
  if (digits.length === 6) return year < 2200 ? createMonthEndDate(year, month) : {};
  // pandas writes dates to JSON as milliseconds.
  if (digits.length === 12 || digits.length === 13) return parseUnixSeconds(Number(digits) / 1000);
  if (isUnixSeconds(digits)) return parseUnixSeconds(Number(digits));
  if (digits.length !== 5) return {};
  const excelSerialDay = EXCEL_EPOCH + Number(digits);
  if (Number(digits) >= FIRST_SERIAL)
    return { "day-first": excelSerialDay, "month-first": excelSerialDay, excelSerialDay };
  return { excelSerialDay, problem: "counts days from a start that is not known. Export the dates as YYYY-MM-DD." };
}

function parseWithMonthName(name: string, numbers: string[]): ParsedDate {
  const month = name.length < 3 ? 0 : MONTH_NAMES.findIndex((fullName) => fullName.startsWith(name)) + 1;
  if (numbers.length === 1) return parseWithYear(numbers[0], (year) => createMonthEndDate(year, month));
  const [date, year] = numbers[0].length === 4 ? numbers.toReversed() : numbers;
  return parseWithYear(year, (fullYear) => createUnambiguousDate(createPlausibleDay(fullYear, month, Number(date))));
}

export function parseDate(cell: string): ParsedDate {
  if (cell.length > MAX_DATE_LENGTH) return {};
  if (ISO_OR_DIGITS.test(cell)) return parseDigits(cell.replaceAll("-", ""));
  const text = normalizeCellText(cell).toLowerCase();
  const date = parseDateWithoutTime(text.replace(TIME, "").replace(ZONE_WITHOUT_TIME, ""));
  const [, hours, minutes, seconds = 0, meridiem, zone = ""] = TIME.exec(text) ?? [];
  if (meridiem || !UTC_ZONE.test(zone)) return date;
  return { ...date, utcSeconds: 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds) };
}

function parseDateWithoutTime(text: string): ParsedDate {
  const digits = /^(\d{5})[.,]\d+$|^(\d{5,})(?:[.,]0+)?$/.exec(text) ?? /^(\d\d[,. ]\d{3}[,. ]\d{3})$/.exec(text);
  if (digits) return parseDigits((digits[1] ?? digits[2]).replace(/\D/g, ""));
  if (/[^a-z\d ,./-]/.test(text)) return {};

  const parts = text.replace(/(?<=\d)(st|nd|rd|th)\b|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*/g, "");
  const numbers = parts.match(/\d+/g) ?? [];
  // Stata writes March 2019 as 2019m3.
  const words = /^\d{4}m\d\d?$/.test(parts) ? [] : (parts.match(/[a-z]+/g) ?? []);
  if (words.length === 1 && [1, 2].includes(numbers.length)) return parseWithMonthName(words[0], numbers);
  if (words.length > 0 || numbers.length < 2 || numbers.length > 3) return {};

  const [a, b, c] = numbers.map(Number);
  const isYearFirst = numbers[0]!.length === 4;
  // 2019.1 is a number, and may be January or October.
  if (numbers.length === 2)
    return /^\d+[.,]\d+$/.test(text) ? {} : isYearFirst ? createMonthEndDate(a, b) : createMonthEndDate(b, a);
  if (isYearFirst) return createUnambiguousDate(createPlausibleDay(a, b, c));
  return parseWithYear(numbers[2], (year) => ({
    "day-first": createPlausibleDay(year, b, a),
    "month-first": createPlausibleDay(year, a, b),
  }));
}

/**
 * Interprets ambiguous small serials as Excel dates if there are at least two distinct unambiguous ones. A single one
 * can be a sentinel for an open end date. Mutates `dates`.
 */
export function resolveExcelSerials(dates: ParsedDate[]): void {
  const serials = dates.filter(({ excelSerialDay }) => excelSerialDay !== undefined);
  if (new Set(serials.flatMap((date) => date["day-first"] ?? [])).size < 2) return;
  for (const date of serials) Object.assign(date, createUnambiguousDate(date.excelSerialDay));
}

export function isDate(cell: string): boolean {
  const parsedDate = parseDate(cell);
  return (parsedDate["day-first"] ?? parsedDate["month-first"]) !== undefined;
}
