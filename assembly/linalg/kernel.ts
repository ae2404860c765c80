// Kernel values, computed on demand from dot products.
import { Span } from "../span";
import { GramCache } from "./gram";
import { Panel, PANEL_ROWS } from "./panel";
import { multiplyPanels, TILE_STRIDE } from "./tile";
import { Lanes } from "./vector";

/** Keeps products of kernel values out of the subnormal range, where arithmetic is slow. */
const MIN_EXPONENT: f32 = -80;
/** Adding this to a float leaves its nearest integer, plus the f32 exponent bias, in the low bits. */
const ROUNDING_BIAS: f32 = 12583039;

/**
 * The linear kernel if `gamma` is 0, otherwise exp(-γ‖a - b‖²) - shift. The host writes both fields. Dual coefficients
 * sum to zero, so the shift does not affect scores; a shift of 1 preserves precision when all values are close to 1.
 */
@unmanaged
export class Kernel {
  gamma: f32;
  shift: f32;

  /** Converts one row's dot products to kernel values. Returns `products` for the linear kernel, otherwise `target`. */
  apply(target: Span<f32>, products: Span<f32>, norm: f32, norms: Span<f32>, length: i32): Span<f32> {
    if (this.gamma == 0) return products;
    const rate = f32x4.splat(-this.gamma * <f32>Math.LOG2E);
    const rowNorm = f32x4.splat(norm);
    const shift = f32x4.splat(this.shift);
    const zero = f32x4.splat(0);
    const minExponent = f32x4.splat(MIN_EXPONENT);
    const roundingBias = f32x4.splat(ROUNDING_BIAS);
    // A polynomial approximation of (2^t - 1) / t on [-1/2, 1/2], accurate to 2e-7.
    const c0 = f32x4.splat(0.6931471825);
    const c1 = f32x4.splat(0.2402264774);
    const c2 = f32x4.splat(0.0555033237);
    const c3 = f32x4.splat(0.0096184369);
    const c4 = f32x4.splat(0.0013398874);
    const c5 = f32x4.splat(0.0001535336);
    for (let column = 0; column < length; column += 4) {
      const product = products.loadVector(column);
      const distance = f32x4.add(f32x4.sub(rowNorm, product), f32x4.sub(norms.loadVector(column), product));
      const exponent = f32x4.pmax(minExponent, f32x4.pmin(zero, f32x4.mul(rate, distance)));
      const rounded = f32x4.add(exponent, roundingBias);
      const t = f32x4.sub(exponent, f32x4.sub(rounded, roundingBias));
      const square = f32x4.mul(t, t);
      const upper = Lanes.addProduct32(Lanes.addProduct32(c2, c3, t), Lanes.addProduct32(c4, c5, t), square);
      const series = Lanes.addProduct32(Lanes.addProduct32(c0, c1, t), upper, square);
      const power = i32x4.shl(rounded, 23);
      target.storeVector(column, Lanes.addProduct32(f32x4.sub(power, shift), f32x4.mul(power, t), series));
    }
    return target;
  }

  @inline computeDiagonal(norm: f32): f32 {
    return this.gamma == 0 ? norm : 1 - this.shift;
  }
}

/**
 * The number of scores that one chunk of `addKernelRows` updates. Each thread needs four times as many f32 of scratch.
 */
const SCORES_PER_CHUNK = 1024;

