// Each row's head is quantized to multiples of a per-row scale, about 1/30,000 of the head's norm. Dot products are
// then exact integer sums, so the Gram matrix is exactly that of slightly perturbed rows. The scale is a power of two,
// so integer values, such as counts, are unchanged.
import { Simd32x4 } from "../simd32x4";
import { Span } from "../span";
import { HeadColumns } from "./panel";
import { Matrix } from "./matrix";
import { Lanes } from "./vector";

/** Adding this to a float leaves its nearest integer in the low bits. */
export const ROUNDING_BIAS: f32 = 12582912;
/** The largest norm whose dot products fit in 31 bits, and the largest value that fits in 15 bits. */
const MAX_QUANTIZED_NORM: f32 = 46000;
const MAX_QUANTIZED_VALUE: f32 = 32767;
/** The square of this scale is still a normal f32. */
const MIN_SCALE: f32 = 2e-19;
const MANTISSA_MASK = (1 << 23) - 1;

/** Returns the scale for `length` values, which must be zero-padded to a multiple of 8. */
export function computeQuantizationScale(values: Span<f32>, length: i32): f32 {
  let squares = f32x4.splat(0);
  let maxAbsolute = squares;
  for (let index = 0; index < length; index += 8) {
    const low = values.loadVector(index);
    const high = values.loadVector(index + 4);
    squares = f32x4.add(squares, Lanes.addProduct32(f32x4.mul(low, low), high, high));
    maxAbsolute = f32x4.pmax(maxAbsolute, f32x4.pmax(f32x4.abs(low), f32x4.abs(high)));
  }
  const norm = <f32>Math.sqrt(Lanes.sum(f64x2.add(f64x2.promote_low_f32x4(squares), Lanes.widenHigh(squares))));
  // Rounding can increase the magnitude of every column by half a quantization step.
  const minScale = max(
    norm / (MAX_QUANTIZED_NORM - sqrt(<f32>length) / 2),
    Lanes.reduceMax(maxAbsolute) / MAX_QUANTIZED_VALUE,
  );
  return reinterpret<f32>((reinterpret<i32>(max(MIN_SCALE, minScale)) + MANTISSA_MASK) & ~MANTISSA_MASK);
}

/**
 * Like `combineRows`, but on the rows as they were packed: centred and quantized.
 * @param centres One value per column: the mean if it is dense, 0 if it is banded, and NaN if it is in the tail.
 * @param scratch For each thread, one f32 per column plus four.
 */
export function combineQuantizedRows(
  part: i32,
  thread: i32,
  partCount: i32,
  matrix: usize,
  factors: usize,
  sums: usize,
  headPointer: usize,
  centres: usize,
  scales: usize,
  scratch: usize,
): void {
  const x = changetype<Matrix>(matrix);
  const head = changetype<HeadColumns>(headPointer);
  const sum = Span.wrap<f64>(sums).from(part * x.columnCount);
  const quantized = Span.wrap<f32>(scratch).from(thread * (x.columnCount + 4));
  sum.clear(x.columnCount);
  for (let row = x.getPartStart(part, partCount), last = x.getPartStart(part + 1, partCount); row < last; row++) {
    const factor = Span.wrap<f64>(factors)[row];
    if (factor == 0) continue;
    const roundingBias = ROUNDING_BIAS * Span.wrap<f32>(scales)[row];
    // Add the quantized value of a zero to every dense column. The stored entries then add their difference from it.
    for (let index = 0, denseCount = head.denseCount; index < denseCount; index++) {
      sum[head.columns[index]] += factor * <f64>(roundingBias - head.centres[index] - roundingBias);
    }
    quantizeRow(quantized, x, row, Span.wrap<f32>(centres), f32x4.splat(roundingBias));
    x.addValuesTo(sum, factor, row, quantized);
  }
}

/** Writes, for each entry, its quantized value minus the quantized value of a zero in its column. */
function quantizeRow(out: Span<f32>, x: Matrix, row: i32, centres: Span<f32>, roundingBias: v128): void {
  const values = x.values.from(x.getRowStart(row));
  const indices = x.indices.from(x.getRowStart(row));
  // Lanes past the end of the row are clamped to a valid column.
  const lastColumn = i32x4.splat(x.columnCount - 1);
  for (let index = 0, length = x.getRowLength(row); index < length; index += 4) {
    const value = values.loadVector(index);
    const centre = x.isDense
      ? centres.loadVector(index)
      : Simd32x4.gatherAt<f32>(centres, i32x4.min_u(indices.loadVector(index), lastColumn));
    const present = f32x4.sub(f32x4.add(f32x4.sub(value, centre), roundingBias), roundingBias);
    const absent = f32x4.sub(f32x4.sub(roundingBias, centre), roundingBias);
    out.storeVector(index, v128.bitselect(f32x4.sub(present, absent), value, f32x4.eq(centre, centre)));
  }
}
