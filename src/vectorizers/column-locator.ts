// Finds the matrix column of each term of a corpus. Both methods give the same columns.
import { sum } from "../util/collections.ts";
import type { WasmArray } from "../wasm/wasm-array.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import { BigramIndex, type BigramTable } from "../wasm/text/bigrams.ts";
import { gather, sortByKey } from "../wasm/text/indices.ts";
import { buildWordMaps, decodeWords } from "../wasm/text/raw-tokens.ts";
import { type BatchSegment, getBatchWordLists } from "../text/count.ts";
import { type FeatureIndex, mapTermsToColumns } from "./feature-index.ts";

/** The methods return the column of each of a segment's terms, or -1, allocated in the caller's scope. */
export interface ColumnLocator {
  locateWords(segmentIndex: number): WasmArray<Int32Array>;
  locateBigrams(segmentIndex: number): WasmArray<Int32Array>;
}

interface SearchTables {
  indexByWord: Map<string, number>;
  columnByTerm: Int32Array;
  /** The vocabulary's bigrams that start with word w have the indices [bigramStarts[w], bigramStarts[w + 1]). */
  bigramStarts: Uint32Array;
}

/** Searching for one term in JavaScript takes about as long as loading this many into WebAssembly memory. */
const SEARCH_COST_RATIO = 8;

const searchTablesCache = new WeakMap<FeatureIndex, SearchTables>();

/** Whether `corpus` has so few distinct terms that any work per column of `featureIndex` would dominate. */
export function isSmallCorpus({ terms }: FeatureIndex, corpus: readonly BatchSegment[]): boolean {
  const termCount = sum(corpus.map(({ batch }) => batch.words.length + (batch.bigrams?.followers.length ?? 0)));
  return termCount * SEARCH_COST_RATIO < terms.length;
}

function getSearchTables(core: WasmRuntime, featureIndex: FeatureIndex): SearchTables {
  let tables = searchTablesCache.get(featureIndex);
  if (!tables) {
    const { words, first } = featureIndex.vocabulary;
    tables = core.scope(() => ({
      indexByWord: new Map(words.map((word, index) => [word, index])),
      columnByTerm: mapTermsToColumns(core, featureIndex).read(),
      bigramStarts: sortByKey(core, core.copy(Uint32Array, first), words.length).starts.read(),
    }));
    searchTablesCache.set(featureIndex, tables);
  }
  return tables;
}

/** Returns the index of `value` in the ascending range [start, end) of `values`, or -1. */
function searchSorted(values: Uint32Array, start: number, end: number, value: number): number {
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (values[middle] === value) return middle;
    if (values[middle] < value) start = middle + 1;
    else end = middle;
  }
  return -1;
}

/** Searches tables that stay in the JavaScript heap between calls, so its time depends on the corpus alone. */
function createSearchLocator(
  core: WasmRuntime,
  featureIndex: FeatureIndex,
  corpus: readonly BatchSegment[],
): ColumnLocator {
  const { indexByWord, columnByTerm, bigramStarts } = getSearchTables(core, featureIndex);
  const { words, second } = featureIndex.vocabulary;
  const wordMaps = corpus.map(({ batch }) => decodeWords(batch.words).map((word) => indexByWord.get(word) ?? -1));
  const loadColumns = (termIndices: number[]): WasmArray<Int32Array> =>
    core.copy(
      Int32Array,
      termIndices.map((term) => (term < 0 ? -1 : columnByTerm[term])),
    );
  return {
    locateWords: (segmentIndex) => loadColumns(wordMaps[segmentIndex]),
    locateBigrams(segmentIndex) {
      const { starts, followers } = corpus[segmentIndex].batch.bigrams as BigramTable;
      const wordMap = wordMaps[segmentIndex];
      const termIndices: number[] = [];
      wordMap.forEach((word, batchWord) => {
        for (let bigram = starts[batchWord]; bigram < starts[batchWord + 1]; bigram++) {
          const follower = wordMap[followers[bigram]];
          const index = word < 0 ? -1 : searchSorted(second, bigramStarts[word], bigramStarts[word + 1], follower);
          termIndices.push(index < 0 ? -1 : words.length + index);
        }
      });
      return loadColumns(termIndices);
    },
  };
}

/** Loads the whole vocabulary into the caller's scope. */
function createBulkLocator(
  core: WasmRuntime,
  featureIndex: FeatureIndex,
  corpus: readonly BatchSegment[],
): ColumnLocator {
  const { vocabulary } = featureIndex;
  const { words } = vocabulary;
  const termColumns = mapTermsToColumns(core, featureIndex);
  const wordMaps = buildWordMaps(core, words, getBatchWordLists(corpus));
  const bigramIndex = new BigramIndex(core, vocabulary, termColumns.subarray(words.length), words.length);
  return {
    locateWords: (segmentIndex) => gather(core, termColumns, wordMaps[segmentIndex]),
    locateBigrams: (segmentIndex) =>
      bigramIndex.findColumns(corpus[segmentIndex].batch.bigrams as BigramTable, wordMaps[segmentIndex]),
  };
}

/** The locator is valid until the caller's scope ends. */
export function createColumnLocator(
  core: WasmRuntime,
  featureIndex: FeatureIndex,
  corpus: readonly BatchSegment[],
): ColumnLocator {
  return (isSmallCorpus(featureIndex, corpus) ? createSearchLocator : createBulkLocator)(core, featureIndex, corpus);
}
