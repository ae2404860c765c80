const LOG2_E: f32 = 1.442695;
/** Adding 1.5·2²³ to a float leaves its nearest integer in the low bits. */
const ROUNDING_BIAS: f32 = 12582912;
/** Logits are clamped to ± this, which keeps products out of the subnormal range, where arithmetic is slow. */
export const MAX_LOGIT: f32 = 16;

/** Arithmetic on vectors of four f32. */
export class Float32x4 {
  @inline static sum(x: v128): f32 {
    const halves = f32x4.add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
    return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
  }

  /** Returns the horizontal sums of four vectors, one per lane. */
  @inline static sumEach(a: v128, b: v128, c: v128, d: v128): v128 {
    const ab = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
    const cd = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
    return f32x4.add(v128.shuffle<f32>(ab, cd, 0, 1, 4, 5), v128.shuffle<f32>(ab, cd, 2, 3, 6, 7));
  }

  /** a·b + c */
  @inline static mulAdd(a: v128, b: v128, c: v128): v128 {
    return f32x4.add(f32x4.mul(a, b), c);
  }

  /** (a − b) + (c − d) */
  @inline static sumDifferences(a: v128, b: v128, c: v128, d: v128): v128 {
    return f32x4.add(f32x4.sub(a, b), f32x4.sub(c, d));
  }

  @inline static scale(x: v128, factor: f32): v128 {
    return f32x4.mul(x, f32x4.splat(factor));
  }

  /** 1 / (1 + exp(−z)), within 3e-4. */
  @inline static sigmoid(z: v128): v128 {
    const clamped = f32x4.pmin(f32x4.pmax(z, f32x4.splat(-MAX_LOGIT)), f32x4.splat(MAX_LOGIT));
    const power = Float32x4.scale(clamped, -LOG2_E);
    const biasedInteger = f32x4.add(power, f32x4.splat(ROUNDING_BIAS));
    const fraction = f32x4.sub(power, f32x4.sub(biasedInteger, f32x4.splat(ROUNDING_BIAS)));
    const one = f32x4.splat(1);
    const polynomial = Float32x4.mulAdd(fraction, f32x4.splat(0.0555041), f32x4.splat(0.2422));
    const twoToFraction = Float32x4.mulAdd(
      fraction,
      Float32x4.mulAdd(fraction, polynomial, f32x4.splat(0.6931472)),
      one,
    );
    return f32x4.div(one, f32x4.add(one, i32x4.add(twoToFraction, i32x4.shl(biasedInteger, 23))));
  }
}
