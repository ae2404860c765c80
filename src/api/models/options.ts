// The public types of the models' options. At run time, options are checked against the estimator's definition.

/** The hyperparameters of all the models. An omitted one takes its default, which may depend on the data. */
export type ModelOptions = {
  /** The cost of errors: the weight of the summed loss relative to ½‖w‖². */
  c?: number;
  /** The RBF kernel's γ. */
  gamma?: number;
  /** Errors smaller than this have zero loss. */
  epsilon?: number;
  /** The additive smoothing of naive Bayes, or the weight of the ridge penalty. */
  alpha?: number;
  /** Whether the default `c` and `epsilon` scale with the outcome's standard deviation. The default is true. */
  scaleOutcome?: boolean;
  kernel?: "linear" | "rbf";
  /** "balanced" gives each class the same total weight. */
  classWeights?: "none" | "balanced";
};

export type NumericOptions = Pick<ModelOptions, "c" | "gamma" | "epsilon" | "alpha">;

export type LinearOptions = Pick<ModelOptions, "c" | "classWeights">;
export type RbfSvmOptions = Pick<ModelOptions, "c" | "gamma" | "classWeights">;
export type NaiveBayesOptions = Pick<ModelOptions, "alpha" | "classWeights">;
export type SvrOptions = Pick<ModelOptions, "c" | "epsilon" | "kernel" | "gamma" | "scaleOutcome">;
export type RidgeOptions = Pick<ModelOptions, "alpha">;
export type RankSvmOptions = Pick<ModelOptions, "c">;
