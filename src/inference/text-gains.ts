import type { BacktestContext } from "../backtest/context.ts";
import { type Regression, subtractReturns } from "../backtest/factor-regression.ts";
import { type ModelKey, NUMERIC_BASELINE } from "../backtest/model-run.ts";
import { filterByMinPositions, fitPrimaryFactorModel } from "../backtest/performance.ts";
import type { ModelResult } from "./evaluation.ts";
import { type MeanTest, testMean } from "./significance.ts";

/** Compares a `numeric+X` run, which the key identifies, with the `numeric` run of the same section and model. */
export interface TextGain extends ModelKey {
  years: { year: number; numeric: number; withText: number }[];
  skill?: MeanTest;
  alphas: { cut?: number; numeric?: Regression; withText?: Regression; difference?: Regression }[];
}

function computeTextGain(context: BacktestContext, numeric: ModelResult, withText: ModelResult): TextGain {
  const { section, vectors, model } = withText;
  const years = withText.skill.years.flatMap(({ year, value }) => {
    const numericValue = numeric.skill.years.find((other) => other.year === year)?.value;
    return value === undefined || numericValue === undefined ? [] : { year, numeric: numericValue, withText: value };
  });
  const alphas = withText.portfolios.map(({ cut, alpha, monthly }, portfolioIndex) => {
    const numericPortfolio = numeric.portfolios[portfolioIndex];
    const returnDifference = subtractReturns(
      filterByMinPositions(monthly),
      filterByMinPositions(numericPortfolio.monthly),
    );
    return {
      cut,
      numeric: numericPortfolio.alpha,
      withText: alpha,
      difference: fitPrimaryFactorModel(context, returnDifference).regression,
    };
  });
  const gains = years.map((year) => ({ year: year.year, value: year.withText - year.numeric }));
  return { section, vectors, model, years, skill: testMean(gains, context.settings.holdMonths), alphas };
}

/** Compares each baseline run that includes text with the same model on the numeric features alone. */
export function computeTextGains(context: BacktestContext, baselines: ModelResult[]): TextGain[] {
  return baselines.flatMap((withText) => {
    const numeric = baselines.find(
      ({ section, vectors, model }) =>
        vectors === NUMERIC_BASELINE && section === withText.section && model === withText.model,
    );
    return numeric && numeric !== withText ? computeTextGain(context, numeric, withText) : [];
  });
}
