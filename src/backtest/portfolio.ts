import { mean, sum } from "../util/collections.ts";
import type { HitCounts } from "../metrics/hit-rate.ts";
import type { Observation } from "../sample/observation.ts";
import type { BacktestContext } from "./context.ts";
import { type FoldScores, isClassPortfolioModel, type ModelRun } from "./model-run.ts";
import { computeMonthlyReturns } from "./monthly-returns.ts";
import { buildPositions, type Panel, type Position } from "./panel.ts";
import {
  filterByMinPositions,
  fitPrimaryFactorModel,
  MIN_POSITIONS,
  type ReturnSeriesSummary,
  summarizeReturns,
} from "./performance.ts";
import { type LegSelection, rankCohorts, selectByClass, selectByCut } from "./selection.ts";
import { getRankingSign } from "./settings.ts";

export type PositionSide = "long" | "short";

export interface Holding {
  observation: Observation;
  side: PositionSide;
  score: number;
}

export interface PortfolioYear {
  year: number;
  /** The number of firms with a score. */
  firmCount: number;
  longCount: number;
  shortCount: number;
  /** The number of firms tied at a leg's cut-off score, among which the tie-break chose. */
  tieCount: number;
  /** The mean outcome of each leg. `spread` is long minus short, or long alone for a long-only portfolio. */
  longOutcome?: number;
  shortOutcome?: number;
  spread?: number;
  /** For a binary outcome: the long leg's counts, among firms whose outcome is known. */
  hits?: HitCounts;
  failure?: string;
}

export interface PortfolioBacktest extends ReturnSeriesSummary {
  /** Undefined for a model that predicts its legs as classes. */
  cut?: number;
  /** Ordered by year and entry month, then longs before shorts, each from the most extreme score. */
  holdings: Holding[];
  years: PortfolioYear[];
  /** Each leg of a long-short portfolio as a long position before costs, in the months of the portfolio. */
  legs: (ReturnSeriesSummary & { side: PositionSide })[];
  /** Summed over all years. */
  hits?: HitCounts;
  /** Why the portfolio has no alpha, or why its alpha could not be tested. */
  untestedReason?: string;
}

/** A portfolio's results, with the positions from which placebo portfolios are matched. */
export interface Portfolio<Result extends PortfolioBacktest = PortfolioBacktest> {
  result: Result;
  positions: Position[];
}

function summarizeYear(
  { settings, isLongShort }: BacktestContext,
  fit: FoldScores,
  { long, short, tieCount }: LegSelection,
): PortfolioYear {
  const { fold, scores, failure } = fit;
  let [firmCount, knownOutcomeCount, positiveCount] = [0, 0, 0];
  for (let scoreIndex = 0; scoreIndex < fold.testCount; scoreIndex++) {
    if (failure === undefined && Number.isNaN(scores[scoreIndex])) continue;
    const { outcome } = fold.scored[scoreIndex];
    firmCount++;
    if (!Number.isNaN(outcome)) knownOutcomeCount++;
    if (outcome === 1) positiveCount++;
  }
  const year = { year: fold.year, firmCount, longCount: long.length, shortCount: short.length, tieCount };
  if (failure !== undefined) return { ...year, failure };

  const getKnownOutcomes = (leg: number[]): number[] =>
    leg.map((scoreIndex) => fold.scored[scoreIndex].outcome).filter((outcome) => !Number.isNaN(outcome));
  const [longOutcomes, shortOutcomes] = [getKnownOutcomes(long), getKnownOutcomes(short)];
  const [longOutcome, shortOutcome] = [longOutcomes, shortOutcomes].map((leg) =>
    leg.length > 0 ? mean(leg) : undefined,
  );
  const shortLegOutcome = isLongShort ? shortOutcome : 0;
  const spread = longOutcome === undefined || shortLegOutcome === undefined ? undefined : longOutcome - shortLegOutcome;
  const hits =
    settings.outcome.binary && knownOutcomeCount > 0
      ? { firms: knownOutcomeCount, positives: positiveCount, picks: longOutcomes.length, hits: sum(longOutcomes) }
      : undefined;
  return { ...year, longOutcome, shortOutcome, spread, hits };
}

