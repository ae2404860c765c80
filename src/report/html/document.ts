import { script, scriptHash, style, styleHash } from "#report-assets";
import { buildPageData } from "../data/page-data.ts";
import { getDisclaimers, hasExternalSignals } from "../disclaimers.ts";
import type { ReportSection } from "./components.ts";
import { html, Markup, renderElement } from "./markup.ts";
import { buildMethodSection } from "./method.ts";
import { buildModelDetailSections, renderPortfolioPicker } from "./model-detail.ts";
import { buildModelsSection } from "./models.ts";
import { renderSummary, getReportTitle } from "./summary.ts";
import { buildRecordSection } from "./record.ts";
import { buildChecksSection, buildExhibitsSection, buildSampleSection } from "./study-sections.ts";
import type { ReportInput } from "../input.ts";

const CONTENT_SECURITY_POLICY = `default-src 'none'; script-src ${scriptHash}; style-src ${styleHash}; base-uri 'none'; form-action 'none'`;

function renderSection({ id, title, body }: ReportSection): Markup {
  return html`<section id="${id}" tabindex="-1" aria-labelledby="${id}-title">
    <h2 id="${id}-title">${title}</h2>
    ${body}
  </section>`;
}

/** Escapes "<", so that no string in `data` can close the script element. */
function renderDataBlock(data: unknown): Markup {
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return new Markup(`<script type="application/json" id="data">${json}</script>`);
}

export function renderReportHtml(input: ReportInput): string {
  const data = buildPageData(input);
  const overviewSections = [buildModelsSection(input)];
  const detailSections = buildModelDetailSections(input, data);
  const remainingSections = [
    buildChecksSection,
    buildSampleSection,
    buildExhibitsSection,
    buildMethodSection,
    buildRecordSection,
  ].flatMap((buildSection) => buildSection(input) ?? []);
  const links = [...overviewSections, ...detailSections, ...remainingSections].map(
    (section) =>
      html`<a href="#${section.id}" class="${detailSections.includes(section) && "scripted"}">${section.title}</a>`,
  );
  const disclaimerLabels = getDisclaimers(input.record).map(({ label }) => label);
  return html`<!doctype html>
    <html
      lang="en"
      class="${input.record.timing} ${input.record.settings.simulated && "simulated"} ${hasExternalSignals(input.record) && "external"}"
    >
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${[...disclaimerLabels, getReportTitle(input)].join(" · ")}</title>
        ${renderElement("style", false, new Markup(style))}
      </head>
      <body>
        ${disclaimerLabels.length > 0 && html`<div class="ribbon" aria-hidden="true">${disclaimerLabels.join(" · ")}</div>`}
        <main>
          ${renderSummary(input)}
          <nav aria-label="Contents">${links}</nav>
          ${overviewSections.map(renderSection)}
          <noscript>
            <p class="empty">
              JavaScript is disabled, so the charts and holdings are omitted. The CSV files contain their data.
            </p>
          </noscript>
          <div class="scripted">${renderPortfolioPicker(data)} ${detailSections.map(renderSection)}</div>
          ${remainingSections.map(renderSection)}
        </main>
        <footer>
          Made by tenkay ${input.record.version}, with charts by Observable Plot. A backtest is not investment advice.
        </footer>
        ${renderDataBlock(data)} ${renderElement("script", false, new Markup(script))}
      </body>
    </html>`.text;
}
