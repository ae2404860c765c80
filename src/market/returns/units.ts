// Infers whether returns are in percent, and the unit of market caps.
import { exp } from "../../wasm/math.ts";
import { DiagnosticError, type DiagnosticLocation } from "../../io/diagnostic.ts";
import type { SourceOptions } from "../../io/source.ts";
import { toHeadingKey } from "../../io/table/header.ts";
import { fromPercent, type NumberOptions, type NumericColumn } from "../../io/table/numbers.ts";
import { DECIMAL_MISSING_CODES, PERCENT_MISSING_CODES, rejectUndeclaredCodes } from "./missing-codes.ts";

/** CRSP and SAS encode a missing value as a letter. */
export const MISSING_LETTER_CODES: NumberOptions = { missing: /^\.?[A-Z]$/ };

const SAMPLE_SIZE = 501;
/** Fewer values than this do not overrule a setting. */
const MIN_VALUE_COUNT = 12;

/** Returns the upper median, or NaN if `values` is empty. */
export const computeMedian = (values: number[]): number => Float64Array.from(values).sort()[values.length >> 1] ?? NaN;

/**
 * Returns the median absolute value of a strided sample, excluding zeros, NaN and sentinels; NaN if the sample is
 * empty.
 */
export function estimateMedianMagnitude(values: Float64Array): number {
  const stride = Math.ceil(values.length / SAMPLE_SIZE);
  const magnitudes: number[] = [];
  for (let row = 0; row < values.length; row++) {
    if (!values[row] || DECIMAL_MISSING_CODES.has(values[row])) continue;
    magnitudes.push(Math.abs(values[row]));
    row += stride - 1;
  }
  return computeMedian(magnitudes);
}

export interface ReturnColumn extends NumericColumn {
  name: string;
  heading: string;
  getLocation: (row: number) => DiagnosticLocation;
}

export interface UnitInferenceOptions {
  explicitUnits?: SourceOptions["units"];
  /** The median magnitude is below this for decimals, and above it for percentages. */
  threshold: number;
  /** Whether the magnitude alone implies percent, as in a layout that is known to use it. */
  infersUnitFromMagnitude?: boolean;
  /** Overrides the median magnitude of the column's values. */
  magnitude?: number;
  /** The magnitudes beyond which `explicitUnits` is a mistake. */
  minPercentMagnitude?: number;
  maxDecimalMagnitude?: number;
}

export const UNITS_HINT = "Set `units: percent` if 5% is written 5, or `units: decimal` if it is written 0.05.";

/** pandas' pct_change gives decimals. */
export const hasPercentHeading = (heading: string): boolean =>
  /%|percent|(^|[^a-z])pct|pct$/i.test(heading) && toHeadingKey(heading) !== "pctchange";

function createUnitError({ name, heading }: ReturnColumn, magnitude: number, reason: string): DiagnosticError {
  return new DiagnosticError(
    "ambiguous-unit",
    `the median magnitude of ${heading ? `"${heading}"` : "its values"} is ${Number(magnitude.toPrecision(2))}, which is ${reason}.`,
    { file: name, hint: UNITS_HINT },
  );
}

/**
 * Whether the values must be divided by 100. Cells with percent signs were already converted by the table reader.
 * @throws If the heading and the magnitude do not determine the unit, or if the magnitude rules out `explicitUnits`.
 */
export function isPercent(column: ReturnColumn, options: UnitInferenceOptions): boolean {
  const { heading, values, hasPercentSigns } = column;
  if (hasPercentSigns) return false;
  const { explicitUnits, threshold, infersUnitFromMagnitude, magnitude = estimateMedianMagnitude(values) } = options;
  if (explicitUnits) {
    const { minPercentMagnitude = 0, maxDecimalMagnitude = Infinity } = options;
    const isContradicted =
      explicitUnits === "percent" ? magnitude < minPercentMagnitude : magnitude > maxDecimalMagnitude;
    if (!isContradicted || values.length < MIN_VALUE_COUNT) return explicitUnits === "percent";
    throw createUnitError(
      column,
      magnitude,
      `too ${explicitUnits === "percent" ? "small" : "large"} for the unit that is set, ${explicitUnits}`,
    );
  }
  const isLarge = magnitude > threshold;
  if (isLarge ? hasPercentHeading(heading) || infersUnitFromMagnitude : !hasPercentHeading(heading)) return isLarge;
  throw createUnitError(
    column,
    magnitude,
    isLarge ? "too large for decimal returns" : "too small for the percent unit in its heading",
  );
}

