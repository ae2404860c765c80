import type { Table } from "../../util/table.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import { FACTOR_MODELS } from "../../backtest/factor-models.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import { getSkillPValue } from "../../inference/skill.ts";
import { describeDirection } from "../outcome-wording.ts";
import {
  buildPortfolioRows,
  createDecimalColumn,
  createIntegerColumn,
  createPercentColumn,
  createPValueColumn,
  PORTFOLIO_COLUMNS,
  createTextColumn,
} from "./columns.ts";
import { HIT_RATE_COLUMNS, toHitCells } from "./portfolios.ts";
import { getMetricName } from "./skill.ts";

export function buildSummaryTable(input: BacktestInput, { models, factorModel }: Evaluation): Table {
  const alphaNote = factorModel
    ? `Alphas are ${FACTOR_MODELS[factorModel].label} alphas, with Newey-West t-statistics. `
    : "";
  return {
    title: "Summary",
    caption:
      `Returns, alphas and turnover are annualised, and cover the same months. ${alphaNote}Excess is the portfolio's return minus that of its placebo ` +
      "portfolios. Both p-values are adjusted for multiple testing." +
      describeDirection(input.settings),
    columns: [
      ...PORTFOLIO_COLUMNS,
      createDecimalColumn("skill", getMetricName(input)),
      createPValueColumn("skill_p", "Skill p"),
      ...(input.settings.outcome.binary ? HIT_RATE_COLUMNS : []),
      createIntegerColumn("months", "Months"),
      createPercentColumn("annual_return", "Return"),
      createPercentColumn("annual_volatility", "Volatility"),
      createPercentColumn("max_drawdown", "Drawdown"),
      createPercentColumn("annual_turnover", "Turnover"),
      createPercentColumn("alpha_annual", "Alpha"),
      createDecimalColumn("t_nw", "t"),
      createPercentColumn("excess_alpha", "Excess alpha"),
      createPValueColumn("alpha_p", "Alpha p"),
      createIntegerColumn("failed_fits", "Failed fits"),
      createTextColumn("note", "Note"),
    ],
    rows: buildPortfolioRows(models, ({ hits, performance, alpha, checks, years, untestedReason }, { skill }) => ({
      skill: skill.mean,
      skill_p: getSkillPValue(skill),
      ...toHitCells(hits),
      months: performance?.monthCount ?? 0,
      annual_return: performance?.annualReturn,
      annual_volatility: performance?.annualVolatility,
      max_drawdown: performance?.maxDrawdown,
      annual_turnover: performance?.annualTurnover,
      alpha_annual: alpha?.annualAlpha,
      t_nw: alpha?.tNeweyWest,
      excess_alpha: checks?.excess.annualAlpha,
      alpha_p: checks?.pMaxT,
      failed_fits: years.filter(({ failure }) => failure !== undefined).length,
      note: untestedReason,
    })),
  };
}

export function buildVerdictsTable({ verdicts }: Evaluation): Table {
  return {
    title: "Verdicts",
    caption: "Each is a test at the 5% level, adjusted for multiple testing.",
    columns: [
      createTextColumn("question", "Question"),
      createTextColumn("finding", "Finding"),
      createTextColumn("headline", "Verdict"),
      createTextColumn("detail", "Evidence"),
    ],
    rows: Object.entries(verdicts).map(([question, verdict]) => ({ question, ...verdict })),
  };
}
