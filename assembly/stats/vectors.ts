import { Span } from "../span";

export function computeDot(a: Span<f64>, b: Span<f64>, length: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    even = f64x2.add(even, f64x2.mul(a.loadVector(i), b.loadVector(i)));
    odd = f64x2.add(odd, f64x2.mul(a.loadVector(i + 2), b.loadVector(i + 2)));
  }
  const sums = f64x2.add(even, odd);
  let sum = f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
  for (; i < length; i++) sum += a[i] * b[i];
  return sum;
}

/** target -= factor · source */
export function subtractMultiple(target: Span<f64>, factor: f64, source: Span<f64>, length: i32): void {
  const factors = f64x2.splat(factor);
  let i = 0;
  for (; i + 2 <= length; i += 2) {
    target.storeVector(i, f64x2.sub(target.loadVector(i), f64x2.mul(factors, source.loadVector(i))));
  }
  if (i < length) target[i] -= factor * source[i];
}
