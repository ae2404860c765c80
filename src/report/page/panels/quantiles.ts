import { formatPercent, formatPercentTick } from "../number-formats.ts";
import type { PanelContent, PanelView } from "../view.ts";
import { createBarChart } from "./bars.ts";

function createQuantilePanel(measure: "meanReturn" | "alpha", label: string, emptyMessage: string) {
  return ({ model, width }: PanelView): PanelContent => {
    const bars = model.quantiles.map((quantile) => ({ name: quantile.quantile ?? "H−L", value: quantile[measure] }));
    if (bars.every(({ value }) => value === undefined)) return emptyMessage;
    return [
      createBarChart(bars, {
        label,
        width,
        xLabel: "Quantile of score (1 is lowest), and high minus low",
        formatValue: formatPercent,
        formatTick: formatPercentTick,
      }),
    ];
  };
}

export const drawQuantileReturns = createQuantilePanel(
  "meanReturn",
  "Mean monthly return",
  "No quantile has a return.",
);
export const drawQuantileAlphas = createQuantilePanel("alpha", "Monthly alpha", "No quantile has an alpha.");
