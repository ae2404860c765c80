// Builds the schema of `modelSettings` from the estimators' hyperparameter declarations.
import * as z from "zod/mini";
import type { EstimatorDefinition } from "../../estimators/definition.ts";
import type { HyperparameterSpec, ModelSettings } from "../../estimators/hyperparameters.ts";
import type { ModelName } from "../../estimators/model.ts";
import { ESTIMATORS } from "../../estimators/registry.ts";

function buildValueSchema(spec: HyperparameterSpec): z.ZodMiniType<number | string | boolean> {
  switch (spec.type) {
    case "positive":
      return z.number().check(z.gt(0));
    case "non-negative":
      return z.number().check(z.gte(0));
    case "boolean":
      return z.boolean();
    case "choice":
      return z.enum(spec.choices);
  }
}

function buildEstimatorSchema({ hyperparameters, gridMultipliers }: EstimatorDefinition): z.ZodMiniType<ModelSettings> {
  const fields = Object.entries(hyperparameters).map(([key, spec]) => {
    const description = spec.description + (key in gridMultipliers ? " Setting it excludes it from tuning." : "");
    return [key, z.optional(buildValueSchema(spec)).check(z.describe(description))] as const;
  });
  return z.strictObject(Object.fromEntries(fields));
}

export const modelSettingsSchema: z.ZodMiniType<Partial<Record<ModelName, ModelSettings>>> = z.strictObject(
  Object.fromEntries(ESTIMATORS.map((estimator) => [estimator.name, z.optional(buildEstimatorSchema(estimator))])),
);
