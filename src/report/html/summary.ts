import { formatCut } from "../../util/wording.ts";
import { DEFAULT_FORMS } from "../../filings/edgar/form-types.ts";
import { isStandardSection } from "../../filings/section.ts";
import { sum } from "../../util/collections.ts";
import type { OutcomeSummary, PortfolioSettings } from "../../backtest/settings.ts";
import type { SampleYear } from "../../inference/exhibits.ts";
import { type Verdict, VERDICT_DEFINITIONS } from "../../inference/verdicts/verdict.ts";
import type { RunRecord } from "../../study/result.ts";
import { getDisclaimers, hasExternalSignals } from "../disclaimers.ts";
import { renderCollapsible } from "./components.ts";
import { html, type HtmlContent, type Markup } from "./markup.ts";
import type { ReportInput } from "../input.ts";
import { formatCount, formatRange } from "../labels.ts";
import { findSectionLabel, formatModelName, hasTextModels } from "../model-names.ts";

const FINDING_LABELS: Record<Verdict["finding"], string> = {
  found: "Found",
  none: "Not found",
  opposite: "Opposite",
  unknown: "Cannot tell",
};

const WEIGHTING_LABELS: Record<PortfolioSettings["weights"], string> = {
  "buy-and-hold": "bought in equal amounts and held",
  equal: "rebalanced monthly to equal weights",
  value: "value-weighted",
};

/** Any further notes are collapsed. */
const MAX_VISIBLE_NOTES = 6;

function describePredictors(record: RunRecord): string {
  const { sections, sample } = record.settings;
  if (!hasTextModels(record)) return hasExternalSignals(record) ? "external signals" : "covariates";
  const forms = (sample.forms ?? DEFAULT_FORMS).map((form) => `${form}s`).join(" and ");
  return `words in ${sections.every(isStandardSection) ? forms : "these documents"}`;
}

export function getReportTitle({ record, backtest }: Pick<ReportInput, "record" | "backtest">): string {
  const { titleSubject } = backtest.settings.outcome;
  return record.settings.title ?? `Do the ${describePredictors(record)} predict ${titleSubject}?`;
}

/** Includes the counts of known outcomes and of targets, which can be small even in a large sample. */
function describeFilings(
  sectionLabel: string | undefined,
  years: SampleYear[],
  { binary, positiveNoun }: OutcomeSummary,
): string {
  const sumCounts = (getCount: (year: SampleYear) => number): number => sum(years.map(getCount));
  const filingCount = sumCounts((year) => year.firmCount);
  const knownCount = sumCounts((year) => year.knownOutcomeCount);
  const positiveCount = sumCounts((year) => year.positiveCount ?? 0);
  const details = [
    sectionLabel,
    knownCount < filingCount && formatCount(knownCount, "known outcome"),
    binary && formatCount(positiveCount, positiveNoun),
  ].filter(Boolean);
  return formatCount(filingCount, "filing") + (details.length > 0 ? ` (${details.join("; ")})` : "");
}

function describeDesign({ record, backtest, evaluation }: ReportInput): string {
  const { side, buy, cuts, weights, cost } = backtest.settings.portfolio;
  const testYears = evaluation.sampleYears.filter((year) => year.isTestYear);
  const sections = backtest.samples.map(({ section }) =>
    describeFilings(
      findSectionLabel(record, section),
      testYears.filter((year) => year.section === section),
      backtest.settings.outcome,
    ),
  );
  const years = formatRange(testYears.map(({ year }) => year).sort((a, b) => a - b));
  const cutRange = formatRange(cuts.toSorted((a, b) => a - b).map(formatCut));
  const [longEnd, shortEnd] = buy === "low" ? ["bottom", "top"] : ["top", "bottom"];
  const { form, holdMonths } = record.settings.schedule;
  const gapNote =
    form === "annual" && holdMonths < 12
      ? " Nothing is held in the other months, which annualised figures leave out."
      : "";
  const costPhrase = cost > 0 ? `after trading costs of ${formatCut(cost)}` : "before trading costs";
  return (
    `${formatCount(evaluation.models.length, "model")}, tested in ${years} on ${sections.join(" and ")}` +
    `${record.timing === "strict" && !hasExternalSignals(record) ? ", using only what was known at the time" : ""}. ` +
    `Portfolios buy the ${longEnd} ${cutRange}${side === "long" ? "" : ` and short the ${shortEnd}`} for ` +
    `${formatCount(backtest.settings.holdMonths, "month")}, ${WEIGHTING_LABELS[weights]}, ${costPhrase}.${gapNote}`
  );
}

