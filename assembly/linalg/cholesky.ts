// Cholesky solver for small positive definite systems. It uses f32, which is precise enough for a search direction.
import { Span } from "../span";
import { Lanes } from "./vector";

/**
 * Replaces the upper triangle of A with U, where A = UᵀU. The diagonal of A must be about 1.
 * @param stride The distance between rows, a multiple of 16.
 * @param minPivot Smaller pivots are raised to this value.
 */
export function factorCholesky(a: Span<f32>, stride: i32, size: i32, minPivot: f32): void {
  for (let row = 0; row < size; row++) {
    const rowValues = a.from(row * stride);
    for (let column = row & ~15; column < size; column += 16) subtractRowsAbove(a, stride, row, column);
    const root = sqrt(max(minPivot, rowValues[row]));
    const scale = f32x4.splat(1 / root);
    for (let column = row & ~3; column < size; column += 4)
      rowValues.storeVector(column, f32x4.mul(rowValues.loadVector(column), scale));
    rowValues[row] = root;
  }
}

/** Solves UᵀU·x = b, overwriting `b` with x. */
export function solveFactored(a: Span<f32>, stride: i32, size: i32, b: Span<f64>): void {
  for (let row = 0; row < size; row++) {
    const rowValues = a.from(row * stride);
    const solved = (b[row] /= rowValues[row]);
    for (let column = row + 1; column < size; column++) b[column] -= solved * rowValues[column];
  }
  for (let row = size - 1; row >= 0; row--) {
    const rowValues = a.from(row * stride);
    let residual = b[row];
    for (let column = row + 1; column < size; column++) residual -= b[column] * rowValues[column];
    b[row] = residual / rowValues[row];
  }
}

/** Subtracts the contribution of the rows above `row` from 16 of its columns. */
function subtractRowsAbove(matrix: Span<f32>, stride: i32, row: i32, firstColumn: i32): void {
  const target = matrix.address(row * stride + firstColumn);
  let a = v128.load(target, 0);
  let b = v128.load(target, 16);
  let c = v128.load(target, 32);
  let d = v128.load(target, 48);
  const step = <usize>stride * sizeof<f32>();
  for (
    let source = matrix.address(firstColumn), pivot = matrix.address(row);
    source < target;
    source += step, pivot += step
  ) {
    const factor = f32x4.neg(v128.load32_splat(pivot));
    a = Lanes.addProduct32(a, factor, v128.load(source, 0));
    b = Lanes.addProduct32(b, factor, v128.load(source, 16));
    c = Lanes.addProduct32(c, factor, v128.load(source, 32));
    d = Lanes.addProduct32(d, factor, v128.load(source, 48));
  }
  v128.store(target, a, 0);
  v128.store(target, b, 16);
  v128.store(target, c, 32);
  v128.store(target, d, 48);
}
