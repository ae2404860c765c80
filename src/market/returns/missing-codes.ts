// Numbers that stand for a missing value.
import { DiagnosticError } from "../../io/diagnostic.ts";
import type { NumericColumn } from "../../io/table/numbers.ts";
import type { ReturnColumn } from "./units.ts";

/** The sentinel values for a missing return in CRSP's and Kenneth French's files. */
export const DECIMAL_MISSING_CODES = new Set([-44, -55, -66, -77, -88, -99, -99.99, -999]);
export const PERCENT_MISSING_CODES = new Set([-99.99, -999]);

/** No value of a smaller magnitude satisfies `isAllNines`. */
const MIN_CODE_MAGNITUDE = 9.9;
/** Between these magnitudes, a percentage such as 99 or -99.9 can be a true return. */
const [MIN_NEIGHBOUR_PERCENT, MAX_NEIGHBOUR_PERCENT] = [80, 120];

/** Whether `value` has the form of 99, -999 or 99.99. */
export const isAllNines = (value: number): boolean =>
  Math.abs(value) >= MIN_CODE_MAGNITUDE && /^-?9+(\.9+)?$/.test(String(value));

/** Undoes the table reader's conversion of a cell with a percent sign. */
const getWrittenValue = (value: number, hasPercentSigns: boolean): number =>
  hasPercentSigns ? Math.round(value * 1e10) / 1e8 : value;

/** Replaces the values in `codes` with NaN, in place. Returns notes for the input record. */
export function clearMissingCodes({ values, hasPercentSigns }: NumericColumn, codes: readonly number[] = []): string[] {
  let clearedCount = 0;
  for (let row = 0; codes.length > 0 && row < values.length; row++) {
    if (!codes.includes(getWrittenValue(values[row], hasPercentSigns))) continue;
    values[row] = NaN;
    clearedCount++;
  }
  return clearedCount > 0 ? [`${clearedCount} values in \`missingCodes\` were read as missing.`] : [];
}

/**
 * Checks returns before their conversion to decimals.
 * @throws If a value such as 999 is more likely to be an undeclared missing-value code than a return.
 */
export function rejectUndeclaredCodes(
  { values, hasPercentSigns, getLocation }: ReturnColumn,
  isInPercent: boolean,
): void {
  const knownCodes = isInPercent ? PERCENT_MISSING_CODES : DECIMAL_MISSING_CODES;
  const minMagnitude = hasPercentSigns
    ? MIN_NEIGHBOUR_PERCENT / 100
    : isInPercent
      ? MIN_NEIGHBOUR_PERCENT
      : MIN_CODE_MAGNITUDE;
  const createError = (row: number): DiagnosticError => {
    const code = getWrittenValue(values[row], hasPercentSigns);
    return new DiagnosticError(
      "undeclared-missing-code",
      `the return ${code} seems to be a code for a missing value.`,
      {
        ...getLocation(row),
        hint: `If it is, set \`missingCodes: [${code}]\`. If it is a true return, set \`outliers: keep\`.`,
      },
    );
  };
  const ambiguousRows: number[] = [];
  let neighbourCount = 0;
  for (let row = 0; row < values.length; row++) {
    if (!(Math.abs(values[row]) >= minMagnitude) || knownCodes.has(values[row])) continue;
    const value = getWrittenValue(values[row], hasPercentSigns);
    const isPlausible = (isInPercent || hasPercentSigns) && Math.abs(value) < MAX_NEIGHBOUR_PERCENT;
    if (!isAllNines(value)) neighbourCount += Number(isPlausible);
    else if (isPlausible) ambiguousRows.push(row);
    else throw createError(row);
  }
  if (ambiguousRows.length > neighbourCount) throw createError(ambiguousRows[0]);
}
