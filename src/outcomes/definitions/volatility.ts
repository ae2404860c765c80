import { mean, sum } from "../../util/collections.ts";
import { log } from "../../wasm/math.ts";
import type { OutcomeDefinition } from "../definition.ts";
import { createMarketCalculator, getHoldingReturns } from "../holding-period.ts";

const MIN_MONTH_COUNT = 6;

/** Returns the logarithm of the annualised sample standard deviation, or NaN if `returns` are too few or constant. */
function computeLogVolatility(returns: number[]): number {
  if (returns.length < MIN_MONTH_COUNT) return NaN;
  const meanReturn = mean(returns);
  const variance = sum(returns.map((value) => (value - meanReturn) * (value - meanReturn))) / (returns.length - 1);
  return variance > 0 ? log(12 * variance) / 2 : NaN;
}

export const LOG_VOLATILITY_WORDING = {
  label: "log volatility",
  unit: "number",
  describeUnit: (): string =>
    "Log volatility is the natural logarithm of the annualised volatility, not a return: −0.69 is 50% a year, and −1.61 is 20%.",
  titleSubject: "volatility",
} as const;

export const volatility: OutcomeDefinition<"volatility"> = {
  name: "volatility",
  kind: "continuous",
  ...LOG_VOLATILITY_WORDING,
  describe: ({ schedule }) =>
    `The logarithm of the annualised standard deviation of the next ${schedule.holdMonths} monthly returns.`,
  requiredInputs: [],
  unknownReason: `the returns are constant or fewer than ${MIN_MONTH_COUNT}`,
  minHoldMonths: MIN_MONTH_COUNT,
  createCalculator: ({ market }, { schedule: { holdMonths } }) =>
    createMarketCalculator(market, holdMonths, (candidate) =>
      computeLogVolatility(getHoldingReturns(market, candidate, holdMonths)),
    ),
};
