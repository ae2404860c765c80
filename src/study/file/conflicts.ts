import { DEFAULT_FORMS, findOriginalForm } from "../../filings/edgar/form-types.ts";
import { FORM_10Q } from "../../filings/forms/form-10q.ts";
import { isSectionInForm } from "../../filings/section.ts";
import { isChangeSignal } from "../../vectorizers/change-signals.ts";
import { parseVectorName } from "../../vectorizers/vector-names.ts";
import type { EstimatorDefinition } from "../../estimators/definition.ts";
import type { ModelName } from "../../estimators/model.ts";
import { formatEstimatorNames, getEstimator } from "../../estimators/registry.ts";
import { getOutcomeDefinition } from "../../outcomes/registry.ts";
import { getOutcomeName, type StudySettings } from "../settings.ts";
import type { ValidationIssue } from "./issues.ts";
import { describeUnusedSetting } from "../../estimators/unused-settings.ts";
import { findSignalConflicts } from "./signal-conflicts.ts";

/** The longest usual gap between a firm's reports, which precedes its 10-K. */
const MAX_QUARTER_GAP_DAYS = 120;

/** Returns the study's models without the change scores, which are not fitted. */
export function listFittedModels({ models }: StudySettings): ModelName[] {
  return models.filter((model): model is ModelName => !isChangeSignal(model));
}

/** Excludes the estimators that reject negative values unless `vectors` is count-based and has no covariates. */
export function listCompatibleModels(vectors: string, settings: StudySettings): ModelName[] {
  const { definition, hasCovariates } = parseVectorName(vectors);
  return listFittedModels(settings).filter(
    (model) => !getEstimator(model).tags.requiresNonNegative || (definition.tags.isCountBased && !hasCovariates),
  );
}

export function findOutcomeConflicts(settings: StudySettings, isBinary: boolean): ValidationIssue[] {
  const kind = isBinary ? "binary" : "continuous";
  const acceptsOutcome = ({ tags }: EstimatorDefinition): boolean => tags.outcome === kind || tags.outcome === "any";
  return listFittedModels(settings).flatMap((model) => {
    if (acceptsOutcome(getEstimator(model))) return [];
    // For a 0/1 outcome, only the classifiers are suggested.
    const alternatives = formatEstimatorNames(isBinary ? ({ tags }) => tags.outcome === "binary" : acceptsOutcome);
    const message = `The model ${model} needs ${isBinary ? "a continuous" : "a 0/1"} outcome, and "${getOutcomeName(settings)}" is not one. Use ${alternatives}.`;
    return { path: ["models"], message };
  });
}

/** Returns the combinations of individually valid settings that are invalid together. */
export function findConflicts(settings: StudySettings): ValidationIssue[] {
  const { outcome, schedule, portfolio, sample, data } = settings;
  const { kind, requiredInputs, minHoldMonths = 1 } = getOutcomeDefinition(outcome);
  const issues = kind === "inferred" ? [] : findOutcomeConflicts(settings, kind === "binary");
  const rejectIf = (condition: unknown, path: string, message: string): void => {
    if (condition) issues.push({ path: path.split("."), message });
  };
  const { firstTestYear = -Infinity, lastTestYear = Infinity } = schedule;
  rejectIf(
    firstTestYear > lastTestYear,
    "schedule.lastTestYear",
    `schedule.lastTestYear ${lastTestYear} is before schedule.firstTestYear ${firstTestYear}.`,
  );
  rejectIf(
    schedule.holdMonths < minHoldMonths,
    "schedule.holdMonths",
    `The outcome "${getOutcomeName(settings)}" needs a schedule.holdMonths of at least ${minHoldMonths}, not ${schedule.holdMonths}.`,
  );
  rejectIf(
    sample.excludeSic?.some(([low, high]) => low > high),
    "sample.excludeSic",
    "Each range of sample.excludeSic must give the lowest code first.",
  );
  const { forms = DEFAULT_FORMS, minDaysSinceLast = 0 } = sample;
  for (const section of settings.sections) {
    rejectIf(
      !forms.some((form) => isSectionInForm(section, form)),
      "sample.forms",
      `A ${forms.join(" or ")} has no ${section} section. Add 10-K to sample.forms, or change sections.`,
    );
  }
  rejectIf(
    minDaysSinceLast > MAX_QUARTER_GAP_DAYS && forms.some((form) => findOriginalForm(form) === FORM_10Q.name),
    "sample.minDaysSinceLast",
    `sample.minDaysSinceLast is ${minDaysSinceLast}, which would remove nearly every quarterly report. Lower it, or set it to none.`,
  );
  rejectIf(
    settings.eventsThrough && !requiredInputs.some(({ dataKey }) => dataKey === "events"),
    "eventsThrough",
    `eventsThrough has no effect on the outcome "${getOutcomeName(settings)}". Set outcome: event, or remove it.`,
  );
  rejectIf(sample.sic && sample.sic[0] > sample.sic[1], "sample.sic", "sample.sic must give the lowest code first.");
  rejectIf(
    portfolio.side === "long-short" && portfolio.cuts.some((cut) => cut > 0.5),
    "portfolio.cuts",
    "A long-short cut above 0.5 would put firms in both legs. Lower it, or set side: long.",
  );
  for (const model of listFittedModels(settings)) {
    const message = describeUnusedSetting(getEstimator(model), settings.modelSettings[model] ?? {});
    if (message) issues.push({ path: ["modelSettings", model], message });
  }
  for (const { dataKey, errorMessage } of requiredInputs) rejectIf(dataKey && !data[dataKey], "data", errorMessage);
  rejectIf(
    listFittedModels(settings).length > 0 &&
      settings.vectors.every((vectors) => listCompatibleModels(vectors, settings).length === 0),
    "models",
    `${listFittedModels(settings)[0]} needs sparse vectors without covariates, such as tfidf-1. Add such vectors, or another model.`,
  );
  return [...findSignalConflicts(settings), ...issues];
}
