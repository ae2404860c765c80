import type { Month } from "../util/calendar.ts";
import { mean, sum } from "../util/collections.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import { fitLeastSquares, type LeastSquaresFit, type Regressors } from "../wasm/least-squares.ts";
import type { FactorName, Factors } from "../market/factors/factors.ts";
import { FACTOR_MODELS, type FactorModel } from "./factor-models.ts";

export interface Regression {
  factors: FactorModel;
  months: number;
  alpha: number;
  /** (1 + alpha)^12 - 1 */
  annualAlpha: number;
  tOls: number;
  tNeweyWest: number;
  lags: number;
  betas: { factor: FactorName; beta: number; tOls: number; tNeweyWest: number }[];
  rSquared: number;
}

/**
 * Residual sums of squares below this fraction of the total are rounding error, so their t-statistics are meaningless.
 */
const EXACT_FIT_TOLERANCE = 1e-20;

/** In ascending order of month. */
export type ReturnSeries = readonly { month: Month; ret: number }[];

export interface FactorFit extends LeastSquaresFit {
  regression: Regression;
  /** The months in the regression: those with a value for every factor. */
  months: Month[];
  regressors: Regressors;
}

/** `reason` is a clause that says why the regression cannot be estimated. */
export interface FactorFitFailure {
  regression?: undefined;
  reason: string;
}

/** floor(4·(T/100)^(2/9)) for T months. Compares ninth powers as integers to avoid rounding error. */
export function computeNeweyWestLags(monthCount: number): number {
  let lagCount = 0;
  while (BigInt(lagCount + 1) ** 9n * 100n ** 2n <= 4n ** 9n * BigInt(monthCount) ** 2n) lagCount++;
  return lagCount;
}

/** (1 + monthlyReturn)^12 - 1. Uses multiplication because `**` rounds differently across JavaScript engines. */
export function annualizeReturn(monthlyReturn: number): number {
  const quarterlyGrowth = (1 + monthlyReturn) * (1 + monthlyReturn) * (1 + monthlyReturn);
  return quarterlyGrowth * quarterlyGrowth * quarterlyGrowth * quarterlyGrowth - 1;
}

/** Subtracts `benchmark` from `returns`, in the months that both have. */
export function subtractReturns(returns: ReturnSeries, benchmark: ReturnSeries): ReturnSeries {
  const benchmarkByMonth = new Map(benchmark.map(({ month, ret }) => [month, ret]));
  return returns
    .filter(({ month }) => benchmarkByMonth.has(month))
    .map(({ month, ret }) => ({ month, ret: ret - benchmarkByMonth.get(month)! }));
}

/**
 * Regresses `returns` on the factors of `model`, over the months that have every factor.
 * @param subtractRiskFree Subtracts RF from the returns first, as long-only returns require.
 */
export function fitFactorModel(
  core: WasmRuntime,
  returns: ReturnSeries,
  factors: Factors,
  model: FactorModel,
  subtractRiskFree = false,
): FactorFit | FactorFitFailure {
  const { label, factors: factorNames } = FACTOR_MODELS[model];
  const requiredFactors: FactorName[] = subtractRiskFree ? [...factorNames, "RF"] : factorNames;
  const missingFactors = requiredFactors.filter((name) => !factors[name]);
  if (missingFactors.length > 0) return { reason: `the factor files lack ${missingFactors.join(", ")}` };

  const rows = returns.filter(({ month }) =>
    requiredFactors.every((name) => Number.isFinite(factors[name]!.get(month))),
  );
  const minMonthCount = factorNames.length + 2;
  if (rows.length < minMonthCount) {
    const coverageNote = rows.length < returns.length ? `, of which the factors cover ${rows.length}` : "";
    return { reason: `a ${label} regression needs ${minMonthCount} months, and has ${returns.length}${coverageNote}` };
  }
  const months = rows.map(({ month }) => month);
  const y = rows.map(({ month, ret }) => (subtractRiskFree ? ret - factors.RF!.get(month)! : ret));
  const regressors = [
    months.map(() => 1),
    ...factorNames.map((name) => months.map((month) => factors[name]!.get(month)!)),
  ];
  const lags = computeNeweyWestLags(rows.length);
  const fit = fitLeastSquares(core, y, regressors, lags);
  if ("redundantColumn" in fit)
    return { reason: `${factorNames[fit.redundantColumn - 1]} is constant, or repeats other factors` };

  const residualSumOfSquares = sum(fit.residuals.map((residual) => residual * residual));
  if (residualSumOfSquares <= EXACT_FIT_TOLERANCE * sum(y.map((ret) => ret * ret))) {
    return { reason: "the returns are constant, or the factors explain them exactly" };
  }
  const meanReturn = mean(y);
  const computeTStatistics = (index: number): { tOls: number; tNeweyWest: number } => ({
    tOls: fit.coefficients[index] / fit.errors[index],
    tNeweyWest: fit.coefficients[index] / fit.neweyWestErrors[index],
  });
  const regression = {
    factors: model,
    months: rows.length,
    alpha: fit.coefficients[0],
    annualAlpha: annualizeReturn(fit.coefficients[0]),
    ...computeTStatistics(0),
    lags,
    betas: factorNames.map((factor, index) => ({
      factor,
      beta: fit.coefficients[index + 1],
      ...computeTStatistics(index + 1),
    })),
    rSquared: 1 - residualSumOfSquares / sum(y.map((ret) => (ret - meanReturn) * (ret - meanReturn))),
  };
  return { ...fit, regression, months, regressors };
}
