import { dropNaNPairs } from "./pairs.ts";
import { computeAverageRanks } from "./ranks.ts";

/**
 * Returns the probability that a positive (a label above 0) scores higher than a negative, with a tie counting half.
 * Rows with a NaN are excluded. The result is NaN if there is only one class.
 */
export function computeAuc(scores: ArrayLike<number>, labels: ArrayLike<number>): number {
  const [validScores, classes] = dropNaNPairs(scores, labels);
  return computeAucFromRanks(computeAverageRanks(validScores), classes);
}

/** Like `computeAuc`, but takes the result of `computeAverageRanks` for the scores. */
export function computeAucFromRanks(ranks: Float64Array, classes: Float64Array): number {
  let [positiveCount, rankSum] = [0, 0];
  for (let index = 0; index < ranks.length; index++) {
    if (classes[index] <= 0) continue;
    positiveCount++;
    rankSum += ranks[index];
  }
  return (rankSum - (positiveCount * (positiveCount + 1)) / 2) / (positiveCount * (ranks.length - positiveCount));
}