/** Substitutes Unicode minus signs, and non-breaking spaces inside expressions such as "t = 2.1". */
const typesetStatistics = (text: string): string =>
  text.replace(/ -(?=\d)/g, " −").replace(/ ([=<]) /g, "\u00a0$1\u00a0");

function renderVerdict(name: string, question: string, { finding, headline, detail }: Verdict): Markup {
  return html`<section class="verdict ${finding}" aria-label="${name} verdict">
    <p class="question"><b>${name}</b> ${question} <span class="finding">${FINDING_LABELS[finding]}</span></p>
    <h2>${headline}</h2>
    <p>${typesetStatistics(detail)}</p>
  </section>`;
}

function renderProblemFits({ backtest: { runs, baselines } }: ReportInput): HtmlContent {
  const fits = [...runs, ...baselines].flatMap((run) => run.folds.map((fit) => ({ run, fit })));
  const problemFits = fits.filter(({ fit }) => fit.failure !== undefined || !fit.converged);
  if (problemFits.length === 0) return undefined;
  const failedCount = problemFits.filter(({ fit }) => fit.failure !== undefined).length;
  const countPhrases = [
    ...(failedCount > 0 ? [`the ${formatCount(failedCount, "fit")} that failed`] : []),
    ...(problemFits.length > failedCount
      ? [`the ${formatCount(problemFits.length - failedCount, "fit")} that did not converge`]
      : []),
  ];
  const items = problemFits.map(
    ({ run, fit: { fold, failure } }) =>
      html`<li>
        ${formatModelName(run, runs)}, ${fold.year}: ${failure ?? "did not converge, so its scores are approximate"}
      </li>`,
  );
  return renderCollapsible(
    `See ${countPhrases.join(" and ")}`,
    html`<ul>
      ${items}
    </ul>`,
    items.length <= 3,
  );
}

function renderNotes(input: ReportInput): HtmlContent {
  const items = input.record.warnings.map((note) => html`<li>${note}</li>`);
  const [visibleItems, collapsedItems] = [items.slice(0, MAX_VISIBLE_NOTES), items.slice(MAX_VISIBLE_NOTES)];
  const problemFitList = renderProblemFits(input);
  if (items.length === 0 && !problemFitList) return undefined;
  return html`<aside class="notes" aria-labelledby="notes-title">
    <h2 id="notes-title">Caveats</h2>
    ${
      visibleItems.length > 0 &&
      html`<ul>
        ${visibleItems}
      </ul>`
    }
    ${
      collapsedItems.length > 0 &&
      renderCollapsible(
        formatCount(collapsedItems.length, "more note"),
        html`<ul>
          ${collapsedItems}
        </ul>`,
      )
    }
    ${problemFitList}
  </aside>`;
}

export function renderSummary(input: ReportInput): Markup {
  const { verdicts } = input.evaluation;
  return html`<header>
      <h1>${getReportTitle(input)}</h1>
      <p class="design">${describeDesign(input)}</p>
      ${getDisclaimers(input.record).map(
        ({ label, explanation }) => html`<p class="disclaimer" role="note"><b>${label}.</b> ${explanation}</p>`,
      )}
    </header>
    <div class="pair verdicts">
      ${VERDICT_DEFINITIONS.map(({ name, label, question }) => renderVerdict(label, question, verdicts[name]))}
    </div>
    <p class="help">
      Each verdict is a test at the 5% level, adjusted for every model and cut in this study. It is not adjusted for
      other studies that were run on the same data.
    </p>
    ${renderNotes(input)}`;
}
