import { FACTOR_MODEL_NAMES, listAvailableFactorModels, type FactorModel } from "../backtest/factor-models.ts";
import { fitFactorModel, type Regression } from "../backtest/factor-regression.ts";
import { TenkayError } from "../util/errors.ts";
import type { FactorName, Factors } from "../market/factors/factors.ts";
import type { Series } from "../market/returns/series.ts";
import { requireChoice, requireKnownKeys, requireLength, requireNumbers } from "./validation.ts";
import { withRuntime } from "./runtimes.ts";

export interface FactorOptions {
  /** The default is "carhart" if the factors allow it, and otherwise the largest model that they allow. */
  model?: FactorModel;
  /** If true, RF is subtracted from the returns. It is required whenever `factors` has RF. */
  longOnly?: boolean;
}

const FACTOR_NAMES: FactorName[] = ["Mkt-RF", "SMB", "HML", "Mom", "RMW", "CMA", "RF"];
/** A series whose absolute value exceeds this in most months is in percent, not decimals. */
const MAX_TYPICAL_RETURN = 0.5;

function toSeries(values: unknown, name: string): Series {
  requireNumbers(values, name);
  const entries = [...Array.from(values).entries()].filter(([, value]) => !Number.isNaN(value));
  if (entries.some(([, value]) => !Number.isFinite(value))) throw new TenkayError(`${name} holds an infinite value.`);
  if (2 * entries.filter(([, value]) => Math.abs(value) > MAX_TYPICAL_RETURN).length > entries.length) {
    throw new TenkayError(`${name} seems to be in percent. Divide it by 100, so that 5% is 0.05.`);
  }
  return new Map(entries);
}

/** Regresses monthly decimal returns on the factors of the same months. A month with NaN in any series is excluded. */
export function factorRegression(
  returns: ArrayLike<number>,
  factors: Partial<Record<FactorName, ArrayLike<number>>>,
  options: FactorOptions = {},
): Regression {
  requireKnownKeys(options, ["model", "longOnly"], "factorRegression");
  requireKnownKeys(factors, FACTOR_NAMES, "The object of factors");
  const monthlyReturns = Array.from(toSeries(returns, "The series of returns"), ([month, ret]) => ({ month, ret }));
  const series: Factors = {};
  for (const name of FACTOR_NAMES.filter((name) => factors[name])) {
    series[name] = toSeries(factors[name], name);
    requireLength(factors[name]!, returns.length, `values of ${name}`);
  }
  const availableModels = listAvailableFactorModels(series);
  const { longOnly, model = availableModels.includes("carhart") ? "carhart" : (availableModels.at(-1) ?? "capm") } =
    options;
  requireChoice(model, FACTOR_MODEL_NAMES, "model");
  if (series.RF && longOnly === undefined) {
    throw new TenkayError(
      "longOnly must specify whether to subtract RF: true for a fund, and false for long-short or excess returns.",
    );
  }
  const fit = withRuntime(0, (core) => fitFactorModel(core, monthlyReturns, series, model, longOnly));
  if (!fit.regression) throw new TenkayError(`Cannot fit the regression: ${fit.reason}.`);
  return fit.regression;
}
