import type { BacktestContext } from "../../backtest/context.ts";
import type { ModelResult } from "../evaluation.ts";
import { buildAlphaVerdict } from "./alpha.ts";
import { buildIncrementVerdict } from "./increment.ts";
import { buildSkillVerdict } from "./skill.ts";
import type { Verdict, Verdicts } from "./verdict.ts";

/** Survivorship bias can produce a significant result of either sign, so such a finding becomes "unknown". */
function applySurvivorshipBias(verdict: Verdict, evidence?: string): Verdict {
  const { finding, headline, detail } = verdict;
  if (!evidence || finding === "unknown") return verdict;
  if (finding === "none") return { finding, headline, detail: `${detail} The returns appear to cover only survivors.` };
  return {
    finding: "unknown",
    headline: "The result cannot be told from survivorship bias: the returns appear to cover only survivors.",
    detail: `${evidence} Among the survivors, ${headline[0].toLowerCase()}${headline.slice(1)} ${detail}`,
  };
}

/** @param criticalT The critical value of the max-t test. */
export function buildVerdicts(context: BacktestContext, models: ModelResult[], criticalT: number): Verdicts {
  const { survivorshipEvidence, settings } = context;
  const outcomeEvidence = settings.outcome.isReturn ? survivorshipEvidence : undefined;
  return {
    alpha: applySurvivorshipBias(buildAlphaVerdict(context, models, criticalT), survivorshipEvidence),
    skill: applySurvivorshipBias(buildSkillVerdict(context, models), outcomeEvidence),
    increment: applySurvivorshipBias(buildIncrementVerdict(context, models), outcomeEvidence),
  };
}
