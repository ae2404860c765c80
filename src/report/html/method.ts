// Describes the study's design for a reader who has not used tenkay.
import { describeSection, formatSectionLabel } from "../../filings/section.ts";
import { CHANGE_SIGNALS, isChangeSignal } from "../../vectorizers/change-signals.ts";
import { describeVectorSuffixes, formatVectorLabel, parseVectorName } from "../../vectorizers/vector-names.ts";
import { getEstimator } from "../../estimators/registry.ts";
import { getOutcomeDefinition } from "../../outcomes/registry.ts";
import { FACTOR_MODELS, type FactorModel } from "../../backtest/factor-models.ts";
import { formatEstimatorLabel } from "../../backtest/model-labels.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import { formatList } from "../../inference/verdicts/wording.ts";
import type { RunRecord } from "../../study/result.ts";
import type { StudySettings } from "../../study/settings.ts";
import { renderDefinition, renderFigure, type ReportSection } from "./components.ts";
import { html, type Markup } from "./markup.ts";
import type { ReportInput } from "../input.ts";
import { formatCount } from "../labels.ts";
import { findSectionLabel, hasFittedModels } from "../model-names.ts";

function describeModel(name: StudySettings["models"][number]): string {
  return (isChangeSignal(name) ? CHANGE_SIGNALS[name] : getEstimator(name)).description;
}

function describeSchedule(record: RunRecord): string {
  const { schedule, timing } = record.settings;
  const years = formatCount(schedule.trainYears, "year");
  const month = "January February March April May June July August September October November December".split(" ")[
    schedule.month - 1
  ];
  const entryRule =
    schedule.form === "annual"
      ? `Portfolios are formed at the end of each ${month}, from each firm's latest filing.`
      : "A firm is bought at the end of the month in which it files, if its score ranks within the cut.";
  const trainingWindow =
    timing === "strict" ? `the latest ${years} of filings whose outcomes were known` : `the ${years} before`;
  const refitRule = hasFittedModels(record) ? ` Models are refitted annually, on ${trainingWindow}.` : "";
  return `${entryRule} Positions are held for ${formatCount(schedule.holdMonths, "month")}.${refitRule}`;
}

function describeFactorModel(model: FactorModel): string {
  const { label, factors } = FACTOR_MODELS[model];
  return (
    `The tests use the ${label} model (${model}), which has ${formatList(factors)}. The CAPM has only the market factor, ` +
    "and ff3 adds size and value. Carhart's model adds momentum to ff3, ff5 adds profitability and investment, and ff6 adds all three."
  );
}

function describeIncrement({ models }: Evaluation): string {
  const controls = [...new Set(models.flatMap(({ famaMacBeth }) => famaMacBeth.controls))];
  return (
    "What a score adds to a baseline without text. Each year's outcomes are regressed on the score's percentile" +
    `${controls.length > 0 ? `, controlling for ${formatList(controls)}` : ""}. The mean slope is tested over the years ` +
    "(Fama-MacBeth), and again clustered by firm."
  );
}

/** @param key The name in study files and CSV files. */
const renderGlossaryEntry = (label: string, key: string, description: string): Markup =>
  renderDefinition(html`${label} <code>${key}</code>`, description);

const TIMING_DESCRIPTIONS: Record<RunRecord["timing"], string> = {
  strict: "Strict. Vocabulary, weights, embeddings and tuning are estimated from each year's training filings alone.",
  "as-published":
    "As published. Vocabulary, weights and embeddings are estimated from all filings, including future ones. " +
    "The on-filing schedule also trains on outcomes not yet known, and ranks a calendar year before it is over.",
};

export function buildMethodSection({ record, backtest, evaluation }: ReportInput): ReportSection {
  const { outcome, sections, models, vectors, portfolio, checks } = record.settings;
  const isFitted = hasFittedModels(record);
  const designEntries = [
    renderDefinition("Outcome", getOutcomeDefinition(outcome).describe(record.settings)),
    renderDefinition("Schedule", describeSchedule(record)),
    (isFitted || record.timing !== "strict") && renderDefinition("Timing", TIMING_DESCRIPTIONS[record.timing]),
    renderDefinition(
      "Cut",
      "The fraction of the eligible firms in each leg, taken from the top or bottom of the ranking. A 10% cut is a decile portfolio.",
    ),
    portfolio.buy === "low" &&
      renderDefinition(
        "Direction",
        "The lowest scores are bought. The tests use the reversed ranking too, so a positive skill means that lower scores have higher outcomes.",
      ),
    evaluation.factorModel && renderDefinition("Factors", describeFactorModel(evaluation.factorModel)),
    evaluation.factorModel &&
      checks.placebos > 0 &&
      renderDefinition(
        "Alpha",
        `Each portfolio's return minus the mean of ${formatCount(checks.placebos, "placebo portfolio")} (random portfolios matched on ${evaluation.placeboMatching}) is regressed on the ` +
          "factors. A block bootstrap of the largest t-statistic among all portfolios gives the max-t p-value.",
      ),
    renderDefinition(
      "Skill",
      "Out-of-sample ranking performance: the AUC, or the rank correlation (information coefficient) between scores and outcomes. " +
        "Each year is one observation, since firms within a year are not independent. " +
        (backtest.settings.outcome.isReturn
          ? "The slope of the unranked return on the score's percentile must also be significant. "
          : "") +
        "Holm's method adjusts for the number of models.",
    ),
    renderDefinition("Increment", describeIncrement(evaluation)),
  ];
  const fittedVectors = isFitted ? vectors : [];
  const glossaryEntries = [
    ...sections
      .filter((name) => findSectionLabel(record, name))
      .map((name) =>
        renderGlossaryEntry(formatSectionLabel(name), name, describeSection(name, record.settings.sample.forms)),
      ),
    ...models.map((name) => renderGlossaryEntry(formatEstimatorLabel(name), name, describeModel(name))),
    ...(record.settings.scoreColumns ?? []).map((name) =>
      renderDefinition(name, "A column of data.scores, which was computed outside tenkay. No model is trained."),
    ),
    ...fittedVectors.map((name) =>
      renderGlossaryEntry(formatVectorLabel(name), name, parseVectorName(name).definition.description),
    ),
    ...describeVectorSuffixes(fittedVectors).map(({ term, description }) =>
      renderDefinition(html`<code>${term}</code>`, description),
    ),
  ];
  return {
    id: "method",
    title: "Method",
    body: [
      renderFigure(
        "Design",
        isFitted
          ? "No model that tenkay fitted was trained on the outcome of a filing that it scores."
          : "The study fits no model.",
        html`<dl>${designEntries}</dl>`,
      ),
      renderFigure(
        "Model names",
        "A model's name gives its estimator, its text representation (vectors) and the section of the filing. The CSV files use the codes.",
        html`<dl class="glossary">${glossaryEntries}</dl>`,
      ),
    ],
  };
}
