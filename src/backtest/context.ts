import type { WasmRuntime } from "../wasm/runtime.ts";
import type { Covariates } from "../market/covariates.ts";
import type { Factors } from "../market/factors/factors.ts";
import type { Market } from "../market/market.ts";
import type { Sample } from "../sample/observation.ts";
import type { FactorModel } from "./factor-models.ts";
import type { ModelRun } from "./model-run.ts";
import type { BacktestSettings } from "./settings.ts";

export interface BacktestInput {
  samples: Sample[];
  runs: ModelRun[];
  /** Runs on the vectors `numeric` and `numeric+X`. The verdicts exclude them. */
  baselines: ModelRun[];
  market: Market;
  factors: Factors;
  covariates?: Covariates;
  /** Set if the returns appear to cover only surviving firms. */
  survivorshipEvidence?: string;
  settings: BacktestSettings;
}

/** The input of one backtest, with the values that all of its steps derive from it. */
export interface BacktestContext extends BacktestInput {
  core: WasmRuntime;
  isLongShort: boolean;
  /** The primary factor model, whose alphas are tested. Undefined if there are no factors. */
  factorModel?: FactorModel;
}
