import { areaY, gridY, lineY, pointerX, ruleX, tip } from "@observablehq/plot";
import { formatMonth, type Month } from "../../../util/calendar.ts";
import { range } from "../../../util/collections.ts";
import type { PackedSeries } from "../../data/page-data.ts";
import { formatCell } from "../../format.ts";
import { computeDrawdowns, computeWealthIndex } from "../../growth.ts";
import {
  type Colour,
  COLOURS,
  createBaseline,
  createChart,
  createGridLines,
  createLegend,
  createValueAxis,
} from "../chart.ts";
import { formatPercentTick } from "../number-formats.ts";
import type { PanelContent, PanelView } from "../view.ts";

interface Line {
  name: string;
  colour: Colour;
  points: { date: Date; wealth: number; drawdown: number }[];
}

/** The midnight at which the month ends. */
const getMonthEndDate = (month: Month): Date => new Date(Date.UTC(Math.floor(month / 12), (month % 12) + 1));

const formatDollars = (value: number): string => `$${value < 100 ? value.toFixed(2) : formatCell(value, "integer")}`;

/** Above this ratio of maximum to minimum, a linear scale would flatten the early years. */
const MAX_LINEAR_RATIO = 8;

/** Up to eight evenly spaced powers of two. */
function computeLogTicks(min: number, max: number): number[] {
  const step = Math.ceil(Math.log2(max / min) / 7);
  const toTickIndex = (value: number): number => Math.log2(value) / step;
  return range(Math.ceil(toTickIndex(min)), Math.floor(toTickIndex(max)) + 1).map((index) => 2 ** (step * index));
}

/** Compounds a series over the months of `portfolioSeries`. A missing return counts as zero. */
function computePoints({ firstMonth, returns }: PackedSeries, portfolioSeries: PackedSeries): Line["points"] {
  const wealthIndex = computeWealthIndex(
    portfolioSeries.returns.map((_, index) => returns[portfolioSeries.firstMonth + index - firstMonth] ?? 0),
  );
  return computeDrawdowns(wealthIndex).map((drawdown, index) => ({
    date: getMonthEndDate(portfolioSeries.firstMonth + index - 1),
    wealth: wealthIndex[index],
    drawdown,
  }));
}

function buildLines({ data, model, portfolio: { series: portfolioSeries, checks } }: PanelView): Line[] {
  const candidates: [string, Colour, PackedSeries | undefined][] = [
    [data.settings.portfolio.side === "long" ? "Portfolio" : "Long minus short", "primary", portfolioSeries],
    ["Placebo portfolios", "contrast", checks?.placebos.series],
    ["All eligible firms", "secondary", data.universes.find(({ section }) => section === model.section)?.series],
    ["Market", "neutral", data.market],
  ];
  return candidates.flatMap(([name, colour, series]) =>
    series?.returns.length ? { name, colour, points: computePoints(series, portfolioSeries) } : [],
  );
}

export function drawGrowth(view: PanelView): PanelContent {
  const { width, portfolio } = view;
  if (portfolio.series.returns.length === 0) return "This portfolio has no monthly returns.";
  const lines = buildLines(view);
  const createLineMarks = (y: "wealth" | "drawdown"): ReturnType<typeof lineY>[] =>
    lines
      .toReversed()
      .map(({ colour, points }) =>
        lineY(points, { x: "date", y, stroke: COLOURS[colour], strokeWidth: colour === "primary" ? 2.25 : 1.25 }),
      );
  const portfolioPoints = lines[0].points;
  const formatTooltip = (_: unknown, index: number): string =>
    [
      formatMonth(portfolio.series.firstMonth + index - 1),
      ...lines.map(({ name, points }) => `${name}: ${formatDollars(points[index].wealth)}`),
    ].join("\n");
  const wealths = lines.flatMap(({ points }) => points.map(({ wealth }) => wealth));
  const [min, max] = [Math.min(...wealths), Math.max(...wealths)];
  const isLogScale = min > 0 && max / min > MAX_LINEAR_RATIO;
  // One tick per year, or four ticks for a series of at most 30 points.
  const x = { label: null, ticks: Math.min(width / 90, portfolioPoints.length > 30 ? portfolioPoints.length / 12 : 4) };
  return [
    createLegend(lines.map(({ name, colour, points }) => [`${name}, ${formatDollars(points.at(-1)!.wealth)}`, colour])),
    createChart("Growth of a dollar", width, {
      height: 285,
      marginBottom: 35,
      x,
      y: isLogScale
        ? {
            ...createValueAxis("Value of $1 (log scale)", formatDollars),
            type: "log",
            nice: false,
            ticks: computeLogTicks(min, max),
          }
        : createValueAxis("Value of $1", formatDollars),
      marks: [
        isLogScale ? gridY(computeLogTicks(min, max)) : createGridLines(),
        createBaseline(1),
        createLineMarks("wealth"),
        ruleX(portfolioPoints, pointerX({ x: "date", strokeOpacity: 0.3 })),
        tip(portfolioPoints, pointerX({ x: "date", y: "wealth", title: formatTooltip })),
      ],
    }),
    createChart("Drawdown", width, {
      height: 140,
      x,
      y: { ...createValueAxis("Drawdown", formatPercentTick), ticks: 3 },
      marks: [
        areaY(portfolioPoints, { x: "date", y: "drawdown", fill: COLOURS.primary, fillOpacity: 0.12 }),
        createBaseline(),
        createLineMarks("drawdown"),
      ],
    }),
  ];
}
