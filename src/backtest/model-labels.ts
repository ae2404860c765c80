// Names models in words, from the labels of their definitions. CSV files and model files keep the keys.
import { formatCut } from "../util/wording.ts";
import { formatSectionLabel } from "../filings/section.ts";
import { CHANGE_SIGNALS, CHANGE_VECTORS, isChangeSignal } from "../vectorizers/change-signals.ts";
import { COVARIATES } from "../vectorizers/families/numeric.ts";
import { addCovariates, formatVectorLabel } from "../vectorizers/vector-names.ts";
import { findEstimator } from "../estimators/registry.ts";
import { type ModelKey, NUMERIC_BASELINE } from "./model-run.ts";

const BASELINE_PREFIX = `${NUMERIC_BASELINE}+`;

/** Returns the label of an estimator or change signal as it is written inside a sentence, or a score column's name. */
export function formatEstimatorLabel(model: string): string {
  if (isChangeSignal(model)) return CHANGE_SIGNALS[model].label;
  // An acronym keeps its initial capital.
  return findEstimator(model)?.label.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()) ?? model;
}

/** Like `formatVectorLabel`, for any value of the results' `vectors` column. */
export function formatRunVectors(vectors: string, source?: string): string {
  if (vectors === CHANGE_VECTORS.name) return CHANGE_VECTORS.label;
  if (vectors === NUMERIC_BASELINE) return formatVectorLabel(COVARIATES.name);
  const name = vectors.startsWith(BASELINE_PREFIX) ? addCovariates(vectors.slice(BASELINE_PREFIX.length)) : vectors;
  return formatVectorLabel(name, source);
}

function formatLabel({ vectors, model }: ModelKey, source: string): string {
  if (isChangeSignal(model)) return formatEstimatorLabel(model) + source;
  if (!findEstimator(model)) return `the external score ${model}`;
  return `${formatEstimatorLabel(model)} on ${formatRunVectors(vectors, source)}`;
}

const hasOtherSections = ({ section }: ModelKey, allModels: readonly ModelKey[]): boolean =>
  allModels.some((other) => other.section !== section);

/**
 * Returns a phrase such as "SVR on tf-idf of the MD&A at the 10% cut". A model that reads no text names its section only
 * if `allModels` has several, because each section has its own sample.
 */
export function describeModel(key: ModelKey, allModels: readonly ModelKey[], cut?: number): string {
  const section = formatSectionLabel(key.section);
  const label = formatLabel(key, ` of the ${section}`);
  const needsSample = label === formatLabel(key, "") && hasOtherSections(key, allModels);
  return `${label}${needsSample ? ` (${section} sample)` : ""}${cut === undefined ? "" : ` at the ${formatCut(cut)} cut`}`;
}

/** Like `describeModel`, for a list of models: it omits the section if `allModels` has only one. */
export function formatModelLabel(key: ModelKey, allModels: readonly ModelKey[]): string {
  return hasOtherSections(key, allModels) ? describeModel(key, allModels) : formatLabel(key, "");
}
