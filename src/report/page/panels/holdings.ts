import { formatDay, formatMonth } from "../../../util/calendar.ts";
import type { HoldingMessage, PackedLeg } from "../../data/holdings.ts";
import { formatCell } from "../../format.ts";
import { html } from "../../html/markup.ts";
import { renderTable, type TableView } from "../../html/table.ts";
import { formatCount } from "../../labels.ts";
import { getOutcomeHeading } from "../../outcome-wording.ts";
import { parseElements } from "../dom.ts";
import { getOutcomeFormats } from "../number-formats.ts";
import type { PanelContent, PanelView } from "../view.ts";

/** The number of rows shown until the reader expands the leg. */
const INITIAL_ROW_COUNT = 15;

/** Outlives the elements, which are redrawn for printing and after a resize. */
const expandedLegs = new WeakSet<PackedLeg>();

const isInFrame = window.parent !== window;

function buildLegTable(
  { data }: PanelView,
  { year, filingIndices, scores, decimalCount }: PackedLeg,
  rowCount: number,
): TableView {
  const { formatValue } = getOutcomeFormats(data);
  const formatOutcome = (outcome: number): string =>
    data.settings.outcome.binary ? formatCell(outcome === 1) : formatValue(outcome);
  const columns: TableView["columns"] = [
    { label: "Company", kind: "prose" },
    ...["CIK", "Filed", "Entry", "Score", getOutcomeHeading(data.settings)].map((label) => ({
      label,
      kind: "number" as const,
    })),
  ];
  const rows = filingIndices.slice(0, rowCount).map((filingIndex, rowIndex) => {
    const [firmIndex, filed, , entry, outcome] = data.filingIndex.filings[filingIndex];
    const [cik, company] = data.filingIndex.firms[firmIndex];
    const name = company || `CIK ${cik}`;
    return [
      isInFrame ? html`<button class="link" value="${filingIndex}">${name}</button>` : name,
      ...[String(cik), formatDay(filed), formatMonth(entry), scores[rowIndex].toFixed(decimalCount)],
      ...(year === undefined ? [] : [outcome === null ? "" : formatOutcome(outcome)]),
    ];
  });
  return { title: "Holdings", columns: columns.slice(0, rows[0]?.length), rows };
}

function postHoldingMessage({ data, model: { section, vectors, model } }: PanelView, filingIndex: number): void {
  const [firmIndex, filed, year, entry] = data.filingIndex.filings[filingIndex];
  const [cik] = data.filingIndex.firms[firmIndex];
  const message: HoldingMessage = {
    type: "tenkay-holding",
    section,
    vectors,
    model,
    year,
    cik,
    filed: formatDay(filed),
    entry: formatMonth(entry),
  };
  // A sandboxed frame cannot know its parent's origin.
  window.parent.postMessage(message, "*");
}

function createLegElement(view: PanelView, leg: PackedLeg): Element {
  const listedCount = leg.filingIndices.length;
  const visibleCount = expandedLegs.has(leg) ? listedCount : Math.min(INITIAL_ROW_COUNT, listedCount);
  const [element] = parseElements(
    html`<div class="leg">
      <h4>${leg.side === "long" ? "Long" : "Short"}: ${formatCount(leg.positionCount, "position")}</h4>
      ${renderTable(buildLegTable(view, leg, visibleCount))}
      <p class="files">
        ${visibleCount < leg.positionCount && `These are the first ${visibleCount}; holdings.csv has them all.`}
        ${visibleCount < listedCount && html`<button class="link more on-screen">Show ${listedCount < leg.positionCount ? listedCount : "all"}</button>`}
      </p>
    </div>`,
  );
  element.querySelector(".more")?.addEventListener("click", () => {
    expandedLegs.add(leg);
    const expandedElement = createLegElement(view, leg);
    element.replaceWith(expandedElement);
    expandedElement.querySelector<HTMLElement>(".scroll")!.focus({ preventScroll: true });
  });
  element.querySelector("tbody")!.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("tr")?.querySelector("button");
    if (button) postHoldingMessage(view, Number(button.value));
  });
  return element;
}

function createLegElements(view: PanelView, year: number | undefined): Element[] | undefined {
  const legs = view.portfolio.legs.filter((leg) => leg.year === year);
  return legs.length > 0 ? legs.map((leg) => createLegElement(view, leg)) : undefined;
}

export const drawOpenPositions = (view: PanelView): PanelContent =>
  createLegElements(view, undefined) ??
  "No position is open. For a current list, add the latest filings and extend the test years to include them.";

export const drawHoldings = (view: PanelView): PanelContent =>
  createLegElements(view, view.year) ?? `This portfolio bought nothing in ${view.year}.`;
