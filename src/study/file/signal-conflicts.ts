// The rules for combining external scores and vectors with the rest of a study.
import { CHANGE_SIGNAL_NAMES, isChangeSignal } from "../../vectorizers/change-signals.ts";
import { isExternalVectorName, parseVectorName } from "../../vectorizers/vector-names.ts";
import { MODEL_NAMES } from "../../estimators/registry.ts";
import type { StudySettings } from "../settings.ts";
import type { ValidationIssue } from "./issues.ts";

/** Returns the study's vectors, or none if no model is fitted on them. */
export function listFittedVectors({ models, vectors }: StudySettings): string[] {
  return models.every(isChangeSignal) ? [] : vectors;
}

/** Returns the name of a model or of vectors that depend on the documents, if there is one. */
function findTextConsumer(settings: StudySettings): string | undefined {
  return (
    settings.models.find(isChangeSignal) ?? listFittedVectors(settings).find((name) => parseVectorName(name).usesText)
  );
}

/** A study of external signals reads its documents only if a model or a filter needs their text or their headers. */
export function needsDocuments(settings: StudySettings): boolean {
  const { data, sample } = settings;
  if (!data.filings) return false;
  if (!data.scores && !data.vectors) return true;
  return Boolean(
    findTextConsumer(settings) ?? sample.minWords ?? sample.sic ?? sample.excludeSic ?? sample.fiscalYearEnd,
  );
}

export function findSignalConflicts(settings: StudySettings): ValidationIssue[] {
  const { data, scoreColumns = [], outcome, requiredFilters, checks } = settings;
  const usesExternalVectors = listFittedVectors(settings).some(isExternalVectorName);
  const textConsumer = findTextConsumer(settings);
  const reservedName = [...MODEL_NAMES, ...CHANGE_SIGNAL_NAMES].find((name) => scoreColumns.includes(name));
  const hasSignals = data.scores ?? data.vectors;
  const rules: [condition: unknown, path: string, message: string][] = [
    [
      !data.filings && !hasSignals,
      "data",
      "data.filings is missing. A study needs it, or data.scores or data.vectors.",
    ],
    [
      scoreColumns.length > 0 && !data.scores,
      "models",
      `The model { column: ${scoreColumns[0]} } needs data.scores, a table of cik, filed and that column.`,
    ],
    [
      data.scores && scoreColumns.length === 0,
      "data.scores",
      "No model uses data.scores. Name one of its columns, as in models: [{ column: tone }].",
    ],
    [
      usesExternalVectors && !data.vectors,
      "vectors",
      "The vectors external need data.vectors, a table of cik, filed and numeric columns or one list column.",
    ],
    [
      data.vectors && !usesExternalVectors,
      "data.vectors",
      "No model is fitted on data.vectors. Add external to vectors, and a model such as ridge or logistic to models.",
    ],
    [
      !data.filings && hasSignals && textConsumer,
      "data",
      `${textConsumer} needs the text of the filings. Add data.filings, or remove it from the study.`,
    ],
    [
      !data.filings && requiredFilters.includes("minWords"),
      "sample.minWords",
      "sample.minWords needs the text of the filings. Add data.filings, or remove the filter.",
    ],
    [
      reservedName,
      "models",
      `The column "${reservedName}" has the name of a built-in model. Rename it in data.scores.`,
    ],
    [
      typeof outcome === "object" && scoreColumns.some((name) => name.toLowerCase() === outcome.column.toLowerCase()),
      "models",
      "A score column is also the outcome column. Rank by another column.",
    ],
    [
      checks.baseline && settings.models.length === 0,
      "checks.baseline",
      "checks.baseline refits each model, and a score column is not fitted. Remove it: the increment verdict already controls for the baseline.",
    ],
  ];
  return rules.flatMap(([condition, path, message]) => (condition ? { path: path.split("."), message } : []));
}
