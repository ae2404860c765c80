import type { Column, Table } from "../../util/table.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import { describeDirection, getMeanOutcomeLabel } from "../outcome-wording.ts";
import {
  buildModelRows,
  createDecimalColumn,
  createIntegerColumn,
  createOutcomeColumn,
  createPValueColumn,
  MODEL_COLUMNS,
  createTextColumn,
  YEAR_COLUMN,
} from "./columns.ts";

export function getMetricName({ settings }: BacktestInput): string {
  return settings.outcome.binary ? "AUC" : "Rank correlation";
}

export const YEAR_COUNT_COLUMN: Column = createIntegerColumn("years", "Years");

const SLOPE_COLUMNS = [
  createDecimalColumn("slope_t", "t of the slope"),
  createPValueColumn("slope_p", "p"),
  createPValueColumn("slope_p_holm", "Holm"),
];

/** Returns a sentence on the standard errors of annual statistics, or "" if holding periods do not overlap. */
export function describeOverlap({ settings: { holdMonths } }: BacktestInput): string {
  return holdMonths > 12 ? ` Standard errors allow for the overlap of ${holdMonths}-month holding periods.` : "";
}

export function buildSkillTable(input: BacktestInput, { models }: Evaluation): Table {
  const hasSizeTest = models.some(({ skill }) => skill.withinSize);
  const { isReturn } = input.settings.outcome;
  return {
    title: "Out-of-sample ranking skill",
    caption:
      `One-sided tests with one observation per year, on all firms${hasSizeTest ? " and within size groups" : ""}. ` +
      (isReturn
        ? "The slope is that of the unranked return on the score's percentile, and its test is two-sided. "
        : "") +
      "A p-value is the larger of that test's and one clustered by firm. The verdict needs every Holm p-value to be 5% or less. Opposite is the largest Holm p-value for the reverse ranking." +
      describeDirection(input.settings) +
      describeOverlap(input),
    columns: [
      ...MODEL_COLUMNS,
      YEAR_COUNT_COLUMN,
      createDecimalColumn("skill", getMetricName(input)),
      createDecimalColumn("t", "t"),
      createPValueColumn("p", "p"),
      createPValueColumn("p_holm", "Holm"),
      createDecimalColumn("within_size_t", "t within size"),
      createPValueColumn("within_size_p", "p"),
      createPValueColumn("within_size_p_holm", "Holm"),
      ...(isReturn ? SLOPE_COLUMNS : []),
      createPValueColumn("p_opposite", "Opposite"),
    ],
    rows: buildModelRows(models, ({ skill: { years, mean, test, withinSize, slope } }) => ({
      years: years.filter(({ value }) => value !== undefined).length,
      skill: mean,
      t: test?.t,
      p: test?.p,
      p_holm: test?.pHolm,
      within_size_t: withinSize?.t,
      within_size_p: withinSize?.p,
      within_size_p_holm: withinSize?.pHolm,
      slope_t: slope?.t,
      slope_p: slope?.p,
      slope_p_holm: slope?.pHolm,
      p_opposite: test && Math.max(...[test, withinSize, slope].map((result) => result?.pOppositeHolm ?? 0)),
    })),
  };
}

export function buildSkillYearsTable(input: BacktestInput, { models }: Evaluation): Table {
  return {
    title: `${getMetricName(input)} by year`,
    caption:
      "Among the firms whose outcome is known. A year with fewer than ten, or with one outcome for all, is blank.",
    columns: [
      ...MODEL_COLUMNS,
      YEAR_COLUMN,
      createIntegerColumn("firms", "Firms"),
      createDecimalColumn("skill", getMetricName(input)),
      createDecimalColumn("within_size", "Rank correlation within size"),
      createTextColumn("failure", "Failure"),
      ...(input.settings.outcome.isReturn ? [createOutcomeColumn(input, "slope", "Slope")] : []),
    ],
    rows: buildModelRows(models, ({ skill }) =>
      skill.years.map((row) => ({
        year: row.year,
        firms: row.firmCount,
        skill: row.value,
        within_size: row.withinSize,
        failure: row.failure,
        slope: row.slope,
      })),
    ),
  };
}

export function buildDecilesTable(input: BacktestInput, { models }: Evaluation): Table {
  return {
    title: "Outcomes by decile of score",
    caption: "Deciles are formed within each year; 10 holds the highest scores.",
    columns: [
      ...MODEL_COLUMNS,
      createIntegerColumn("decile", "Decile"),
      createIntegerColumn("firms", "Firms"),
      createOutcomeColumn(input, "outcome", getMeanOutcomeLabel(input.settings)),
    ],
    rows: buildModelRows(models, ({ deciles }) =>
      deciles.map((row) => ({ decile: row.decile, firms: row.firmCount, outcome: row.outcome })),
    ),
  };
}
