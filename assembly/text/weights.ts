// Term weightings. Each export transforms one sparse row of counts in place.
import { Simd32x4 } from "../simd32x4";
import { Lanes } from "../linalg/vector";
import { Span } from "../span";

/** tf·idf, scaled to unit length. */
export function weighTfIdf(indices: usize, values: usize, length: i32, idf: usize): void {
  const indexSpan = Span.wrap<i32>(indices);
  const valueSpan = Span.wrap<f32>(values);
  const idfByColumn = Span.wrap<f32>(idf);
  let sums = f64x2.splat(0);
  let entry = 0;
  for (; entry + 4 <= length; entry += 4) {
    const weights = f32x4.mul(
      valueSpan.loadVector(entry),
      Simd32x4.gatherAt<f32>(idfByColumn, indexSpan.loadVector(entry)),
    );
    const low = f64x2.promote_low_f32x4(weights);
    const high = Lanes.widenHigh(weights);
    valueSpan.storeVector(entry, weights);
    sums = f64x2.add(sums, Lanes.addProduct64(f64x2.mul(low, low), high, high));
  }
  let squares = Lanes.sum(sums);
  for (; entry < length; entry++) {
    valueSpan[entry] *= idfByColumn[indexSpan[entry]];
    squares += <f64>valueSpan[entry] * valueSpan[entry];
  }
  if (squares == 0) return;
  const scale = <f32>(1 / Math.sqrt(squares));
  for (entry = 0; entry + 4 <= length; entry += 4)
    valueSpan.storeVector(entry, f32x4.mul(valueSpan.loadVector(entry), f32x4.splat(scale)));
  for (; entry < length; entry++) valueSpan[entry] *= scale;
}

/** (1 + ln tf)·idf, scaled to unit length. */
export function weighLogTfIdf(indices: usize, values: usize, length: i32, idf: usize): void {
  const valueSpan = Span.wrap<f32>(values);
  for (let entry = 0; entry < length; entry++) {
    if (valueSpan[entry] != 1) valueSpan[entry] = 1 + Mathf.log(valueSpan[entry]);
  }
  weighTfIdf(indices, values, length, idf);
}

/** (0.5 + 0.5·tf/maxtf)·idf */
export function weighAtn(indices: usize, values: usize, length: i32, idf: usize): void {
  const valueSpan = Span.wrap<f32>(values);
  // Positive floats have the same order as their bit patterns, and an integer maximum needs no NaN check.
  let maxBits = 0;
  for (let entry = 0; entry < length; entry++) maxBits = max(maxBits, Span.wrap<i32>(values)[entry]);
  const slope = <f32>0.5 / reinterpret<f32>(maxBits);
  for (let entry = 0; entry < length; entry++) {
    valueSpan[entry] = (0.5 + slope * valueSpan[entry]) * Span.wrap<f32>(idf)[Span.wrap<i32>(indices)[entry]];
  }
}
