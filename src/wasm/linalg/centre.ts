import type { Matrix } from "../matrix.ts";
import { multiplyTransposed, multiply } from "./multiply.ts";

/** The mean row x̄ of a matrix, and each row's position relative to it. */
export interface Centroid {
  mean: Float64Array;
  /** x·x̄ for each row. */
  products: Float64Array;
  /** ‖x - x̄‖² for each row. */
  norms: Float64Array;
  meanSquaredDistance: number;
}

/** A centred squared norm below this fraction of the uncentred one is treated as zero. */
const RELATIVE_ROUNDING_ERROR = 1e-13;

export function computeCentroid(x: Matrix, squaredNorms: Float64Array): Centroid {
  const mean = multiplyTransposed(x, new Float64Array(x.rows).fill(1 / x.rows));
  const products = multiply(x, mean);
  const meanNorm = computeDotProduct(mean, mean);
  const norms = squaredNorms.map((squaredNorm, row) => {
    const norm = squaredNorm - 2 * products[row] + meanNorm;
    return norm > RELATIVE_ROUNDING_ERROR * squaredNorm ? norm : 0;
  });
  return { mean, products, norms, meanSquaredDistance: norms.reduce((sum, norm) => sum + norm) / x.rows };
}

export function computeDotProduct(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}