/** scores += Σ factors[k] · K(rows[k], ·), over score range `chunk`. `scores` must be padded to the Gram stride. */
export function addKernelRows(
  chunk: i32,
  thread: i32,
  gramPointer: usize,
  kernelPointer: usize,
  rowList: usize,
  factorList: usize,
  count: i32,
  scores: usize,
  scratch: usize,
): void {
  const gram = changetype<GramCache>(gramPointer);
  const kernel = changetype<Kernel>(kernelPointer);
  const first = chunk * SCORES_PER_CHUNK;
  const length = min(SCORES_PER_CHUNK, gram.rowCount - first);
  const target = Span.wrap<f64>(scores).from(first);
  const buffers = Span.wrap<f32>(scratch).from(thread * 4 * SCORES_PER_CHUNK);
  for (let k = 0; k < count; k += 4) {
    const rows = Span.wrap<i32>(rowList).from(k);
    const factors = Span.wrap<f64>(factorList).from(k);
    const remaining = count - k;
    const a = computeKernelRange(gram, kernel, rows[0], first, length, buffers);
    const b =
      remaining > 1 ? computeKernelRange(gram, kernel, rows[1], first, length, buffers.from(SCORES_PER_CHUNK)) : a;
    const c =
      remaining > 2 ? computeKernelRange(gram, kernel, rows[2], first, length, buffers.from(2 * SCORES_PER_CHUNK)) : a;
    const d =
      remaining > 3 ? computeKernelRange(gram, kernel, rows[3], first, length, buffers.from(3 * SCORES_PER_CHUNK)) : a;
    const fa = f32x4.splat(<f32>factors[0]);
    const fb = f32x4.splat(remaining > 1 ? <f32>factors[1] : 0);
    const fc = f32x4.splat(remaining > 2 ? <f32>factors[2] : 0);
    const fd = f32x4.splat(remaining > 3 ? <f32>factors[3] : 0);
    for (let column = 0; column < length; column += 4) {
      const sum = f32x4.add(
        Lanes.addProduct32(f32x4.mul(fa, a.loadVector(column)), fb, b.loadVector(column)),
        Lanes.addProduct32(f32x4.mul(fc, c.loadVector(column)), fd, d.loadVector(column)),
      );
      target.storeVector(column, f64x2.add(target.loadVector(column), f64x2.promote_low_f32x4(sum)));
      target.storeVector(column + 2, f64x2.add(target.loadVector(column + 2), Lanes.widenHigh(sum)));
    }
  }
}

function computeKernelRange(
  gram: GramCache,
  kernel: Kernel,
  row: i32,
  first: i32,
  length: i32,
  buffer: Span<f32>,
): Span<f32> {
  return kernel.apply(buffer, gram.getRow(row).from(first), gram.norms[row], gram.norms.from(first), length);
}

/**
 * Computes Σ coefficients · K(row, support vector) for one row panel and one support panel. Each support panel writes a
 * separate vector of `rowCount` sums. `coefficients` must be zero-padded to a multiple of 4.
 */
export function sumKernelTile(
  chunk: i32,
  thread: i32,
  rowPanels: usize,
  rowCount: i32,
  supportPanels: usize,
  kernel: usize,
  coefficients: usize,
  sums: usize,
  scratch: usize,
): void {
  const panelCount = (rowCount + PANEL_ROWS - 1) / PANEL_ROWS;
  const left = Span.wrap<Panel>(rowPanels)[chunk % panelCount];
  const right = Span.wrap<Panel>(supportPanels)[chunk / panelCount];
  const factors = Span.wrap<f64>(coefficients).from((chunk / panelCount) * PANEL_ROWS);
  const target = Span.wrap<f64>(sums).from((chunk / panelCount) * rowCount + (chunk % panelCount) * PANEL_ROWS);
  const tile = multiplyPanels(left, right, scratch, thread);
  for (let row = 0; row < left.rowCount; row++) {
    const tileRow = tile.from(row * TILE_STRIDE);
    changetype<Kernel>(kernel).apply(tileRow, tileRow, left.norms[row], right.norms, right.rowCount);
    let low = f64x2.splat(0);
    let high = low;
    for (let column = 0; column < right.rowCount; column += 4) {
      low = Lanes.addProduct64(low, Lanes.widen(tileRow.address(column)), factors.loadVector(column));
      high = Lanes.addProduct64(high, Lanes.widen(tileRow.address(column + 2)), factors.loadVector(column + 2));
    }
    target[row] = Lanes.sum(f64x2.add(low, high));
  }
}
