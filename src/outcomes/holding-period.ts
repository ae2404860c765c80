import type { Month } from "../util/calendar.ts";
import { range } from "../util/collections.ts";
import { type Market, getReturn } from "../market/market.ts";
import type { Candidate } from "./candidate.ts";
import type { OutcomeCalculator } from "./definition.ts";

/** The holding period is also the window over which outcomes are measured. */
export function listHoldingMonths(entry: Month, holdMonths: number): Month[] {
  return range(entry + 1, entry + holdMonths + 1);
}

export function compoundReturns(returns: number[]): number {
  return returns.reduce((growth, value) => growth * (1 + value), 1) - 1;
}

/** Returns the monthly returns of the holding period, omitting missing ones, such as those after a delisting. */
export function getHoldingReturns(market: Market, { security, entry }: Candidate, holdMonths: number): number[] {
  return listHoldingMonths(entry, holdMonths)
    .map((month) => getReturn(market, security, month))
    .filter((value) => !Number.isNaN(value));
}

/**
 * Creates the calculator of an outcome that depends on market data only and is available when the holding period ends.
 * @param computeValue Returns NaN if the outcome is unknown.
 */
export function createMarketCalculator(
  market: Market,
  holdMonths: number,
  computeValue: (candidate: Candidate) => number,
): OutcomeCalculator {
  return {
    lastCoveredMonth: market.lastMonth,
    compute(candidate) {
      const value = computeValue(candidate);
      return Number.isNaN(value) ? undefined : { value, availableMonth: candidate.entry + holdMonths };
    },
  };
}

export const describeReturnUnit = (holdMonths: number): string =>
  `An outcome is a buy-and-hold return over ${holdMonths === 1 ? "one month" : `${holdMonths} months`}.`;
