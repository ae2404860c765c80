import { splitIntoChunks, range, sum } from "../util/collections.ts";
import { TenkayError } from "../util/errors.ts";
import { Random, deriveSeed } from "../util/random.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import {
  type BatchDocument,
  Doc2VecNetwork,
  type Doc2VecWeights,
  countWordOccurrences,
  type TokenIds,
} from "../wasm/doc2vec.ts";
import { Matrix } from "../wasm/matrix.ts";
import {
  DOC2VEC_ARCHITECTURES,
  DOC2VEC_DEFAULTS,
  type Doc2VecSettings,
  type Doc2VecVariant,
} from "./doc2vec-settings.ts";
import { computeKeepProbabilities, buildNoiseTable, buildHuffmanTree } from "./doc2vec-tables.ts";

export interface TokenCorpus {
  documents: readonly TokenIds[];
  /** Every token is less than this. */
  vocabularySize: number;
}

/** Everything that inference needs, as plain data. */
export interface Doc2VecModel extends Doc2VecWeights {
  variant: Doc2VecVariant;
  settings: Doc2VecSettings;
  /** The number of occurrences of each word in the training documents. */
  counts: Uint32Array;
}

/** Receives the completed fraction of the work, from 0 to 1. */
export type Doc2VecProgressCallback = (fraction: number) => void;

/** Changing this changes the results, because it determines the order of DBOW's updates. */
const TRAINING_BATCH_SIZE = 32;
const INFERENCE_BATCH_SIZE_PER_THREAD = 32;

/**
 * Trains the weights. The result depends only on the corpus and the settings, not on the thread count.
 * @throws TenkayError if a setting is out of range.
 */
export function trainDoc2Vec(
  core: WasmRuntime,
  corpus: TokenCorpus,
  variant: Doc2VecVariant,
  { seed, ...overrides }: Partial<Doc2VecSettings> & { seed: number },
  onProgress?: Doc2VecProgressCallback,
): Doc2VecModel {
  const settings = resolveDoc2VecSettings(overrides);
  const counts = computeWordCounts(core, corpus);
  const rowIndices = range(0, corpus.documents.length);
  const totalTokenCount = Math.max(1, settings.epochs * sum(counts));
  return core.scope(() => {
    const network = createNetwork(core, { variant, settings, counts });
    network.initializeWeights(deriveSeed(seed, "words"));
    const vectors = network.createRandomVectors(rowIndices.length, deriveSeed(seed, "documents"));
    let trainedTokenCount = 0;
    for (let epoch = 0; epoch < settings.epochs; epoch++) {
      const order = new Random(deriveSeed(seed, "order", epoch)).toShuffled(rowIndices);
      for (const batch of splitIntoChunks(order, TRAINING_BATCH_SIZE)) {
        const documents = batch.map((row): BatchDocument => {
          const tokens = corpus.documents[row];
          const start = trainedTokenCount / totalTokenCount;
          trainedTokenCount += tokens.length;
          return {
            tokens,
            row,
            seed: deriveSeed(seed, epoch, row),
            progress: [start, trainedTokenCount / totalTokenCount],
          };
        });
        network.train(documents, vectors);
        onProgress?.(trainedTokenCount / totalTokenCount);
      }
    }
    return { variant, settings, counts, ...network.read() };
  });
}

/**
 * Returns one dense row per document, allocated in the caller's scope. A row depends only on the model, the document
 * and its seed. An empty document gets zeros.
 * @throws TenkayError if a vector is not finite, which means that training diverged.
 */
export function inferDocuments(
  core: WasmRuntime,
  model: Doc2VecModel,
  corpus: TokenCorpus,
  seeds: readonly number[],
  onProgress?: Doc2VecProgressCallback,
): Matrix {
  const rowCount = corpus.documents.length;
  const { dimensions, rate } = model.settings;
  if (seeds.length !== rowCount)
    throw new RangeError(`seeds.length (${seeds.length}) must equal the document count (${rowCount}).`);
  computeWordCounts(core, { ...corpus, vocabularySize: model.counts.length });
  const values = core.zeros(Float32Array, rowCount * dimensions);
  // Sorted by length, so that the threads of a batch have equal loads.
  const documents = corpus.documents
    .map((tokens, row) => ({ tokens, row, seed: seeds[row] }))
    .filter(({ tokens }) => tokens.length > 0)
    .sort((a, b) => b.tokens.length - a.tokens.length);
  core.scope(() => {
    const network = createNetwork(core, model);
    network.load(model);
    let inferredCount = 0;
    for (const batch of splitIntoChunks(documents, INFERENCE_BATCH_SIZE_PER_THREAD * core.threadCount)) {
      network.infer(batch, values);
      inferredCount += batch.length;
      onProgress?.(inferredCount / documents.length);
    }
  });
  if (!values.view.every(Number.isFinite)) {
    throw new TenkayError(`Doc2Vec (${model.variant}) diverged with rate = ${rate}. Decrease rate.`);
  }
  return new Matrix(core, rowCount, dimensions, values);
}

function resolveDoc2VecSettings(overrides: Partial<Doc2VecSettings>): Doc2VecSettings {
  const settings = { ...DOC2VEC_DEFAULTS };
  for (const name of Object.keys(settings) as (keyof Doc2VecSettings)[]) {
    const value = (settings[name] = overrides[name] ?? settings[name]);
    const isCount = Number.isInteger(DOC2VEC_DEFAULTS[name]);
    if (isCount ? Number.isInteger(value) && value >= 1 && value <= 10_000 : value >= 0 && value <= 1) continue;
    const expected = isCount ? "an integer from 1 to 10,000" : "a number from 0 to 1";
    throw new TenkayError(`Doc2Vec's ${name} is ${value}. It must be ${expected}.`);
  }
  return settings;
}

function computeWordCounts(core: WasmRuntime, { documents, vocabularySize }: TokenCorpus): Uint32Array {
  const counts = countWordOccurrences(core, documents, vocabularySize);
  if (!counts) throw new RangeError(`A token is outside the vocabulary of ${vocabularySize} words.`);
  return counts;
}

function createNetwork(
  core: WasmRuntime,
  { variant, settings, counts }: Omit<Doc2VecModel, keyof Doc2VecWeights>,
): Doc2VecNetwork {
  const { isDistributedMemory, usesHierarchicalSoftmax } = DOC2VEC_ARCHITECTURES[variant];
  return new Doc2VecNetwork(core, {
    ...settings,
    isDistributedMemory,
    keepProbabilities: computeKeepProbabilities(counts, settings.subsampling),
    targets: usesHierarchicalSoftmax ? buildHuffmanTree(counts) : buildNoiseTable(counts, settings.negatives),
  });
}
