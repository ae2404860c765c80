import { dot, line } from "@observablehq/plot";
import { formatCut } from "../../../util/wording.ts";
import type { ModelData } from "../../data/page-data.ts";
import { getSpreadLabel } from "../../outcome-wording.ts";
import {
  type Colour,
  COLOURS,
  createBaseline,
  createChart,
  createGridLines,
  createLegend,
  createValueAxis,
  PALETTE,
} from "../chart.ts";
import { formatPercentTick, getOutcomeFormats } from "../number-formats.ts";
import { createBarChart, getSpreadOptions } from "./bars.ts";
import type { PanelContent, PanelView } from "../view.ts";

const getSpreadsByCut = ({ portfolios }: ModelData): { cut: number; spread: number }[] =>
  portfolios
    .flatMap(({ cut, spread }) => (cut && spread !== undefined ? { cut, spread } : []))
    .sort((a, b) => a.cut - b.cut);

export function drawSpreadsByCut({ data, model, width }: PanelView): PanelContent {
  const bars = getSpreadsByCut(model).map(({ cut, spread }) => ({ name: formatCut(cut), value: spread }));
  if (bars.length === 0) return "This model has no outcomes by cut.";
  return [createBarChart(bars, { width, xLabel: "Cut", ...getSpreadOptions(data) })];
}

const CURVE_SEGMENT_COUNT = 60;

function samplePowerLaw(model: ModelData): { cut: number; spread: number }[] {
  const { scale, exponent } = model.powerLaw!;
  const points = getSpreadsByCut(model);
  const [minCut, maxCut] = [points[0].cut, points.at(-1)!.cut];
  return Array.from({ length: CURVE_SEGMENT_COUNT + 1 }, (_, index) => {
    const cut = minCut * (maxCut / minCut) ** (index / CURVE_SEGMENT_COUNT);
    return { cut, spread: scale * cut ** exponent };
  });
}

/** If there are more models than colours, only the selected model is coloured. */
export function drawCutComparison({ data, model: selectedModel, width }: PanelView): PanelContent {
  const models = data.models.filter((model) => getSpreadsByCut(model).length > 0);
  const exceedsPalette = models.length > PALETTE.length;
  if (exceedsPalette) models.sort((a, b) => Number(a === selectedModel) - Number(b === selectedModel));
  const getColour = (model: ModelData, index: number): Colour =>
    exceedsPalette ? (model === selectedModel ? "primary" : "neutral") : PALETTE[index];
  const legendEntries = models.map((model, index): [string, Colour] => [model.name, getColour(model, index)]);
  const { formatValue, formatTick } = getOutcomeFormats(data);
  const marks = models.map((model, index) => {
    const [name, colour] = legendEntries[index];
    const markOptions = { x: "cut", y: "spread", stroke: COLOURS[colour], opacity: colour === "neutral" ? 0.4 : 1 };
    const points = getSpreadsByCut(model);
    const title = points.map(({ cut, spread }) => `${name}, ${formatCut(cut)}: ${formatValue(spread)}`);
    return [
      line(points, markOptions),
      dot(points, { ...markOptions, r: 2.5, fill: COLOURS[colour], title }),
      model.powerLaw && colour !== "neutral"
        ? line(samplePowerLaw(model), { ...markOptions, strokeDasharray: "4 4", strokeWidth: 1 })
        : null,
    ];
  });
  return [
    createLegend(
      exceedsPalette
        ? [...legendEntries.filter(([, colour]) => colour === "primary"), ["Other models", "neutral"]]
        : legendEntries,
    ),
    createChart("Outcomes by cut and model", width, {
      height: 320,
      marginBottom: 38,
      marginRight: 18,
      x: { ...createValueAxis("Cut", formatPercentTick), tickSize: 4, zero: true, labelAnchor: "center" },
      y: createValueAxis(getSpreadLabel(data.settings), formatTick),
      marks: [createGridLines(), createBaseline(), marks],
    }),
  ];
}
