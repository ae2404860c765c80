// Checks that prices are not read as returns, or returns as prices.
import { TenkayError } from "../../util/errors.ts";
import { DiagnosticError } from "../../io/diagnostic.ts";
import { type ReturnColumn, estimateMedianMagnitude } from "./units.ts";

/** A sample of this many returns is expected to contain a negative one. */
const MIN_VALUE_COUNT = 24;

/** Throws if the values can only be prices, or gross returns such as 1.05. */
export function validateReturns({ name, values }: ReturnColumn): void {
  if (values.length < MIN_VALUE_COUNT || values.some((value) => value < 0) || !(estimateMedianMagnitude(values) > 0.5))
    return;
  throw new TenkayError(
    `${name} has no negative value, so it seems to hold prices or growth factors, not returns. ` +
      "If they are prices adjusted for splits and dividends, set `values: adjusted-prices`. Write a gain of 5% as 0.05.",
  );
}

/**
 * Replaces 0 with NaN in place, and returns the values.
 * @throws If a price is negative.
 */
export function toPriceLevels({ values, getLocation }: ReturnColumn): Float64Array {
  for (let row = 0; row < values.length; row++) {
    if (values[row] < 0)
      throw new DiagnosticError("negative-price", `the adjusted price ${values[row]} is negative.`, {
        ...getLocation(row),
        hint: `Correct the value. If it marks a missing price, set \`missingCodes: [${values[row]}]\`.`,
      });
    values[row] ||= NaN;
  }
  return values;
}
