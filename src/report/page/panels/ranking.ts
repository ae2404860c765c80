import { tickY } from "@observablehq/plot";
import { mean } from "../../../util/collections.ts";
import { computeHitRates } from "../../../metrics/hit-rate.ts";
import { getMeanOutcomeLabel } from "../../outcome-wording.ts";
import { COLOURS, createLegend } from "../chart.ts";
import { formatDecimal, getOutcomeFormats, isRate } from "../number-formats.ts";
import { type Bar, createBarChart, getSpreadOptions } from "./bars.ts";
import type { PanelContent, PanelView } from "../view.ts";

const TOO_FEW_OUTCOMES = "There are too few scored firms with a known outcome.";

const isEmpty = (bars: Bar[]): boolean => bars.every(({ value }) => value === undefined);

export function drawSkill({ data, model: { skill }, width }: PanelView): PanelContent {
  const bars = skill.years.map(({ year, value }) => ({ name: year, value }));
  if (isEmpty(bars)) return TOO_FEW_OUTCOMES;
  const label = `${data.metric} (mean ${formatDecimal(skill.mean!)})`;
  return [createBarChart(bars, { label, width, formatValue: formatDecimal, base: skill.metric === "auc" ? 0.5 : 0 })];
}

export function drawDeciles({ data, model, width }: PanelView): PanelContent {
  const bars = model.deciles.map(({ decile, outcome }) => ({ name: decile, value: outcome }));
  if (isEmpty(bars)) return TOO_FEW_OUTCOMES;
  const label = getMeanOutcomeLabel(data.settings);
  // With a base of zero, the bars of an outcome such as log volatility would be indistinguishable.
  const base = isRate(data) ? 0 : mean(bars.map(({ value }) => value));
  return [
    createBarChart(bars, {
      label,
      width,
      base,
      isSigned: data.settings.outcome.isReturn === true,
      xLabel: "Decile of score (10 is highest)",
      ...getOutcomeFormats(data),
    }),
  ];
}

export function drawPortfolioYears({ data, portfolio, width }: PanelView): PanelContent {
  const { binary } = data.settings.outcome;
  const bars = portfolio.years.map(({ year, spread, hits }) => ({
    name: year,
    value: hits?.picks ? computeHitRates(hits).precision : binary ? undefined : spread,
  }));
  if (isEmpty(bars)) return TOO_FEW_OUTCOMES;
  if (!binary) return [createBarChart(bars, { width, ...getSpreadOptions(data) })];
  const baseRates = portfolio.years.flatMap(({ year, hits }) =>
    hits?.firms ? { year, rate: hits.positives / hits.firms } : [],
  );
  const marks = tickY(baseRates, { x: "year", y: "rate", stroke: COLOURS.contrast, strokeWidth: 3, inset: -3 });
  return [
    createLegend([
      ["Holdings", "primary"],
      ["All firms", "contrast"],
    ]),
    createBarChart(bars, { label: getMeanOutcomeLabel(data.settings), width, marks, ...getOutcomeFormats(data) }),
  ];
}
