// Headings and help text of the sections that depend on the selected portfolio. The page's script renders their panels.
import { formatMonth } from "../../util/calendar.ts";
import { FACTOR_MODELS } from "../../backtest/factor-models.ts";
import type { PageData } from "../data/page-data.ts";
import { renderCollapsible, renderColumns, renderPanel, type ReportSection } from "./components.ts";
import { html, type HtmlContent, type Markup } from "./markup.ts";
import type { ReportInput } from "../input.ts";
import { formatCount } from "../labels.ts";
import { hasFittedModels } from "../model-names.ts";
import { describeDirection, describeOutcomeUnit, describeSpread, getPositivesLabel } from "../outcome-wording.ts";

const SELECTION_LABEL = html`<p class="chosen" data-chosen></p>`;

export function renderPortfolioPicker({ models }: PageData): Markup {
  return html`<div class="picker">
    <label
      >Model
      <select id="model">
        ${models.map(({ name }) => html`<option>${name}</option>`)}
      </select></label
    >
    <label
      >Cut
      <select id="cut"></select
    ></label>
  </div>`;
}

function renderYearPicker(label: string, { sampleYears }: PageData): Markup {
  const years = [...new Set(sampleYears.filter(({ isTestYear }) => isTestYear).map(({ year }) => year))].sort(
    (a, b) => b - a,
  );
  return html`<label class="year"
    >${label}
    <select>
      ${years.map((year) => html`<option>${year}</option>`)}
    </select></label
  >`;
}

function renderReturnPanels(input: ReportInput): HtmlContent {
  const { formattedTables, backtest, evaluation } = input;
  const isLongShort = backtest.settings.portfolio.side !== "long";
  return [
    renderPanel(
      input,
      "growth",
      "Growth of a dollar, and drawdown",
      (formattedTables.has("placebos")
        ? "A portfolio that only matches its placebo portfolios shows no contribution from the scores. "
        : "") +
        (isLongShort ? "The long-short return includes neither interest nor stock borrowing fees. " : "") +
        "The lower chart shows each series' drawdown from its previous peak.",
    ),
    renderColumns(
      formattedTables.has("alphas") &&
        renderPanel(
          input,
          "alpha-checks",
          "Alpha after each check",
          "Alpha is the annualised return that the factors do not explain. A t-statistic between −2 and 2 is not significant.",
        ),
      formattedTables.has("placebos") &&
        renderPanel(
          input,
          "placebos",
          "Placebo test",
          `Placebo portfolios are random portfolios of as many firms, matched on ${evaluation.placeboMatching}. ` +
            "A true alpha lies in their right tail. So can the best of many portfolios, or one whose holdings are correlated, " +
            "so the verdict does not use this percentile.",
        ),
    ),
  ];
}

function renderQuantilePanels(input: ReportInput): HtmlContent {
  const {
    formattedTables,
    evaluation: { factorModel },
  } = input;
  return (
    formattedTables.has("quantiles") &&
    renderColumns(
      renderPanel(
        input,
        "quantile-returns",
        "Return by quantile",
        "Each firm is held in the portfolio of its score's quantile. A signal's returns should change steadily across the quantiles.",
      ),
      formattedTables.has("quantile-alphas") &&
        renderPanel(
          input,
          "quantile-alphas",
          "Alpha by quantile",
          `Monthly ${FACTOR_MODELS[factorModel!].label} alphas, before trading costs. The last bar is the highest quantile minus the lowest.`,
        ),
    )
  );
}

