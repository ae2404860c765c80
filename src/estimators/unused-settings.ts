import type { EstimatorDefinition } from "./definition.ts";
import type { ModelSettings } from "./hyperparameters.ts";

/** Returns an error message if `settings` has a gamma that the kernel would ignore. */
export function describeUnusedSetting(estimator: EstimatorDefinition, settings: ModelSettings): string | undefined {
  if (settings.gamma === undefined || estimator.usesRbfKernel?.(settings)) return undefined;
  return `gamma is ${settings.gamma}, but ${estimator.name} uses it only with the rbf kernel. Set kernel to rbf, or remove gamma.`;
}
