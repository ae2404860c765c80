import type { ConvergenceInfo } from "../wasm/solvers/problem.ts";
import type { Scorer } from "./definition.ts";
import type { Hyperparameters } from "./hyperparameters.ts";
import type { MODEL_NAMES } from "./registry.ts";

export type ModelName = (typeof MODEL_NAMES)[number];

/** The result of a fit. It is plain data that never refers to WebAssembly memory; codec.ts stores it. */
export type FittedModel = Scorer &
  ConvergenceInfo & { name: ModelName; columnCount: number; parameters: Hyperparameters };
