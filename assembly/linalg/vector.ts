import { Span } from "../span";

/** Float minimum and maximum without the branches that the built-in `min` and `max` need for NaN and -0. */
export class Branchless {
  @inline static max(a: f64, b: f64): f64 {
    return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
  }

  @inline static min(a: f64, b: f64): f64 {
    return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
  }

  @inline static clamp(value: f64, low: f64, high: f64): f64 {
    return Branchless.max(low, Branchless.min(high, value));
  }
}

export class Lanes {
  @inline static sum(pair: v128): f64 {
    return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
  }

  /** Loads two adjacent f32 values as f64. */
  @inline static widen(address: usize): v128 {
    return f64x2.promote_low_f32x4(v128.load64_zero(address));
  }

  @inline static widenHigh(vector: v128): v128 {
    return f64x2.promote_low_f32x4(v128.shuffle<f64>(vector, vector, 1, 1));
  }

  @inline static reduceMax(vector: v128): f32 {
    const halves = f32x4.pmax(vector, v128.shuffle<f32>(vector, vector, 2, 3, 0, 1));
    return f32x4.extract_lane(f32x4.pmax(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2)), 0);
  }

  @inline static zipLow16(a: v128, b: v128): v128 {
    return v128.shuffle<i16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
  }

  @inline static zipHigh16(a: v128, b: v128): v128 {
    return v128.shuffle<i16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
  }

  /** Adds the products of two adjacent i16 pairs to each i32 lane. */
  @inline static addProducts16(sum: v128, a: v128, b: v128): v128 {
    return i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
  }

  @inline static addProduct32(sum: v128, a: v128, b: v128): v128 {
    return f32x4.add(sum, f32x4.mul(a, b));
  }

  @inline static addProduct64(sum: v128, a: v128, b: v128): v128 {
    return f64x2.add(sum, f64x2.mul(a, b));
  }
}

export function computeDot(a: Span<f64>, b: Span<f64>, length: i32): f64 {
  let low = f64x2.splat(0);
  let high = low;
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    low = Lanes.addProduct64(low, a.loadVector(i), b.loadVector(i));
    high = Lanes.addProduct64(high, a.loadVector(i + 2), b.loadVector(i + 2));
  }
  let sum = Lanes.sum(f64x2.add(low, high));
  for (; i < length; i++) sum += a[i] * b[i];
  return sum;
}

/** target += factor · source */
export function addScaled(target: Span<f64>, factor: f64, source: Span<f64>, length: i32): void {
  const factors = f64x2.splat(factor);
  let i = 0;
  for (; i + 2 <= length; i += 2) {
    target.storeVector(i, Lanes.addProduct64(target.loadVector(i), factors, source.loadVector(i)));
  }
  if (i < length) target[i] += factor * source[i];
}

/** target = factor · source */
export function setScaled(target: Span<f64>, factor: f64, source: Span<f64>, length: i32): void {
  for (let i = 0; i < length; i++) target[i] = factor * source[i];
}

export function sumElements(values: Span<f64>, length: i32): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < length; i++) sum += values[i];
  return sum;
}

/** Writes the indices and values of a vector's non-zeros, and returns their number. */
export function listNonZeros(vector: usize, length: i32, indices: usize, values: usize): i32 {
  let count = 0;
  for (let i = 0; i < length; i++) {
    const value = Span.wrap<f64>(vector)[i];
    Span.wrap<i32>(indices)[count] = i;
    Span.wrap<f64>(values)[count] = value;
    count += <i32>(value != 0);
  }
  return count;
}
