import { type Month, monthToYear } from "../util/calendar.ts";
import { sum } from "../util/collections.ts";
import { deriveSeed } from "../util/random.ts";
import { bootstrapMaxT } from "../wasm/least-squares.ts";
import type { BacktestContext } from "../backtest/context.ts";
import {
  type FactorFit,
  computeNeweyWestLags,
  type Regression,
  type ReturnSeries,
  subtractReturns,
} from "../backtest/factor-regression.ts";
import { computeMonthlyReturns } from "../backtest/monthly-returns.ts";
import type { Panel } from "../backtest/panel.ts";
import { filterByMinPositions, fitPrimaryFactorModel } from "../backtest/performance.ts";
import type { Portfolio } from "../backtest/portfolio.ts";
import type { UniverseReturns } from "../backtest/universe.ts";
import type { PortfolioResult } from "./evaluation.ts";
import { simulatePlacebos } from "./placebos.ts";
import { adjustBenjaminiHochberg, adjustHolm, computeUpperTailP, SIGNIFICANCE_LEVEL } from "./significance.ts";

/** The placebo test and robustness checks of one portfolio's alpha. */
export interface AlphaChecks {
  /** The regression of the long leg's return minus the universe's. */
  overUniverse?: Regression;
  placebos: {
    /** In ascending order. */
    alphas: number[];
    /** The fraction of `alphas` below the portfolio's alpha. */
    percentile: number;
    /** The mean placebo return in each of the portfolio's months. */
    monthly: { month: Month; ret: number }[];
  };
  /**
   * The regression of the portfolio's return minus the mean placebo return. The remaining fields refer to its alpha.
   */
  excess: Regression;
  /**
   * From the Newey-West t-statistic: two-sided for a positive alpha, otherwise 1. The next three are adjusted over all
   * portfolios.
   */
  p: number;
  pHolm: number;
  pBenjaminiHochberg: number;
  /** Determines the alpha verdict. */
  pMaxT: number;
  /** `excess` before trading costs, which placebo portfolios do not pay. */
  grossExcess: Regression;
  /** The max-t p-value for a negative alpha of `grossExcess`. Determines the finding "opposite". */
  pMaxTOpposite: number;
  /** The regression without the holding year whose exclusion lowers the alpha most. */
  withoutBestYear?: { year: number; regression: Regression };
  /** The cost per dollar traded at which the alpha is zero. Undefined unless the alpha is positive before costs. */
  breakEvenCost?: number;
}

/** With fewer months, the bootstrap has too few blocks to resample. */
export const MIN_MONTHS = 24;
/** Newey-West t-statistics are too large in shorter samples, so these get the stricter two-sided test. */
export const MIN_MONTHS_ONE_SIDED = 84;

/** Placebo returns are summed in single precision, so smaller differences are rounding error. */
const RETURN_TOLERANCE = 1e-5;

/** One portfolio's checks before the multiple-testing adjustment. */
export interface AlphaTest {
  result: PortfolioResult;
  checks: Omit<AlphaChecks, "pHolm" | "pBenjaminiHochberg" | "pMaxT" | "pMaxTOpposite">;
  fit: FactorFit;
}

function fitWithoutBestYear(
  context: BacktestContext,
  panel: Panel,
  excess: ReturnSeries,
): AlphaChecks["withoutBestYear"] {
  // Holding years start at `panel.firstMonth`, so on the annual schedule each is one formation's holding period.
  const getHoldingYear = (month: Month): number =>
    monthToYear(panel.firstMonth - 1) + Math.floor((month - panel.firstMonth) / 12);
  let lowestAlphaFit: AlphaChecks["withoutBestYear"];
  for (const year of new Set(excess.map(({ month }) => getHoldingYear(month)))) {
    const otherYears = excess.filter(({ month }) => getHoldingYear(month) !== year);
    const { regression } = fitPrimaryFactorModel(context, otherYears);
    if (regression && (!lowestAlphaFit || regression.alpha < lowestAlphaFit.regression.alpha))
      lowestAlphaFit = { year, regression };
  }
  return lowestAlphaFit;
}

/**
 * Alpha is linear in the cost. Its slope is minus the intercept of the regression of the dollars traded on the factors.
 */
function computeBreakEvenCost(
  { settings }: BacktestContext,
  result: PortfolioResult,
  fit: FactorFit,
): number | undefined {
  const tradedByMonth = new Map(result.monthly.map(({ month, turnover }) => [month, 2 * turnover]));
  const slope = sum(fit.months.map((month, index) => fit.firstWeights[index] * tradedByMonth.get(month)!));
  const cost = settings.portfolio.cost + fit.regression.alpha / slope;
  return slope > 0 && cost > 0 ? cost : undefined;
}

