// The covariate block of a feature matrix. Under one L2 penalty, multiplying a column by s divides its own penalty by s².
import type { DenseData } from "../wasm/matrix.ts";

/** Z-scores are clipped to this, because one extreme accounting ratio would otherwise dominate a kernel. */
const MAX_Z_SCORE = 5;

/** A covariate or an industry indicator, with its statistics on the training rows. */
export interface CovariateColumn {
  name: string;
  /** Set if the column indicates this two-digit SIC code. */
  industry?: number;
  mean: number;
  standardDeviation: number;
  /** The multiplier of its z-scores. */
  scale: number;
}

/**
 * Returns the clipped z-score, or 0 (the training mean) if `value` is missing.
 * @param value For an industry indicator, the row's two-digit SIC code.
 */
export function standardizeCovariate(column: Omit<CovariateColumn, "scale">, value: number): number {
  if (!Number.isFinite(value)) return 0;
  const { industry, mean, standardDeviation } = column;
  const zScore = ((industry === undefined ? value : +(value === industry)) - mean) / standardDeviation;
  return Math.max(-MAX_Z_SCORE, Math.min(MAX_Z_SCORE, zScore));
}

export function scaleCovariates(zScores: DenseData, columns: readonly CovariateColumn[]): DenseData {
  return { ...zScores, values: zScores.values.map((zScore, index) => zScore * columns[index % columns.length].scale) };
}
