// The series that only the report's charts show.
import { formatMonth, type Month } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import type { Table } from "../../util/table.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import { computeDrawdowns, computeWealthIndex } from "../growth.ts";
import { buildPlaceboHistogram } from "../histogram.ts";
import {
  buildPortfolioRows,
  createGeneralColumn,
  createIntegerColumn,
  createPercentColumn,
  createTextColumn,
  PORTFOLIO_COLUMNS,
  type TableRow,
} from "./columns.ts";

const SERIES_LABELS = {
  portfolio: "Portfolio",
  placebos: "Placebos",
  universe: "All eligible firms",
  market: "Market",
};

type SeriesByName = Record<keyof typeof SERIES_LABELS, { month: Month; ret: number }[]>;

/** Returns a row for each month from the portfolio's first to its last. A missing return counts as zero. */
function buildGrowthRows(seriesByName: SeriesByName): TableRow[] {
  const { portfolio } = seriesByName;
  if (portfolio.length === 0) return [];
  const months = range(portfolio[0].month, portfolio.at(-1)!.month + 1);
  const rows: TableRow[] = months.map((month) => ({ month: formatMonth(month) }));
  for (const [name, series] of Object.entries(seriesByName)) {
    if (series.length === 0) continue;
    const returnsByMonth = new Map(series.map(({ month, ret }) => [month, ret]));
    const wealthIndex = computeWealthIndex(months.map((month) => returnsByMonth.get(month) ?? 0));
    const drawdowns = computeDrawdowns(wealthIndex);
    const [returnKey, valueKey, drawdownKey] = ["ret", "value", "drawdown"].map((measure) => `${name}_${measure}`);
    rows.forEach((row, index) => {
      row[returnKey] = returnsByMonth.get(months[index]);
      row[valueKey] = wealthIndex[index + 1];
      row[drawdownKey] = drawdowns[index + 1];
    });
  }
  return rows;
}

export function buildGrowthTable({ models, universes, market }: Evaluation): Table {
  return {
    title: "Growth of a dollar",
    caption: "Each series' monthly return, and the value of $1 and its drawdown at the end of the month.",
    columns: [
      ...PORTFOLIO_COLUMNS,
      createTextColumn("month", "Month"),
      ...Object.entries(SERIES_LABELS).flatMap(([name, label]) => [
        createPercentColumn(`${name}_ret`, `${label}, return`),
        createGeneralColumn(`${name}_value`, `${label}, value`),
        createPercentColumn(`${name}_drawdown`, `${label}, drawdown`),
      ]),
    ],
    rows: buildPortfolioRows(models, ({ monthly, checks }, { section }) =>
      buildGrowthRows({
        portfolio: monthly,
        placebos: checks?.placebos.monthly ?? [],
        universe: universes.find((universe) => universe.section === section)!.monthly,
        market,
      }),
    ),
  };
}

export function buildPlaceboHistogramTable({ models }: Evaluation): Table {
  return {
    title: "Histogram of the placebo alphas",
    caption: "The number of placebo portfolios in each range of annualised alphas.",
    columns: [
      ...PORTFOLIO_COLUMNS,
      createPercentColumn("alpha_from", "From"),
      createPercentColumn("alpha_to", "To"),
      createIntegerColumn("draws", "Draws"),
    ],
    rows: buildPortfolioRows(models, ({ checks }) => {
      if (!checks) return [];
      const { min, binWidth, counts } = buildPlaceboHistogram(checks);
      return counts.map((draws, index) => ({
        alpha_from: min + index * binWidth,
        alpha_to: min + (index + 1) * binWidth,
        draws,
      }));
    }),
  };
}
