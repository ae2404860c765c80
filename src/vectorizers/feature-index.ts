import type { WasmArray } from "../wasm/wasm-array.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import { createLookupTable, gather, scatter, createSequence, sortByKey } from "../wasm/text/indices.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Unigrams, bigrams, or both. The values appear in vector names and in saved files. */
export const NGRAM_RANGES = ["1", "2", "12"] as const;
export type NgramRange = (typeof NGRAM_RANGES)[number];

export const hasUnigrams = (ngramRange: NgramRange): boolean => ngramRange !== "2";
export const hasBigrams = (ngramRange: NgramRange): boolean => ngramRange !== "1";

/** Maps the columns of a matrix to the terms of a vocabulary. */
export interface FeatureIndex {
  vocabulary: Vocabulary;
  ngramRange: NgramRange;
  /**
   * The term index of each column, by descending document frequency, so that the weights that solvers access most often
   * are adjacent in memory.
   */
  terms: Uint32Array;
}

const NO_TERMS = new Uint32Array(0);

/** The index of a family that has no vocabulary. */
export const EMPTY_FEATURE_INDEX: FeatureIndex = {
  vocabulary: { documentCount: 0, words: [], first: NO_TERMS, second: NO_TERMS, documentFrequencies: NO_TERMS },
  ngramRange: "1",
  terms: NO_TERMS,
};

/** `vocabulary` must contain bigrams unless `ngramRange` is "1". */
export function buildFeatureIndex(core: WasmRuntime, vocabulary: Vocabulary, ngramRange: NgramRange): FeatureIndex {
  const { words, documentCount, documentFrequencies } = vocabulary;
  const firstTerm = hasUnigrams(ngramRange) ? 0 : words.length;
  const terms = core.scope(() => {
    const sortKeys = gather(
      core,
      createSequence(core, documentCount + 1, documentCount, -1),
      core.copy(Uint32Array, documentFrequencies.subarray(firstTerm)),
    );
    const { permute } = sortByKey(core, sortKeys, documentCount + 1);
    return permute(createSequence(core, sortKeys.length, firstTerm)).read();
  });
  return { vocabulary, ngramRange, terms };
}

/**
 * Returns the column index of each term of the vocabulary, or -1 if it has none, allocated in the caller's scope. Index
 * -1 maps to -1.
 */
export function mapTermsToColumns(core: WasmRuntime, { vocabulary, terms }: FeatureIndex): WasmArray<Int32Array> {
  const columns = createLookupTable(core, vocabulary.documentFrequencies.length);
  return core.scope(() => scatter(core, core.copy(Uint32Array, terms), createSequence(core, terms.length), columns));
}
