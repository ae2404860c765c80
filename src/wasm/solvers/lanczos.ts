// Solves (A + λI) x = b for a positive semi-definite A by the Lanczos method (Saad, Iterative Methods for Sparse Linear
// Systems, section 6.7). The Krylov basis does not depend on λ, so every λ shares the same products with A.
import { computeDotProduct } from "../linalg/centre.ts";
import type { ConvergenceInfo } from "./problem.ts";

/** Limits the basis, which holds one vector per iteration. */
const MAX_ITERATIONS = 2000;

function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let index = 0; index < target.length; index++) target[index] += factor * source[index];
}

/** The relative error at which to stop: of the residual, or of x in the norm that A + λI induces. */
export interface Tolerance {
  norm: "residual" | "energy";
  value: number;
}

export class ShiftedSystemSolver {
  private readonly basis: Float64Array[] = [];
  /** The diagonal of the tridiagonal projection of A. */
  private readonly alpha: number[] = [];
  /** ‖b‖, then the off-diagonal. */
  private readonly beta: number[] = [];
  private readonly multiply: (vector: Float64Array) => Float64Array;

  /** @param multiply Returns A · vector in a new array. */
  constructor(multiply: (vector: Float64Array) => Float64Array, b: Float64Array) {
    this.multiply = multiply;
    this.appendToBasis(b);
  }

  /** The result does not depend on earlier calls. */
  solve(lambda: number, { norm, value }: Tolerance): ConvergenceInfo & { solution: Float64Array } {
    const { alpha, beta, basis } = this;
    // The pivots d and the transformed right-hand side z of the factorisation T + λI = L D Lᵀ.
    const [d, z]: number[][] = [[], []];
    let residual = beta[0];
    // The solution's squared energy norm. Its error's is at most 1 / (λ Σ ‖rⱼ‖⁻²) (Meurant and Tichý, 2019).
    let energy = 0;
    let inverseSquareSum = 1 / (residual * residual);
    const isConverged = (): boolean =>
      norm === "residual"
        ? Math.abs(residual) <= value * beta[0]
        : 1 / (lambda * inverseSquareSum) <= value * value * energy;
    for (let j = 0; j < MAX_ITERATIONS && !isConverged(); j++) {
      if (j === alpha.length) this.extendBasis();
      // Every exact pivot is at least λ. Rounding can make it smaller if A is singular.
      d[j] = Math.max(lambda, alpha[j] + lambda - (j > 0 ? (beta[j] * beta[j]) / d[j - 1] : 0));
      z[j] = residual;
      residual *= -beta[j + 1] / d[j];
      energy += (z[j] * z[j]) / d[j];
      inverseSquareSum += 1 / (residual * residual);
    }
    const solution = new Float64Array(basis[0].length);
    for (let j = d.length - 1, coefficient = 0; j >= 0; j--) {
      coefficient = (z[j] - beta[j + 1] * coefficient) / d[j];
      addScaled(solution, coefficient, basis[j]);
    }
    return { solution, converged: isConverged(), iterations: d.length };
  }

  private extendBasis(): void {
    const { alpha, beta, basis } = this;
    const j = alpha.length;
    const product = this.multiply(basis[j]);
    if (j > 0) addScaled(product, -beta[j], basis[j - 1]);
    alpha.push(computeDotProduct(product, basis[j]));
    addScaled(product, -alpha[j], basis[j]);
    this.appendToBasis(product);
  }

  private appendToBasis(vector: Float64Array): void {
    const norm = Math.sqrt(computeDotProduct(vector, vector));
    const unitVector = new Float64Array(vector.length);
    if (norm > 0) addScaled(unitVector, 1 / norm, vector);
    this.beta.push(norm);
    this.basis.push(unitVector);
  }
}
