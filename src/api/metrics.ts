import { TenkayError } from "../util/errors.ts";
import { computeAuc as areaUnderCurve } from "../metrics/auc.ts";
import { computeRankCorrelation as spearman } from "../metrics/correlation.ts";
import { requireLength, requireNoOptions, requireNumbers } from "./validation.ts";
import { encodeLabels, type Label } from "./models/labels.ts";

/**
 * Returns the probability that a row of the class that sorts last scores higher than a row of the other class. A tie
 * counts half. The result is NaN if there is only one class.
 */
export function auc(scores: ArrayLike<number>, classes: ArrayLike<Label>, ...extraArguments: never[]): number {
  requireNoOptions(extraArguments, "auc");
  requireNumbers(scores, "The scores");
  const { labels, codes } = encodeLabels(classes, "the classes");
  requireLength(codes, scores.length, "classes");
  if (labels.length > 2) throw new TenkayError(`AUC takes two classes, not ${labels.length}.`);
  return areaUnderCurve(scores, codes);
}

/** Returns Spearman's correlation over the pairs without a NaN, or NaN if either argument is constant. */
export function rankCorrelation(
  scores: ArrayLike<number>,
  outcomes: ArrayLike<number>,
  ...extraArguments: never[]
): number {
  requireNoOptions(extraArguments, "rankCorrelation");
  requireNumbers(scores, "The scores");
  requireNumbers(outcomes, "The outcomes");
  requireLength(outcomes, scores.length, "outcomes");
  return spearman(scores, outcomes);
}
