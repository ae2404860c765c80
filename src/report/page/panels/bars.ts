import { barY, type Markish, text } from "@observablehq/plot";
import type { PageData } from "../../data/page-data.ts";
import { getSpreadLabel } from "../../outcome-wording.ts";
import {
  COLOURS,
  createBandAxis,
  createBaseline,
  createChart,
  createGridLines,
  createValueAxis,
  getSignColour,
} from "../chart.ts";
import { getOutcomeFormats } from "../number-formats.ts";

export interface Bar {
  name: string | number;
  /** If undefined, the category has no bar. */
  value?: number;
}

interface BarOptions {
  label: string;
  width: number;
  formatValue: (value: number) => string;
  formatTick?: (value: number) => string;
  /** The label of the category axis. */
  xLabel?: string;
  /** The value from which the bars extend. */
  base?: number;
  /** False gives all bars one colour, for values whose sign does not mean a gain or a loss. */
  isSigned?: boolean;
  marks?: Markish;
}

/** A long portfolio's spread is the level of its outcome, whose sign matters only for a return. */
export function getSpreadOptions(data: PageData): Omit<BarOptions, "width"> {
  const { outcome, portfolio } = data.settings;
  const isSigned = outcome.isReturn === true || portfolio.side !== "long";
  return { label: getSpreadLabel(data.settings), isSigned, ...getOutcomeFormats(data) };
}

/** The width of a label such as "−12.34%", in pixels. */
const VALUE_LABEL_WIDTH = 48;

/** Draws bars above and below `base`, with value labels if they fit. */
export function createBarChart(
  bars: Bar[],
  { label, width, formatValue, formatTick, xLabel, base = 0, isSigned = true, marks }: BarOptions,
): Element {
  const barsWithValues = bars.filter((bar): bar is Required<Bar> => bar.value !== undefined);
  const createValueLabels = (sign: -1 | 1): Markish =>
    text(
      barsWithValues.filter(({ value }) => (value < base ? -1 : 1) === sign),
      { x: "name", y: "value", text: ({ value }: Required<Bar>) => formatValue(value), dy: -8 * sign },
    );
  return createChart(label, width, {
    marginBottom: xLabel ? 38 : 26,
    x: createBandAxis(
      bars.map(({ name }) => name),
      width,
      xLabel,
    ),
    y: {
      ...createValueAxis(label, formatTick),
      insetTop: 14,
      insetBottom: barsWithValues.some(({ value }) => value < base) ? 14 : 0,
    },
    marks: [
      createGridLines(),
      barY(barsWithValues, {
        x: "name",
        y1: base,
        y2: "value",
        fill: ({ value }: Required<Bar>) => (isSigned ? getSignColour(value - base) : COLOURS.primary),
        title: ({ name, value }: Required<Bar>) => `${name}: ${formatValue(value)}`,
      }),
      createBaseline(base),
      marks,
      VALUE_LABEL_WIDTH * bars.length < width - 56 ? [createValueLabels(1), createValueLabels(-1)] : null,
    ],
  });
}
