// The sections that cover all models at once.
import { capitalize } from "../../util/wording.ts";
import { PUBLICATIONS } from "../citations.ts";
import { renderColumns, renderNamedTable, renderPanel, type ReportSection } from "./components.ts";
import { html, type HtmlContent } from "./markup.ts";
import type { ReportInput } from "../input.ts";
import { getPositivesLabel } from "../outcome-wording.ts";
import { describeTargetCounts, describeUnknownOutcomes } from "./sample-notes.ts";

/** A table with more rows is initially collapsed. */
const MAX_EXPANDED_ROWS = 24;

const renderExpandedIfShort = (input: ReportInput, name: string): HtmlContent =>
  renderNamedTable(input, name, {
    open: (input.formattedTables.get(name)?.rows.length ?? 0) <= MAX_EXPANDED_ROWS,
  });

export function buildChecksSection(input: ReportInput): ReportSection {
  return {
    id: "checks",
    title: "Statistical tests",
    body: [
      html`<p class="help">
        The statistics that support the verdicts. Among many models, some appear significant by chance, so the Holm,
        Benjamini-Hochberg and max-t p-values are adjusted for multiple testing.
      </p>`,
      ["look-ahead", "baselines", "universe"].map((name) => renderNamedTable(input, name, { open: true })),
      ["quantiles", "alpha-checks", "skill", "increment"].map((name) => renderExpandedIfShort(input, name)),
      ["placebos", "alphas", "legs", "quantile-alphas", "baseline-skill", "fama-macbeth", "terms", "summary"].map(
        (name) => renderNamedTable(input, name),
      ),
    ],
  };
}

export function buildSampleSection(input: ReportInput): ReportSection {
  const { binary } = input.backtest.settings.outcome;
  const unknownOutcomes = describeUnknownOutcomes(input);
  const positives = getPositivesLabel(input.backtest.settings);
  return {
    id: "sample",
    title: "The sample",
    body: [
      renderNamedTable(input, "funnel", { open: true }),
      describeTargetCounts(input).map((text) => html`<p class="help">${text}</p>`),
      unknownOutcomes.length > 0 &&
        html`<p class="help">
          Filings with an unknown outcome are scored and held, but left out of the statistics on outcomes.
          ${unknownOutcomes.join(" ")}
        </p>`,
      renderColumns(
        renderPanel(
          input,
          "firms",
          binary ? `${capitalize(positives)} and other firms by year` : "Filings by year",
          `Eligible filings, training years included.${binary ? ` The share that were ${positives} is above each bar, where it fits.` : ""}`,
        ),
        binary &&
          renderPanel(
            input,
            "class-returns",
            `Returns of ${positives} and other firms`,
            `Mean ${input.backtest.settings.holdMonths}-month returns from entry. The difference is the return to perfect foresight.`,
          ),
        input.evaluation.sampleYears.some(({ meanWordCount }) => meanWordCount > 0) &&
          renderPanel(input, "words", "Section length", "The mean word count of the eligible filings."),
      ),
      renderNamedTable(input, "sample-by-year"),
    ],
  };
}

export function buildExhibitsSection(input: ReportInput): ReportSection | undefined {
  const { outcome, portfolio } = input.backtest.settings;
  const exhibits = [
    portfolio.cuts.length > 1 &&
      input.formattedTables.has("outcomes-by-cut") &&
      renderPanel(
        input,
        "cuts-compared",
        "Outcomes by cut and model",
        "The paper found that the spread in returns decreases with the cut as a power law. The dashed lines are power laws fitted " +
          "to each model that has at least three cuts and a positive spread at all of them.",
      ),
    renderExpandedIfShort(input, "power-laws"),
    !outcome.binary && renderExpandedIfShort(input, "outcomes-by-cut"),
    renderExpandedIfShort(input, "leg-sizes"),
    renderExpandedIfShort(input, "classifier-vs-ranking"),
    renderExpandedIfShort(input, "meta-weights"),
    renderExpandedIfShort(input, "tuning"),
    renderExpandedIfShort(input, "hit-rates"),
    renderExpandedIfShort(input, "hit-rates-by-year"),
  ];
  if (!exhibits.some(Boolean)) return undefined;
  const help = html`<p class="help">
      This study's results, in the format of the tables and figures of the two works whose methods tenkay follows. None
      of the numbers comes from those works.
    </p>
    <ul class="help">
      ${PUBLICATIONS.map(({ reference }) => html`<li>${reference}</li>`)}
    </ul>`;
  return { id: "exhibits", title: "The papers' exhibits", body: [help, exhibits] };
}
