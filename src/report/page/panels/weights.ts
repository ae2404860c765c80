import { barX, ruleX } from "@observablehq/plot";
import { formatCell } from "../../format.ts";
import { withUnicodeMinus } from "../../html/table.ts";
import { createChart, createValueAxis, getSignColour, MAX_CHAR_WIDTH } from "../chart.ts";
import type { PanelContent, PanelView } from "../view.ts";

interface FeatureWeight {
  name: string;
  weight: number;
  isPale?: boolean;
}

const TERMS_PER_SIGN = 15;
const ROW_HEIGHT = 17;
const MAX_NAME_LENGTH = 27;

/** Draws the positive and the negative weights as two charts with a common scale. */
function createWeightCharts(weights: FeatureWeight[], width: number, maxBarCount = Infinity): Element[] {
  const maxMagnitude = Math.max(...weights.map(({ weight }) => Math.abs(weight)));
  const nameLength = Math.min(MAX_NAME_LENGTH, Math.max(...weights.map(({ name }) => name.length)));
  const truncateName = (name: string): string =>
    name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH - 1)}…` : name;
  return [1, -1].flatMap((sign) => {
    const sameSignWeights = weights.filter(({ weight }) => Math.sign(weight) === sign);
    const visibleWeights = sameSignWeights.sort((a, b) => sign * (b.weight - a.weight)).slice(0, maxBarCount);
    if (visibleWeights.length === 0) return [];
    const label = sign > 0 ? "Raise the score" : "Lower the score";
    return createChart(label, width < 600 ? width : Math.floor(width / 2) - 12, {
      height: 44 + ROW_HEIGHT * visibleWeights.length,
      marginTop: 40,
      marginBottom: 4,
      marginRight: 24,
      marginLeft: 8 + MAX_CHAR_WIDTH * nameLength,
      x: {
        ...createValueAxis(label, (magnitude: number) => withUnicodeMinus(formatCell(sign * magnitude))),
        ticks: 2,
        axis: "top",
        labelAnchor: "left",
        grid: true,
        domain: [0, maxMagnitude],
      },
      y: {
        type: "band",
        domain: visibleWeights.map((_, index) => index),
        tickFormat: (index: number) => truncateName(visibleWeights[index].name),
        tickSize: 0,
        label: null,
        padding: 0.25,
      },
      marks: [
        barX(visibleWeights, {
          x: ({ weight }: FeatureWeight) => Math.abs(weight),
          y: (_, index) => index,
          fill: getSignColour(sign),
          fillOpacity: { value: ({ isPale }: FeatureWeight) => (isPale ? 0.35 : 1), scale: null },
          title: ({ name, weight }: FeatureWeight) => `${name}: ${formatCell(weight)}`,
        }),
        ruleX([0], { strokeOpacity: 0.6 }),
      ],
    });
  });
}

export function drawTermWeights({ model, year, width }: PanelView): PanelContent {
  const weights = model.terms[year]?.map(([name, weight]) => ({ name, weight })) ?? [];
  if (weights.length > 0) return createWeightCharts(weights, width, TERMS_PER_SIGN);
  return Object.values(model.terms).some((terms) => terms?.length)
    ? `This model has no weights for ${year}.`
    : "Only a linear model on words has a weight for each term. Choose another model to see them.";
}

export function drawMetaWeights({ model: { metaWeights }, width }: PanelView): PanelContent {
  if (metaWeights.length === 0) return "This model has no weights for meta features or covariates.";
  const weights = metaWeights.map(({ feature, weight, foldCount, sameSignCount }): FeatureWeight => ({
    name: feature,
    weight,
    isPale: sameSignCount < foldCount,
  }));
  return createWeightCharts(weights, width);
}
