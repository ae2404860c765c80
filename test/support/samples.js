// Builds samples from tables that are defined in a test.
import { parseIsoDay } from "#src/filings/edgar/iso-day.ts";
import { createMonth, formatDay, formatMonth, getWeekday } from "#src/util/calendar.ts";
import { range } from "#src/util/collections.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { computeOutcome } from "#src/outcomes/registry.ts";
import { screenFilings } from "#src/sample/screen.ts";
import { loadInputs } from "#src/study/stages/load.ts";
import { parseStudy } from "#src/study/file/parse.ts";
import { toSampleDesign } from "#src/study/settings.ts";
import { formatCsvRows, createTempDirectory } from "./studies.js";

const parseMonth = (text) => createMonth(...text.split("-").map(Number));

/** Returns one row for each month from `firstMonth` to `lastMonth`. `cells` may be a function of the month's index. */
export function createMonthlyReturns(cik, firstMonth, lastMonth, cells = {}) {
  return range(parseMonth(firstMonth), parseMonth(lastMonth) + 1).map((month, index) => ({
    cik,
    date: `${formatMonth(month)}-28`,
    ret: 0.01,
    ...(typeof cells === "function" ? cells(index) : cells),
  }));
}

/** Screens the MD&A filings in `tables` (arrays of rows by role), and also returns the market and the design. */
export async function screenTables(tables, study) {
  const filings = tables.filings.map((row) => ({ section: "mda", path: "text.txt", ...row }));
  const tableEntries = Object.entries({ ...tables, filings });
  const directory = createTempDirectory({
    "text.txt": "Sales rose.",
    ...Object.fromEntries(tableEntries.map(([name, rows]) => [`${name}.csv`, formatCsvRows(rows)])),
  });
  const path = `${directory}/study.yaml`;
  const data = Object.fromEntries(tableEntries.map(([name]) => [name, `${name}.csv`]));
  const settings = parseStudy(JSON.stringify({ data, ...study }), path);
  const inputs = await loadInputs({ settings, path, files: diskFiles });
  const design = toSampleDesign(settings);
  return { screening: screenFilings(inputs.data, design, "mda"), market: inputs.data.market, design };
}

/** Returns the outcome of each eligible firm, keyed by CIK. An unknown outcome is NaN. */
export async function computeOutcomesByCik(tables, study) {
  const { screening, design } = await screenTables(tables, study);
  const { funnel, outcomeCalculator } = screening;
  return Object.fromEntries(
    funnel.items.map((candidate) => [
      candidate.filing.cik,
      computeOutcome(outcomeCalculator, candidate, design)?.value ?? NaN,
    ]),
  );
}

/** Returns the weekdays from `firstDate` to `lastDate`, inclusive, as YYYY-MM-DD. */
export function listWeekdaysBetween(firstDate, lastDate) {
  const [firstDay, lastDay] = [firstDate, lastDate].map(parseIsoDay);
  return range(firstDay, lastDay + 1)
    .filter((day) => getWeekday(day) % 6 !== 0)
    .map(formatDay);
}
