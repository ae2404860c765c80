import type { Diagnostic } from "../io/diagnostic.ts";
import { findEstimator } from "../estimators/registry.ts";
import type { Fold } from "../sample/observation.ts";
import { type BacktestSettings, getRankingSign } from "./settings.ts";

/** The `vectors` of the baseline run that has no text features. */
export const NUMERIC_BASELINE = "numeric";

export interface ModelKey {
  section: string;
  vectors: string;
  model: string;
}

/** One model's scores and fit diagnostics on one fold. */
export interface FoldScores {
  fold: Fold;
  /** One per element of `fold.scored`. */
  scores: Float64Array;
  /** For a model that predicts its legs: 1 for the top class, -1 for the bottom class, otherwise 0. */
  classes?: Int8Array;
  /** Why this fit yields no portfolio, such as constant scores. */
  failure?: string;
  warnings?: Diagnostic[];
  converged: boolean;
  iterations: number;
  /** The number of features. */
  columnCount: number;
  /** The hyperparameters used, after any tuning. */
  parameters: Partial<Record<"c" | "gamma" | "epsilon" | "alpha", number>>;
  /** The validation metric of the selected hyperparameters, or why the defaults were kept. */
  tuning?: { metric?: string; value?: number; note?: string };
  /** For linear models: the terms with the largest weights of each sign, and every meta feature's weight. */
  topTerms?: [term: string, weight: number][];
  metaWeights?: [feature: string, weight: number][];
}

export interface ModelRun extends ModelKey {
  folds: FoldScores[];
}

/** Whether the model's portfolio holds its predicted top and bottom classes instead of a cut of the ranking. */
export function isClassPortfolioModel({ model }: Pick<ModelKey, "model">): boolean {
  return findEstimator(model)?.tags.predictsClasses === true;
}

/** Negates the scores if `portfolio.buy` is "low", so that the tests can take a higher score as a stronger buy. */
export function orientScores(fit: FoldScores, settings: BacktestSettings): FoldScores {
  return getRankingSign(settings) > 0 ? fit : { ...fit, scores: fit.scores.map((score) => -score) };
}
