// Quantile portfolios: every scored entry is held in the portfolio of its quantile, before trading costs.
import { mean, range } from "../util/collections.ts";
import { fitLeastSquares } from "../wasm/least-squares.ts";
import { computeQuantileEnd } from "../metrics/leg-size.ts";
import type { BacktestContext } from "./context.ts";
import { computeNeweyWestLags } from "./factor-regression.ts";
import type { ModelRun } from "./model-run.ts";
import { computeMonthlyReturns, type MonthlyReturn } from "./monthly-returns.ts";
import { buildPositions, type Panel } from "./panel.ts";
import { type ReturnSeriesSummary, selectReportedMonths, summarizeReturns } from "./performance.ts";
import { rankCohorts } from "./selection.ts";

export interface QuantilePortfolio extends ReturnSeriesSummary {
  /** 1 has the lowest scores. Undefined for the highest quantile minus the lowest. */
  quantile?: number;
  /** The arithmetic mean of the monthly returns, over the months of `performance`. */
  meanReturn?: number;
  /** The Newey-West t-statistic of `meanReturn`. */
  meanReturnT?: number;
  meanPositionCount?: number;
}

/** Returns the quantile of each panel row within its cohort's pool, or 0 for a row without a score. */
function assignQuantiles(panel: Panel, run: ModelRun, quantileCount: number, seed: number): Uint8Array {
  const quantiles = new Uint8Array(panel.observations.length);
  for (const fit of run.folds) {
    const firstRow = panel.firstRowByYear.get(fit.fold.year)!;
    for (const { pool, isCandidate } of rankCohorts(fit, seed)) {
      for (let [quantile, rank] = [1, 0]; quantile <= quantileCount; quantile++) {
        for (const end = computeQuantileEnd(quantile, quantileCount, pool.length); rank < end; rank++) {
          const scoreIndex = pool[pool.length - 1 - rank];
          if (isCandidate[scoreIndex]) quantiles[firstRow + scoreIndex] = quantile;
        }
      }
    }
  }
  return quantiles;
}

function summarizeQuantile(context: BacktestContext, monthly: MonthlyReturn[], quantile?: number): QuantilePortfolio {
  const summary = { quantile, ...summarizeReturns(context, monthly, quantile !== undefined) };
  const months = selectReportedMonths(summary);
  if (months.length === 0) return summary;
  const returns = months.map(({ ret }) => ret);
  const fit =
    returns.some((ret) => ret !== returns[0]) &&
    fitLeastSquares(context.core, returns, [returns.map(() => 1)], computeNeweyWestLags(returns.length));
  return {
    ...summary,
    meanReturn: mean(returns),
    meanReturnT: fit && "coefficients" in fit ? fit.coefficients[0] / fit.neweyWestErrors[0] : undefined,
    meanPositionCount: mean(months.map(({ positionCount }) => positionCount)),
  };
}

/**
 * Returns the portfolios of `portfolio.quantiles` in ascending order of score, followed by high minus low. A firm's new
 * entry closes its previous position, so a firm is in one quantile at a time.
 */
export function buildQuantilePortfolios(context: BacktestContext, panel: Panel, run: ModelRun): QuantilePortfolio[] {
  const quantileCount = context.settings.portfolio.quantiles;
  if (quantileCount === undefined) return [];
  const quantiles = assignQuantiles(panel, run, quantileCount, context.settings.seed);
  const picks = range(0, quantiles.length).flatMap((row) => (quantiles[row] > 0 ? { row, short: false } : []));
  const positionsByQuantile = Map.groupBy(buildPositions(panel, picks), ({ row }) => quantiles[row]);
  const positions = range(1, quantileCount + 1).map((quantile) => positionsByQuantile.get(quantile) ?? []);
  const highMinusLow = [...positions.at(-1)!, ...positions[0].map((position) => ({ ...position, short: true }))];
  return [
    ...positions.map((leg, index) =>
      summarizeQuantile(context, computeMonthlyReturns(panel, leg, false, 0), index + 1),
    ),
    summarizeQuantile(context, computeMonthlyReturns(panel, highMinusLow, true, 0)),
  ];
}
