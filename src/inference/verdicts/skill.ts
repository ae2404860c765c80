import type { BacktestContext } from "../../backtest/context.ts";
import { type AnnualTest, MIN_YEARS } from "../annual-estimates.ts";
import { MIN_FIRMS } from "../cross-section.ts";
import type { ModelResult } from "../evaluation.ts";
import { SIGNIFICANCE_LEVEL } from "../significance.ts";
import { listSkillTests, type SkillResult } from "../skill.ts";
import { countMeasuredYears, determineFinding, formatTest } from "./annual-finding.ts";
import type { Verdict } from "./verdict.ts";
import { describeAdjustment, describeCount, describeReversal } from "./wording.ts";

export const METRIC_LABELS: Record<SkillResult["metric"], string> = {
  auc: "AUC",
  "rank-correlation": "rank correlation",
};

export function buildSkillVerdict({ settings }: BacktestContext, models: ModelResult[]): Verdict {
  const outcome = settings.outcome.titleSubject;
  const claim = `${outcome} better than chance`;
  const inconclusiveHeadline = `There is too little data to tell whether any model ranks ${claim}.`;
  const decision = determineFinding(models, ({ skill }) => listSkillTests(skill));
  if (!decision) {
    const detail =
      `The test requires ${MIN_YEARS} test years, each with ${MIN_FIRMS} or more firms whose outcomes are known and ` +
      `not all equal. This study has ${Math.max(0, ...models.map(countMeasuredYears))}.`;
    return { finding: "unknown", headline: inconclusiveHeadline, detail };
  }

  const { finding, modelCount, model, subject, remarks } = decision;
  const { metric, mean, test, withinSize, slope } = model.skill;
  const isRejected = (result?: AnnualTest): boolean => result !== undefined && result.pHolm > SIGNIFICANCE_LEVEL;
  // The further tests are quoted only if the main one leaves the finding to them.
  const furtherTests = finding === "opposite" || !isRejected(test) ? { withinSize, slope } : {};
  const statistics = [
    formatTest(test!, finding),
    furtherTests.withinSize && `within size groups, ${formatTest(furtherTests.withinSize, finding)}`,
    furtherTests.slope && `slope of the unranked returns, ${formatTest(furtherTests.slope, finding)}`,
  ];
  const evidence =
    `${subject}, with a mean ${METRIC_LABELS[metric]} of ${mean!.toFixed(3)} over ${countMeasuredYears(model)} years ` +
    `(${statistics.filter(Boolean).join("; ")}).`;
  const direction = describeReversal(settings, finding);
  const detail = [evidence, ...direction, ...remarks].join(" ");
  const adjustment = describeAdjustment(models.length, "model");
  const modelsRank = describeCount(modelCount, models.length, "model", "rank");
  if (finding === "found") return { finding, headline: `${modelsRank} ${claim}${adjustment}.`, detail };
  if (finding === "opposite") return { finding, headline: `${modelsRank} ${outcome} in reverse${adjustment}.`, detail };
  if (finding === "unknown") return { finding, headline: inconclusiveHeadline, detail };
  if (isRejected(furtherTests.withinSize))
    return { finding, headline: `No model ranks ${claim} after controlling for firm size.`, detail };
  if (!isRejected(furtherTests.slope)) return { finding, headline: `No model ranks ${claim}${adjustment}.`, detail };
  return {
    finding,
    headline: `No model predicts the mean ${settings.outcome.label}${adjustment}.`,
    detail: `${detail} Ranks alone can reflect volatility, because a volatile stock has a lower median return at the same mean.`,
  };
}
