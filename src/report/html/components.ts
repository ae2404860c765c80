import { findCitation } from "../citations.ts";
import { formatCell } from "../format.ts";
import { html, type HtmlContent, type Markup } from "./markup.ts";
import { renderTable } from "./table.ts";
import type { ReportInput } from "../input.ts";
import { formatCount } from "../labels.ts";
import type { PanelName } from "../page/panels/index.ts";
import { splitWideTable } from "../split-table.ts";

export interface ReportSection {
  id: string;
  title: string;
  body: HtmlContent;
}

/** Longer tables are truncated. The CSV file has all rows. */
const MAX_TABLE_ROWS = 500;

export function renderFigure(title: HtmlContent, help: HtmlContent, body: HtmlContent): Markup {
  return html`<figure>
    <figcaption>
      <h3>${title}</h3>
      <p>${help}</p>
    </figcaption>
    ${body}
  </figure>`;
}

/** The table that holds each panel's data, if their names differ. */
const PANEL_TABLES: Partial<Record<PanelName, string>> = {
  placebos: "placebo-histogram",
  "quantile-returns": "quantiles",
  "quantile-alphas": "quantiles",
  skill: "skill-by-year",
  years: "portfolios-by-year",
  cuts: "outcomes-by-cut",
  "cuts-compared": "outcomes-by-cut",
  meta: "meta-weights",
  "open-positions": "holdings",
  firms: "sample-by-year",
  words: "sample-by-year",
  "class-returns": "sample-by-year",
};

const renderCitation = ({ backtest }: ReportInput, name: string): HtmlContent => {
  const citation = findCitation(name, backtest.settings);
  return citation && html` <span class="tag">${citation}</span>`;
};

/** Renders an empty figure, whose content the page's script draws, and names the CSV file that has its data. */
export function renderPanel(
  input: ReportInput,
  name: PanelName,
  title: HtmlContent,
  help: HtmlContent,
  control?: Markup,
): Markup {
  const tableName = PANEL_TABLES[name] ?? name;
  return html`<div class="scripted">
    ${renderFigure(
      [title, renderCitation(input, name)],
      help,
      html`${control}
        <div data-panel="${name}"></div>
        ${tableName in input.tables && html`<p class="files">${tableName}.csv</p>`}`,
    )}
  </div>`;
}

export function renderCollapsible(summary: HtmlContent, body: HtmlContent, open = false): Markup {
  return html`<details ${open && "open"}>
    <summary>${summary}</summary>
    ${body}
  </details>`;
}

export const renderDefinition = (name: HtmlContent, value: HtmlContent): Markup =>
  html`<div>
    <dt>${name}</dt>
    <dd>${value}</dd>
  </div>`;

/** Renders the study's table `name`, or nothing if it has no rows. */
export function renderNamedTable(input: ReportInput, name: string, { open = false } = {}): HtmlContent {
  const table = input.formattedTables.get(name);
  if (!table) return undefined;
  const rows = table.rows.slice(0, MAX_TABLE_ROWS);
  const truncationNote = rows.length < table.rows.length && `These are the first ${formatCell(rows.length)} rows. `;
  return renderCollapsible(
    html`<h3>${table.title}</h3>
      ${renderCitation(input, name)} <span class="count">${formatCount(table.rows.length, "row")}</span>`,
    html`<p class="help">${table.caption}</p>
      ${splitWideTable({ ...table, rows }).map((part) => renderTable({ ...part, title: table.title }, name !== "funnel"))}
      <p class="files">${truncationNote}${name}.csv · tables/${name}.tex · tables/${name}.md</p>`,
    open,
  );
}

/** Renders a link that selects a portfolio in the model detail section. */
export function renderSelectionLink(modelIndex: number, portfolioIndex: number, text: string): Markup {
  return html`<a href="#model-detail" data-choice="${modelIndex} ${portfolioIndex}">${text}</a>`;
}

/** Lays out `parts` in two columns if the viewport is wide enough. */
export const renderColumns = (...parts: HtmlContent[]): Markup => html`<div class="pair">${parts}</div>`;
