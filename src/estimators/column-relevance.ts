// Sets the penalty of each covariate by empirical Bayes, without a validation set. A column's prior variance is
// estimated from its correlation with the training outcomes, so a column of noise is penalised almost to zero.
import { mean, sum } from "../util/collections.ts";
import { computeDotProduct } from "../wasm/linalg/centre.ts";
import { log } from "../wasm/math.ts";
import { centreWithinGroups } from "./centre-outcomes.ts";

/** The prior variance of a column without any evidence, relative to the sampling variance of its coefficient. */
const MIN_RELATIVE_VARIANCE = 0.01;

export interface RelevanceProblem {
  outcomes: Float64Array;
  years: Int32Array;
  /** Each row's firm, numbered from 0. */
  firms: Int32Array;
}

/** Returns the squared correlation, and the smaller of its classical and its firm-clustered squared t-statistic. */
function testColumn(zScores: Float64Array, residuals: Float64Array, firms: Int32Array): { r2: number; t2: number } {
  const firmSums = new Float64Array(firms.length);
  for (let row = 0; row < firms.length; row++) firmSums[firms[row]] += zScores[row] * residuals[row];
  const total = sum(firmSums);
  const r2 = (total * total) / (computeDotProduct(zScores, zScores) * computeDotProduct(residuals, residuals)) || 0;
  return { r2, t2: Math.min(r2 * firms.length, (total * total) / computeDotProduct(firmSums, firmSums) || 0) };
}

/**
 * Returns each column's prior variance as a share of the text's. The shares sum to at most 1.
 * @param blocks Groups of standardised columns, such as the industry indicators. The result follows their order.
 */
export function estimateVarianceShares(
  blocks: Float64Array[][],
  { outcomes, years, firms }: RelevanceProblem,
): number[] {
  const residuals = centreWithinGroups(outcomes, years);
  const meanOutcome = mean(outcomes);
  // A coefficient in log-odds is larger than the correlation, by the inverse standard deviation of a 0/1 outcome.
  const unit = outcomes.every((outcome) => outcome === 0 || outcome === 1) ? meanOutcome * (1 - meanOutcome) : 1;
  const shares = blocks.flatMap((columns) => {
    const tests = columns.map((zScores) => testColumn(zScores, residuals, firms));
    // The risk inflation criterion (Foster and George, 1994): the largest t² that noise is likely to reach.
    const threshold = 2 * log(Math.max(2, columns.length));
    // Columns below the threshold share one variance, which is positive if they are informative as a group.
    const excess = mean(tests.map(({ t2 }) => Math.min(threshold, t2))) - 1;
    const pooledShare = Math.max(MIN_RELATIVE_VARIANCE, excess) / outcomes.length;
    return tests.map(({ r2, t2 }) => (pooledShare + (t2 > threshold ? r2 * (1 - threshold / t2) : 0)) / unit);
  });
  const total = Math.max(1, sum(shares));
  return shares.map((share) => share / total);
}
