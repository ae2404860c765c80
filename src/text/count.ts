import { sum } from "../util/collections.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import type { DenseData } from "../wasm/matrix.ts";
import { countBigrams, countWords, type BigramCounts, type RaggedArray } from "../wasm/text/counts.ts";
import type { EncodedWords, TextInput } from "../wasm/text/raw-tokens.ts";
import { type TokenNormalizer, tokenize } from "../wasm/text/tokenize.ts";

/**
 * The counts of documents that were tokenized together. Word ids are local to the batch, so batches are independent.
 */
export interface CountedBatch {
  words: EncodedWords;
  /** The word count of each document, including stop words. */
  lengths: Uint32Array;
  unigrams: RaggedArray;
  bigrams?: BigramCounts;
  /** Word ids in text order, for Doc2Vec. */
  tokens?: RaggedArray;
  meta?: DenseData;
}

/** A subset of a batch's documents. A corpus is an array of segments. */
export interface BatchSegment {
  batch: CountedBatch;
  rowIndices: number[];
}

/** The counts to compute in addition to unigrams. */
export interface RequestedCounts {
  bigrams?: boolean;
  tokens?: boolean;
}

export function countBatch(
  core: WasmRuntime,
  documents: readonly TextInput[],
  normalizeToken: TokenNormalizer,
  requested: RequestedCounts = {},
): CountedBatch {
  return core.scope(() => {
    const tokenized = tokenize(core, documents, normalizeToken);
    const { words, lengths, offsets, tokens } = tokenized;
    return {
      words,
      lengths,
      unigrams: countWords(core, tokenized),
      bigrams: requested.bigrams ? countBigrams(core, tokenized) : undefined,
      tokens: requested.tokens ? { offsets, items: tokens.read() } : undefined,
    };
  });
}

export function selectAllRows(batch: CountedBatch): BatchSegment {
  return { batch, rowIndices: [...batch.lengths.keys()] };
}

export function countCorpusRows(corpus: readonly BatchSegment[]): number {
  return sum(corpus.map(({ rowIndices }) => rowIndices.length));
}

export function getBatchWordLists(corpus: readonly BatchSegment[]): EncodedWords[] {
  return corpus.map(({ batch }) => batch.words);
}
