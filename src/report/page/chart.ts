// Shared chart components. Colours are CSS variables, so that the dark theme and the print style apply to them.
import { gridY, type Markish, plot, type PlotOptions, ruleY, type ScaleOptions } from "@observablehq/plot";
import { html } from "../html/markup.ts";
import { parseElements } from "./dom.ts";

export const COLOURS = {
  primary: "var(--blue)",
  contrast: "var(--orange)",
  secondary: "var(--green)",
  neutral: "var(--grey)",
  purple: "var(--purple)",
  gold: "var(--gold)",
  ink: "var(--ink)",
};

export type Colour = keyof typeof COLOURS;

/** Categorical colours. */
export const PALETTE: Colour[] = ["primary", "contrast", "secondary", "purple", "gold", "ink"];

export const getSignColour = (value: number): string => (value < 0 ? COLOURS.contrast : COLOURS.primary);

/** @param label The chart's accessible name. */
export function createChart(label: string, width: number, options: PlotOptions): Element {
  const svg = plot({
    width,
    height: 230,
    marginLeft: 46,
    marginRight: 10,
    marginTop: 24,
    className: "chart",
    ...options,
  });
  // The Content Security Policy allows only the page's style element.
  svg.querySelector("style")!.remove();
  svg.role = "img";
  svg.ariaLabel = label;
  return svg;
}

export function createLegend(entries: [name: string, colour: Colour][]): Element {
  const items = entries.map(([name, colour]) => html`<li class="${colour}">${name}</li>`);
  return parseElements(
    html`<ul class="legend">
      ${items}
    </ul>`,
  )[0];
}

export const createGridLines = (): Markish => gridY({ ticks: 5 });

export const createBaseline = (value = 0): Markish => ruleY([value], { strokeOpacity: 0.6 });

/** In pixels. */
export const MAX_CHAR_WIDTH = 7;

/** Creates an axis of years or other short labels, and omits labels that would overlap. */
export function createBandAxis<Name>(names: Name[], width: number, label: string | null = null): ScaleOptions {
  const domain = [...new Set(names)];
  const labelWidth = MAX_CHAR_WIDTH * (1 + Math.max(...domain.map((name) => String(name).length)));
  const step = Math.ceil((labelWidth * domain.length) / (width - 56));
  // Counting from the end keeps the last label, which is the latest year or high minus low.
  const ticks = domain.filter((_, index) => (domain.length - 1 - index) % step === 0);
  return {
    type: "band",
    domain,
    ticks,
    label,
    tickFormat: String,
    tickSize: 0,
    padding: domain.length < 4 ? 0.6 : 0.25,
  };
}

export const createValueAxis = (label: string | null, tickFormat?: ScaleOptions["tickFormat"]): ScaleOptions => ({
  label,
  tickFormat,
  ticks: 5,
  tickSize: 0,
  nice: true,
  labelArrow: "none",
});
