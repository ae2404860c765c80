// The interface that every estimator implements. Each has one file in definitions/ and one entry in registry.ts.
import type { KernelExpansion } from "../wasm/linalg/kernel-expansion.ts";
import type { LinearCoefficients, ConvergenceInfo } from "../wasm/solvers/problem.ts";
import type { FitCost, ProblemSize } from "./cost.ts";
import type { Hyperparameters, HyperparameterSchema, ModelSettings } from "./hyperparameters.ts";
import type { TrainingSet } from "./training-set.ts";

/** The requirements and capabilities of an estimator. Other modules test these, never its name. */
export interface EstimatorTags {
  /** The outcomes that a study may give it: only 0/1 outcomes, only other outcomes, or both. */
  outcome: "binary" | "continuous" | "any";
  /** It rejects negative feature values, so a study does not fit it on embeddings or covariates. */
  requiresNonNegative?: boolean;
  /** Its score estimates the outcome in the outcome's own unit, so the squared error is meaningful. */
  predictsOutcome?: boolean;
  /** It assigns each row to a bottom, middle or top class. Its portfolio holds those classes and ignores the cuts. */
  predictsClasses?: boolean;
  /** Its log-odds against one reference class form the exact multi-class model. The default is one-vs-rest. */
  isMultinomial?: boolean;
  /** It is fitted without iteration, so a grid search has no reason to stop early. */
  hasClosedForm?: boolean;
}

/** The values to search for each hyperparameter. The last key varies fastest. */
export type GridAxes = Record<string, readonly number[]>;

export interface EstimatorDefinition<Name extends string = string> {
  /** The value of `models` in a study file and of `--model`. It is stored in model files. */
  name: Name;
  /** A short title, for lists of estimators. */
  label: string;
  /** The report's description of the estimator. */
  description: string;
  /** The source of `modelSettings.<name>`, the flags of `tenkay train` and the library's option checks. */
  hyperparameters: HyperparameterSchema;
  tags: EstimatorTags;
  /**
   * The tuning grid, as multipliers of the defaults. An axis without a default is skipped. The last axis goes from the
   * strongest penalty to the weakest.
   */
  gridMultipliers: GridAxes;
  /** The absolute values that `timing: as-published` searches. Without it, that timing keeps the defaults. */
  getPublishedGrid?(isDense: boolean): GridAxes;
  /** Whether fitting with `settings` evaluates an RBF kernel on every pair of rows. The default is false. */
  usesRbfKernel?(settings: ModelSettings): boolean;
  estimateCost(size: ProblemSize, settings?: ModelSettings): FitCost;
  /** Returns a value for every numeric hyperparameter that applies under `settings`. */
  computeDefaults(data: TrainingSet, settings: ModelSettings): Hyperparameters;
  /**
   * Does the work that is common to all grid points, and returns the function that fits one of them.
   * @param rowMask 1 for each row to fit on, and 0 for each held-out row.
   * @param isTrial True in a grid search, where a solver may use a looser tolerance.
   */
  createSolver(data: TrainingSet, settings: ModelSettings, rowMask: Float64Array, isTrial?: boolean): Solver;
}

export type Solver = (hyperparameters: Hyperparameters, warmStart?: WarmStart) => SolverResult;

export interface SolverResult extends ConvergenceInfo {
  /** A function because a grid search that has `scores` never needs the scorer, which is costly to build. */
  buildScorer(): Scorer;
  /** Every row's score minus the intercept, held-out rows included, if the solver has already computed them. */
  scores?: Float64Array;
  /** The starting point for a later fit with an equal or larger C. */
  warmStart?: WarmStart;
}

export interface WarmStart {
  /** The dual coefficients, one per row. */
  beta?: Float64Array;
  primal?: LinearCoefficients;
  /** One per binary subproblem of a one-vs-rest estimator. */
  perClass?: (WarmStart | undefined)[];
}

/** A decision function: linear coefficients, or the support vectors of an RBF kernel. */
export type Scorer =
  | (LinearCoefficients & {
      form: "linear";
      /** With the tag `predictsClasses`: the one-vs-rest coefficients of the bottom, middle and top classes. */
      classes?: LinearCoefficients[];
    })
  | (KernelExpansion & { form: "rbf"; intercept: number });
