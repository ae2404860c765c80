// Kernels on f32 rows, which are passed by address. `rowBytes` must be a multiple of STEP_BYTES. They process up to
// four rows at once, so that the shared vector is loaded only once. `count` must be a compile-time constant, so that
// the compiler removes the code for unused rows.
import { Span } from "../span";
import { Float32x4 } from "./float32x4";

/** Each loop iteration processes two SIMD vectors. */
export const STEP_BYTES: usize = 32;

export class RowKernels {
  /** Lane k of the result is rows[k] · vector. */
  @inline static computeDots(count: i32, rows: Span<usize>, vector: usize, rowBytes: usize): v128 {
    const a = rows[0], b = rows[1], c = rows[2], d = rows[3]; // prettier-ignore
    let sumA = f32x4.splat(0), sumB = sumA, sumC = sumA, sumD = sumA; // prettier-ignore
    let offset: usize = 0;
    do {
      const low = v128.load(vector + offset);
      const high = v128.load(vector + offset, 16);
      sumA = f32x4.add(sumA, RowKernels.multiplyPair(a + offset, low, high));
      if (count > 1) sumB = f32x4.add(sumB, RowKernels.multiplyPair(b + offset, low, high));
      if (count > 2) sumC = f32x4.add(sumC, RowKernels.multiplyPair(c + offset, low, high));
      if (count > 3) sumD = f32x4.add(sumD, RowKernels.multiplyPair(d + offset, low, high));
    } while ((offset += STEP_BYTES) < rowBytes);
    return Float32x4.sumEach(sumA, sumB, sumC, sumD);
  }

  /**
   * Applies a gradient step to both sides of those dot products: target = source + Σ vectorSteps[k] · rows[k] and, if
   * `updatesRows` (a compile-time constant), rows[k] += rowSteps[k] · vector.
   */
  @inline static applySteps(
    count: i32,
    updatesRows: bool,
    rows: Span<usize>,
    vectorSteps: v128,
    rowSteps: v128,
    vector: usize,
    source: usize,
    target: usize,
    rowBytes: usize,
  ): void {
    const a = rows[0], b = rows[1], c = rows[2], d = rows[3]; // prettier-ignore
    const vectorStepA = v128.shuffle<f32>(vectorSteps, vectorSteps, 0, 0, 0, 0);
    const vectorStepB = v128.shuffle<f32>(vectorSteps, vectorSteps, 1, 1, 1, 1);
    const vectorStepC = v128.shuffle<f32>(vectorSteps, vectorSteps, 2, 2, 2, 2);
    const vectorStepD = v128.shuffle<f32>(vectorSteps, vectorSteps, 3, 3, 3, 3);
    const rowStepA = v128.shuffle<f32>(rowSteps, rowSteps, 0, 0, 0, 0);
    const rowStepB = v128.shuffle<f32>(rowSteps, rowSteps, 1, 1, 1, 1);
    const rowStepC = v128.shuffle<f32>(rowSteps, rowSteps, 2, 2, 2, 2);
    const rowStepD = v128.shuffle<f32>(rowSteps, rowSteps, 3, 3, 3, 3);
    let offset: usize = 0;
    do {
      const xLow = v128.load(vector + offset);
      const xHigh = v128.load(vector + offset, 16);
      let low = v128.load(source + offset);
      let high = v128.load(source + offset, 16);
      low = RowKernels.stepLow(updatesRows, a + offset, vectorStepA, rowStepA, xLow, low);
      high = RowKernels.stepHigh(updatesRows, a + offset, vectorStepA, rowStepA, xHigh, high);
      if (count > 1) low = RowKernels.stepLow(updatesRows, b + offset, vectorStepB, rowStepB, xLow, low);
      if (count > 1) high = RowKernels.stepHigh(updatesRows, b + offset, vectorStepB, rowStepB, xHigh, high);
      if (count > 2) low = RowKernels.stepLow(updatesRows, c + offset, vectorStepC, rowStepC, xLow, low);
      if (count > 2) high = RowKernels.stepHigh(updatesRows, c + offset, vectorStepC, rowStepC, xHigh, high);
      if (count > 3) low = RowKernels.stepLow(updatesRows, d + offset, vectorStepD, rowStepD, xLow, low);
      if (count > 3) high = RowKernels.stepHigh(updatesRows, d + offset, vectorStepD, rowStepD, xHigh, high);
      v128.store(target + offset, low);
      v128.store(target + offset, high, 16);
    } while ((offset += STEP_BYTES) < rowBytes);
  }

  @inline private static multiplyPair(row: usize, low: v128, high: v128): v128 {
    return Float32x4.mulAdd(v128.load(row), low, f32x4.mul(v128.load(row, 16), high));
  }

  // These are two functions because an offset becomes an instruction's immediate only if it is a literal.
  @inline private static stepLow(
    updatesRows: bool,
    row: usize,
    vectorStep: v128,
    rowStep: v128,
    x: v128,
    sum: v128,
  ): v128 {
    const old = v128.load(row);
    if (updatesRows) v128.store(row, Float32x4.mulAdd(rowStep, x, old));
    return Float32x4.mulAdd(vectorStep, old, sum);
  }

  @inline private static stepHigh(
    updatesRows: bool,
    row: usize,
    vectorStep: v128,
    rowStep: v128,
    x: v128,
    sum: v128,
  ): v128 {
    const old = v128.load(row, 16);
    if (updatesRows) v128.store(row, Float32x4.mulAdd(rowStep, x, old), 16);
    return Float32x4.mulAdd(vectorStep, old, sum);
  }
}

export function computeSquaredNorm(row: usize, rowBytes: usize): f32 {
  let sum = f32x4.splat(0);
  for (let offset: usize = 0; offset < rowBytes; offset += 16)
    sum = Float32x4.mulAdd(v128.load(row + offset), v128.load(row + offset), sum);
  return Float32x4.sum(sum);
}

export function addRow(target: usize, row: usize, rowBytes: usize): void {
  for (let offset: usize = 0; offset < rowBytes; offset += 16) {
    v128.store(target + offset, f32x4.add(v128.load(target + offset), v128.load(row + offset)));
  }
}

/** target += (a − b) + (c − d) */
export function addDifferences(target: usize, a: usize, b: usize, c: usize, d: usize, rowBytes: usize): void {
  const end = target + rowBytes;
  do {
    const low = Float32x4.sumDifferences(v128.load(a), v128.load(b), v128.load(c), v128.load(d));
    const high = Float32x4.sumDifferences(v128.load(a, 16), v128.load(b, 16), v128.load(c, 16), v128.load(d, 16));
    v128.store(target, f32x4.add(v128.load(target), low));
    v128.store(target, f32x4.add(v128.load(target, 16), high), 16);
    a += STEP_BYTES;
    b += STEP_BYTES;
    c += STEP_BYTES;
    d += STEP_BYTES;
  } while ((target += STEP_BYTES) < end);
}
