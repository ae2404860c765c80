import { serializeModel, deserializeModel } from "../io/model-file.ts";
import type { MetaFeatureConfig, PreprocessingOptions } from "../text/preprocessing.ts";
import { decodeVectorizer, encodeVectorizer, type VectorizerRecord } from "../vectorizers/codec.ts";
import type { FittedVectorizer } from "../vectorizers/vectorizer.ts";
import type { Section } from "../filings/section.ts";
import { decodeFittedModel, encodeFittedModel, type StoredFittedModel } from "../estimators/codec.ts";
import type { FittedModel } from "../estimators/model.ts";

const FILE_KIND = "study model";

/** What a model was fitted for, and how its input must be preprocessed. */
export interface ModelCard {
  /** The version of tenkay that saved the model. */
  version: string;
  section: Section;
  vectors: string;
  outcome: string;
  timing: "strict" | "as-published";
  /** The test year that it was fitted for. */
  year: number;
  /** Whether it was fitted on simulated data. */
  simulated?: boolean;
  preprocessing: PreprocessingOptions;
  meta?: MetaFeatureConfig;
}

export interface SavedStudyModel extends ModelCard {
  vectorizer: FittedVectorizer;
  model: FittedModel;
  /** The sorted scores of the test year, from which a new filing's percentile is computed. */
  referenceScores: Float64Array;
}

/** The stored form of a study model. Its keys and their order are the file format (docs/scoring.md), and must not change. */
interface StudyModelRecord {
  version: string;
  section: string;
  vectors: string;
  outcome: string;
  timing: "strict" | "as-published";
  year: number;
  /** Absent in format 1. */
  simulated?: true;
  recipe: {
    words: "plain" | "stem" | "lemma";
    stopWords: string[];
    removeHeadings: boolean;
    removeTables: boolean;
    /** Absent in format 1, as is `unicode`. */
    removeAttachments?: true;
    unicode?: "nfkc";
  };
  meta?: { lists: Record<string, string[]>; complexSyllables: number };
  vectorizer: VectorizerRecord;
  model: StoredFittedModel;
  peers: Float64Array;
}

export function serializeStudyModel(saved: SavedStudyModel): Uint8Array {
  const { preprocessing, meta } = saved;
  const record: StudyModelRecord = {
    version: saved.version,
    section: saved.section,
    vectors: saved.vectors,
    outcome: saved.outcome,
    timing: saved.timing,
    year: saved.year,
    simulated: saved.simulated || undefined,
    recipe: {
      words: preprocessing.words,
      stopWords: preprocessing.stopWords,
      removeHeadings: preprocessing.removeHeadings,
      removeTables: preprocessing.removeTables,
      removeAttachments: preprocessing.removeAttachments || undefined,
      unicode: preprocessing.unicode === "none" ? undefined : preprocessing.unicode,
    },
    meta: meta && { lists: meta.lists, complexSyllables: meta.complexSyllables },
    vectorizer: encodeVectorizer(saved.vectorizer),
    model: encodeFittedModel(saved.model),
    peers: saved.referenceScores,
  };
  return serializeModel(FILE_KIND, record);
}

/**
 * @param sourceName Names the file in error messages.
 * @throws TenkayError if `bytes` is corrupt, is another kind of file, or needs a newer version of tenkay.
 */
export function deserializeStudyModel(bytes: Uint8Array, sourceName = "The model"): SavedStudyModel {
  const record = deserializeModel<StudyModelRecord>(FILE_KIND, bytes, sourceName);
  const { recipe, meta } = record;
  return {
    version: record.version,
    section: record.section,
    vectors: record.vectors,
    outcome: record.outcome,
    timing: record.timing,
    year: record.year,
    simulated: record.simulated,
    preprocessing: {
      words: recipe.words,
      stopWords: recipe.stopWords,
      removeHeadings: recipe.removeHeadings,
      removeTables: recipe.removeTables,
      removeAttachments: recipe.removeAttachments ?? false,
      unicode: recipe.unicode ?? "none",
    },
    meta: meta && { lists: meta.lists, complexSyllables: meta.complexSyllables },
    vectorizer: decodeVectorizer(record.vectorizer, sourceName),
    model: decodeFittedModel(record.model),
    referenceScores: record.peers,
  };
}
