// The counts behind tone and readability, for meta features and for `tenkay measure`.
import type { WasmRuntime } from "../wasm/runtime.ts";
import { countWordListMatches, countSentences } from "../wasm/text-statistics.ts";
import { decodeWords, type LoadedText } from "../wasm/text/raw-tokens.ts";
import { countBatch, type CountedBatch, type RequestedCounts } from "./count.ts";
import { createListMatcher } from "./list-matcher.ts";
import { splitIntoWords, type UnicodeForm } from "./normalizer.ts";

export interface TextStatistics {
  wordCount: number;
  /** At least 1 if there is a word. */
  sentenceCount: number;
  complexWordCount: number;
  /** In the order of the lists. */
  listCounts: number[];
}

/** Returns the statistics of each document, and the counts of its plain words. */
export type TextAnalyzer = (
  core: WasmRuntime,
  documents: readonly LoadedText[],
  unicode?: UnicodeForm,
  requested?: RequestedCounts,
) => { statistics: TextStatistics[]; batch: CountedBatch };

/** As in Gunning's fog index. */
export const DEFAULT_COMPLEX_SYLLABLES = 3;
/** Far more than the number of distinct words in a corpus of prose. */
const MAX_CACHE_SIZE = 1_000_000;

/** An analyzer memoizes each word's lists, so consecutive batches with the same settings share one. */
let cachedAnalyzer: { key: string; analyzer: Promise<TextAnalyzer> } | undefined;

/** Returns a function that gives the indices of a word's lists. Complex words are one more list, after `lists`. */
export async function loadWordClassifier(
  lists: readonly string[][],
  complexSyllables: number,
): Promise<(word: string) => number[]> {
  const { isComplexWord } = await import("./syllables.ts");
  const matchLists = createListMatcher(lists);
  return (word) => {
    const listIndices = matchLists(word);
    if (isComplexWord(word, complexSyllables)) listIndices.push(lists.length);
    return listIndices;
  };
}

/** @param counts The match count of each list of `loadWordClassifier`. */
export function toTextStatistics(wordCount: number, sentenceEndCount: number, counts: Uint32Array): TextStatistics {
  const listCounts = Array.from(counts);
  const complexWordCount = listCounts.pop()!;
  return { wordCount, sentenceCount: wordCount && Math.max(1, sentenceEndCount), complexWordCount, listCounts };
}

async function createTextAnalyzer(lists: readonly string[][], complexSyllables: number): Promise<TextAnalyzer> {
  const classifyWord = await loadWordClassifier(lists, complexSyllables);
  const cache = new Map<string, number[]>();
  const findListIndices = (word: string): number[] => {
    if (cache.size === MAX_CACHE_SIZE) cache.clear();
    let listIndices = cache.get(word);
    if (!listIndices) cache.set(word, (listIndices = classifyWord(word)));
    return listIndices;
  };

  return (core, documents, unicode, requested) => {
    const sentenceEndCounts = documents.map((document) => countSentences(core, document));
    const batch = countBatch(core, documents, (rawToken) => splitIntoWords(rawToken, unicode), requested);
    const listsByWord = decodeWords(batch.words).map(findListIndices);
    const statistics = countWordListMatches(core, batch.unigrams, listsByWord, lists.length + 1).map((counts, row) =>
      toTextStatistics(batch.lengths[row], sentenceEndCounts[row], counts),
    );
    return { statistics, batch };
  };
}

/** @param complexSyllables The minimum syllable count of a complex word. */
export function loadTextAnalyzer(lists: readonly string[][], complexSyllables: number): Promise<TextAnalyzer> {
  const key = JSON.stringify([lists, complexSyllables]);
  if (cachedAnalyzer?.key !== key) cachedAnalyzer = { key, analyzer: createTextAnalyzer(lists, complexSyllables) };
  return cachedAnalyzer.analyzer;
}

/** Returns 0 if both counts are 0. */
export function computeNetTone(positiveCount: number, negativeCount: number): number {
  return (positiveCount - negativeCount) / Math.max(1, positiveCount + negativeCount);
}

export function computeFogIndex({ wordCount, sentenceCount, complexWordCount }: TextStatistics): number {
  return wordCount === 0 ? 0 : 0.4 * (wordCount / sentenceCount + (100 * complexWordCount) / wordCount);
}
