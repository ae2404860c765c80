import type { OutcomeDefinition } from "../definition.ts";
import { compoundReturns, createMarketCalculator, describeReturnUnit, getHoldingReturns } from "../holding-period.ts";

/** Months without a return, such as those after a delisting, count as a return of 0. */
export const buyAndHoldReturn: OutcomeDefinition<"return"> = {
  name: "return",
  kind: "continuous",
  label: "return",
  unit: "fraction",
  describeUnit: describeReturnUnit,
  isReturn: true,
  titleSubject: "returns",
  describe: ({ schedule }) => `The stock's ${schedule.holdMonths}-month buy-and-hold return.`,
  requiredInputs: [],
  createCalculator: ({ market }, { schedule: { holdMonths } }) =>
    createMarketCalculator(market, holdMonths, (candidate) =>
      compoundReturns(getHoldingReturns(market, candidate, holdMonths)),
    ),
};
