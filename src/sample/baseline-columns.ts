// The predictors that need no text. The increment verdict, `checks.baseline` and `+covariates` all use these columns.
import { getLastTradingDay } from "../util/last-trading-day.ts";
import { log } from "../wasm/math.ts";
import type { Covariates } from "../market/covariates.ts";
import { getReturn, type Market } from "../market/market.ts";
import { computeLogDailyVolatility } from "../outcomes/definitions/daily-volatility.ts";
import type { Observation } from "./observation.ts";

/** `values` has one element per observation, NaN if missing. */
export interface BaselineColumn {
  name: string;
  values: Float64Array;
}

/** The name of the score's own term in a regression on the baseline's columns. */
export const SCORE_TERM = "score";
export const INDUSTRY_TERM = "industry";
const MARKET_COLUMN_NAMES = ["log cap", "past return", "past volatility (12 months)", "past volatility (36 months)"];
const RESERVED_NAMES = [SCORE_TERM, INDUSTRY_TERM, ...MARKET_COLUMN_NAMES];

const SHORT_WINDOW_MONTHS = 12;
const LONG_WINDOW_MONTHS = 36;
const MIN_VOLATILITY_MONTHS = 6;

/** The logarithm of the annualised sample standard deviation, or NaN if the returns are too few or constant. */
function computeLogVolatility(count: number, total: number, sumOfSquares: number): number {
  const variance = (sumOfSquares - (total * total) / count) / (count - 1);
  // Constant returns leave a variance of rounding error.
  return count >= MIN_VOLATILITY_MONTHS && variance > 1e-12 * sumOfSquares ? log(12 * variance) / 2 : NaN;
}

/** Returns the values of `MARKET_COLUMN_NAMES`. The windows end with the entry month, and skip missing months. */
function computeMarketValues(market: Market, { security, entry, mcap }: Observation): number[] {
  let [count, total, sumOfSquares, growth] = [0, 0, 0, 1];
  let [pastReturn, shortVolatility] = [NaN, NaN];
  for (let lag = 0; lag < LONG_WINDOW_MONTHS && security >= 0; lag++) {
    const ret = getReturn(market, security, entry - lag);
    if (!Number.isNaN(ret)) {
      count++;
      total += ret;
      sumOfSquares += ret * ret;
      growth *= 1 + ret;
    }
    if (lag !== SHORT_WINDOW_MONTHS - 1 || count === 0) continue;
    pastReturn = growth - 1;
    shortVolatility = computeLogVolatility(count, total, sumOfSquares);
  }
  const selectVolatility = (monthCount: number, monthlyVolatility: number): number => {
    const dailyVolatility = computeLogDailyVolatility(market, security, entry, monthCount, MIN_VOLATILITY_MONTHS);
    return Number.isNaN(dailyVolatility) ? monthlyVolatility : dailyVolatility;
  };
  return [
    mcap > 0 ? log(mcap) : NaN,
    pastReturn,
    selectVolatility(SHORT_WINDOW_MONTHS, shortVolatility),
    selectVolatility(LONG_WINDOW_MONTHS, computeLogVolatility(count, total, sumOfSquares)),
  ];
}

/**
 * Computes the baseline's numeric columns from information available at each observation's entry: log cap, past return,
 * two past log volatilities, then the covariates. The names do not depend on `observations`, so a column may be all NaN.
 */
export function computeBaselineColumns(
  observations: readonly Observation[],
  market: Market,
  covariates?: Covariates,
): BaselineColumn[] {
  const covariateNames = (covariates?.names ?? []).map((name) =>
    RESERVED_NAMES.includes(name) ? `${name} (covariate)` : name,
  );
  const columns = [...MARKET_COLUMN_NAMES, ...covariateNames].map((name) => ({
    name,
    values: new Float64Array(observations.length),
  }));
  observations.forEach((observation, row) => {
    computeMarketValues(market, observation).forEach((value, index) => (columns[index].values[row] = value));
    covariates
      ?.getValuesBefore(observation.filing.cik, getLastTradingDay(observation.entry))
      .forEach((value, index) => (columns[MARKET_COLUMN_NAMES.length + index].values[row] = value));
  });
  return columns;
}

/** The baseline's categorical column: the two-digit SIC code, or NaN if unknown. */
export function getIndustry({ sic }: Pick<Observation, "sic">): number {
  return sic > 0 ? Math.floor(sic / 100) : NaN;
}
