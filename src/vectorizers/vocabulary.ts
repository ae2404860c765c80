import type { WasmRuntime } from "../wasm/runtime.ts";
import { countDocumentFrequencies, type BigramCounts } from "../wasm/text/counts.ts";
import { scatterAdd } from "../wasm/text/indices.ts";
import { selectFrequentBigrams } from "../wasm/text/bigrams.ts";
import { internWords, buildWordMaps, decodeWords } from "../wasm/text/raw-tokens.ts";
import { countCorpusRows, type BatchSegment, getBatchWordLists } from "../text/count.ts";

/**
 * The terms that pass `minDf` in a corpus: words in alphabetical order, then bigrams ordered by first and second word.
 * The order does not depend on how the documents were batched, or on other documents in their batches.
 */
export interface Vocabulary {
  documentCount: number;
  words: string[];
  first: Uint32Array;
  second: Uint32Array;
  /** Of the words, then of the bigrams. */
  documentFrequencies: Uint32Array;
}

/** An integer `minDf` requires df ≥ minDf. A fraction requires df > minDf·documentCount. */
export function computeMinDocumentFrequency(minDf: number, documentCount: number): number {
  return minDf >= 1 ? minDf : Math.floor(minDf * documentCount) + 1;
}

/** Fits a vocabulary without bigrams. */
export function fitUnigrams(core: WasmRuntime, corpus: readonly BatchSegment[], minDf: number): Vocabulary {
  const documentCount = countCorpusRows(corpus);
  const minFrequency = computeMinDocumentFrequency(minDf, documentCount);
  const frequencyByWord = new Map<string, number>();
  core.scope(() => {
    const { distinct, ids } = internWords(core, getBatchWordLists(corpus));
    const totals = core.zeros(Uint32Array, distinct.length);
    corpus.forEach(({ batch, rowIndices }, segmentIndex) =>
      core.scope(() =>
        scatterAdd(
          core,
          ids[segmentIndex],
          countDocumentFrequencies(core, batch.unigrams, rowIndices, ids[segmentIndex].length),
          totals,
        ),
      ),
    );
    const distinctWords = decodeWords(distinct);
    totals.view.forEach((total, id) => total >= minFrequency && frequencyByWord.set(distinctWords[id], total));
  });
  const words = [...frequencyByWord.keys()].sort();
  const frequencies = new Uint32Array(words.map((word) => frequencyByWord.get(word) as number));
  return {
    documentCount,
    words,
    first: new Uint32Array(),
    second: new Uint32Array(),
    documentFrequencies: frequencies,
  };
}

/**
 * Extends the result of `fitUnigrams`. A bigram's document frequency never exceeds that of its words, so only bigrams
 * of vocabulary words are counted.
 */
export function addBigrams(
  core: WasmRuntime,
  unigrams: Vocabulary,
  corpus: readonly BatchSegment[],
  minDf: number,
): Vocabulary {
  const { documentCount, words } = unigrams;
  const { first, second, weights } = core.scope(() => {
    const sources = buildWordMaps(core, words, getBatchWordLists(corpus)).map((wordMap, segmentIndex) => {
      const bigrams = corpus[segmentIndex].batch.bigrams as BigramCounts;
      return {
        bigrams,
        wordMap,
        computeWeights: () =>
          countDocumentFrequencies(core, bigrams, corpus[segmentIndex].rowIndices, bigrams.followers.length),
      };
    });
    return selectFrequentBigrams(core, sources, words.length, computeMinDocumentFrequency(minDf, documentCount));
  });
  const frequencies = new Uint32Array(words.length + weights.length);
  frequencies.set(unigrams.documentFrequencies);
  frequencies.set(weights, words.length);
  return { documentCount, words, first, second, documentFrequencies: frequencies };
}

/** The vocabulary includes bigrams if the batches have bigram counts. */
export function fitVocabulary(core: WasmRuntime, corpus: readonly BatchSegment[], minDf: number): Vocabulary {
  const unigrams = fitUnigrams(core, corpus, minDf);
  return corpus.some(({ batch }) => batch.bigrams) ? addBigrams(core, unigrams, corpus, minDf) : unigrams;
}

export function formatTerm({ words, first, second }: Vocabulary, termIndex: number): string {
  const bigramIndex = termIndex - words.length;
  return bigramIndex < 0 ? words[termIndex] : `${words[first[bigramIndex]]} ${words[second[bigramIndex]]}`;
}
