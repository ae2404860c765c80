// The format of run.json. The stored types below fix its keys, and the encoders their order, so renaming a member of
// StudySettings or RunRecord cannot change the file.
import type { InputFile } from "../io/input-file.ts";
import type { SampleFilters } from "../sample/design.ts";
import type { RunRecord } from "./result.ts";
import type { StudySettings } from "./settings.ts";

const STORED_FILTER_KEYS = {
  forms: "forms",
  firstPerYear: "firstPerYear",
  minDaysSinceLast: "minDaysSinceLast",
  sic: "sic",
  excludeSic: "excludeSic",
  fiscalYearEnd: "fiscalYearEnd",
  exchanges: "exchanges",
  minPrice: "minPrice",
  minCap: "minCap",
  minWords: "minWords",
} as const satisfies Record<keyof SampleFilters, string>;

type StoredFilterKey = (typeof STORED_FILTER_KEYS)[keyof SampleFilters];

export interface StoredSettings {
  title?: string;
  simulated?: boolean;
  preset?: string;
  /** The study file's own block, whose keys the study schema fixes. */
  data: object;
  timing: string;
  seed: number;
  outcome: string | { column: string; known: string };
  completedOnly: boolean;
  dealsThrough?: string;
  eventsThrough?: string;
  schedule: {
    form: string;
    month: number;
    holdMonths: number;
    trainYears: number;
    firstTestYear?: number;
    lastTestYear?: number;
  };
  /** The preset's filters, then the study file's. */
  sample: Partial<Record<StoredFilterKey, boolean | number | number[] | number[][] | string[]>>;
  requiredFilters: StoredFilterKey[];
  text: {
    words: string;
    stopWords: string | string[];
    minDf: number;
    removeHeadings: boolean;
    removeTables: boolean;
    idf: string;
    complexSyllables: number;
    wordLists?: string | string[];
  };
  doc2vec: {
    dimensions: number;
    epochs: number;
    window: number;
    negatives: number;
    rate: number;
    finalRate: number;
    subsampling: number;
  };
  sections: string[];
  vectors: string[];
  models: (string | { column: string })[];
  /** The study file's own block, whose keys the study schema fixes. */
  modelSettings: object;
  tune: string;
  portfolio: { side: string; weights: string; cost: number; cuts: number[]; buy: string; quantiles?: number };
  checks: { placebos: number; factorModel?: string; baseline: boolean; lookAhead: boolean };
  saveModels: string;
}

interface StoredInputFile {
  role: string;
  path: string;
  readAs: string;
  rows: number;
  sha256: string;
  notes: string[];
}

interface StoredRunRecord {
  version: string;
  timing: string;
  settings: StoredSettings;
  inputs: StoredInputFile[];
  documents: string;
  timings: Record<string, number>;
  warnings: string[];
  outputs: string[];
}

export function encodeSettings(settings: StudySettings): StoredSettings {
  const { outcome, schedule, text, doc2vec, portfolio, checks } = settings;
  return {
    title: settings.title,
    simulated: settings.simulated,
    preset: settings.preset,
    data: settings.data,
    timing: settings.timing,
    seed: settings.seed,
    outcome: typeof outcome === "string" ? outcome : { column: outcome.column, known: outcome.known },
    completedOnly: settings.completedOnly,
    dealsThrough: settings.dealsThrough,
    eventsThrough: settings.eventsThrough,
    schedule: {
      form: schedule.form,
      month: schedule.month,
      holdMonths: schedule.holdMonths,
      trainYears: schedule.trainYears,
      firstTestYear: schedule.firstTestYear,
      lastTestYear: schedule.lastTestYear,
    },
    sample: Object.fromEntries(
      Object.entries(settings.sample).map(([key, value]) => [STORED_FILTER_KEYS[key as keyof SampleFilters], value]),
    ),
    requiredFilters: settings.requiredFilters.map((key) => STORED_FILTER_KEYS[key]),
    text: {
      words: text.words,
      stopWords: text.stopWords,
      minDf: text.minDf,
      removeHeadings: text.removeHeadings,
      removeTables: text.removeTables,
      idf: text.idf,
      complexSyllables: text.complexSyllables,
      wordLists: text.wordLists,
    },
    doc2vec: {
      dimensions: doc2vec.dimensions,
      epochs: doc2vec.epochs,
      window: doc2vec.window,
      negatives: doc2vec.negatives,
      rate: doc2vec.rate,
      finalRate: doc2vec.finalRate,
      subsampling: doc2vec.subsampling,
    },
    sections: settings.sections,
    vectors: settings.vectors,
    models: [...settings.models, ...(settings.scoreColumns ?? []).map((column) => ({ column }))],
    modelSettings: settings.modelSettings,
    tune: settings.tune,
    portfolio: {
      side: portfolio.side,
      weights: portfolio.weights,
      cost: portfolio.cost,
      cuts: portfolio.cuts,
      buy: portfolio.buy,
      quantiles: portfolio.quantiles,
    },
    checks: {
      placebos: checks.placebos,
      factorModel: checks.factorModel,
      baseline: checks.baseline,
      lookAhead: checks.lookAhead,
    },
    saveModels: settings.saveModels,
  };
}

function encodeInputFile(input: InputFile): StoredInputFile {
  return {
    role: input.role,
    path: input.path,
    readAs: input.readAs,
    rows: input.rows,
    sha256: input.sha256,
    notes: input.notes,
  };
}

/**
 * Returns the text of run.json.
 * @param outputPaths The other files that the run writes, relative to the output directory.
 */
export function serializeRunRecord(record: RunRecord, outputPaths: string[]): string {
  const stored: StoredRunRecord = {
    version: record.version,
    timing: record.timing,
    settings: encodeSettings(record.settings),
    inputs: record.inputs.map(encodeInputFile),
    documents: record.documents,
    timings: record.timings,
    warnings: record.warnings,
    outputs: outputPaths,
  };
  return `${JSON.stringify(stored, undefined, 2)}\n`;
}
