import { getLastDayOfMonth, type Month } from "../../util/calendar.ts";
import { log } from "../../wasm/math.ts";
import type { Market } from "../../market/market.ts";
import { computeAnnualizedVolatility, selectReturns } from "../../market/returns/daily-returns.ts";
import type { OutcomeDefinition } from "../definition.ts";
import { createMarketCalculator } from "../holding-period.ts";
import { LOG_VOLATILITY_WORDING } from "./volatility.ts";

const MIN_DAYS_PER_MONTH = 15;
/** Constant returns leave a volatility of rounding error. */
const MIN_VOLATILITY = 1e-12;

/**
 * Returns the log annualised volatility of the daily returns in the `monthCount` months that end with `lastMonth`.
 * It is NaN if they are constant, or fewer than 15 for each of `minMonthCount` months.
 */
export function computeLogDailyVolatility(
  { daily }: Market,
  security: number,
  lastMonth: Month,
  monthCount: number,
  minMonthCount = monthCount,
): number {
  const series = daily?.series[security];
  if (!series) return NaN;
  const returns = selectReturns(series, getLastDayOfMonth(lastMonth - monthCount) + 1, getLastDayOfMonth(lastMonth));
  if (returns.length < MIN_DAYS_PER_MONTH * minMonthCount) return NaN;
  const volatility = computeAnnualizedVolatility(returns);
  return volatility > MIN_VOLATILITY ? log(volatility) : NaN;
}

export const dailyVolatility: OutcomeDefinition<"daily-volatility"> = {
  name: "daily-volatility",
  kind: "continuous",
  ...LOG_VOLATILITY_WORDING,
  describe: ({ schedule }) =>
    `The logarithm of the annualised standard deviation of the daily returns in the ${schedule.holdMonths}-month holding period.`,
  requiredInputs: [
    {
      label: "daily returns",
      isPresent: ({ market }) => market.daily !== undefined,
      errorMessage:
        'The outcome "daily-volatility" needs daily returns or prices, but data.returns is monthly. Use daily data, or outcome: volatility.',
    },
  ],
  unknownReason: `the daily returns are constant or fewer than ${MIN_DAYS_PER_MONTH} a month`,
  createCalculator: ({ market }, { schedule: { holdMonths } }) =>
    createMarketCalculator(market, holdMonths, ({ security, entry }) =>
      computeLogDailyVolatility(market, security, entry + holdMonths, holdMonths),
    ),
};
