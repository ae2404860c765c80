import { type DenseData, Matrix } from "../../wasm/matrix.ts";
import type { VectorizerDefinition } from "../definition.ts";
import { joinColumns } from "../dense.ts";
import { DOC2VEC_ARCHITECTURES, DOC2VEC_DEFAULTS, DOC2VEC_VARIANTS, type Doc2VecVariant } from "../doc2vec-settings.ts";
import { inferDocuments, trainDoc2Vec } from "../doc2vec-model.ts";
import { DOC2VEC_CODEC, type Doc2VecState } from "../state-codecs.ts";
import { computeDocumentSeeds, selectDocumentTokens } from "../token-corpus.ts";

/** Seconds per token, epoch and dimension, on the machine of docs/performance.md. Inference costs as much again. */
const SECONDS_PER_STEP = { dm: 1.7e-9, dbow: 0.25e-9 };

/** Paragraph vectors (Le and Mikolov). Training and test documents alike are inferred from the frozen weights. */
export const DOC2VEC: VectorizerDefinition<Doc2VecState, Doc2VecVariant> = {
  name: "dm, dbow",
  label: "Doc2Vec embeddings",
  description: "Doc2Vec embeddings: distributed memory, or distributed bag of words.",
  variants: DOC2VEC_VARIANTS.map((name) => ({ name, label: `${name.toUpperCase()} embeddings`, ngramRange: "1" })),
  suffixes: { term: "-hs, -ns", description: "Trained by hierarchical softmax, or by negative sampling." },
  tags: { input: "terms", isCountBased: false, hasTermColumns: false, isEmbedding: true },
  settingKeys: ["doc2vec", "seed"],
  codec: DOC2VEC_CODEC,

  fit(core, { variant, featureIndex, documents, settings: { doc2vec, seed = 1 } }) {
    const corpus = { documents, vocabularySize: featureIndex.terms.length };
    return { model: trainDoc2Vec(core, corpus, variant, { ...doc2vec, seed }), seed };
  },

  transform(core, { featureIndex, state: { model, seed } }, corpus, extraColumns) {
    const { documents, hashes } = selectDocumentTokens(core, featureIndex, corpus);
    const tokenCorpus = { documents, vocabularySize: featureIndex.terms.length };
    const vectors = core.scope(() =>
      inferDocuments(core, model, tokenCorpus, computeDocumentSeeds(seed, hashes)).read(),
    );
    return Matrix.load(core, joinColumns(vectors, extraColumns) as DenseData);
  },

  countColumns: ({ state }) => state.model.settings.dimensions,
  getColumnName: (_fitted, columnIndex) => `dimension ${columnIndex + 1}`,

  estimateCost({ name }, { rowCount, getFittingTotal }, { doc2vec }) {
    const { dimensions, epochs } = { ...DOC2VEC_DEFAULTS, ...doc2vec };
    const tokenCount = getFittingTotal("tokens");
    const secondsPerStep = DOC2VEC_ARCHITECTURES[name].isDistributedMemory
      ? SECONDS_PER_STEP.dm
      : SECONDS_PER_STEP.dbow;
    return {
      entryCount: tokenCount,
      pairCount: 0,
      columnCount: dimensions,
      valueCount: rowCount * dimensions,
      seconds: 2 * secondsPerStep * tokenCount * epochs * dimensions,
    };
  },
};
