import { type Day, type Month, createMonth, dayToMonth, monthToYear } from "../util/calendar.ts";
import type { SampleDesign } from "./design.ts";
import { getFirstTradableMonth } from "../outcomes/trading-days.ts";

/** On the `on-filing` schedule, an entry is ranked among the entries of this many months, for any holding period. */
export const POOL_MONTHS = 12;

/** Returns the month at whose last close a position opens for a filing dated `filed`. */
export function getEntryMonth(filed: Day, { timing, schedule }: SampleDesign): Month {
  const month = timing === "strict" ? getFirstTradableMonth(filed) : dayToMonth(filed);
  if (schedule.form === "on-filing") return month;
  const formationMonth = createMonth(monthToYear(month), schedule.month);
  return formationMonth >= month ? formationMonth : formationMonth + 12;
}

/** Whether firms are selected month by month, by a model fitted at the end of the previous year. */
export function isRolling({ timing, schedule }: SampleDesign): boolean {
  return timing === "strict" && schedule.form === "on-filing";
}

/** Returns the month at whose end the model for test year `year` is fitted. */
export function getRefitMonth(year: number, { schedule }: SampleDesign): Month {
  return schedule.form === "annual" ? createMonth(year, schedule.month) : createMonth(year - 1, 12);
}

/**
 * Returns the first and last entry month of the training window for test year `year`: the latest `trainYears` of entries
 * whose holding periods have ended at the refit. As published, `on-filing` takes the previous years, ended or not.
 */
export function getTrainingWindow(year: number, design: SampleDesign): [first: Month, last: Month] {
  const { form, holdMonths, trainYears } = design.schedule;
  const lastMonth = isRolling(design)
    ? getRefitMonth(year, design) - holdMonths
    : createMonth(year - (form === "annual" ? Math.ceil(holdMonths / 12) : 1), 12);
  return [lastMonth - 12 * trainYears + 1, lastMonth];
}

/** Returns the first and last entry year that the study can use, which may be infinite. */
export function getEntryYearRange(design: SampleDesign): [first: number, last: number] {
  const { firstTestYear = -Infinity, lastTestYear = Infinity } = design.schedule;
  return [monthToYear(getTrainingWindow(firstTestYear, design)[0]), lastTestYear];
}
