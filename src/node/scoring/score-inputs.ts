// The work of one thread of `tenkay score`. A score depends only on its own document, so any thread may claim any input.
import { isTenkayError } from "../../util/errors.ts";
import { getDefaultRuntime } from "../../wasm/runtime.ts";
import { computeFingerprint } from "../../filings/defects.ts";
import type { SavedStudyModel } from "../../execution/saved-model.ts";
import type { CovariateValues } from "../../study/scoring/covariates.ts";
import { type DocumentScore, scoreDocuments } from "../../study/scoring/score.ts";
import type { DocumentKind, ScoringInput } from "../../study/scoring/section.ts";
import type { FilingInput } from "../extract/inputs.ts";
import { readSection } from "./read.ts";

export interface ScoringJob {
  inputs: FilingInput[];
  /** One element per input. */
  covariates?: CovariateValues[];
  kind?: DocumentKind;
  /** One element in shared memory: the index of the next unclaimed input. */
  nextIndex: Int32Array;
}

export interface ScoredInput extends Omit<ScoringInput, "text"> {
  score: DocumentScore;
  fingerprint: string;
}

export type InputResult = { index: number } & (ScoredInput | { error: string });

/** Large enough to amortise the loading of the vocabulary. */
const BATCH_BYTES = 8 << 20;

/** Claims and scores inputs until none is left. */
export async function scoreInputs(
  savedModel: SavedStudyModel,
  { inputs, covariates, kind, nextIndex }: ScoringJob,
): Promise<InputResult[]> {
  const results: InputResult[] = [];
  let batch: (ScoringInput & { index: number })[] = [];
  let byteCount = 0;
  const flushBatch = async (): Promise<void> => {
    const texts = batch.map(({ text }) => text);
    const covariateRows = covariates && batch.map(({ index }) => covariates[index]);
    const scores = await scoreDocuments(getDefaultRuntime(), savedModel, texts, covariateRows);
    batch.forEach(({ text, ...input }, row) =>
      results.push({ ...input, score: scores[row], fingerprint: computeFingerprint(text) }),
    );
    [batch, byteCount] = [[], 0];
  };
  for (let index; (index = Atomics.add(nextIndex, 0, 1)) < inputs.length;) {
    try {
      const section = await readSection(savedModel, inputs[index], kind);
      batch.push({ ...section, index });
      byteCount += section.text.length;
    } catch (error) {
      if (!isTenkayError(error)) throw error;
      results.push({ index, error: error.message });
    }
    if (byteCount >= BATCH_BYTES) await flushBatch();
  }
  if (batch.length > 0) await flushBatch();
  return results;
}
