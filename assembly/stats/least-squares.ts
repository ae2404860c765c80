// Least squares, min ‖y − Xb‖², by the factorisation X = QR. Matrices are column-major. With the pseudoinverse P =
// R⁻¹Qᵀ, the coefficients are b = Py and the residuals e = y − QQᵀy. The estimation error of b[j] is Σᵢ P[j][i]·e[i],
// so its homoskedastic variance is s²‖P[j]‖², and its Newey-West variance is that of this sum.
import { Span } from "../span";
import { computeDot, subtractMultiple } from "./vectors";

/** A column is redundant if its component orthogonal to the earlier columns is below this fraction of its norm. */
const RANK_TOLERANCE: f64 = 1e-9;

/** Subtracts from `vector` its projection onto the span of `basis`. */
export function projectOut(vector: Span<f64>, basis: Span<f64>, rowCount: i32, columnCount: i32): void {
  for (let column = 0; column < columnCount; column++) {
    const q = basis.from(column * rowCount);
    subtractMultiple(vector, computeDot(q, vector, rowCount), q, rowCount);
  }
}

/** Returns the variance of Σ weights · residuals, with the Bartlett kernel. `terms` is scratch space. */
export function computeNeweyWestVariance(
  weights: Span<f64>,
  residuals: Span<f64>,
  rowCount: i32,
  lags: i32,
  terms: Span<f64>,
): f64 {
  for (let row = 0; row < rowCount; row++) terms[row] = weights[row] * residuals[row];
  let variance = computeDot(terms, terms, rowCount);
  for (let lag = 1; lag <= lags && lag < rowCount; lag++) {
    variance += 2 * (1 - <f64>lag / <f64>(lags + 1)) * computeDot(terms, terms.from(lag), rowCount - lag);
  }
  return variance;
}

/**
 * Overwrites X, at `basisPointer`, with Q, and writes P. Returns the first redundant column, or -1 if there is none.
 * @param trianglePointer Scratch space for columnCount² f64.
 */
export function factorDesign(
  basisPointer: usize,
  pseudoinversePointer: usize,
  trianglePointer: usize,
  rowCount: i32,
  columnCount: i32,
): i32 {
  const basis = Span.wrap<f64>(basisPointer);
  const pseudoinverse = Span.wrap<f64>(pseudoinversePointer);
  const triangle = Span.wrap<f64>(trianglePointer);
  triangle.clear(columnCount * columnCount);
  for (let j = 0; j < columnCount; j++) {
    const x = basis.from(j * rowCount);
    const norm = sqrt(computeDot(x, x, rowCount));
    // Gram-Schmidt with one reorthogonalisation is as stable as Householder reflections.
    for (let pass = 0; pass < 2; pass++) {
      for (let i = 0; i < j; i++) {
        const q = basis.from(i * rowCount);
        const projection = computeDot(q, x, rowCount);
        subtractMultiple(x, projection, q, rowCount);
        triangle[i * columnCount + j] += projection;
      }
    }
    const residualNorm = sqrt(computeDot(x, x, rowCount));
    if (!(residualNorm > RANK_TOLERANCE * norm)) return j;
    triangle[j * columnCount + j] = residualNorm;
    for (let row = 0; row < rowCount; row++) x[row] /= residualNorm;
  }
  pseudoinverse.copy(basis, rowCount * columnCount);
  for (let i = columnCount - 1; i >= 0; i--) {
    const p = pseudoinverse.from(i * rowCount);
    for (let j = i + 1; j < columnCount; j++)
      subtractMultiple(p, triangle[i * columnCount + j], pseudoinverse.from(j * rowCount), rowCount);
    for (let row = 0; row < rowCount; row++) p[row] /= triangle[i * columnCount + i];
  }
  return -1;
}

/**
 * Overwrites y, at `residualsPointer`, with the residuals e.
 * @param estimatesPointer Receives the coefficients, then the homoskedastic and the Newey-West standard errors.
 * @param scratchPointer Space for rowCount f64.
 */
export function fitDesign(
  basisPointer: usize,
  pseudoinversePointer: usize,
  residualsPointer: usize,
  estimatesPointer: usize,
  scratchPointer: usize,
  rowCount: i32,
  columnCount: i32,
  lags: i32,
): void {
  const pseudoinverse = Span.wrap<f64>(pseudoinversePointer);
  const residuals = Span.wrap<f64>(residualsPointer);
  const estimates = Span.wrap<f64>(estimatesPointer);
  for (let j = 0; j < columnCount; j++)
    estimates[j] = computeDot(pseudoinverse.from(j * rowCount), residuals, rowCount);
  projectOut(residuals, Span.wrap<f64>(basisPointer), rowCount, columnCount);
  const variance = computeDot(residuals, residuals, rowCount) / <f64>(rowCount - columnCount);
  for (let j = 0; j < columnCount; j++) {
    const p = pseudoinverse.from(j * rowCount);
    estimates[columnCount + j] = sqrt(variance * computeDot(p, p, rowCount));
    estimates[2 * columnCount + j] = sqrt(
      computeNeweyWestVariance(p, residuals, rowCount, lags, Span.wrap<f64>(scratchPointer)),
    );
  }
}
