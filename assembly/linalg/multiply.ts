// Matrix-vector operations. Each splits the rows into `partCount` ranges, which threads may process in any order.
import { Simd32x4 } from "../simd32x4";
import { Span } from "../span";
import { Matrix } from "./matrix";
import { addScaled, Lanes } from "./vector";

/** scores = X · weights */
export function multiplyRows(
  part: i32,
  thread: i32,
  partCount: i32,
  matrix: usize,
  weights: usize,
  scores: usize,
): void {
  const x = changetype<Matrix>(matrix);
  for (let row = x.getPartStart(part, partCount), end = x.getPartStart(part + 1, partCount); row < end; row++) {
    Span.wrap<f64>(scores)[row] = x.dot(row, Span.wrap<f64>(weights));
  }
}

/** Computes one row range's contribution to Xᵀ · factors, and writes it to vector number `part` of `sums`. */
export function combineRows(part: i32, thread: i32, partCount: i32, matrix: usize, factors: usize, sums: usize): void {
  const x = changetype<Matrix>(matrix);
  const sum = Span.wrap<f64>(sums).from(part * x.columnCount);
  sum.clear(x.columnCount);
  for (let row = x.getPartStart(part, partCount), end = x.getPartStart(part + 1, partCount); row < end; row++) {
    const factor = Span.wrap<f64>(factors)[row];
    if (factor != 0) x.addRowTo(sum, factor, row);
  }
}

/** Like `combineRows` with the factors rowWeights · (X · weights - shift). It reads each row from memory only once. */
export function combineRowsByScore(
  part: i32,
  thread: i32,
  partCount: i32,
  matrix: usize,
  rowWeights: usize,
  weights: usize,
  shift: f64,
  sums: usize,
): void {
  const x = changetype<Matrix>(matrix);
  const sum = Span.wrap<f64>(sums).from(part * x.columnCount);
  sum.clear(x.columnCount);
  for (let row = x.getPartStart(part, partCount), end = x.getPartStart(part + 1, partCount); row < end; row++) {
    const rowWeight = Span.wrap<f64>(rowWeights)[row];
    if (rowWeight != 0) x.addRowTo(sum, rowWeight * (x.dot(row, Span.wrap<f64>(weights)) - shift), row);
  }
}

/** Sums `partCount` contiguous vectors, in order. */
export function sumParts(partCount: i32, length: i32, sums: usize, result: usize): void {
  const target = Span.wrap<f64>(result);
  target.copy(Span.wrap<f64>(sums), length);
  for (let part = 1; part < partCount; part++) addScaled(target, 1, Span.wrap<f64>(sums).from(part * length), length);
}

/** Writes each row's squared norm (-1 if it has an out-of-range column) and the minimum of its values and 0. */
export function measureRows(part: i32, thread: i32, partCount: i32, matrix: usize, norms: usize, minima: usize): void {
  const x = changetype<Matrix>(matrix);
  for (let row = x.getPartStart(part, partCount), end = x.getPartStart(part + 1, partCount); row < end; row++) {
    const start = x.getRowStart(row);
    const length = x.getRowLength(row);
    const values = x.values.from(start);
    let low = f64x2.splat(0);
    let high = low;
    let minVector = f32x4.splat(0);
    let entry = 0;
    for (; entry + 4 <= length; entry += 4) {
      const first = Lanes.widen(values.address(entry));
      const second = Lanes.widen(values.address(entry + 2));
      low = Lanes.addProduct64(low, first, first);
      high = Lanes.addProduct64(high, second, second);
      minVector = f32x4.pmin(minVector, values.loadVector(entry));
    }
    let norm = Lanes.sum(f64x2.add(low, high));
    for (; entry < length; entry++) {
      norm += <f64>values[entry] * <f64>values[entry];
      minVector = f32x4.pmin(minVector, f32x4.splat(values[entry]));
    }
    Span.wrap<f64>(norms)[row] = x.isDense || isEachBelow(x.indices.from(start), length, x.columnCount) ? norm : -1;
    Span.wrap<f32>(minima)[row] = -Lanes.reduceMax(f32x4.neg(minVector));
  }
}

function isEachBelow(indices: Span<i32>, length: i32, bound: i32): bool {
  const bounds = i32x4.splat(bound);
  let outOfRange = i32x4.splat(0);
  let entry = 0;
  for (; entry + 4 <= length; entry += 4)
    outOfRange = v128.or(outOfRange, i32x4.ge_u(indices.loadVector(entry), bounds));
  for (; entry < length; entry++) if (<u32>indices[entry] >= <u32>bound) return false;
  return !v128.any_true(outOfRange);
}

/** Adds the squared values of one row range to `squares`, by column. */
export function addColumnSquares(part: i32, partCount: i32, matrix: usize, squares: usize): void {
  const x = changetype<Matrix>(matrix);
  const sums = Span.wrap<f64>(squares);
  for (let row = x.getPartStart(part, partCount), last = x.getPartStart(part + 1, partCount); row < last; row++) {
    for (let start = x.getRowStart(row), entry = start, end = x.getRowStart(row + 1); entry < end; entry++) {
      sums[x.getColumn(entry, start)] += <f64>x.values[entry] * <f64>x.values[entry];
    }
  }
}

/** Counts the entries in each column of a sparse matrix, visiting every `step`th row. */
export function countColumnEntries(matrix: usize, step: i32, counts: usize): void {
  const x = changetype<Matrix>(matrix);
  for (let row = 0; row < x.rowCount; row += step) addRowToColumnCounts(x, row, Span.wrap<i32>(counts));
}

export function addRowToColumnCounts(x: Matrix, row: i32, counts: Span<i32>): void {
  const indices = x.indices;
  const end = x.getRowStart(row + 1);
  let entry = x.getRowStart(row);
  for (; entry + 4 <= end; entry += 4) {
    const addresses = Simd32x4.computeAddresses<i32>(counts, indices.loadVector(entry));
    Simd32x4.scatter(addresses, i32x4.add(Simd32x4.gather(addresses), i32x4.splat(1)));
  }
  for (; entry < end; entry++) counts[indices[entry]] += 1;
}
