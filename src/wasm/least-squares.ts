import type { WasmArray } from "./wasm-array.ts";
import type { WasmRuntime } from "./runtime.ts";

/** The columns of the design matrix. An intercept is a column of ones. All values must be finite. */
export type Regressors = readonly ArrayLike<number>[];

export interface LeastSquaresFit {
  coefficients: Float64Array;
  /** Homoskedastic standard errors. */
  errors: Float64Array;
  /** Standard errors with the Bartlett kernel and no small-sample correction. With 0 lags they equal White's. */
  neweyWestErrors: Float64Array;
  residuals: Float64Array;
  /** The first row of the pseudoinverse: its dot product with y is the first coefficient. */
  firstWeights: Float64Array;
}

/** Names the first column that is a linear combination of the earlier ones. */
export interface RankDeficiency {
  redundantColumn: number;
}

interface FactorizedDesign {
  basis: WasmArray<Float64Array>;
  pseudoinverse: WasmArray<Float64Array>;
  /** -1 if the design matrix has full column rank. */
  redundantColumn: number;
}

function factorizeDesign(runtime: WasmRuntime, regressors: Regressors): FactorizedDesign {
  const [rowCount, columnCount] = [regressors[0].length, regressors.length];
  const basis = runtime.allocate(Float64Array, rowCount * columnCount);
  regressors.forEach((column, index) => basis.view.set(column, index * rowCount));
  const pseudoinverse = runtime.allocate(Float64Array, rowCount * columnCount);
  const triangle = runtime.allocate(Float64Array, columnCount * columnCount);
  const redundantColumn = runtime.abi.factorDesign(
    basis.pointer,
    pseudoinverse.pointer,
    triangle.pointer,
    rowCount,
    columnCount,
  );
  return { basis, pseudoinverse, redundantColumn };
}

/** Fits ordinary least squares by QR factorisation. The standard errors require more rows than columns. */
export function fitLeastSquares(
  runtime: WasmRuntime,
  y: ArrayLike<number>,
  regressors: Regressors,
  lags = 0,
): LeastSquaresFit | RankDeficiency {
  return runtime.scope(() => {
    const [rowCount, columnCount] = [y.length, regressors.length];
    const { basis, pseudoinverse, redundantColumn } = factorizeDesign(runtime, regressors);
    if (redundantColumn >= 0) return { redundantColumn };
    const residuals = runtime.copy(Float64Array, y);
    const estimates = runtime.allocate(Float64Array, 3 * columnCount);
    const scratch = runtime.allocate(Float64Array, rowCount);
    const { fitDesign } = runtime.abi;
    fitDesign(
      basis.pointer,
      pseudoinverse.pointer,
      residuals.pointer,
      estimates.pointer,
      scratch.pointer,
      rowCount,
      columnCount,
      lags,
    );
    return {
      coefficients: estimates.read(columnCount),
      errors: estimates.subarray(columnCount).read(columnCount),
      neweyWestErrors: estimates.subarray(2 * columnCount).read(),
      residuals: residuals.read(),
      firstWeights: pseudoinverse.read(rowCount),
    };
  });
}

export interface BootstrapSeries {
  /** The intercept comes first, and the columns must be linearly independent. */
  regressors: Regressors;
  /** The residuals of the restricted fit, which omits the intercept. */
  residuals: ArrayLike<number>;
  /** The block id of each row. Blocks with the same id get the same random sign in every series. */
  blocks: ArrayLike<number>;
  lags: number;
}

const BOOTSTRAP_CHUNK_COUNT = 8;
const DRAWS_PER_CHUNK = 250;

/**
 * Returns 2,000 bootstrap draws of the maximum Newey-West t (`oneSided`, at least 0) and |t| (`twoSided`) over the
 * intercepts, under the null that all are zero.
 */
export function bootstrapMaxT(
  runtime: WasmRuntime,
  family: Iterable<BootstrapSeries>,
  seed: number,
): Record<"oneSided" | "twoSided", Float64Array> {
  return runtime.scope(() => {
    const maxima = runtime.zeros(Float64Array, BOOTSTRAP_CHUNK_COUNT * DRAWS_PER_CHUNK);
    const minima = runtime.zeros(Float64Array, maxima.length);
    for (const { regressors, residuals, blocks, lags } of family) {
      runtime.scope(() => {
        const { basis, pseudoinverse } = factorizeDesign(runtime, regressors);
        runtime.runParallel(
          "bootstrapIntercept",
          BOOTSTRAP_CHUNK_COUNT,
          DRAWS_PER_CHUNK,
          basis.pointer,
          pseudoinverse.pointer,
          runtime.copy(Float64Array, residuals).pointer,
          runtime.copy(Int32Array, blocks).pointer,
          residuals.length,
          regressors.length,
          lags,
          seed,
          runtime.allocate(Float64Array, runtime.threadCount * 2 * residuals.length).pointer,
          maxima.pointer,
          minima.pointer,
        );
      });
    }
    const oneSided = maxima.read();
    return { oneSided, twoSided: minima.read().map((minimum, draw) => Math.max(-minimum, oneSided[draw])) };
  });
}
