import { formatCut } from "../../util/wording.ts";
import { formatSectionLabel } from "../../filings/section.ts";
import { formatEstimatorLabel, formatRunVectors } from "../../backtest/model-labels.ts";
import type { ModelResult } from "../../inference/evaluation.ts";
import { SIGNIFICANCE_LEVEL } from "../../inference/significance.ts";
import { getSkillPValue } from "../../inference/skill.ts";
import { formatCell } from "../format.ts";
import { renderColumns, renderFigure, renderSelectionLink } from "./components.ts";
import { html, type HtmlContent, type Markup, renderElement } from "./markup.ts";
import { renderTable, withUnicodeMinus } from "./table.ts";
import type { ReportInput } from "../input.ts";
import { formatModelName } from "../model-names.ts";
import { getMetricName } from "../tables/skill.ts";

interface HeatMapCell {
  row: string;
  column: string;
  selection: [model: number, portfolio: number];
  text: string;
  t?: number;
  /** Adjusted for multiple testing. */
  p?: number;
}

/** The shade is the integer part of |t|, up to this limit. */
const MAX_SHADE = 4;

function renderHeatMapCell({ selection, text, t = 0, p = 1 }: HeatMapCell): Markup | string {
  if (text === "") return "";
  const shade = `${t < 0 ? "below" : "above"}-${Math.min(MAX_SHADE, Math.floor(Math.abs(t)))}`;
  return renderElement(
    "span",
    `tile ${shade}`,
    renderSelectionLink(...selection, `${withUnicodeMinus(text)}${p <= SIGNIFICANCE_LEVEL ? " ★" : ""}`),
  );
}

function renderHeatMap(title: string, rowHeading: string, heatMapCells: HeatMapCell[]): HtmlContent {
  if (heatMapCells.filter(({ text }) => text !== "").length < 2) return undefined;
  const [rows, columns] = (["row", "column"] as const).map((dimension) => [
    ...new Set(heatMapCells.map((cell) => cell[dimension])),
  ]);
  const markupByKey = new Map(heatMapCells.map((cell) => [`${cell.row}\n${cell.column}`, renderHeatMapCell(cell)]));
  const table = renderTable({
    title,
    columns: [{ label: rowHeading, kind: "word" }, ...columns.map((label) => ({ label, kind: "number" as const }))],
    rows: rows.map((row) => [row, ...columns.map((column) => markupByKey.get(`${row}\n${column}`) ?? "")]),
  });
  return html`<div class="heat ${columns.length > 4 && "full-row"}">
    <h4>${title}</h4>
    ${table}
  </div>`;
}

export function renderHeatMaps({ backtest, evaluation: { models } }: ReportInput): HtmlContent {
  const getCellLabels = ({ section, vectors, model }: ModelResult): Pick<HeatMapCell, "row" | "column"> => ({
    row: `${formatRunVectors(vectors)}${backtest.samples.length > 1 ? ` (${formatSectionLabel(section)})` : ""}`,
    column: formatEstimatorLabel(model),
  });
  const skillCells = models.map((model, modelIndex): HeatMapCell => {
    const { mean, test } = model.skill;
    return {
      ...getCellLabels(model),
      selection: [modelIndex, 0],
      text: formatCell(mean, "decimal"),
      t: test?.t,
      p: getSkillPValue(model.skill),
    };
  });
  const hasMultipleCuts = backtest.settings.portfolio.cuts.length > 1;
  const alphaCells = models.flatMap((model, modelIndex) =>
    model.portfolios.map(({ cut, checks }, portfolioIndex): HeatMapCell => ({
      ...(hasMultipleCuts
        ? { row: formatModelName(model, models), column: cut ? formatCut(cut) : "Classes" }
        : getCellLabels(model)),
      selection: [modelIndex, portfolioIndex],
      text: formatCell(checks?.excess.annualAlpha, "percent"),
      t: checks?.excess.tNeweyWest,
      p: checks?.pMaxT,
    })),
  );
  const maps = [
    renderHeatMap(
      `Annual excess alpha${hasMultipleCuts ? ", by cut" : ""}`,
      hasMultipleCuts ? "Model" : "Vectors",
      alphaCells,
    ),
    renderHeatMap(getMetricName(backtest), "Vectors", skillCells),
  ];
  return (
    maps.some(Boolean) &&
    renderFigure(
      "Heat map",
      "Blue is better than chance and orange is worse. The shade follows the t-statistic, so a large but imprecise " +
        "estimate is pale. A ★ marks a result that is better than chance at 5%, after the multiple-testing adjustment.",
      renderColumns(maps),
    )
  );
}
