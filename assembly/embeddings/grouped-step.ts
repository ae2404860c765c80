import { Span } from "../span";
import { Float32x4 } from "./float32x4";
import { Network } from "./network";

/** One gradient step on four output rows that approximates many small SGD steps. All norms here are squared. */
export class GroupedStep {
  @inline static loadRowNorms(network: Network, rows: Span<i32>): v128 {
    return f32x4(
      load<f32>(network.getNormAddress(rows[0])),
      load<f32>(network.getNormAddress(rows[1])),
      load<f32>(network.getNormAddress(rows[2])),
      load<f32>(network.getNormAddress(rows[3])),
    );
  }

  /**
   * Small steps shrink as they approach the optimum, so rate · gradient would overshoot their sum. The sum is close to
   * the implicit step rate · gradient / (1 + rate · h). Here h is the loss's curvature times the squared norms of
   * everything that changes the logit: all four rows, which may be parallel, and the vector if the rows are updated.
   */
  @inline static computeSizes(rate: f32, gradients: v128, curvatures: v128, rowNorms: v128, vectorNorm: f32): v128 {
    const sharedCurvature = f32x4.splat(Float32x4.sum(f32x4.mul(curvatures, rowNorms)));
    const x = Float32x4.scale(Float32x4.mulAdd(curvatures, f32x4.splat(vectorNorm), sharedCurvature), rate);
    // (1 − exp(−x)) / x ≈ (2 + x) / (2 + 2x + x²)
    const numerator = f32x4.add(x, f32x4.splat(2));
    return f32x4.div(
      f32x4.mul(Float32x4.scale(gradients, rate), numerator),
      Float32x4.mulAdd(x, numerator, f32x4.splat(2)),
    );
  }
}
