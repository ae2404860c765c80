import type { Table } from "../../util/table.ts";
import { INDUSTRY_TERM, SCORE_TERM } from "../../sample/baseline-columns.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import { describeDirection } from "../outcome-wording.ts";
import {
  buildModelRows,
  createDecimalColumn,
  createGeneralColumn,
  createPValueColumn,
  createTextColumn,
  MODEL_COLUMNS,
} from "./columns.ts";
import { describeOverlap, getMetricName, YEAR_COUNT_COLUMN } from "./skill.ts";

function describeSlopeUnit({ settings }: BacktestInput): string {
  const { binary, label, unit } = settings.outcome;
  const dependentVariable = binary ? "the 0/1 outcome" : `${label}${unit === "fraction" ? ", as a decimal" : ""}`;
  return ` The dependent variable is ${dependentVariable}.${describeDirection(settings)}`;
}

export function buildIncrementTable(input: BacktestInput, { models }: Evaluation): Table {
  return {
    title: "What the scores add to the baseline",
    caption:
      "The Fama-MacBeth slope on the score's percentile, with the baseline's columns as controls. A p-value is two-sided, " +
      "1 for a negative slope, and the larger of those of the two t-statistics. Opposite is the Holm p-value for a " +
      `negative slope.${describeSlopeUnit(input)}${describeOverlap(input)}`,
    columns: [
      ...MODEL_COLUMNS,
      YEAR_COUNT_COLUMN,
      createGeneralColumn("slope", "Slope"),
      createDecimalColumn("t", "t"),
      createDecimalColumn("clustered_t", "t by firm"),
      createPValueColumn("p", "p"),
      createPValueColumn("p_holm", "Holm"),
      createPValueColumn("p_opposite", "Opposite"),
      createDecimalColumn("skill", getMetricName(input)),
      createDecimalColumn("baseline_skill", "Baseline"),
      createTextColumn("best_column", "Best column"),
      createDecimalColumn("best_column_skill", "Alone"),
    ],
    rows: buildModelRows(models, ({ famaMacBeth: { terms, test }, skill, baselineSkill }) => ({
      years: terms.at(0)?.yearCount ?? 0,
      slope: terms.at(0)?.mean,
      t: test?.t,
      clustered_t: test?.clusteredT,
      p: test?.p,
      p_holm: test?.pHolm,
      p_opposite: test?.pOppositeHolm,
      skill: skill.mean,
      baseline_skill: baselineSkill?.combined.mean,
      best_column: baselineSkill?.columns[0].name,
      best_column_skill: baselineSkill?.columns[0].mean,
    })),
  };
}

export function buildBaselineSkillTable(input: BacktestInput, { models }: Evaluation): Table {
  return {
    title: "Skill of the baseline without text",
    caption:
      "Out of sample, on the firms and years that each model scored. The first row is a ridge regression on all columns. " +
      "A single column ranks in the direction that it had in the training years.",
    columns: [
      ...MODEL_COLUMNS,
      createTextColumn("predictor", "Predictor"),
      YEAR_COUNT_COLUMN,
      createDecimalColumn("skill", getMetricName(input)),
    ],
    rows: buildModelRows(models, ({ baselineSkill }) =>
      (baselineSkill ? [baselineSkill.combined, ...baselineSkill.columns] : []).map(({ name, yearCount, mean }) => ({
        predictor: name,
        years: yearCount,
        skill: mean,
      })),
    ),
  };
}

/** A model without regressions gets one row, whose `note` gives the reason. */
export function buildFamaMacBethTable(input: BacktestInput, { models }: Evaluation): Table {
  const hasIndustries = models.some(({ famaMacBeth }) => famaMacBeth.controls.includes(INDUSTRY_TERM));
  return {
    title: "Fama-MacBeth regressions",
    caption:
      `Mean slopes of annual cross-sectional regressions${hasIndustries ? ", with industry fixed effects" : ""}. The score is a ` +
      `percentile, so its slope is the gap between the highest and the lowest score. The p-values are two-sided.${describeSlopeUnit(input)}${describeOverlap(input)}`,
    columns: [
      ...MODEL_COLUMNS,
      createTextColumn("term", "Term"),
      YEAR_COUNT_COLUMN,
      createGeneralColumn("slope", "Slope"),
      createGeneralColumn("error", "Standard error"),
      createDecimalColumn("t", "t"),
      createPValueColumn("p", "p"),
      createTextColumn("note", "Note"),
    ],
    rows: buildModelRows(models, ({ famaMacBeth: { terms, failure } }) =>
      failure
        ? { term: SCORE_TERM, years: 0, note: failure }
        : terms.map((row) => ({
            term: row.term,
            years: row.yearCount,
            slope: row.mean,
            error: row.standardError,
            t: row.t,
            p: row.p,
          })),
    ),
  };
}