function sumHitCounts(years: PortfolioYear[]): HitCounts | undefined {
  const counts = years.flatMap(({ hits }) => hits ?? []);
  if (counts.length === 0) return undefined;
  const sumField = (name: keyof HitCounts): number => sum(counts.map((count) => count[name]));
  return {
    firms: sumField("firms"),
    positives: sumField("positives"),
    picks: sumField("picks"),
    hits: sumField("hits"),
  };
}

function explainMissingAlpha(
  context: BacktestContext,
  { years, holdings, monthly }: PortfolioBacktest,
): string | undefined {
  if (years.length > 0 && years.every(({ failure }) => failure !== undefined)) return "every fit failed";
  if (holdings.length === 0) return "no firm was picked";
  if (monthly.length === 0) return `no month has a return${context.isLongShort ? " in both legs" : " yet"}`;
  const regressionMonths = filterByMinPositions(monthly);
  if (regressionMonths.length === 0) return `no month has ${MIN_POSITIONS} names`;
  const fit = fitPrimaryFactorModel(context, regressionMonths, !context.isLongShort);
  return fit.regression ? undefined : fit.reason;
}

function buildPortfolio(
  context: BacktestContext,
  panel: Panel,
  run: ModelRun,
  selections: LegSelection[],
  cut?: number,
): Portfolio {
  const picks = run.folds.flatMap(({ fold, scores }, foldIndex) => {
    const firstRow = panel.firstRowByYear.get(fold.year)!;
    const { long, short } = selections[foldIndex];
    return [
      ...long.map((scoreIndex) => ({ row: firstRow + scoreIndex, short: false, score: scores[scoreIndex] })),
      ...short.map((scoreIndex) => ({ row: firstRow + scoreIndex, short: true, score: scores[scoreIndex] })),
    ];
  });
  const holdings = picks.map(({ row, short, score }): Holding => ({
    observation: panel.observations[row],
    side: short ? "short" : "long",
    score,
  }));
  holdings.sort((a, b) => a.observation.entry - b.observation.entry);

  const positions = buildPositions(panel, picks);
  const monthly = computeMonthlyReturns(panel, positions, context.isLongShort, context.settings.portfolio.cost);
  const years = run.folds.map((fit, foldIndex) => summarizeYear(context, fit, selections[foldIndex]));
  const summary = summarizeReturns(context, monthly, !context.isLongShort);
  const legs = (context.isLongShort ? (["long", "short"] as const) : []).map((side) => {
    const legMonths = monthly.map((row) => ({ ...row, ret: side === "long" ? row.longReturn : row.shortReturn }));
    return { side, ...summarizeReturns(context, legMonths, true) };
  });
  const result: PortfolioBacktest = { cut, holdings, years, legs, hits: sumHitCounts(years), ...summary };
  if (!result.alpha) result.untestedReason = explainMissingAlpha(context, result);
  return { result, positions };
}

/** Builds one portfolio per cut, or a single portfolio for a model that predicts its legs as classes. */
export function buildPortfolios(context: BacktestContext, panel: Panel, run: ModelRun): Portfolio[] {
  const { settings, isLongShort } = context;
  const sign = getRankingSign(settings);
  const rankings = run.folds.map((fit) =>
    rankCohorts(fit, settings.seed).map((ranking) =>
      sign > 0 ? ranking : { ...ranking, pool: ranking.pool.toReversed() },
    ),
  );
  if (isClassPortfolioModel(run)) {
    const selections = run.folds.map(({ classes }, foldIndex) =>
      selectByClass(
        rankings[foldIndex],
        classes!.map((predictedClass) => sign * predictedClass),
        isLongShort,
      ),
    );
    return [buildPortfolio(context, panel, run, selections)];
  }
  return settings.portfolio.cuts.map((cut) => {
    const selections = run.folds.map(({ scores }, foldIndex) =>
      selectByCut(rankings[foldIndex], scores, cut, isLongShort),
    );
    return buildPortfolio(context, panel, run, selections, cut);
  });
}
