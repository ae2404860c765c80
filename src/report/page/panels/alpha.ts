import { rectY, ruleX } from "@observablehq/plot";
import { sum } from "../../../util/collections.ts";
import type { AlphaEstimate } from "../../data/page-data.ts";
import { formatCell } from "../../format.ts";
import { html } from "../../html/markup.ts";
import { renderTable } from "../../html/table.ts";
import { formatCount } from "../../labels.ts";
import { COLOURS, createBaseline, createChart, createLegend, createValueAxis } from "../chart.ts";
import { parseElements } from "../dom.ts";
import { formatPercent, formatPercentTick, toSentence } from "../number-formats.ts";
import type { PanelContent, PanelView } from "../view.ts";

const describeUntested = ({ portfolio }: PanelView): string =>
  toSentence(`not tested: ${portfolio.untestedReason ?? "no alpha"}`);

export function drawAlphaChecks(view: PanelView): PanelContent {
  const { data, model } = view;
  const { alpha, checks } = view.portfolio;
  if (!alpha) return describeUntested(view);
  const estimates: [string, AlphaEstimate | undefined][] = [
    ["The portfolio", alpha],
    ["All eligible firms", data.universes.find(({ section }) => section === model.section)?.alpha],
    ["Long leg minus all eligible firms", checks?.overUniverse],
    ["Excess over placebo portfolios", checks?.excess],
    [`Excess without its best year, ${checks?.withoutBestYear?.year}`, checks?.withoutBestYear],
  ];
  const table = renderTable({
    title: "Alpha after each check",
    columns: [
      { label: "Alpha of", kind: "prose" },
      { label: "Annualised", kind: "number" },
      { label: "t", kind: "number" },
    ],
    rows: estimates.flatMap(([name, estimate]) =>
      estimate ? [[name, formatCell(estimate.annualAlpha, "percent"), formatCell(estimate.tNeweyWest, "decimal")]] : [],
    ),
  });
  const remarks = checks && [
    checks.excess.alpha > 0
      ? html`The excess alpha has a p-value of ${formatCell(checks.p, "p-value")}, or
          <b>${formatCell(checks.pMaxT, "p-value")}</b> after the multiple-testing adjustment.`
      : "The portfolio did not outperform its placebo portfolios.",
    checks.breakEvenCost !== undefined &&
      ` The break-even cost is ${formatCount(Math.round(1e4 * checks.breakEvenCost), "basis point")} per trade.`,
  ];
  return parseElements(
    html`${table}
      <p class="reading">${remarks ?? (view.portfolio.untestedReason && describeUntested(view))}</p>`,
  );
}

export function drawPlaceboHistogram(view: PanelView): PanelContent {
  const { alpha, checks } = view.portfolio;
  if (!alpha || !checks) return describeUntested(view);
  const { min, binWidth, counts, percentile } = checks.placebos;
  const getBinEdge = (binIndex: number): number => min + binIndex * binWidth;
  return [
    createLegend([
      [formatCount(sum(counts), "placebo portfolio"), "neutral"],
      [
        `This portfolio, ${formatPercent(alpha.annualAlpha)}: above ${formatPercentTick(Number(percentile.toFixed(3)))} of them`,
        "primary",
      ],
    ]),
    createChart("The alphas of the placebo portfolios", view.width, {
      height: 210,
      marginTop: 10,
      marginBottom: 36,
      marginRight: 20,
      x: { ...createValueAxis("Annual alpha", formatPercentTick), tickSize: 4, labelAnchor: "center" },
      y: createValueAxis(null),
      marks: [
        rectY(counts, {
          x1: (_, binIndex) => getBinEdge(binIndex),
          x2: (_, binIndex) => getBinEdge(binIndex + 1),
          y: counts,
          fill: COLOURS.neutral,
          insetRight: 0.5,
        }),
        createBaseline(),
        ruleX([alpha.annualAlpha], { stroke: COLOURS.primary, strokeWidth: 2.5 }),
      ],
    }),
  ];
}
