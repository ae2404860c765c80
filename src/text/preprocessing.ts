import type { WasmRuntime } from "../wasm/runtime.ts";
import type { LoadedText } from "../wasm/text/raw-tokens.ts";
import type { TokenNormalizer } from "../wasm/text/tokenize.ts";
import type { WordLists } from "./lexicons/word-lists.ts";
import { loadSectionText } from "../filings/section-text.ts";
import { type CountedBatch, countBatch, type RequestedCounts } from "./count.ts";
import type { MetaCounter } from "./meta-features.ts";
import { loadTokenNormalizer, type UnicodeForm, type WordForm } from "./normalizer.ts";

/** Determines how the bytes of a section are converted to words. */
export interface PreprocessingOptions {
  words: WordForm;
  stopWords: string[];
  removeHeadings: boolean;
  removeTables: boolean;
  removeAttachments: boolean;
  unicode: UnicodeForm;
}

export interface MetaFeatureConfig {
  lists: WordLists;
  complexSyllables: number;
}

export interface OptionalCounts extends RequestedCounts {
  meta?: MetaFeatureConfig;
}

/** A normalizer memoizes its results, so the batches of a study share one. */
let cachedNormalizer: { key: string; normalizer: Promise<TokenNormalizer> } | undefined;

function getCachedNormalizer({ words, stopWords, unicode }: PreprocessingOptions): Promise<TokenNormalizer> {
  const key = [words, unicode, ...stopWords].join(" ");
  if (cachedNormalizer?.key !== key)
    cachedNormalizer = { key, normalizer: loadTokenNormalizer(words, stopWords, unicode) };
  return cachedNormalizer.normalizer;
}

/** Spares a saved model the comparison of its word lists on every call. */
const metaCounters = new WeakMap<MetaFeatureConfig, MetaCounter>();

async function getMetaCounter(config: MetaFeatureConfig): Promise<MetaCounter> {
  if (!metaCounters.has(config)) {
    const { loadMetaCounter } = await import("./meta-features.ts");
    metaCounters.set(config, await loadMetaCounter(config.lists, config.complexSyllables));
  }
  return metaCounters.get(config)!;
}

/** Whether the counted words are those of the full text, from which meta features are computed. */
function hasPlainWords({ words, stopWords, removeHeadings, removeTables }: PreprocessingOptions): boolean {
  return words === "plain" && stopWords.length === 0 && !removeHeadings && !removeTables;
}

/**
 * Preprocesses and counts sections, given as text or HTML. Meta features are computed on the text before preprocessing.
 */
export async function countSections(
  core: WasmRuntime,
  sections: Uint8Array[],
  preprocessing: PreprocessingOptions,
  { meta, ...requested }: OptionalCounts,
): Promise<CountedBatch> {
  const { unicode } = preprocessing;
  const normalizer = await getCachedNormalizer(preprocessing);
  const countWithMeta = meta && (await getMetaCounter(meta));
  const loadTexts = (options: PreprocessingOptions): LoadedText[] =>
    sections.map((section) => loadSectionText(core, section, options));
  if (countWithMeta && hasPlainWords(preprocessing))
    return core.scope(() => countWithMeta(core, loadTexts(preprocessing), unicode, requested));
  const batch = core.scope(() => countBatch(core, loadTexts(preprocessing), normalizer, requested));
  if (!countWithMeta) return batch;
  const fullTextOptions = { ...preprocessing, removeHeadings: false, removeTables: false };
  return { ...batch, meta: core.scope(() => countWithMeta(core, loadTexts(fullTextOptions), unicode)).meta };
}
