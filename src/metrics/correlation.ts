import { dropNaNPairs } from "./pairs.ts";
import { computeAverageRanks } from "./ranks.ts";

/** Returns Spearman's correlation over the pairs without a NaN, or NaN if either argument is constant. */
export function computeRankCorrelation(a: ArrayLike<number>, b: ArrayLike<number>): number {
  const [x, y] = dropNaNPairs(a, b).map(computeAverageRanks);
  const meanRank = (x.length + 1) / 2;
  let [xy, xx, yy] = [0, 0, 0];
  for (let index = 0; index < x.length; index++) {
    const dx = x[index] - meanRank;
    const dy = y[index] - meanRank;
    xy += dx * dy;
    xx += dx * dx;
    yy += dy * dy;
  }
  return xy / Math.sqrt(xx * yy);
}
