import type { OutcomeDefinition } from "./definition.ts";
import { getFirstTradableMonth } from "./trading-days.ts";

/** Matches headings such as "excess_return", "ret_12m", "BHAR" and "car3", but not "return_on_assets". */
const RETURN_HEADING = /(returns?|(^|[^a-z])((ex|ab)?rets?|bhar|car))([^a-z]*\d[dmqy]?)?[^a-z]*$/i;

/** Creates the definition of an outcome that the user supplies in `column` of the filings table. */
export function createColumnOutcome(column: string): OutcomeDefinition {
  return {
    name: column,
    kind: "inferred",
    label: column,
    unit: column.endsWith("return") ? "fraction" : "number",
    isReturn: RETURN_HEADING.test(column),
    titleSubject: column,
    describe: () => `The study's own column, "${column}".`,
    requiredInputs: [],
    createCalculator: () => ({
      lastCoveredMonth: Infinity,
      compute: ({ filing: { outcome } }) =>
        outcome && !Number.isNaN(outcome.value)
          ? { value: outcome.value, availableMonth: getFirstTradableMonth(outcome.known) }
          : undefined,
    }),
  };
}
