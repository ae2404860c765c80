/** In the order of the `Loss` enum in assembly/models/dual.ts. */
export const LOSSES = ["hinge", "insensitive", "logistic"] as const;

/** The problem stated in assembly/models/dual.ts. Class targets are ±1, and a cost of 0 holds a row out. */
export interface DualProblem {
  loss: (typeof LOSSES)[number];
  epsilon: number;
  targets: Float64Array;
  costs: Float64Array;
  /** Marks a tuning trial, which is only compared with other fits, so a slow solver may use a looser tolerance. */
  isTrial?: boolean;
}

export interface ConvergenceInfo {
  converged: boolean;
  iterations: number;
}

/** score = weights · x + intercept */
export interface LinearCoefficients {
  weights: Float64Array;
  intercept: number;
}
