import { mean } from "../../util/collections.ts";
import { measureRows } from "../../wasm/linalg/multiply.ts";
import { type DenseData, Matrix } from "../../wasm/matrix.ts";
import { type CovariateColumn, scaleCovariates } from "../../vectorizers/covariate-columns.ts";
import type { FittedFamily, VectorizerSettings } from "../../vectorizers/definition.ts";
import { stackRows, getDenseRow, joinColumns } from "../../vectorizers/dense.ts";
import { buildFeatureIndex, EMPTY_FEATURE_INDEX } from "../../vectorizers/feature-index.ts";
import { parseVectorName } from "../../vectorizers/vector-names.ts";
import {
  buildMetaMatrix,
  fitVectorizer,
  selectMetaColumns,
  countTextColumns,
  vectorize,
  type FittedVectorizer,
} from "../../vectorizers/vectorizer.ts";
import type { Vocabulary } from "../../vectorizers/vocabulary.ts";
import { buildCacheKey, readRequired, getOrCompute } from "../store.ts";
import { loadCorpus, type SegmentRef } from "./count.ts";
import type { TaskContext } from "./context.ts";

/** Specifies the vectorizer of one fold. */
export interface FoldVectorizerSpec {
  /** A vector name, such as "tfidf-12+meta". */
  name: string;
  /** Absent if the family has no vocabulary. */
  vocabularyKey?: string;
  /** The result of the `embedding` task, if the family is an embedding. */
  embeddingKey?: string;
  settings: VectorizerSettings;
  meta?: { key: string; names: string[]; minDf: number };
  externalColumnNames?: string[];
  /** Their scales are relative to the root mean square norm of the other columns. */
  covariateColumns?: CovariateColumn[];
}

/** The training rows or the scored rows of a fold. */
export interface FoldRows {
  corpus: SegmentRef[];
  external?: DenseData;
  /** The z-scores of `FoldVectorizerSpec.covariateColumns`. */
  covariates?: DenseData;
}

export interface FoldMatrixBuilder {
  vectorizer: FittedVectorizer;
  /** If there are covariates: mean(x·x) of the training rows without them. */
  referenceSquaredNorm?: number;
  /** The matrix is allocated in the caller's scope. */
  buildMatrix(rows: FoldRows): Promise<Matrix>;
}

async function loadTextVectorizer({ core, store }: TaskContext, text: FoldVectorizerSpec): Promise<FittedVectorizer> {
  const spec = parseVectorName(text.name);
  if (text.embeddingKey) {
    const fitted = await readRequired<FittedFamily<unknown>>(store, text.embeddingKey);
    return { ...fitted, definition: spec.definition, metaColumns: [] };
  }
  if (!text.vocabularyKey) {
    const state = text.externalColumnNames ?? [];
    return { definition: spec.definition, featureIndex: EMPTY_FEATURE_INDEX, state, metaColumns: [] };
  }
  const vocabulary = await readRequired<Vocabulary>(store, text.vocabularyKey);
  const featureIndex = buildFeatureIndex(core, vocabulary, spec.variant.ngramRange);
  return fitVectorizer(core, spec, { featureIndex, settings: text.settings, documents: [] });
}

/** Returns the text columns only. They are cached by segment, because inference is far slower than any weighting. */
async function getEmbeddedRows(
  { core, store }: TaskContext,
  vectorizer: FittedVectorizer,
  embeddingKey: string,
  segments: SegmentRef[],
): Promise<DenseData> {
  const rows: Float32Array[] = [];
  for (const segment of segments) {
    const vectors = await getOrCompute(store, await buildCacheKey("vectors", { embeddingKey, segment }), async () => {
      const corpus = await loadCorpus(store, [segment], { tokens: true });
      return core.scope((): DenseData => vectorizer.definition.transform(core, vectorizer, corpus).read());
    });
    rows.push(...segment.rowIndices.map((_, rowIndex) => getDenseRow(vectors, rowIndex)));
  }
  return stackRows(rows, countTextColumns(vectorizer));
}

/** Prepares the vectorizer of one fold. Its meta columns are selected, and its covariates scaled, on `train`. */
export async function createFoldMatrixBuilder(
  context: TaskContext,
  text: FoldVectorizerSpec,
  train: FoldRows,
): Promise<FoldMatrixBuilder> {
  const { core, store } = context;
  const vectorizer = await loadTextVectorizer(context, text);
  if (text.meta) {
    const trainingCorpus = await loadCorpus(store, train.corpus, { meta: text.meta.key });
    vectorizer.metaColumns = selectMetaColumns(text.meta.names, trainingCorpus, text.meta.minDf);
  }
  const { embeddingKey } = text;
  const { requiredCounts, usesText } = parseVectorName(text.name);
  const parts = { bigrams: requiredCounts.bigrams, meta: text.meta?.key };
  const buildMatrix = async ({ corpus: segments, external, covariates }: FoldRows): Promise<Matrix> => {
    const { covariateColumns } = vectorizer;
    const numeric = joinColumns(
      external,
      covariates && covariateColumns && scaleCovariates(covariates, covariateColumns),
    );
    const corpus = await loadCorpus(store, segments, parts);
    if (!embeddingKey) return vectorize(core, vectorizer, corpus, numeric);
    const embeddedRows = await getEmbeddedRows(context, vectorizer, embeddingKey, segments);
    return Matrix.load(core, joinColumns(embeddedRows, buildMetaMatrix(vectorizer, corpus), numeric) as DenseData);
  };
  if (!text.covariateColumns) return { vectorizer, buildMatrix };

  const measureOtherColumns = async (): Promise<number> => mean(measureRows(await buildMatrix(train)).norms);
  const referenceSquaredNorm = ((usesText || train.external) && (await core.scopeAsync(measureOtherColumns))) || 1;
  vectorizer.covariateColumns = text.covariateColumns.map((column) => ({
    ...column,
    scale: column.scale * Math.sqrt(referenceSquaredNorm),
  }));
  return { vectorizer, referenceSquaredNorm, buildMatrix };
}
