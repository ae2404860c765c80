// Hyperparameters are declared as plain data, so that the library and the workers do not load a schema library.
// study/file/schema.ts builds the study file's schema from the same declarations.
import { TenkayError } from "../util/errors.ts";
import type { TrainingSet } from "./training-set.ts";

export type HyperparameterSpec = { description: string } & (
  { type: "positive" | "non-negative" | "boolean" } | { type: "choice"; choices: readonly string[] }
);

/** The hyperparameters that an estimator accepts, by name. The key order is the order in `run.json`. */
export type HyperparameterSchema = Record<string, HyperparameterSpec>;

/** The hyperparameters that the user fixed. An omitted one takes its default, which may depend on the data. */
export type ModelSettings = Record<string, number | string | boolean | undefined>;

/** The numeric hyperparameters that a fit used. */
export type Hyperparameters = Record<string, number>;

export const C_SPEC: HyperparameterSpec = { type: "positive", description: "The cost of errors." };
export const GAMMA_SPEC: HyperparameterSpec = { type: "positive", description: "The RBF kernel's γ." };
export const CLASS_WEIGHTS_SPEC: HyperparameterSpec = {
  type: "choice",
  choices: ["none", "balanced"],
  description: '"balanced" gives each class the same total weight.',
};

/** The grid for a regularisation strength such as C, as multipliers of its default. */
export const C_MULTIPLIERS = [0.01, 0.1, 1, 10, 100];
/** The grid for a penalty weight such as α, which acts like 1 / C. */
export const ALPHA_MULTIPLIERS = C_MULTIPLIERS.toReversed();
export const GAMMA_MULTIPLIERS = [0.1, 1, 10];

/** Values outside this range would overflow the solvers' 32-bit sums. */
const MIN_VALUE = 1e-30;
const MAX_VALUE = 1e30;

/** Returns 1 / `scale`, or 1 if `scale` is 0 because the rows are all equal. */
const invertScale = (scale: number): number => (scale > 0 ? 1 / scale : 1);

/** Returns 1 / mean(x·x). */
export const computeDefaultC = (data: TrainingSet): number => invertScale(data.referenceSquaredNorm);

/** Returns 1 / mean ‖x − x̄‖². */
export const computeDefaultGamma = (data: TrainingSet): number => invertScale(data.centre.meanSquaredDistance);

/**
 * Returns `defaults`, with each value that `settings` fixes replaced. Other numeric settings are ignored.
 * @throws TenkayError if a setting is out of range or is not one of its choices.
 */
export function applySettings(
  estimator: { name: string; hyperparameters: HyperparameterSchema },
  defaults: Hyperparameters,
  settings: ModelSettings,
): Hyperparameters {
  const resolved = { ...defaults };
  for (const [key, spec] of Object.entries(estimator.hyperparameters)) {
    const value = settings[key];
    if (value === undefined) continue;
    if (spec.type === "choice") {
      if (spec.choices.includes(value as string)) continue;
      throw new TenkayError(`${key} is "${value}". It must be ${spec.choices.join(" or ")}.`);
    }
    if (spec.type === "boolean") {
      if (typeof value === "boolean") continue;
      throw new TenkayError(`${key} is ${JSON.stringify(value)}. It must be true or false.`);
    }
    if (!(key in defaults)) continue;
    const min = spec.type === "positive" ? MIN_VALUE : 0;
    if (!(typeof value === "number" && value >= min && value <= MAX_VALUE)) {
      throw new TenkayError(
        `${key} is ${value}. For ${estimator.name} it must be a number from ${min} to ${MAX_VALUE}.`,
      );
    }
    resolved[key] = value;
  }
  return resolved;
}
