import { barY, dot, lineY, text } from "@observablehq/plot";
import type { SampleYear } from "../../../inference/exhibits.ts";
import { formatCell } from "../../format.ts";
import { getPositivesLabel } from "../../outcome-wording.ts";
import {
  type Colour,
  COLOURS,
  createBandAxis,
  createBaseline,
  createChart,
  createGridLines,
  createLegend,
  createValueAxis,
  PALETTE,
} from "../chart.ts";
import { formatPercent, formatPercentTick } from "../number-formats.ts";
import type { PanelContent, PanelView } from "../view.ts";
import { capitalize } from "../../../util/wording.ts";

const groupYearsBySection = ({ data }: PanelView): [string, SampleYear[]][] => [
  ...Map.groupBy(data.sampleYears, ({ section }) => data.sectionLabels[section] ?? "all filings"),
];

const listYears = ({ data }: PanelView): number[] => data.sampleYears.map(({ year }) => year).sort((a, b) => a - b);

const formatInteger = (value: number): string => formatCell(value, "integer");

/** The width of a label such as "14.5%", in pixels. */
const SHARE_LABEL_WIDTH = 40;

export function drawFirmCounts(view: PanelView): PanelContent {
  const { binary } = view.data.settings.outcome;
  const categories: [name: string, colour: Colour, getCount: (year: SampleYear) => number][] = [
    [
      binary ? "Other firms" : "Outcome known",
      "primary",
      ({ knownOutcomeCount, positiveCount = 0 }) => knownOutcomeCount - positiveCount,
    ],
    [capitalize(getPositivesLabel(view.data.settings)), "contrast", ({ positiveCount = 0 }) => positiveCount],
    ["Outcome not known", "neutral", ({ firmCount, knownOutcomeCount }) => firmCount - knownOutcomeCount],
  ];
  const nonEmptyCategories = categories.filter(([, , getCount]) =>
    view.data.sampleYears.some((year) => getCount(year) > 0),
  );
  const sections = groupYearsBySection(view);
  const charts = sections.map(([section, years]) => {
    const segments = nonEmptyCategories.flatMap(([name, colour, getCount]) =>
      years.map((year) => ({
        year: year.year,
        count: getCount(year),
        fill: COLOURS[colour],
        title: `${name}: ${formatInteger(getCount(year))}`,
      })),
    );
    const labelledYears =
      binary && SHARE_LABEL_WIDTH * years.length < view.width - 56
        ? years.filter(({ knownOutcomeCount }) => knownOutcomeCount > 0)
        : [];
    return createChart(`Filings by year (${section})`, view.width, {
      height: sections.length > 1 ? 160 : 230,
      x: createBandAxis(listYears(view), view.width),
      y: { ...createValueAxis(`Filings (${section})`), ticks: 3, insetTop: 14 },
      marks: [
        barY(segments, { x: "year", y: "count", fill: "fill", title: "title" }),
        createBaseline(),
        text(labelledYears, {
          x: "year",
          y: "firmCount",
          dy: -8,
          text: ({ meanOutcome }: SampleYear) => `${(100 * meanOutcome!).toFixed(1)}%`,
        }),
      ],
    });
  });
  return [createLegend(nonEmptyCategories.map(([name, colour]) => [name, colour])), ...charts];
}

type AnnualSeries = [name: string, colour: Colour, points: { year: number; value?: number }[]];

function createLineChart(
  view: PanelView,
  seriesList: AnnualSeries[],
  label: string,
  formatValue: typeof formatInteger,
  formatTick?: typeof formatInteger,
  height = 230,
): Element {
  return createChart(label, view.width, {
    height,
    x: { ...createBandAxis(listYears(view), view.width), type: "point", padding: 0.5 },
    y: createValueAxis(label, formatTick),
    marks: [
      createGridLines(),
      createBaseline(),
      seriesList.map(([name, colour, points]) => {
        const title = points.map(
          ({ year, value }) => `${name}, ${year}: ${value === undefined ? "" : formatValue(value)}`,
        );
        return [
          lineY(points, { x: "year", y: "value", stroke: COLOURS[colour] }),
          dot(points, { x: "year", y: "value", fill: COLOURS[colour], title }),
        ];
      }),
    ],
  });
}

const createSeriesLegend = (seriesList: AnnualSeries[]): Element =>
  createLegend(seriesList.map(([name, colour]) => [name, colour]));

export function drawClassReturns(view: PanelView): PanelContent {
  const sections = groupYearsBySection(view).filter(([, years]) =>
    years.some((year) => year.positiveReturn !== undefined),
  );
  if (sections.length === 0) return `No ${view.data.settings.outcome.positiveNoun}'s return is known.`;
  const buildSeries = (years: SampleYear[]): AnnualSeries[] => [
    [
      capitalize(getPositivesLabel(view.data.settings)),
      "contrast",
      years.map(({ year, positiveReturn: value }) => ({ year, value })),
    ],
    ["Other firms", "primary", years.map(({ year, negativeReturn: value }) => ({ year, value }))],
    [
      "Difference",
      "neutral",
      years.map(({ year, positiveReturn = NaN, negativeReturn = NaN }) => ({
        year,
        value: positiveReturn - negativeReturn,
      })),
    ],
  ];
  return [
    createSeriesLegend(buildSeries([])),
    ...sections.map(([section, years]) =>
      createLineChart(
        view,
        buildSeries(years),
        `Mean ${view.data.settings.holdMonths}-month return (${section})`,
        formatPercent,
        formatPercentTick,
        sections.length > 1 ? 160 : 230,
      ),
    ),
  ];
}

export function drawWordCounts(view: PanelView): PanelContent {
  const seriesList = groupYearsBySection(view).map(([section, years], index): AnnualSeries => [
    section,
    PALETTE[index % PALETTE.length],
    years.map(({ year, meanWordCount: value }) => ({ year, value })),
  ]);
  return [createSeriesLegend(seriesList), createLineChart(view, seriesList, "Mean words", formatInteger)];
}