/** Tests the alpha of one portfolio. Returns the reason, as a string, if it cannot be tested. */
export function testAlpha(
  context: BacktestContext,
  panel: Panel,
  universe: UniverseReturns,
  strata: number[][],
  portfolio: Portfolio<PortfolioResult>,
): AlphaTest | string {
  const { settings, isLongShort } = context;
  const { result, positions } = portfolio;
  const regressionMonths = filterByMinPositions(result.monthly);
  const portfolioFit = fitPrimaryFactorModel(context, regressionMonths, !isLongShort);
  if (!portfolioFit.regression) return portfolioFit.reason;
  if (portfolioFit.months.length < MIN_MONTHS)
    return `the checks need ${MIN_MONTHS} months, and have ${portfolioFit.months.length}`;

  const placebos = simulatePlacebos(context, panel, strata, portfolio, portfolioFit);
  const grossReturns = regressionMonths.map(({ month, ret, turnover }) => ({
    month,
    ret: ret + 2 * turnover * settings.portfolio.cost,
  }));
  const grossExcess = subtractReturns(grossReturns, placebos.monthly);
  if (grossExcess.every(({ ret }) => Math.abs(ret) < RETURN_TOLERANCE)) {
    return "there are no other firms like the picks to draw at random";
  }
  const excess = subtractReturns(regressionMonths, placebos.monthly);
  const fit = fitPrimaryFactorModel(context, excess);
  if (!fit.regression) return fit.reason;

  const longLeg = isLongShort
    ? filterByMinPositions(computeMonthlyReturns(panel, positions, false, settings.portfolio.cost))
    : regressionMonths;
  const checks = {
    overUniverse: fitPrimaryFactorModel(context, subtractReturns(longLeg, universe.monthly)).regression,
    placebos,
    excess: fit.regression,
    grossExcess: fitPrimaryFactorModel(context, grossExcess).regression ?? fit.regression,
    p: Math.min(1, 2 * computeUpperTailP(fit.regression.tNeweyWest, fit.months.length - fit.regressors.length)),
    withoutBestYear: fitWithoutBestYear(context, panel, excess),
    breakEvenCost: computeBreakEvenCost(context, result, fit),
  };
  return { result, checks, fit };
}

/** The residuals of the same regression without an intercept, that is, under the null hypothesis of zero alpha. */
function computeRestrictedResiduals({ residuals, firstWeights, regression }: FactorFit): Float64Array {
  // The intercept's weights are proportional to the residuals of a column of ones regressed on the factors.
  const scale = regression.alpha / sum(firstWeights.map((weight) => weight * weight));
  return residuals.map((residual, index) => residual + scale * firstWeights[index]);
}

/**
 * Sets `result.checks` of each test, with p-values adjusted for `portfolioCount` tests.
 * @returns The critical value of the max-t test for the portfolio with the largest t-statistic.
 */
export function adjustAlphaTests(
  { core, settings, isLongShort }: BacktestContext,
  tests: AlphaTest[],
  portfolioCount: number,
): number {
  const blockLength = computeNeweyWestLags(Math.max(MIN_MONTHS, ...tests.map(({ fit }) => fit.months.length)));
  const firstMonth = Math.min(...tests.map(({ fit }) => fit.months[0]));
  const family = tests.map(({ fit }) => ({
    regressors: fit.regressors,
    residuals: computeRestrictedResiduals(fit),
    blocks: fit.months.map((month) => Math.floor((month - firstMonth) / blockLength)),
    lags: fit.regression.lags,
  }));
  const { oneSided, twoSided } = bootstrapMaxT(core, family, deriveSeed(settings.seed, "bootstrap"));
  // The stricter two-sided test applies where the excess alpha may be biased upwards: by bid-ask noise in a long-only
  // portfolio's entry prices, or by imperfect matching if size and industry explain most of the alpha.
  const selectDraws = ({ fit, result }: AlphaTest): Float64Array =>
    isLongShort &&
    fit.months.length >= MIN_MONTHS_ONE_SIDED &&
    2 * fit.regression.alpha > (result.alpha?.alpha ?? Infinity)
      ? oneSided
      : twoSided;
  const pValues = tests.map(({ checks }) => checks.p);
  const [pHolm, pBenjaminiHochberg] = [
    adjustHolm(pValues, portfolioCount),
    adjustBenjaminiHochberg(pValues, portfolioCount),
  ];
  // A draw that flips no sign reproduces the observed t-statistic up to rounding, and must count as an exceedance.
  const computeMaxTPValue = (draws: Float64Array, observedT: number): number =>
    (draws.filter((t) => t >= observedT - 1e-9).length + 1) / (draws.length + 1);
  tests.forEach(({ result, checks }, index) => {
    result.checks = {
      ...checks,
      pHolm: pHolm[index],
      pBenjaminiHochberg: pBenjaminiHochberg[index],
      pMaxT: computeMaxTPValue(selectDraws(tests[index]), checks.excess.tNeweyWest),
      pMaxTOpposite: computeMaxTPValue(twoSided, -checks.grossExcess.tNeweyWest),
    };
  });
  if (tests.length === 0) return NaN;
  const strongest = tests.reduce((a, b) => (b.fit.regression.tNeweyWest > a.fit.regression.tNeweyWest ? b : a));
  const sortedDraws = selectDraws(strongest).toSorted();
  return sortedDraws[sortedDraws.length - Math.floor(SIGNIFICANCE_LEVEL * (sortedDraws.length + 1))];
}
