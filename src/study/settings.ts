import type { FactorModel } from "../backtest/factor-models.ts";
import type { PortfolioSettings } from "../backtest/settings.ts";
import { createMonth, type Month } from "../util/calendar.ts";
import { toSectionName } from "../dataset/section-label.ts";
import type { DataSettings } from "../dataset/settings.ts";
import type { ChangeSignalName } from "../vectorizers/change-signals.ts";
import { DOC2VEC_DEFAULTS, type Doc2VecSettings } from "../vectorizers/doc2vec-settings.ts";
import { EXTERNAL } from "../vectorizers/families/numeric.ts";
import type { VectorizerSettings } from "../vectorizers/definition.ts";
import type { Section } from "../filings/section.ts";
import type { ModelSettings } from "../estimators/hyperparameters.ts";
import type { ModelName } from "../estimators/model.ts";
import { getOutcomeDefinition } from "../outcomes/registry.ts";
import type { SampleDesign, SampleFilters } from "../sample/design.ts";
import { type Preset, PRESETS } from "./file/presets.ts";
import type { StudyFile } from "./file/schema.ts";

type RequiredBlock<Block> = Required<NonNullable<Block>>;

/** A study file with its preset and the defaults filled in. */
export interface StudySettings extends Omit<SampleDesign, "dealsThrough" | "eventsThrough"> {
  title?: string;
  simulated?: boolean;
  preset?: StudyFile["preset"];
  data: DataSettings;
  seed: number;
  /** YYYY-MM */
  dealsThrough?: string;
  /** YYYY-MM */
  eventsThrough?: string;
  text: Omit<RequiredBlock<StudyFile["text"]>, "wordLists"> & Pick<NonNullable<StudyFile["text"]>, "wordLists">;
  doc2vec: Doc2VecSettings;
  sections: Section[];
  vectors: string[];
  models: (ModelName | ChangeSignalName)[];
  /** The columns of `data.scores` that the study file lists under `models`. */
  scoreColumns?: string[];
  modelSettings: Partial<Record<ModelName, ModelSettings>>;
  tune: "grid" | "none";
  portfolio: PortfolioSettings;
  checks: Omit<RequiredBlock<StudyFile["checks"]>, "factorModel"> & { factorModel?: FactorModel };
  saveModels: "latest" | "all" | "none";
}

const removeDuplicates = <T>(items: T[]): T[] => [...new Set(items)];

function selectEnabledFilters(filters: StudyFile["sample"] = {}): SampleFilters {
  return Object.fromEntries(Object.entries(filters).filter(([, value]) => value && value !== "none"));
}

/** Merges by hyperparameter, so that fixing one keeps the preset's others. */
function mergeModelSettings(
  preset: StudySettings["modelSettings"] = {},
  file: StudySettings["modelSettings"] = {},
): StudySettings["modelSettings"] {
  const names = Object.keys({ ...preset, ...file }) as ModelName[];
  return Object.fromEntries(names.map((name) => [name, { ...preset[name], ...file[name] }]));
}

export function resolveSettings(file: StudyFile): StudySettings {
  const preset: Preset = file.preset ? PRESETS[file.preset] : {};
  const merged = { ...preset, ...file };
  const outcome = merged.outcome ?? "size-adjusted-return";
  const { trainYears = 1, model = "svr", side = "long-short" } = getOutcomeDefinition(outcome).defaults ?? {};
  // The app resolves a study that has no data yet.
  const { scores, vectors: externalVectors } = (file.data as DataSettings | undefined) ?? {};
  const models = merged.models ?? (scores && !externalVectors ? [] : [model]);
  const scoreColumns = models.flatMap((entry) => (typeof entry === "string" ? [] : entry.column));
  const namedModels = models.filter((entry) => typeof entry === "string");
  const vectors = externalVectors && !file.vectors ? [EXTERNAL.name] : (merged.vectors ?? ["tfidf-1"]);
  return {
    title: file.title,
    simulated: file.simulated,
    preset: file.preset,
    data: file.data,
    timing: merged.timing ?? "strict",
    seed: merged.seed ?? 1,
    outcome,
    completedOnly: merged.completedOnly ?? false,
    dealsThrough: merged.dealsThrough,
    eventsThrough: merged.eventsThrough,
    schedule: { form: "annual", month: 3, holdMonths: 12, trainYears, ...preset.schedule, ...file.schedule },
    sample: selectEnabledFilters({ ...preset.sample, ...file.sample }),
    requiredFilters: Object.keys(selectEnabledFilters(file.sample)) as (keyof SampleFilters)[],
    text: {
      words: "plain",
      stopWords: "none",
      minDf: 3,
      removeHeadings: false,
      removeTables: false,
      idf: "smooth",
      complexSyllables: 3,
      ...preset.text,
      ...file.text,
    },
    doc2vec: { ...DOC2VEC_DEFAULTS, ...file.doc2vec },
    sections: removeDuplicates((merged.sections ?? ["mda"]).map(toSectionName)),
    vectors: namedModels.length > 0 ? removeDuplicates(vectors) : [],
    models: removeDuplicates(namedModels),
    scoreColumns: removeDuplicates(scoreColumns),
    modelSettings: mergeModelSettings(preset.modelSettings, file.modelSettings),
    tune: merged.tune ?? "grid",
    portfolio: {
      side,
      buy: "high",
      weights: "buy-and-hold",
      cost: 0,
      ...preset.portfolio,
      ...file.portfolio,
      cuts: removeDuplicates(file.portfolio?.cuts ?? preset.portfolio?.cuts ?? [0.1]),
    },
    checks: { placebos: 1000, baseline: false, lookAhead: false, ...file.checks },
    saveModels: merged.saveModels ?? "latest",
  };
}

/** Returns `settings` and, if `checks.lookAhead` is on, the settings of the comparison run under the other timing. */
export function listRunSettings(settings: StudySettings): StudySettings[] {
  if (!settings.checks.lookAhead) return [settings];
  const timing = settings.timing === "strict" ? "as-published" : "strict";
  return [settings, { ...settings, timing, saveModels: "none", checks: { ...settings.checks, baseline: false } }];
}

export function getVectorizerSettings({ text, doc2vec, seed }: StudySettings): VectorizerSettings {
  return { idf: text.idf, doc2vec, seed };
}

function parseYearMonth(text?: string): Month | undefined {
  const yearAndMonth = text?.split("-").map(Number);
  return yearAndMonth && createMonth(yearAndMonth[0], yearAndMonth[1]);
}

export function toSampleDesign(settings: StudySettings): SampleDesign {
  return {
    ...settings,
    skipsTraining: settings.models.length === 0,
    dealsThrough: parseYearMonth(settings.dealsThrough),
    eventsThrough: parseYearMonth(settings.eventsThrough),
  };
}

export function getOutcomeName({ outcome }: StudySettings): string {
  return getOutcomeDefinition(outcome).name;
}
