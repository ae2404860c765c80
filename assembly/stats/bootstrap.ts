// A wild block bootstrap of the intercept's Newey-West t statistic, under the null hypothesis of a zero intercept. Each
// draw gives every block of residuals a random sign and refits. The regressors and the residuals' magnitudes stay
// fixed, which keeps the test correctly sized on as few as 24 rows, unlike resampling blocks.
import { Random } from "../random";
import { Span } from "../span";
import { computeNeweyWestVariance, projectOut } from "./least-squares";
import { computeDot } from "./vectors";

/**
 * Raises maxima[draw] to t and lowers minima[draw] to t, for this chunk's draws. A sign depends only on the seed, the
 * draw and the block id, so series with common block ids keep their correlation.
 * @param basisPointer Q from `factorDesign`, with the intercept first. `pseudoinversePointer` is its P.
 * @param residualsPointer The residuals of the fit without the intercept.
 * @param scratchPointer 2 · rowCount f64 per thread.
 */
export function bootstrapIntercept(
  chunk: i32,
  thread: i32,
  drawsPerChunk: i32,
  basisPointer: usize,
  pseudoinversePointer: usize,
  residualsPointer: usize,
  blocksPointer: usize,
  rowCount: i32,
  columnCount: i32,
  lags: i32,
  seed: u32,
  scratchPointer: usize,
  maximaPointer: usize,
  minimaPointer: usize,
): void {
  const weights = Span.wrap<f64>(pseudoinversePointer);
  const residuals = Span.wrap<f64>(residualsPointer);
  const blocks = Span.wrap<i32>(blocksPointer);
  const maxima = Span.wrap<f64>(maximaPointer);
  const minima = Span.wrap<f64>(minimaPointer);
  const series = Span.wrap<f64>(scratchPointer).from(thread * 2 * rowCount);
  for (let draw = chunk * drawsPerChunk; draw < (chunk + 1) * drawsPerChunk; draw++) {
    let signWordIndex = -1;
    let signs: u64 = 0;
    for (let row = 0; row < rowCount; row++) {
      const block = blocks[row];
      if (block >> 6 != signWordIndex) {
        signWordIndex = block >> 6;
        signs = Random.drawBits(seed, ((<u64>draw) << 32) | (<u64>signWordIndex));
      }
      const signBit = (signs >> (<u64>(block & 63))) << 63;
      series[row] = reinterpret<f64>(reinterpret<u64>(residuals[row]) ^ signBit);
    }
    const intercept = computeDot(weights, series, rowCount);
    projectOut(series, Span.wrap<f64>(basisPointer), rowCount, columnCount);
    const t = intercept / sqrt(computeNeweyWestVariance(weights, series, rowCount, lags, series.from(rowCount)));
    if (t > maxima[draw]) maxima[draw] = t;
    if (t < minima[draw]) minima[draw] = t;
  }
}
