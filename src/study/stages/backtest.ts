import type { StudyData } from "../../dataset/study-data.ts";
import { getOutcomeDefinition, isBinaryOutcome } from "../../outcomes/registry.ts";
import type { Sample } from "../../sample/observation.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import { summarizeOutcome } from "../../backtest/settings.ts";
import type { StudySettings } from "../settings.ts";
import type { FitResults } from "./fit.ts";

export function buildBacktestInput(
  settings: StudySettings,
  data: StudyData,
  samples: Sample[],
  { runs, baselines }: FitResults,
): BacktestInput {
  const { market, factors, covariates, survivorshipEvidence } = data;
  const { portfolio, checks, seed } = settings;
  const definition = getOutcomeDefinition(settings.outcome);
  const outcome = summarizeOutcome(definition, isBinaryOutcome(definition, data), settings.schedule.holdMonths);
  return {
    samples,
    runs,
    baselines,
    market,
    factors,
    covariates,
    survivorshipEvidence,
    settings: {
      outcome,
      portfolio,
      holdMonths: settings.schedule.holdMonths,
      placebos: checks.placebos,
      factorModel: checks.factorModel,
      seed,
    },
  };
}
