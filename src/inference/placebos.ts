import { sum } from "../util/collections.ts";
import { deriveSeed } from "../util/random.ts";
import { drawPlacebos, packPlaceboReturns } from "../wasm/placebos.ts";
import type { BacktestContext } from "../backtest/context.ts";
import type { FactorFit } from "../backtest/factor-regression.ts";
import type { ModelRun } from "../backtest/model-run.ts";
import { getStartOffset, type Panel } from "../backtest/panel.ts";
import type { Portfolio } from "../backtest/portfolio.ts";
import type { AlphaChecks } from "./alpha-checks.ts";

const packedReturnsCache = new WeakMap<Panel, Float32Array>();

/** Removes from the strata the rows without a score, which the model could not have selected. */
export function filterStrataByScore(panel: Panel, run: ModelRun): number[][] {
  const isUnscored = new Uint8Array(panel.observations.length);
  for (const { fold, scores } of run.folds) {
    const firstRow = panel.firstRowByYear.get(fold.year)!;
    for (let index = 0; index < fold.testCount; index++)
      if (Number.isNaN(scores[index])) isUnscored[firstRow + index] = 1;
  }
  return isUnscored.includes(1) ? panel.strata.map((rows) => rows.filter((row) => !isUnscored[row])) : panel.strata;
}

/**
 * Draws matched random portfolios without trading costs. Their alphas use the months and factors of the portfolio's
 * `fit`.
 */
export function simulatePlacebos(
  { core, factors, settings, isLongShort }: BacktestContext,
  panel: Panel,
  strata: number[][],
  { result, positions }: Portfolio,
  fit: FactorFit,
): AlphaChecks["placebos"] {
  const monthWeights = new Float64Array(panel.monthCount);
  fit.months.forEach((month, index) => (monthWeights[month - panel.firstMonth] = fit.firstWeights[index]));
  const { meanReturns, weightedSums } = drawPlacebos(core, {
    firms: packedReturnsCache.getOrInsertComputed(panel, packPlaceboReturns),
    holdMonths: panel.holdMonths,
    strata: [...Map.groupBy(positions, ({ row }) => panel.stratumIndices[row])].map(([stratum, picks]) => ({
      members: strata[stratum],
      start: getStartOffset(panel, picks[0].row),
      positions: picks,
    })),
    longShort: isLongShort,
    monthWeights,
    portfolioCount: settings.placebos,
    seed: deriveSeed(settings.seed, "placebos"),
  });
  const riskFreeIntercept = isLongShort
    ? 0
    : sum(fit.months.map((month, index) => fit.firstWeights[index] * factors.RF!.get(month)!));
  const alphas = Array.from(weightedSums.sort(), (alpha) => alpha - riskFreeIntercept);
  return {
    alphas,
    percentile: alphas.filter((alpha) => alpha < fit.regression.alpha).length / alphas.length,
    monthly: result.monthly
      .map(({ month }) => ({ month, ret: meanReturns[month - panel.firstMonth] }))
      .filter(({ ret }) => !Number.isNaN(ret)),
  };
}
