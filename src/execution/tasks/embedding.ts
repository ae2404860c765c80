import type { TokenIds } from "../../wasm/doc2vec.ts";
import type { FittedFamily, VectorizerSettings } from "../../vectorizers/definition.ts";
import { buildFeatureIndex } from "../../vectorizers/feature-index.ts";
import { selectDocumentTokens } from "../../vectorizers/token-corpus.ts";
import { parseVectorName } from "../../vectorizers/vector-names.ts";
import { fitVectorizer } from "../../vectorizers/vectorizer.ts";
import type { Vocabulary } from "../../vectorizers/vocabulary.ts";
import { ensureCached, buildCacheKey, readRequired } from "../store.ts";
import { loadCorpus, type SegmentRef } from "./count.ts";
import type { TaskContext } from "./context.ts";

export interface EmbeddingTask {
  corpus: SegmentRef[];
  vocabularyKey: string;
  /** A vector name without "+meta", such as "dm-hs". */
  variant: string;
  settings: VectorizerSettings;
}

/** Trains an embedding, unless it is cached. Returns the cache key of its `FittedFamily`. */
export async function runEmbeddingTask({ core, store }: TaskContext, task: EmbeddingTask): Promise<string> {
  return ensureCached(store, await buildCacheKey("embedding", task), async (): Promise<FittedFamily<unknown>> => {
    const spec = parseVectorName(task.variant);
    const vocabulary = await readRequired<Vocabulary>(store, task.vocabularyKey);
    const featureIndex = buildFeatureIndex(core, vocabulary, spec.variant.ngramRange);
    // Loads one batch at a time, so that the tokens of the corpus are never in memory twice.
    const documents: TokenIds[] = [];
    for (const segment of task.corpus) {
      const corpus = await loadCorpus(store, [segment], { tokens: true });
      documents.push(...selectDocumentTokens(core, featureIndex, corpus).documents);
    }
    const { state } = fitVectorizer(core, spec, { featureIndex, documents, settings: task.settings });
    return { featureIndex, state };
  });
}
