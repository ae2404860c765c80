// The text measures of `tenkay measure`, a document at a time.
import { WordCounter, type WordVector } from "../wasm/word-counter.ts";
import type { Similarity } from "../wasm/text/similarity.ts";
import { splitIntoWords } from "./normalizer.ts";
import { buildPhraseIndex, isPhrase } from "./phrase-index.ts";
import { loadWordClassifier, type TextStatistics, toTextStatistics } from "./text-statistics.ts";

export interface DocumentAnalyzer {
  analyzeDocument(document: Uint8Array): { statistics: TextStatistics; vector: WordVector };
  /** Both vectors must come from this analyzer. */
  compareVectors(first: WordVector, second: WordVector): Similarity;
}

/** A counter that has more distinct tokens is replaced, so that memory does not grow with the text. */
const MAX_VOCABULARY_SIZE = 200_000;

/** Consecutive batches with the same settings share a counter, and so its vocabulary. */
let cachedCounter: { key: string; counter: WordCounter } | undefined;

async function createCounter(lists: readonly string[][], complexSyllables: number): Promise<WordCounter> {
  // A list without phrases is counted per distinct word, which is faster than a pass over the tokens.
  const hasPhrases = lists.map((entries) => entries.some(isPhrase));
  const selectLists = (isPhraseList: boolean): string[][] =>
    lists.map((entries, index) => (hasPhrases[index] === isPhraseList ? entries : []));
  return new WordCounter({
    splitRawToken: splitIntoWords,
    findLists: await loadWordClassifier(selectLists(false), complexSyllables),
    listCount: lists.length + 1,
    phraseIndex: hasPhrases.includes(true) ? buildPhraseIndex(selectLists(true)) : undefined,
  });
}

/** @param complexSyllables The minimum syllable count of a complex word. */
export async function loadDocumentAnalyzer(
  lists: readonly string[][],
  complexSyllables: number,
): Promise<DocumentAnalyzer> {
  const key = JSON.stringify([lists, complexSyllables]);
  if (cachedCounter?.key !== key || cachedCounter.counter.vocabularySize > MAX_VOCABULARY_SIZE)
    cachedCounter = { key, counter: await createCounter(lists, complexSyllables) };
  const { counter } = cachedCounter;
  return {
    analyzeDocument(document) {
      const { wordCount, sentenceEndCount, listCounts, vector } = counter.countDocument(document);
      return { statistics: toTextStatistics(wordCount, sentenceEndCount, listCounts), vector };
    },
    compareVectors: (first, second) => counter.compareVectors(first, second),
  };
}
