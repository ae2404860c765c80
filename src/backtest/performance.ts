import type { Month } from "../util/calendar.ts";
import { mean } from "../util/collections.ts";
import { exp, log } from "../wasm/math.ts";
import type { BacktestContext } from "./context.ts";
import { listAvailableFactorModels } from "./factor-models.ts";
import {
  type FactorFit,
  type FactorFitFailure,
  fitFactorModel,
  type Regression,
  type ReturnSeries,
} from "./factor-regression.ts";
import type { MonthlyReturn } from "./monthly-returns.ts";
import { computeStandardDeviation } from "./standard-deviation.ts";

export interface PerformanceStatistics {
  monthCount: number;
  /** The geometric mean. */
  annualReturn: number;
  annualVolatility?: number;
  /** The largest peak-to-trough loss, as a positive fraction. */
  maxDrawdown: number;
  annualTurnover: number;
}

/** A monthly return series with its performance statistics and factor regressions. */
export interface ReturnSeriesSummary {
  monthly: MonthlyReturn[];
  /** Covers the months of `selectReportedMonths`. */
  performance?: PerformanceStatistics;
  /** One per factor model that can be estimated. */
  regressions: Regression[];
  /** The element of `regressions` for the primary factor model. */
  alpha?: Regression;
  /** The months of the `alpha` regression. */
  alphaMonths?: Month[];
}

/** Months with fewer positions are excluded from regressions. */
export const MIN_POSITIONS = 5;

export function filterByMinPositions(monthly: MonthlyReturn[]): MonthlyReturn[] {
  return monthly.filter(({ positionCount }) => positionCount >= MIN_POSITIONS);
}

/** Regresses `returns` on `context.factorModel`. */
export function fitPrimaryFactorModel(
  { core, factors, factorModel }: BacktestContext,
  returns: ReturnSeries,
  subtractRiskFree = false,
): FactorFit | FactorFitFailure {
  return factorModel
    ? fitFactorModel(core, returns, factors, factorModel, subtractRiskFree)
    : { reason: "no factors are given" };
}

function computePerformance(monthly: MonthlyReturn[]): PerformanceStatistics | undefined {
  if (monthly.length === 0) return undefined;
  let [wealth, peak, maxDrawdown] = [1, 1, 0];
  for (const { ret } of monthly) {
    // A long-short portfolio can lose more than 100% in a month. Its wealth then stays at zero.
    wealth *= Math.max(0, 1 + ret);
    peak = Math.max(peak, wealth);
    maxDrawdown = Math.max(maxDrawdown, 1 - wealth / peak);
  }
  return {
    monthCount: monthly.length,
    annualReturn: exp((12 * log(wealth)) / monthly.length) - 1,
    annualVolatility:
      monthly.length > 1 ? computeStandardDeviation(monthly.map(({ ret }) => ret)) * Math.sqrt(12) : undefined,
    maxDrawdown,
    annualTurnover: 12 * mean(monthly.map(({ turnover }) => turnover)),
  };
}

/** Returns the months of the alpha, so that all statistics of a series cover the same months. Without an alpha, all months. */
export function selectReportedMonths({
  monthly,
  alphaMonths,
}: Pick<ReturnSeriesSummary, "monthly" | "alphaMonths">): MonthlyReturn[] {
  if (!alphaMonths) return monthly;
  const months = new Set(alphaMonths);
  return monthly.filter(({ month }) => months.has(month));
}

export function summarizeReturns(
  { core, factors, factorModel }: BacktestContext,
  monthly: MonthlyReturn[],
  isLongOnly: boolean,
): ReturnSeriesSummary {
  const regressionMonths = filterByMinPositions(monthly);
  const fits = listAvailableFactorModels(factors)
    .map((model) => fitFactorModel(core, regressionMonths, factors, model, isLongOnly))
    .filter((fit) => fit.regression !== undefined);
  const primaryFit = fits.find(({ regression }) => regression.factors === factorModel);
  const series = { monthly, alphaMonths: primaryFit?.months };
  return {
    ...series,
    performance: computePerformance(selectReportedMonths(series)),
    regressions: fits.map(({ regression }) => regression),
    alpha: primaryFit?.regression,
  };
}