function renderRankingPanels(input: ReportInput, { metric, sampleYears }: PageData): HtmlContent {
  const {
    formattedTables,
    tables,
    backtest: { settings },
  } = input;
  const hasPendingYear = sampleYears.some(({ isTestYear, knownOutcomeCount }) => isTestYear && knownOutcomeCount === 0);
  const { binary } = settings.outcome;
  const [spreadDescription, unitNote] = [describeSpread(settings), describeOutcomeUnit(settings)];
  return renderColumns(
    "deciles" in tables && [
      renderPanel(
        input,
        "skill",
        `${metric} by year`,
        `Out-of-sample ranking performance on all firms: ${binary ? "0.5" : "0"} is chance and 1 is perfect.${describeDirection(settings)} ` +
          `Skill should appear in most years.${hasPendingYear ? " A year whose outcomes are not yet known has no bar; the section on the sample gives the reason." : ""}`,
      ),
      renderPanel(
        input,
        "deciles",
        "Outcome by decile of score",
        `Skill${settings.portfolio.buy === "low" ? " with buy: low" : ""} means that the outcome ${settings.portfolio.buy === "low" ? "decreases" : "increases"} with the decile.${unitNote}`,
      ),
      binary
        ? renderPanel(
            input,
            "years",
            "Hit rate by year",
            `The share of holdings that were ${getPositivesLabel(settings)}, and the base rate among all firms.`,
          )
        : renderPanel(
            input,
            "years",
            `${settings.portfolio.side === "long" ? "Outcome" : "Spread"} by year`,
            `${spreadDescription}. Check whether a single year drives the mean.${unitNote}`,
          ),
    ],
    formattedTables.has("outcomes-by-cut") &&
      settings.portfolio.cuts.length > 1 &&
      renderPanel(
        input,
        "cuts",
        "Outcome by cut",
        `${spreadDescription}, over all years. Small cuts hold few firms, so their estimates are the noisiest.`,
      ),
  );
}

function renderFitPanels(input: ReportInput, data: PageData): HtmlContent {
  const { tables, record } = input;
  const isFitted = hasFittedModels(record);
  const renderTablePanel = (name: keyof PageData["tables"]): HtmlContent =>
    tables[name]?.rows.length > 0 && renderPanel(input, name, tables[name].title, tables[name].caption);
  return [
    renderTablePanel("alphas"),
    renderTablePanel("fama-macbeth"),
    "terms" in tables &&
      renderPanel(
        input,
        "terms",
        "Terms with the largest weights",
        "A score is the sum of each term's weight times its value in the filing. A large weight describes the " +
          "fitted model, and is not evidence of a causal effect.",
        renderYearPicker("Test year", data),
      ),
    "meta-weights" in tables &&
      renderPanel(
        input,
        "meta",
        "Weights of the meta features and covariates",
        "Each feature's mean weight. A pale bar means that the sign differs between the annual fits.",
      ),
    renderCollapsible(html`<h3>${isFitted ? "Fits and portfolios" : "Portfolios"}, by year</h3>`, [
      isFitted && renderTablePanel("fits"),
      renderTablePanel("portfolios-by-year"),
    ]),
  ];
}

export function buildModelDetailSections(input: ReportInput, data: PageData): ReportSection[] {
  const selectionBiasNote =
    input.tables.summary.rows.filter((row) => (row.skill ?? row.excess_alpha) !== undefined).length > 1 &&
    html`<p class="help">
      The report initially shows the strongest result. It is selected ex post, so it overstates the study's performance.
    </p>`;
  return [
    {
      id: "model-detail",
      title: "Model detail",
      body: [
        SELECTION_LABEL,
        selectionBiasNote,
        renderReturnPanels(input),
        renderQuantilePanels(input),
        renderRankingPanels(input, data),
        renderFitPanels(input, data),
      ],
    },
    {
      id: "holdings",
      title: "Holdings",
      body: [
        SELECTION_LABEL,
        renderPanel(
          input,
          "open-positions",
          "Open positions",
          `Positions whose ${data.settings.holdMonths}-month holding period is incomplete at the end of ${formatMonth(data.lastMonth)}, the last month of the returns.`,
        ),
        renderPanel(
          input,
          "holdings",
          "Holdings by year",
          `Ordered from the most extreme score. Each position opens at the last close of its entry month and is held for ${formatCount(data.settings.holdMonths, "month")}.${describeOutcomeUnit(data.settings)}`,
          renderYearPicker("Year", data),
        ),
      ],
    },
  ];
}
