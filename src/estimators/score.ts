import { TenkayError } from "../util/errors.ts";
import { evaluateKernelExpansion } from "../wasm/linalg/kernel-expansion.ts";
import { multiply } from "../wasm/linalg/multiply.ts";
import type { Matrix } from "../wasm/matrix.ts";
import type { LinearCoefficients } from "../wasm/solvers/problem.ts";
import { validateMatrix } from "./validate-matrix.ts";
import type { Scorer } from "./definition.ts";
import type { FittedModel } from "./model.ts";

/**
 * Returns each row's score, which depends neither on the other rows nor on the thread count.
 * @throws TenkayError if `x` is invalid or its column count differs from the model's.
 */
export function scoreModel(model: FittedModel, x: Matrix): Float64Array {
  validateInput(model, x);
  return applyScorer(model, x);
}

/**
 * Returns 1 for the top class, -1 for the bottom class, and 0 for the middle class or a tie. Returns undefined unless
 * the estimator has the tag `predictsClasses`.
 */
export function predictClasses(model: FittedModel, x: Matrix): Int8Array | undefined {
  if (model.form !== "linear" || !model.classes) return undefined;
  validateInput(model, x);
  const [bottom, middle, top] = model.classes.map((coefficients) => applyCoefficients(coefficients, x));
  return Int8Array.from(top, (_, row) =>
    Math.max(top[row], bottom[row]) > middle[row] ? Math.sign(top[row] - bottom[row]) : 0,
  );
}

/** Scores `x` without validating it. */
export function applyScorer(scorer: Scorer, x: Matrix): Float64Array {
  return scorer.form === "rbf"
    ? evaluateKernelExpansion(scorer, x).map((sum) => sum + scorer.intercept)
    : applyCoefficients(scorer, x);
}

function applyCoefficients({ weights, intercept }: LinearCoefficients, x: Matrix): Float64Array {
  return multiply(x, weights).map((product) => product + intercept);
}

function validateInput({ columnCount }: FittedModel, x: Matrix): void {
  if (x.columns !== columnCount) {
    const hint = "Transform new rows with the vectorizer that produced the training rows.";
    throw new TenkayError(`The model was fitted on ${columnCount} columns, and these rows have ${x.columns}. ${hint}`);
  }
  validateMatrix(x);
}
