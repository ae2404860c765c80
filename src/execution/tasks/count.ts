import { packBlob } from "../../io/blob.ts";
import { computeFingerprint, type DocumentDefect, findDefect } from "../../filings/defects.ts";
import type { CountedBatch, BatchSegment } from "../../text/count.ts";
import { countSections, type MetaFeatureConfig, type PreprocessingOptions } from "../../text/preprocessing.ts";
import { readCached, buildCacheKey, readRequired, type Store } from "../store.ts";
import { type DocumentRef, openDocuments } from "./documents.ts";
import type { TaskContext } from "./context.ts";

/** The optional parts of a batch. Each is a separate cache entry, so that a task reads only those that it uses. */
export interface BatchParts {
  bigrams?: boolean;
  tokens?: boolean;
  /** The cache key of the `MetaFeatureConfig`. */
  meta?: string;
}

export interface CountTask {
  documents: DocumentRef[];
  preprocessing: PreprocessingOptions;
  parts: BatchParts;
  meta?: MetaFeatureConfig;
}

export interface BatchSummary {
  key: string;
  /** The content hash of each document. */
  hashes: string[];
  lengths: Uint32Array;
  /** Unlike `hashes`, these do not depend on how a document is stored. */
  fingerprints: string[];
  defects: (DocumentDefect | null)[];
  /** The batch's entry count of each kind, for memory estimates. */
  sizes: Record<"unigrams" | "bigrams" | "tokens" | "pairs", number>;
}

export interface SegmentRef {
  batchKey: string;
  rowIndices: number[];
}

function getPartKeys(batchKey: string, parts: BatchParts): [part: keyof BatchParts, key: string][] {
  const requestedParts = (["bigrams", "tokens", "meta"] as const).filter((part) => parts[part]);
  return requestedParts.map((part) => [part, `${batchKey}-${part === "meta" ? parts.meta : part}`]);
}

export async function runCountTask(
  context: TaskContext,
  { documents, preprocessing, parts, meta }: CountTask,
): Promise<BatchSummary> {
  const { core, store } = context;
  const { hashes, contents } = await openDocuments(context, documents);
  const key = await buildCacheKey("counts", { hashes, recipe: preprocessing });
  const summaryKey = await buildCacheKey("summary", { key, parts });
  const cachedSummary = await readCached<BatchSummary>(store, summaryKey);
  const entryKeys = [key, ...getPartKeys(key, parts).map(([, entryKey]) => entryKey)];
  if (cachedSummary && (await Promise.all(entryKeys.map((entryKey) => store.has(entryKey)))).every(Boolean))
    return cachedSummary;

  const texts = await contents();
  const defects = texts.map((text) => findDefect(text) ?? null);
  const batch = await countSections(core, texts, preprocessing, { ...parts, meta });
  const { words, lengths, unigrams, bigrams, tokens } = batch;
  await store.put(key, packBlob({ words, lengths, unigrams }));
  for (const [part, entryKey] of getPartKeys(key, parts)) await store.put(entryKey, packBlob({ [part]: batch[part] }));
  const sizes = {
    unigrams: unigrams.items.length,
    bigrams: bigrams?.items.length ?? 0,
    pairs: bigrams?.followers.length ?? 0,
    tokens: tokens?.items.length ?? 0,
  };
  const summary = { key, hashes, lengths, fingerprints: texts.map(computeFingerprint), defects, sizes };
  await store.put(summaryKey, packBlob(summary));
  return summary;
}

export async function loadCorpus(store: Store, segments: SegmentRef[], parts: BatchParts): Promise<BatchSegment[]> {
  const corpus: BatchSegment[] = [];
  for (const { batchKey: key, rowIndices } of segments) {
    const batch = await readRequired<CountedBatch>(store, key);
    for (const [, entryKey] of getPartKeys(key, parts)) Object.assign(batch, await readRequired(store, entryKey));
    corpus.push({ batch, rowIndices });
  }
  return corpus;
}
