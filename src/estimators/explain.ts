import { sum } from "../util/collections.ts";
import { TenkayError } from "../util/errors.ts";
import { computeDotProduct } from "../wasm/linalg/centre.ts";
import type { KernelExpansion } from "../wasm/linalg/kernel-expansion.ts";
import { multiplyTransposed, measureRows, multiply } from "../wasm/linalg/multiply.ts";
import { exp } from "../wasm/math.ts";
import { Matrix } from "../wasm/matrix.ts";
import type { FittedModel } from "./model.ts";
import { scoreModel } from "./score.ts";

export interface Contributions {
  /** The contribution of each column. The values and `base` sum to the score. */
  values: Float64Array;
  base: number;
  /** True for an RBF model, which is not additive: `values` is gradient times input, and `base` is the remainder. */
  approximate: boolean;
}

/** Decomposes the score of `row`, a matrix with exactly one row, by column. */
export function computeContributions(model: FittedModel, row: Matrix): Contributions {
  if (row.rows !== 1) throw new TenkayError(`explain takes exactly one row, but received ${row.rows}.`);
  const [score] = scoreModel(model, row);
  const input = multiplyTransposed(row, Float64Array.of(1));
  const approximate = model.form === "rbf";
  const derivatives = approximate ? computeRbfGradient(model, row, input) : model.weights;
  const values = input.map((value, column) => value && value * derivatives[column]);
  return { values, base: approximate ? score - sum(values) : model.intercept, approximate };
}

/** Returns the score's gradient at `input`: 2γ · Σ β K(s, x) (s - x), summed over the support vectors s. */
function computeRbfGradient(
  { support, coefficients, kernel }: KernelExpansion,
  { runtime }: Matrix,
  input: Float64Array,
): Float64Array {
  return runtime.scope(() => {
    const supportMatrix = Matrix.load(runtime, support);
    const { norms } = measureRows(supportMatrix);
    const inputSquaredNorm = computeDotProduct(input, input);
    const factors = multiply(supportMatrix, input).map(
      (product, index) =>
        2 * kernel.gamma * coefficients[index] * exp(-kernel.gamma * (norms[index] + inputSquaredNorm - 2 * product)),
    );
    const factorSum = sum(factors);
    return multiplyTransposed(supportMatrix, factors).map(
      (weightedSum, column) => weightedSum - factorSum * input[column],
    );
  });
}
