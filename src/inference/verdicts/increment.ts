import type { BacktestContext } from "../../backtest/context.ts";
import { describeModel } from "../../backtest/model-labels.ts";
import type { OutcomeSummary } from "../../backtest/settings.ts";
import { MIN_YEARS } from "../annual-estimates.ts";
import type { ModelResult } from "../evaluation.ts";
import { determineFinding, formatTest } from "./annual-finding.ts";
import { METRIC_LABELS } from "./skill.ts";
import type { Verdict } from "./verdict.ts";
import { describeAdjustment, describeCount, describeReversal, formatList } from "./wording.ts";

/** Any further controls are counted. fama-macbeth.csv names them all. */
const MAX_NAMED_CONTROLS = 8;
const BASELINE = "the baseline without text";

function describeControls(controls: string[]): string {
  if (controls.length === 0) return "No control is available.";
  const names =
    controls.length > MAX_NAMED_CONTROLS
      ? [...controls.slice(0, MAX_NAMED_CONTROLS - 1), `${controls.length - MAX_NAMED_CONTROLS + 1} others`]
      : controls;
  return `The regressions control for ${formatList(names)}.`;
}

/** Returns one sentence, or none if the baseline's skill is unknown. */
function compareSkills({ skill, baselineSkill }: ModelResult, owner: string): string[] {
  if (!baselineSkill) return [];
  const { combined, columns } = baselineSkill;
  return [
    `The mean ${METRIC_LABELS[skill.metric]} is ${skill.mean!.toFixed(3)} for ${owner}, ${combined.mean.toFixed(3)} for ` +
      `the baseline, and ${columns[0].mean.toFixed(3)} for its best column, ${columns[0].name}, alone.`,
  ];
}

function describeMissingData(models: ModelResult[]): string {
  const yearCount = Math.max(0, ...models.map(({ famaMacBeth }) => famaMacBeth.terms.at(0)?.yearCount ?? 0));
  const reason = models.flatMap(({ famaMacBeth }) => famaMacBeth.skippedYears).at(0)?.reason;
  const best = models.filter(({ baselineSkill }) => baselineSkill).sort((a, b) => b.skill.mean! - a.skill.mean!)[0];
  return [
    `The test requires a cross-sectional regression in each of ${MIN_YEARS} test years. ` +
      `This study has ${yearCount}${reason ? `, because ${reason}` : ""}.`,
    ...(best ? compareSkills(best, describeModel(best, models)) : []),
  ].join(" ");
}

/** Returns a difference between two outcomes with its unit, such as "4.2 percentage points of return". */
function formatSlope(slope: number, { unit, label, binary }: OutcomeSummary): string {
  if (unit === "number") return `${Number(slope.toPrecision(3))} in ${label}`;
  return `${Number((100 * slope).toPrecision(3))} percentage points of ${binary ? "probability" : label}`;
}

export function buildIncrementVerdict({ settings }: BacktestContext, models: ModelResult[]): Verdict {
  const inconclusiveHeadline = `There is too little data to tell whether any model adds to ${BASELINE}.`;
  const decision = determineFinding(models, ({ famaMacBeth: { test } }) => (test ? [test] : []));
  if (!decision) return { finding: "unknown", headline: inconclusiveHeadline, detail: describeMissingData(models) };

  const { finding, modelCount, model, subject, remarks } = decision;
  const { terms, test, controls } = model.famaMacBeth;
  const adjustment = describeAdjustment(models.length, "model");
  const describeModels = (verb: string): string => describeCount(modelCount, models.length, "model", verb);
  const headlines: Record<Verdict["finding"], string> = {
    found: `${describeModels("add")} to ${BASELINE}${adjustment}.`,
    opposite: `${describeModels("predict")} the outcome in reverse, beyond ${BASELINE}${adjustment && `,${adjustment}`}.`,
    none: `No model adds to ${BASELINE}${adjustment}.`,
    unknown: inconclusiveHeadline,
  };
  const [firstEnd, lastEnd] = settings.portfolio.buy === "low" ? ["highest", "lowest"] : ["lowest", "highest"];
  const evidence =
    `${subject}, with a Fama-MacBeth slope of ${formatSlope(terms[0].mean, settings.outcome)} from its ${firstEnd} score to its ` +
    `${lastEnd} over ${terms[0].yearCount} years (${formatTest(test!, finding)}; clustered by firm, t = ${test!.clusteredT.toFixed(2)}).`;
  const sentences = [
    evidence,
    ...describeReversal(settings, finding),
    ...remarks,
    describeControls(controls),
    ...compareSkills(model, "the model"),
  ];
  return { finding, headline: headlines[finding], detail: sentences.join(" ") };
}
