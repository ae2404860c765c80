import { FACTOR_MODELS } from "../../backtest/factor-models.ts";
import type { MonthlyReturn } from "../../backtest/monthly-returns.ts";
import { formatTable, type FormattedTable } from "../formatted-table.ts";
import { computeWealthIndex } from "../growth.ts";
import { renderFigure, renderSelectionLink, type ReportSection } from "./components.ts";
import { renderHeatMaps } from "./heat-maps.ts";
import { html, Markup } from "./markup.ts";
import { renderTable } from "./table.ts";
import type { ReportInput } from "../input.ts";
import { formatModelName } from "../model-names.ts";
import { describeDirection, getPositivesLabel } from "../outcome-wording.ts";

/** The columns of the summary table that fit across a page. */
const VISIBLE_COLUMNS = new Set(
  "cut skill skill_p precision annual_return max_drawdown annual_turnover alpha_annual t_nw excess_alpha alpha_p".split(
    " ",
  ),
);

const [WIDTH, HEIGHT] = [400, 100];

/** Plots the growth of $1, scaled to its range, with a reference line at $1. */
function renderSparkline(monthly: MonthlyReturn[]): Markup | string {
  if (monthly.length === 0) return "";
  const wealth = computeWealthIndex(monthly.map(({ ret }) => ret));
  const [minWealth, maxWealth] = [Math.min(...wealth), Math.max(...wealth)];
  const toY = (value: number): number => Math.round((HEIGHT * (maxWealth - value)) / (maxWealth - minWealth || 1));
  const points = wealth.map(
    (value, monthIndex) => `${Math.round((WIDTH * monthIndex) / monthly.length)} ${toY(value)}`,
  );
  return new Markup(
    `<svg class="spark" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="$1 became $${wealth.at(-1)!.toFixed(2)}">` +
      `<path d="M0 ${toY(1)}H${WIDTH}"/><path d="M${points.join(" ")}"/></svg>`,
  );
}

function buildHelpText(
  { caption, columns }: FormattedTable,
  { backtest: { settings }, evaluation: { factorModel } }: ReportInput,
): string {
  const columnNames = columns.map(({ name }) => name);
  const columnNotes: Record<string, string | undefined> = {
    skill: describeDirection(settings).trim(),
    precision: `Portfolio % is the share of holdings that were ${getPositivesLabel(settings)}.`,
    annual_return: "Returns, turnover and alphas are annualised.",
    excess_alpha: "Excess alpha is the alpha of the portfolio's return minus that of its placebo portfolios.",
  };
  const sentences = [
    caption,
    ...columnNames.map((name) => columnNotes[name]),
    factorModel &&
      columnNames.includes("t_nw") &&
      `Alphas are ${FACTOR_MODELS[factorModel].label} alphas, with Newey-West t-statistics.`,
    columnNames.some((name) => name.endsWith("_p")) &&
      "Each p-value is adjusted for multiple testing; above 0.05, the preceding estimate is not significantly better than chance.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function renderModelTable(input: ReportInput): Markup {
  const [{ models }, { summary }] = [input.evaluation, input.tables];
  const hasFailedFits = summary.rows.some((row) => row.failed_fits);
  const columns = summary.columns.filter(
    ({ name }) => VISIBLE_COLUMNS.has(name) || (hasFailedFits && name === "failed_fits"),
  );
  const formattedSummary = formatTable({ columns, rows: summary.rows });
  // The summary has a row for each portfolio, in this order.
  const leadingCells = models.flatMap((model, modelIndex) =>
    model.portfolios.map(({ monthly }, portfolioIndex) => [
      renderSelectionLink(modelIndex, portfolioIndex, formatModelName(model, models)),
      renderSparkline(monthly),
    ]),
  );
  const table = {
    title: "All portfolios",
    columns: [
      { label: "Model", kind: "prose" } as const,
      { label: "Growth", kind: "picture" } as const,
      ...formattedSummary.columns,
    ],
    rows: formattedSummary.rows.map((row, rowIndex) => [...leadingCells[rowIndex], ...row]),
  };
  return renderFigure(
    table.title,
    html`${buildHelpText(formattedSummary, input)}
      <span class="scripted on-screen">Select a heading to sort, or a model to see its detail.</span>`,
    html`<div class="models">${renderTable(table, true)}</div>`,
  );
}

export function buildModelsSection(input: ReportInput): ReportSection {
  return {
    id: "models",
    title: "The models",
    body: [renderModelTable(input), renderHeatMaps(input)],
  };
}
