import { computeLegSize } from "./leg-size.ts";
import { dropNaNPairs } from "./pairs.ts";

/** The counts of a selection of firms, for a 0/1 outcome. The keys are column names in the output tables. */
export interface HitCounts {
  firms: number;
  positives: number;
  picks: number;
  /** The number of selected firms that are positive. */
  hits: number;
}

export interface HitRates {
  /** The fraction of selected firms that are positive. */
  precision: number;
  /** The fraction of positives that were selected. */
  recall: number;
  /** Precision divided by the fraction of all firms that are positive. */
  lift: number;
}

export function computeHitRates({ firms, positives, picks, hits }: HitCounts): HitRates {
  return { precision: hits / picks, recall: hits / positives, lift: (hits * firms) / (picks * positives) };
}

/**
 * Returns the fraction of positives (labels above 0) among the top `cut` of the scores. Rows with a NaN are excluded.
 * Rows tied at the threshold share the remaining slots equally, so their order does not matter.
 */
export function computeTopHitRate(scores: ArrayLike<number>, labels: ArrayLike<number>, cut: number): number {
  const [validScores, classes] = dropNaNPairs(scores, labels);
  const selectedCount = computeLegSize(cut, validScores.length);
  const threshold = validScores.slice().sort()[validScores.length - selectedCount];
  let [aboveCount, aboveHitCount, tiedCount, tiedHitCount] = [0, 0, 0, 0];
  for (let index = 0; index < validScores.length; index++) {
    const hit = Number(classes[index] > 0);
    if (validScores[index] > threshold) [aboveCount, aboveHitCount] = [aboveCount + 1, aboveHitCount + hit];
    else if (validScores[index] === threshold) [tiedCount, tiedHitCount] = [tiedCount + 1, tiedHitCount + hit];
  }
  return (aboveHitCount + ((selectedCount - aboveCount) * tiedHitCount) / tiedCount) / selectedCount;
}
