import { computeNeweyWestLags } from "../backtest/factor-regression.ts";
import { mean, range, sum } from "../util/collections.ts";
import { TenkayError } from "../util/errors.ts";
import { fitLeastSquares } from "../wasm/least-squares.ts";
import { toFiniteNumbers, requireKnownKeys, requireLength, requireList, formatArgument } from "./validation.ts";
import { withRuntime } from "./runtimes.ts";

export interface OlsOptions {
  /** Whether to fit an intercept, as the first coefficient. The default is true. */
  intercept?: boolean;
  /**
   * The lag count of the Newey-West standard errors. The default is floor(4·(T/100)^(2/9)), and 0 gives White's errors.
   */
  lags?: number;
}

export interface OlsResult {
  coefficients: Float64Array;
  /** Standard errors. */
  errors: Float64Array;
  t: Float64Array;
  /**
   * Standard errors with Bartlett's kernel and no small-sample correction. They assume that the rows are in time order.
   */
  neweyWestErrors: Float64Array;
  tNeweyWest: Float64Array;
  lags: number;
  residuals: Float64Array;
  /** Without an intercept, this is the uncentred R². */
  rSquared: number;
}

function toColumns(x: readonly ArrayLike<number>[]): Float64Array[] {
  requireList(x, "The rows");
  const rows = Array.from(x, (row, index) => toFiniteNumbers(row, `row ${index + 1}`));
  const columnCount = rows[0]?.length ?? 0;
  const invalidRow = rows.findIndex(({ length }) => length !== columnCount);
  if (invalidRow >= 0)
    throw new TenkayError(`Row ${invalidRow + 1} has ${rows[invalidRow].length} values, and row 1 has ${columnCount}.`);
  return range(0, columnCount).map((column) => new Float64Array(rows.length).map((_, index) => rows[index][column]));
}

/** Ordinary least squares by QR factorisation, in 64-bit floats. `x` has a row for each observation. */
export function ols(x: readonly ArrayLike<number>[], y: ArrayLike<number>, options: OlsOptions = {}): OlsResult {
  requireKnownKeys(options, ["intercept", "lags"], "ols");
  const outcomes = toFiniteNumbers(y, "the outcomes");
  const rowCount = outcomes.length;
  const { intercept = true, lags = computeNeweyWestLags(rowCount) } = options;
  const regressors = [...(intercept ? [outcomes.map(() => 1)] : []), ...toColumns(x)];
  requireLength(outcomes, x.length, "outcomes");
  if (regressors.length === 0)
    throw new TenkayError("There are no regressors: x has no columns, and intercept is false.");
  if (rowCount <= regressors.length) {
    throw new TenkayError(
      `${regressors.length} coefficients need ${regressors.length + 1} rows or more, not ${rowCount}.`,
    );
  }
  if (!(Number.isInteger(lags) && lags >= 0 && lags < rowCount)) {
    throw new TenkayError(
      `lags is ${formatArgument(lags)}. It must be a non-negative integer below the row count (${rowCount}).`,
    );
  }
  const fit = withRuntime(0, (core) => fitLeastSquares(core, outcomes, regressors, lags));
  if ("redundantColumn" in fit) {
    throw new TenkayError(
      `Column ${fit.redundantColumn + (intercept ? 0 : 1)} is constant, or is a linear combination of the preceding columns. Remove it.`,
    );
  }
  const { coefficients, errors, neweyWestErrors, residuals } = fit;
  const sumSquares = (values: Float64Array, centre = 0): number =>
    sum(values.map((value) => (value - centre) * (value - centre)));
  return {
    coefficients,
    errors,
    t: coefficients.map((value, index) => value / errors[index]),
    neweyWestErrors,
    tNeweyWest: coefficients.map((value, index) => value / neweyWestErrors[index]),
    lags,
    residuals,
    rSquared: 1 - sumSquares(residuals) / sumSquares(outcomes, intercept ? mean(outcomes) : 0),
  };
}
