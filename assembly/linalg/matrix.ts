import { Span } from "../span";
import { Lanes } from "./vector";

/** Five 32-bit fields that the host writes. The matrix is dense and row-major if `offsets` is 0, and otherwise CSR. */
@unmanaged
export class Matrix {
  rowCount: i32;
  columnCount: i32;
  offsets: Span<i32>;
  indices: Span<i32>;
  values: Span<f32>;

  @inline get isDense(): bool {
    return changetype<usize>(this.offsets) == 0;
  }

  /** Returns the index of a row's first entry. The row ends where the next row starts. */
  @inline getRowStart(row: i32): i32 {
    return this.isDense ? row * this.columnCount : this.offsets[row];
  }

  @inline getRowLength(row: i32): i32 {
    return this.getRowStart(row + 1) - this.getRowStart(row);
  }

  /** Returns the column of `entry`, in the row whose first entry is `start`. */
  @inline getColumn(entry: i32, start: i32): i32 {
    return this.isDense ? entry - start : this.indices[entry];
  }

  /** Returns the first row of range `part`, when the rows are split into `partCount` ranges. */
  @inline getPartStart(part: i32, partCount: i32): i32 {
    return <i32>((<i64>this.rowCount * part) / partCount);
  }

  @inline dot(row: i32, weights: Span<f64>): f64 {
    const start = this.getRowStart(row);
    return this.isDense
      ? computeDenseDot(this.values.from(start), this.columnCount, weights)
      : computeSparseDot(this.values.from(start), this.indices.from(start), this.getRowLength(row), weights);
  }

  /** target += factor · row */
  @inline addRowTo(target: Span<f64>, factor: f64, row: i32): void {
    this.addValuesTo(target, factor, row, this.values.from(this.getRowStart(row)));
  }

  /** Like `addRowTo`, with `values` in place of the row's values. */
  @inline addValuesTo(target: Span<f64>, factor: f64, row: i32, values: Span<f32>): void {
    if (this.isDense) addDenseRow(target, factor, values, this.columnCount);
    else addSparseRow(target, factor, values, this.indices.from(this.getRowStart(row)), this.getRowLength(row));
  }
}

class Simd64x2 {
  /** Loads the elements at `indices[entry]` and `indices[entry + 1]`. */
  @inline static gather(source: Span<f64>, indices: Span<i32>, entry: i32): v128 {
    return Simd64x2.load(source.address(indices[entry]), source.address(indices[entry + 1]));
  }

  @inline static load(first: usize, second: usize): v128 {
    return v128.load64_lane(second, v128.load64_zero(first), 1);
  }

  @inline static store(first: usize, second: usize, pair: v128): void {
    v128.store64_lane(first, pair, 0);
    v128.store64_lane(second, pair, 1);
  }

  @inline static add(target: Span<f64>, entry: i32, factors: v128, values: Span<f32>): void {
    target.storeVector(
      entry,
      Lanes.addProduct64(target.loadVector(entry), factors, Lanes.widen(values.address(entry))),
    );
  }
}

function computeDenseDot(values: Span<f32>, length: i32, weights: Span<f64>): f64 {
  let a = f64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let entry = 0;
  for (; entry + 8 <= length; entry += 8) {
    a = Lanes.addProduct64(a, Lanes.widen(values.address(entry)), weights.loadVector(entry));
    b = Lanes.addProduct64(b, Lanes.widen(values.address(entry + 2)), weights.loadVector(entry + 2));
    c = Lanes.addProduct64(c, Lanes.widen(values.address(entry + 4)), weights.loadVector(entry + 4));
    d = Lanes.addProduct64(d, Lanes.widen(values.address(entry + 6)), weights.loadVector(entry + 6));
  }
  let sum = Lanes.sum(f64x2.add(f64x2.add(a, b), f64x2.add(c, d)));
  for (; entry < length; entry++) sum += <f64>values[entry] * weights[entry];
  return sum;
}

function computeSparseDot(values: Span<f32>, indices: Span<i32>, length: i32, weights: Span<f64>): f64 {
  let a = f64x2.splat(0);
  let b = a;
  let entry = 0;
  for (; entry + 4 <= length; entry += 4) {
    a = Lanes.addProduct64(a, Lanes.widen(values.address(entry)), Simd64x2.gather(weights, indices, entry));
    b = Lanes.addProduct64(b, Lanes.widen(values.address(entry + 2)), Simd64x2.gather(weights, indices, entry + 2));
  }
  let sum = Lanes.sum(f64x2.add(a, b));
  for (; entry < length; entry++) sum += <f64>values[entry] * weights[indices[entry]];
  return sum;
}

function addDenseRow(target: Span<f64>, factor: f64, values: Span<f32>, length: i32): void {
  const factors = f64x2.splat(factor);
  let entry = 0;
  for (; entry + 4 <= length; entry += 4) {
    Simd64x2.add(target, entry, factors, values);
    Simd64x2.add(target, entry + 2, factors, values);
  }
  for (; entry < length; entry++) target[entry] += factor * <f64>values[entry];
}

function addSparseRow(target: Span<f64>, factor: f64, values: Span<f32>, indices: Span<i32>, length: i32): void {
  const factors = f64x2.splat(factor);
  let entry = 0;
  for (; entry + 4 <= length; entry += 4) {
    const a = target.address(indices[entry]);
    const b = target.address(indices[entry + 1]);
    const c = target.address(indices[entry + 2]);
    const d = target.address(indices[entry + 3]);
    const low = Lanes.addProduct64(Simd64x2.load(a, b), factors, Lanes.widen(values.address(entry)));
    const high = Lanes.addProduct64(Simd64x2.load(c, d), factors, Lanes.widen(values.address(entry + 2)));
    Simd64x2.store(a, b, low);
    Simd64x2.store(c, d, high);
  }
  for (; entry < length; entry++) target[indices[entry]] += factor * <f64>values[entry];
}
