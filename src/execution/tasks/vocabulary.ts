import { fitUnigrams, type Vocabulary, addBigrams } from "../../vectorizers/vocabulary.ts";
import { ensureCached, buildCacheKey, readRequired } from "../store.ts";
import { loadCorpus, type SegmentRef } from "./count.ts";
import type { TaskContext } from "./context.ts";

export interface VocabularyTask {
  corpus: SegmentRef[];
  bigrams: boolean;
  minDf: number;
}

/** Fits a vocabulary, unless it is cached. Returns the cache key of the `Vocabulary`. */
export async function runVocabularyTask(context: TaskContext, task: VocabularyTask): Promise<string> {
  const { core, store } = context;
  return ensureCached(store, await buildCacheKey("vocabulary", task), async () => {
    if (!task.bigrams) return fitUnigrams(core, await loadCorpus(store, task.corpus, task), task.minDf);
    const unigrams = await readRequired<Vocabulary>(
      store,
      await runVocabularyTask(context, { ...task, bigrams: false }),
    );
    return addBigrams(core, unigrams, await loadCorpus(store, task.corpus, task), task.minDf);
  });
}
