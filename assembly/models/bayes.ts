import { sumElements } from "../linalg/vector";
import { Span } from "../span";

/**
 * Multinomial naive Bayes: writes log(P(column | positive) / P(column | negative)), with additive smoothing `alpha`.
 */
export function bayesWeights(columnCount: i32, positive: usize, negative: usize, alpha: f64, weights: usize): void {
  const positiveSums = Span.wrap<f64>(positive);
  const negativeSums = Span.wrap<f64>(negative);
  const ratio =
    (sumElements(negativeSums, columnCount) + alpha * columnCount) /
    (sumElements(positiveSums, columnCount) + alpha * columnCount);
  for (let column = 0; column < columnCount; column++) {
    Span.wrap<f64>(weights)[column] = Math.log(
      (ratio * (positiveSums[column] + alpha)) / (negativeSums[column] + alpha),
    );
  }
}
