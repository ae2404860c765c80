// A clean simulated market, and functions that damage it as exports and spreadsheets do.
import { formatDay, getLastDayOfMonth } from "#src/util/calendar.ts";
import { parseTestMonth } from "./load-data.js";
import { formatCsvRows, generateSmallMarket, parseCsvRows } from "./studies.js";

export const CLEAN_FILES = generateSmallMarket({ firms: 30, firstYear: 2015, years: 5 });
export const CLEAN_RETURNS = parseCsvRows(CLEAN_FILES["returns.csv"]);
export const CLEAN_FACTORS = parseCsvRows(CLEAN_FILES["factors.csv"].replace(/^[^]*?(?=,Mkt-RF)/, "date")).map(
  (row) => ({ ...row, date: row.date.replace(/^\d{4}/, "$&-") }),
);

export const getMonth = ({ date }) => date.slice(0, 7);
export const MONTHS = [...new Set(CLEAN_RETURNS.map(getMonth))].sort();
/** The firms that have a return in every month. */
export const SURVIVORS = [...Map.groupBy(CLEAN_RETURNS, ({ cik }) => cik)]
  .filter(([, rows]) => rows.length === MONTHS.length)
  .map(([cik]) => cik);

export const shiftMonth = (row, shift) => formatDay(getLastDayOfMonth(parseTestMonth(getMonth(row)) + shift));
export const scaleValue = (text, multiplier) => Number((text * multiplier).toPrecision(12));

/** `edit` returns the cells to replace in a row, or null to remove the row. */
function editRows(rows, edit) {
  return formatCsvRows(
    rows.flatMap((row) => {
      const cells = edit(row);
      return cells === null ? [] : { ...row, ...cells };
    }),
  );
}

export const editReturns = (edit) => ({ "returns.csv": editRows(CLEAN_RETURNS, edit) });
export const editFactors = (edit) => ({ "factors.csv": editRows(CLEAN_FACTORS, edit) });

export const setReturn = (cik, month, ret) =>
  editReturns((row) => row.cik === cik && getMonth(row) === month && { ret });

/** Multiplies a firm's price by `ratio` from `month`, for `monthCount` months. */
export function addPriceSpike(cik, month, ratio, monthCount = 1) {
  const multipliers = { [month]: ratio, [MONTHS[MONTHS.indexOf(month) + monthCount]]: 1 / ratio };
  return editReturns((row) => {
    const multiplier = row.cik === cik && multipliers[getMonth(row)];
    return multiplier && { ret: (1 + Number(row.ret)) * multiplier - 1 };
  });
}

export function renameReturns(heading, convert = (ret) => ret) {
  const text = editReturns(({ ret }) => ({ ret: convert(Number(ret)) }))["returns.csv"];
  return { "returns.csv": text.replace(/\bret\b/, heading) };
}
