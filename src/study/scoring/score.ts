import { TenkayError } from "../../util/errors.ts";
import type { WasmRuntime } from "../../wasm/runtime.ts";
import { findDefect } from "../../filings/defects.ts";
import { type CountedBatch, selectAllRows } from "../../text/count.ts";
import { countSections } from "../../text/preprocessing.ts";
import { getRequiredCounts } from "../../vectorizers/vector-names.ts";
import { vectorize } from "../../vectorizers/vectorizer.ts";
import { scoreModel } from "../../estimators/score.ts";
import type { SavedStudyModel } from "../../execution/saved-model.ts";
import { buildCovariateMatrix, type CovariateValues } from "./covariates.ts";

export interface DocumentScore {
  score: number;
  /** The fraction of the model's test-year scores that are lower. A tie counts as one half. */
  percentile: number;
  words: number;
}

/** @throws TenkayError if `text` is an error page, binary data, UTF-16 text or a stub. */
export function requireValidText(text: Uint8Array, sourceName: string): Uint8Array {
  const defect = findDefect(text);
  if (defect) throw new TenkayError(`${sourceName} cannot be scored: it is ${defect}. Use the report's UTF-8 text.`);
  return text;
}

export function countSectionsForModel(
  core: WasmRuntime,
  { vectorizer, preprocessing, meta }: SavedStudyModel,
  sections: Uint8Array[],
): Promise<CountedBatch> {
  const requiredCounts = getRequiredCounts(vectorizer.definition, vectorizer.featureIndex.ngramRange);
  return countSections(core, sections, preprocessing, { ...requiredCounts, meta });
}

export function scoreBatch(
  core: WasmRuntime,
  { vectorizer, model, referenceScores }: SavedStudyModel,
  batch: CountedBatch,
  covariates?: readonly CovariateValues[],
): DocumentScore[] {
  const covariateMatrix = buildCovariateMatrix(vectorizer, covariates);
  const scores = core.scope(() =>
    scoreModel(model, vectorize(core, vectorizer, [selectAllRows(batch)], covariateMatrix)),
  );
  return Array.from(scores, (score, row) => ({
    score,
    percentile:
      referenceScores.reduce(
        (lowerCount, referenceScore) => lowerCount + (Math.sign(score - referenceScore) + 1) / 2,
        0,
      ) / referenceScores.length,
    words: batch.lengths[row],
  }));
}

/** Scores sections, given as text or HTML, with the same result as the run that saved the model. */
export async function scoreDocuments(
  core: WasmRuntime,
  saved: SavedStudyModel,
  sections: Uint8Array[],
  covariates?: readonly CovariateValues[],
): Promise<DocumentScore[]> {
  return scoreBatch(core, saved, await countSectionsForModel(core, saved, sections), covariates);
}