export interface ConversionOptions extends Pick<SourceOptions, "values" | "outliers"> {
  isInPercent: boolean;
  /** The lowest valid decimal return. A stock cannot lose more than 100%, but a long-short portfolio can. */
  minReturn?: number;
}

/** Converts values to simple decimal returns and sentinels to NaN, in place. Returns notes for the input record. */
export function convertToDecimals(column: ReturnColumn, options: ConversionOptions): string[] {
  const { values, getLocation, hasPercentSigns } = column;
  const { isInPercent, minReturn = -1 } = options;
  if (options.outliers !== "keep") rejectUndeclaredCodes(column, isInPercent);
  const isLog = options.values === "log-returns";
  const missingCodes = isInPercent ? PERCENT_MISSING_CODES : DECIMAL_MISSING_CODES;
  let missingCount = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (isInPercent) values[row] = fromPercent(value);
    if (isLog) values[row] = exp(values[row]) - 1;
    if (!(value < -1)) continue;
    if (missingCodes.has(value)) [values[row], missingCount] = [NaN, missingCount + 1];
    else if (values[row] < minReturn) {
      const unitHint = isInPercent || hasPercentSigns ? "" : " Set `units: percent` if 5% is written 5.";
      throw new DiagnosticError("impossible-loss", `the return ${value} is a loss of more than 100%.`, {
        ...getLocation(row),
        hint: `Correct the value, or set \`missingCodes: [${value}]\` if it marks a missing return.${unitHint}`,
      });
    }
  }
  return [
    ...(isInPercent ? ["The returns are in percent."] : []),
    ...(isLog ? ["Log returns were converted to simple returns."] : []),
    ...(missingCount > 0 ? [`${missingCount} codes such as -99 were read as missing returns.`] : []),
  ];
}

export const CAP_UNITS = { dollars: 1, thousands: 1e3, millions: 1e6, billions: 1e9 };

/** Returns the multiplier that a market cap or share count heading states, or undefined if it states none. */
export function parseUnitFromHeading(heading: string): number | undefined {
  if (/^(mthcap|dlycap|tcap|shrout)$/.test(toHeadingKey(heading))) return CAP_UNITS.thousands;
  const words = heading.toLowerCase().split(/[^a-z\d]+/);
  const hasWord = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (hasWord(/^(thousands?|000s?|kusd)$/) || /[\s_($]k\W*$/i.test(heading)) return CAP_UNITS.thousands;
  if (hasWord(/^(millions?|mil|mill|mln|mn|mm|musd|usdm)$/) || /[\s_($]m\W*$/i.test(heading)) return CAP_UNITS.millions;
  return hasWord(/^(billions?|bil|bn)$/) ? CAP_UNITS.billions : undefined;
}

/**
 * Upper bounds for market caps in thousands of dollars: no firm has yet exceeded the first, and no market's median firm
 * the second.
 */
const [MAX_CAP_IN_THOUSANDS, MAX_MEDIAN_CAP_IN_THOUSANDS] = [6e9, 5e7];

/** Returns an error message if caps without a stated unit may not be in dollars, and undefined if they must be. */
export function checkMarketCapUnit(name: string, caps: Float64Array): string | undefined {
  const magnitude = estimateMedianMagnitude(caps);
  if (!(magnitude < MAX_MEDIAN_CAP_IN_THOUSANDS) || caps.some((cap) => cap > MAX_CAP_IN_THOUSANDS)) return undefined;
  return (
    `${name}: the median market cap is ${Number(magnitude.toPrecision(2))}, which may be dollars, thousands or millions. ` +
    "Set the unit, for example `capUnits: millions`."
  );
}
