import type { Diagnostic } from "../io/diagnostic.ts";
import type { Month } from "../util/calendar.ts";
import type { FactorModel } from "../backtest/factor-models.ts";
import type { ModelKey } from "../backtest/model-run.ts";
import type { PortfolioBacktest } from "../backtest/portfolio.ts";
import type { QuantilePortfolio } from "../backtest/quantiles.ts";
import type { UniverseReturns } from "../backtest/universe.ts";
import type { AlphaChecks } from "./alpha-checks.ts";
import type { BaselineSkill } from "./baseline.ts";
import type { SampleYear } from "./exhibits.ts";
import type { FamaMacBethResult } from "./fama-macbeth.ts";
import type { SkillResult } from "./skill.ts";
import type { SpreadTest } from "./spread.ts";
import type { TextGain } from "./text-gains.ts";
import type { Verdicts } from "./verdicts/verdict.ts";

/**
 * The results of a study, as plain data. Returns are monthly decimals unless a name says otherwise. A statistic that
 * cannot be computed is undefined, never NaN; `warnings`, `failure` and `untestedReason` give the reason.
 */
export interface Evaluation {
  verdicts: Verdicts;
  /** In the order of `BacktestInput.runs`. */
  models: ModelResult[];
  /** One per section. */
  universes: UniverseReturns[];
  /** In the order of `BacktestInput.baselines`. Their portfolios have no `checks`. */
  baselines: ModelResult[];
  /** The improvement of each text representation over the numeric baseline. */
  textGains: TextGain[];
  sampleYears: SampleYear[];
  /** The market's total return in the months that the universes cover. Empty without factors. */
  market: { month: Month; ret: number }[];
  /** The model of every `alpha` regression: `checks.factorModel`, or the fullest that the factor files allow. */
  factorModel?: FactorModel;
  /** What the placebo portfolios are matched on, such as "entry month and size". */
  placeboMatching: string;
  /** What was excluded or assumed. */
  warnings: Diagnostic[];
}

export interface ModelResult extends ModelKey {
  skill: SkillResult;
  /** One per cut, or one in total for a model that predicts its legs as classes. */
  portfolios: PortfolioResult[];
  /** Empty unless `portfolio.quantiles` is set. */
  quantiles: QuantilePortfolio[];
  /** The mean outcome by decile of score within each year, lowest scores (1) first. */
  deciles: { decile: number; firmCount: number; outcome: number }[];
  famaMacBeth: FamaMacBethResult;
  /** The skill of the baseline without text, on the firms and years that this model scored. */
  baselineSkill?: BaselineSkill;
  /** `mean spread = scale · cut ^ exponent`. Requires at least three cuts, all with a positive spread. */
  powerLaw?: { scale: number; exponent: number; rSquared: number };
  /** By descending mean weight. `sameSignCount` counts the folds whose weight has the sign of the mean. */
  metaWeights: { feature: string; weight: number; foldCount: number; sameSignCount: number }[];
}

/** A portfolio's backtest with its statistical tests. */
export interface PortfolioResult extends PortfolioBacktest {
  spread?: SpreadTest;
  checks?: AlphaChecks;
}
