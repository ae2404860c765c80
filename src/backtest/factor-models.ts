import type { FactorName, Factors } from "../market/factors/factors.ts";

/** In ascending order of the number of factors. */
export const FACTOR_MODEL_NAMES = ["capm", "ff3", "carhart", "ff5", "ff6"] as const;

export type FactorModel = (typeof FACTOR_MODEL_NAMES)[number];

export const FACTOR_MODELS: Record<FactorModel, { label: string; factors: FactorName[] }> = {
  capm: { label: "CAPM", factors: ["Mkt-RF"] },
  ff3: { label: "three-factor", factors: ["Mkt-RF", "SMB", "HML"] },
  carhart: { label: "Carhart", factors: ["Mkt-RF", "SMB", "HML", "Mom"] },
  ff5: { label: "five-factor", factors: ["Mkt-RF", "SMB", "HML", "RMW", "CMA"] },
  ff6: { label: "six-factor", factors: ["Mkt-RF", "SMB", "HML", "RMW", "CMA", "Mom"] },
};

export function listMissingFactors(factors: Factors, model: FactorModel): FactorName[] {
  return FACTOR_MODELS[model].factors.filter((name) => !factors[name]);
}

/** Lists the factor models whose factors are all in `factors`, the fullest last. */
export function listAvailableFactorModels(factors: Factors): FactorModel[] {
  return FACTOR_MODEL_NAMES.filter((model) => listMissingFactors(factors, model).length === 0);
}
