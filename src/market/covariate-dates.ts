// Determines the day on which each row of covariates became public.
import { type Day, dayToMonth, getLastDayOfMonth } from "../util/calendar.ts";
import { DiagnosticError } from "../io/diagnostic.ts";
import type { SourceOptions } from "../io/source.ts";
import { createLabelField, toHeadingKey } from "../io/table/header.ts";
import { type InputTable, NO_DAY } from "../io/table/input-table.ts";

const PERIOD_END_HEADINGS = [
  ...["datadate", "data date", "period end", "period end date", "period ending", "period of report", "report period"],
  ...[
    "fiscal period end",
    "fiscal date ending",
    "fiscal year end date",
    "quarter end",
    "apdedate",
    "apdedateq",
    "calendardate",
  ],
];

// "date" is not an alias of `known`: it is usually the period end, when the values were not yet public.
export const AVAILABILITY_FIELDS = {
  known: createLabelField(
    "known",
    "known at",
    "date known",
    "available",
    "available date",
    "public_date",
    "rdq",
    "filed",
    "filing date",
  ),
  periodEnd: createLabelField(...PERIOD_END_HEADINGS, "date"),
};

const PERIOD_END_KEYS = new Set(
  [...PERIOD_END_HEADINGS, "period", "fiscal year end", "year end", "fye"].map(toHeadingKey),
);
const LAG_HINT =
  "Set `lagMonths: 6` to use each row six months after its period end, or name the column of publication dates: `columns: { known: HEADING }`.";
/** A 10-K is due up to 90 days after the period end. */
const MIN_SAFE_LAG_MONTHS = 3;
/** Most fiscal periods end with a calendar quarter, and few reports are published on that day. */
const [MAX_QUARTER_END_SHARE, MIN_ROW_COUNT] = [0.7, 10];

const isQuarterEnd = (day: Day): boolean => dayToMonth(day) % 3 === 2 && day === getLastDayOfMonth(dayToMonth(day));

/** Rejects publication dates that are period ends, or warns if they only look like them. */
function validateKnownDays(table: InputTable, days: Int32Array, periodEnds: Int32Array, isUserColumn: boolean): void {
  const heading = table.getHeading("known");
  const datedRows = [...days.keys()].filter((row) => days[row] !== NO_DAY);
  const computeShare = (predicate: (row: number) => boolean): number =>
    datedRows.filter(predicate).length / datedRows.length;
  const hasQuarterEnds =
    datedRows.length >= MIN_ROW_COUNT && computeShare((row) => isQuarterEnd(days[row])) > MAX_QUARTER_END_SHARE;
  const consequence = "Values are not public at their period end, so using them then is look-ahead.";
  if (
    PERIOD_END_KEYS.has(toHeadingKey(heading)) ||
    computeShare((row) => days[row] <= periodEnds[row]) > 0.5 ||
    (hasQuarterEnds && isUserColumn)
  )
    throw new DiagnosticError("look-ahead", `"${heading}" holds period ends. ${consequence}`, {
      file: table.name,
      hint: LAG_HINT,
    });
  if (hasQuarterEnds)
    table.addWarning("look-ahead", `Most dates in "${heading}" are quarter ends. ${consequence}`, { hint: LAG_HINT });
}

function addLag(table: InputTable, field: string, days: Int32Array, lagMonths: number): Int32Array {
  const heading = table.getHeading(field);
  if (PERIOD_END_KEYS.has(toHeadingKey(heading)) && lagMonths < MIN_SAFE_LAG_MONTHS) {
    const message = `\`lagMonths: ${lagMonths}\` uses values before many reports for "${heading}" are published.`;
    if (lagMonths === 0) throw new DiagnosticError("look-ahead", message, { file: table.name, hint: LAG_HINT });
    table.addWarning("look-ahead", message);
  }
  table.notes.push(`Each row is public at the end of the month ${lagMonths} months after "${heading}".`);
  return days.map((day) => (day === NO_DAY ? day : getLastDayOfMonth(dayToMonth(day) + lagMonths)));
}

/**
 * Returns each row's publication date and period end. The first is NO_DAY for a row that cannot be used, and the second
 * if it is not given.
 * @throws If the table has only period ends and `lagMonths` is not set.
 */
export function readAvailability(
  table: InputTable,
  { lagMonths, columns }: SourceOptions,
): { knownDays: Int32Array; periodEnds: Int32Array } {
  const isUserColumn = columns?.known !== undefined;
  const usesPeriodEnds = !table.has("known") || (lagMonths !== undefined && !isUserColumn && table.has("periodEnd"));
  const field = usesPeriodEnds ? "periodEnd" : "known";
  if (usesPeriodEnds && lagMonths === undefined) {
    const message = `There is no column for "known", the date on which each row became public. "${table.getHeading(field)}" may be the period end, which is earlier.`;
    throw new DiagnosticError("look-ahead", message, { file: table.name, hint: LAG_HINT });
  }
  const days = table.readDays(field, { months: true });
  // Beside a column of publication dates, "date" can mean anything.
  const hasPeriodEnds = PERIOD_END_KEYS.has(toHeadingKey(table.getHeading("periodEnd")));
  const periodEnds = hasPeriodEnds ? table.readDays("periodEnd", { months: true }) : days.map(() => NO_DAY);
  if (lagMonths === undefined) validateKnownDays(table, days, periodEnds, isUserColumn);
  const knownDays = (lagMonths === undefined ? days : addLag(table, field, days, lagMonths)).map((day, row) =>
    day <= periodEnds[row] ? NO_DAY : day,
  );
  const excludedCount = knownDays.filter((day) => day === NO_DAY).length;
  if (excludedCount > 0) {
    const message = `${excludedCount} of the ${table.rowCount} rows were left out, because "${table.getHeading(field)}" is blank${hasPeriodEnds && !usesPeriodEnds ? " or not after the period end" : ""}.`;
    table.addWarning("undated-covariates", message, { row: knownDays.indexOf(NO_DAY) });
  }
  return { knownDays, periodEnds };
}
