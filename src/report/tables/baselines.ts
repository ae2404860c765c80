import { mean } from "../../util/collections.ts";
import type { Table } from "../../util/table.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import { describeDirection } from "../outcome-wording.ts";
import {
  buildModelRows,
  createDecimalColumn,
  createPercentColumn,
  createPValueColumn,
  MODEL_COLUMNS,
  PORTFOLIO_COLUMNS,
  YEAR_COLUMN,
} from "./columns.ts";
import { getMetricName } from "./skill.ts";

const SKILL_COLUMNS = [
  createDecimalColumn("numeric", "Numeric only"),
  createDecimalColumn("with_text", "With text"),
  createDecimalColumn("gain", "Gain"),
];

export function buildBaselinesTable(input: BacktestInput, { textGains }: Evaluation): Table {
  return {
    title: "Incremental value of text over the numeric baseline",
    caption:
      `${getMetricName(input)} and annual alpha of one model on one sample, with and without text. ` +
      `The p-value is two-sided and not adjusted.${describeDirection(input.settings)}`,
    columns: [
      ...PORTFOLIO_COLUMNS,
      ...SKILL_COLUMNS,
      createDecimalColumn("gain_t", "t"),
      createPValueColumn("gain_p", "p"),
      createPercentColumn("numeric_alpha", "Alpha, numeric only"),
      createPercentColumn("with_text_alpha", "Alpha with text"),
      createPercentColumn("alpha_gain", "Alpha of the difference"),
      createDecimalColumn("alpha_gain_t", "t"),
    ],
    rows: buildModelRows(textGains, ({ years, skill, alphas }) =>
      alphas.map(({ cut, numeric, withText, difference }) => ({
        cut,
        numeric: skill && mean(years.map((year) => year.numeric)),
        with_text: skill && mean(years.map((year) => year.withText)),
        gain: skill?.mean,
        gain_t: skill?.t,
        gain_p: skill?.p,
        numeric_alpha: numeric?.annualAlpha,
        with_text_alpha: withText?.annualAlpha,
        alpha_gain: difference?.annualAlpha,
        alpha_gain_t: difference?.tNeweyWest,
      })),
    ),
  };
}

export function buildBaselineYearsTable(input: BacktestInput, { textGains }: Evaluation): Table {
  return {
    title: "Incremental value of text, by year",
    caption: `${getMetricName(input)} with and without text.`,
    columns: [...MODEL_COLUMNS, YEAR_COLUMN, ...SKILL_COLUMNS],
    rows: buildModelRows(textGains, ({ years }) =>
      years.map(({ year, numeric, withText }) => ({ year, numeric, with_text: withText, gain: withText - numeric })),
    ),
  };
}
