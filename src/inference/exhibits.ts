// Statistics for the tables and figures of the two replicated papers.
import { mean, sum } from "../util/collections.ts";
import { fitLeastSquares } from "../wasm/least-squares.ts";
import { exp, log } from "../wasm/math.ts";
import type { Observation, Sample } from "../sample/observation.ts";
import { computeBuyAndHoldReturn } from "../backtest/buy-and-hold.ts";
import type { BacktestContext } from "../backtest/context.ts";
import type { ModelRun } from "../backtest/model-run.ts";
import { computeStandardDeviation } from "../backtest/standard-deviation.ts";
import type { ModelResult, PortfolioResult } from "./evaluation.ts";

/** Statistics of one section's eligible filings in one training or test year. */
export interface SampleYear {
  section: string;
  year: number;
  isTestYear: boolean;
  firmCount: number;
  knownOutcomeCount: number;
  /** Why the other outcomes are unknown. */
  unknownOutcomeNote?: string;
  meanWordCount: number;
  meanOutcome?: number;
  /** For a binary outcome: the number of positives, and each class's mean return over the holding period. */
  positiveCount?: number;
  positiveReturn?: number;
  negativeReturn?: number;
}

/** Regresses the logarithm of the mean spread on the logarithm of the cut. */
export function fitPowerLaw({ core }: BacktestContext, portfolios: PortfolioResult[]): ModelResult["powerLaw"] {
  if (portfolios.length < 3 || !portfolios.every(({ spread }) => spread && spread.mean > 0)) return undefined;
  const y = portfolios.map(({ spread }) => log(spread!.mean));
  const fit = fitLeastSquares(core, y, [y.map(() => 1), portfolios.map(({ cut }) => log(cut!))]);
  if ("redundantColumn" in fit || y.every((value) => value === y[0])) return undefined;
  const residualRatio = computeStandardDeviation([...fit.residuals]) / computeStandardDeviation(y);
  return {
    scale: exp(fit.coefficients[0]),
    exponent: fit.coefficients[1],
    rSquared: 1 - residualRatio * residualRatio,
  };
}

export function summarizeMetaWeights(run: ModelRun): ModelResult["metaWeights"] {
  const foldWeights = run.folds.flatMap(({ metaWeights = [], failure }) => (failure === undefined ? metaWeights : []));
  return [...Map.groupBy(foldWeights, ([feature]) => feature)]
    .map(([feature, folds]) => {
      const weight = mean(folds.map(([, value]) => value));
      const sameSignCount = folds.filter(([, value]) => Math.sign(value) === Math.sign(weight)).length;
      return { feature, weight, foldCount: folds.length, sameSignCount };
    })
    .sort((a, b) => b.weight - a.weight);
}

function computeMeanIgnoringNaN(values: number[]): number | undefined {
  const knownValues = values.filter((value) => !Number.isNaN(value));
  return knownValues.length > 0 ? mean(knownValues) : undefined;
}

function describeUnknownOutcomes(firms: Observation[]): string | undefined {
  const reasons = firms.flatMap(({ unknownOutcomeReason }) => unknownOutcomeReason ?? []);
  const sentences = [...Map.groupBy(reasons, (reason) => reason)].map(
    ([reason, { length }]) => `${length} ${length === 1 ? "outcome is" : "outcomes are"} unknown because ${reason}.`,
  );
  return sentences.join(" ") || undefined;
}

export function summarizeSampleYears(
  { market, settings }: BacktestContext,
  { section, observations, folds }: Sample,
): SampleYear[] {
  const computeMeanReturn = (firms: Observation[]): number | undefined =>
    computeMeanIgnoringNaN(
      firms
        .filter(({ entry }) => entry + settings.holdMonths <= market.lastMonth)
        .map(({ security, entry }) =>
          computeBuyAndHoldReturn(market, security, entry + 1, entry + settings.holdMonths),
        ),
    );
  return [...Map.groupBy(observations, ({ year }) => year)]
    .sort(([a], [b]) => a - b)
    .map(([year, firms]) => {
      const outcomes = firms.map(({ outcome }) => outcome).filter((outcome) => !Number.isNaN(outcome));
      const row = {
        section,
        year,
        isTestYear: folds.some((fold) => fold.year === year),
        firmCount: firms.length,
        knownOutcomeCount: outcomes.length,
        unknownOutcomeNote: describeUnknownOutcomes(firms),
        meanWordCount: mean(firms.map(({ wordCount }) => wordCount)),
        meanOutcome: computeMeanIgnoringNaN(outcomes),
      };
      if (!settings.outcome.binary || outcomes.length === 0) return row;
      return {
        ...row,
        positiveCount: sum(outcomes),
        positiveReturn: computeMeanReturn(firms.filter(({ outcome }) => outcome === 1)),
        negativeReturn: computeMeanReturn(firms.filter(({ outcome }) => outcome === 0)),
      };
    });
}
