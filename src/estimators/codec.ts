// Converts a fitted model to and from its record in a format-1 `.tenkay` file. The `Stored*` types and the key order
// of the object literals below are the file format. They refer to no other type, so that renaming an internal
// property cannot change a file.
import type { MatrixData } from "../wasm/matrix.ts";
import type { LinearCoefficients } from "../wasm/solvers/problem.ts";
import type { Scorer } from "./definition.ts";
import type { FittedModel, ModelName } from "./model.ts";

interface StoredCoefficients {
  weights: Float64Array;
  intercept: number;
}

interface StoredMatrix {
  rows: number;
  columns: number;
  values: Float32Array;
  /** `offsets` and `indices` are present only if the matrix is sparse. */
  offsets?: Uint32Array;
  indices?: Uint32Array;
}

interface StoredLinearScorer extends StoredCoefficients {
  form: "linear";
  classes?: StoredCoefficients[];
}

interface StoredRbfScorer {
  form: "rbf";
  support: StoredMatrix;
  coefficients: Float64Array;
  kernel: { gamma: number; shift: number };
  head: { columns: Uint32Array; centres: Float32Array };
  intercept: number;
}

type StoredScorer = StoredLinearScorer | StoredRbfScorer;

export type StoredFittedModel = StoredScorer & {
  name: string;
  columns: number;
  /** The keys are the documented hyperparameter names. */
  parameters: Record<string, number>;
  converged: boolean;
  iterations: number;
};

/** The result shares its typed arrays with `model`. */
export function encodeFittedModel(model: FittedModel): StoredFittedModel {
  return {
    name: model.name,
    columns: model.columnCount,
    parameters: model.parameters,
    converged: model.converged,
    iterations: model.iterations,
    ...encodeScorer(model),
  };
}

/** The result shares its typed arrays with `stored`. */
export function decodeFittedModel(stored: StoredFittedModel): FittedModel {
  return {
    name: stored.name as ModelName,
    columnCount: stored.columns,
    parameters: stored.parameters,
    converged: stored.converged,
    iterations: stored.iterations,
    ...decodeScorer(stored),
  };
}

function encodeScorer(scorer: Scorer): StoredScorer {
  if (scorer.form === "linear") {
    return { form: "linear", ...encodeCoefficients(scorer), classes: scorer.classes?.map(encodeCoefficients) };
  }
  return {
    form: "rbf",
    support: encodeMatrix(scorer.support),
    coefficients: scorer.coefficients,
    kernel: { gamma: scorer.kernel.gamma, shift: scorer.kernel.shift },
    head: { columns: scorer.head.columns, centres: scorer.head.centres },
    intercept: scorer.intercept,
  };
}

function decodeScorer(stored: StoredScorer): Scorer {
  if (stored.form === "linear") {
    return { form: "linear", ...decodeCoefficients(stored), classes: stored.classes?.map(decodeCoefficients) };
  }
  return {
    form: "rbf",
    support: decodeMatrix(stored.support),
    coefficients: stored.coefficients,
    kernel: { gamma: stored.kernel.gamma, shift: stored.kernel.shift },
    head: { columns: stored.head.columns, centres: stored.head.centres },
    intercept: stored.intercept,
  };
}

function encodeCoefficients(coefficients: LinearCoefficients): StoredCoefficients {
  return { weights: coefficients.weights, intercept: coefficients.intercept };
}

function decodeCoefficients(stored: StoredCoefficients): LinearCoefficients {
  return { weights: stored.weights, intercept: stored.intercept };
}

function encodeMatrix(matrix: MatrixData): StoredMatrix {
  const dense: StoredMatrix = { rows: matrix.rows, columns: matrix.columns, values: matrix.values };
  return "offsets" in matrix ? { ...dense, offsets: matrix.offsets, indices: matrix.indices } : dense;
}

function decodeMatrix(stored: StoredMatrix): MatrixData {
  const dense: MatrixData = { rows: stored.rows, columns: stored.columns, values: stored.values };
  return stored.offsets && stored.indices ? { ...dense, offsets: stored.offsets, indices: stored.indices } : dense;
}
