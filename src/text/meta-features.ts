import type { WasmRuntime } from "../wasm/runtime.ts";
import { log } from "../wasm/math.ts";
import type { DenseData } from "../wasm/matrix.ts";
import { loadText } from "../wasm/text/raw-tokens.ts";
import type { CountedBatch } from "./count.ts";
import type { WordLists } from "./lexicons/word-lists.ts";
import type { UnicodeForm } from "./normalizer.ts";
import {
  computeFogIndex,
  computeNetTone,
  DEFAULT_COMPLEX_SYLLABLES,
  loadTextAnalyzer,
  type TextAnalyzer,
  type TextStatistics,
} from "./text-statistics.ts";

export interface ReadabilityOptions {
  /** The minimum syllable count of a complex word. Gunning's fog index uses 3; the ranking paper states 2. */
  complexSyllables?: number;
  unicode?: UnicodeForm;
}

export function getMetaFeatureNames(lists: WordLists): string[] {
  return [...Object.keys(lists), "tone", "readability"];
}

function buildMetaRows(names: string[], statisticsByRow: TextStatistics[]): DenseData {
  const columnCount = names.length + 2;
  const values = new Float32Array(statisticsByRow.length * columnCount);
  statisticsByRow.forEach((statistics, row) => {
    const getListCount = (name: string): number => statistics.listCounts[names.indexOf(name)] ?? 0;
    const rawValues = [
      ...statistics.listCounts,
      1 + computeNetTone(getListCount("optimism"), getListCount("pessimism")),
      computeFogIndex(statistics),
    ];
    values.set(
      rawValues.map((value) => log(1 + value)),
      row * columnCount,
    );
  });
  return { rows: statisticsByRow.length, columns: columnCount, values };
}

/** Counts plain words. `meta` has one row per document, with the columns of `getMetaFeatureNames`. */
export type MetaCounter = (...args: Parameters<TextAnalyzer>) => CountedBatch & { meta: DenseData };

export async function loadMetaCounter(lists: WordLists, complexSyllables: number): Promise<MetaCounter> {
  const analyzeTexts = await loadTextAnalyzer(Object.values(lists), complexSyllables);
  const names = Object.keys(lists);
  return (...args) => {
    const { batch, statistics } = analyzeTexts(...args);
    return { ...batch, meta: buildMetaRows(names, statistics) };
  };
}

/** `documents` is the text before preprocessing. */
export async function computeMetaFeatures(
  core: WasmRuntime,
  documents: readonly Uint8Array[],
  lists: WordLists,
  { complexSyllables = DEFAULT_COMPLEX_SYLLABLES, unicode }: ReadabilityOptions = {},
): Promise<DenseData> {
  const countWithMeta = await loadMetaCounter(lists, complexSyllables);
  return core.scope(() => {
    const texts = documents.map((document) => loadText(core, document));
    return countWithMeta(core, texts, unicode).meta;
  });
}
