// The interface that every vectorizer family implements. The families are listed in families/index.ts.
import type { WasmRuntime } from "../wasm/runtime.ts";
import type { TokenIds } from "../wasm/doc2vec.ts";
import type { DenseData, Matrix } from "../wasm/matrix.ts";
import type { BatchSegment } from "../text/count.ts";
import type { Doc2VecSettings } from "./doc2vec-settings.ts";
import type { StateCodec } from "./state-codecs.ts";
import type { NgramRange, FeatureIndex } from "./feature-index.ts";

/** The settings that a family may read in `fit`. An absent setting takes the family's default. */
export interface VectorizerSettings {
  idf?: "smooth" | "thesis";
  doc2vec?: Partial<Doc2VecSettings>;
  seed?: number;
}

/** One value of a study's `vectors` key, without the "+meta" and "+covariates" suffixes. */
export interface VectorizerVariant<Name extends string = string> {
  /** For example "tfidf-12" or "dm-hs". */
  name: Name;
  /** Completes "SVR on …" in the report, as in "bigram tf-idf". */
  label: string;
  /** The n-grams in its vocabulary. */
  ngramRange: NgramRange;
}

export interface VectorizerTags {
  /** What its own columns are computed from. Only "terms" needs a vocabulary. */
  input: "terms" | "word-lists" | "covariates" | "external";
  /** The vectors are sparse counts or weights, which multinomial naive Bayes requires. */
  isCountBased: boolean;
  /** Each column is a term, so a model's weights and a score's contributions can be listed by term. */
  hasTermColumns: boolean;
  /**
   * The family trains on token sequences and produces dense vectors. Both steps are slow, so a study trains it in a
   * task of its own and caches the vectors.
   */
  isEmbedding: boolean;
}

/** Explains one part of a vector name in the report. */
export interface GlossaryEntry {
  term: string;
  description: string;
}

export interface VectorizerFitInput<Name extends string = string> {
  variant: Name;
  featureIndex: FeatureIndex;
  /** Only the keys in the definition's `settingKeys`. */
  settings: VectorizerSettings;
  /** The training documents as column indices of `featureIndex`. Empty unless the family is an embedding. */
  documents: readonly TokenIds[];
}

export interface FittedFamily<State> {
  featureIndex: FeatureIndex;
  state: State;
}

/**
 * Distinct unigrams or bigrams summed over documents, tokens summed over documents, or ("pairs") distinct bigrams
 * summed over batches.
 */
export type CountKind = "unigrams" | "bigrams" | "tokens" | "pairs";

/** The size of one fold. The totals are functions, so that a caller computes only those that the family reads. */
export interface CorpusSize {
  /** The number of training documents. */
  rowCount: number;
  minDf: number;
  /** The total over the documents that the model trains on. */
  getTrainingTotal: (kind: CountKind) => number;
  /** The total over the documents that the vectorizer is fitted on. With as-published timing, that is all of them. */
  getFittingTotal: (kind: CountKind) => number;
}

/** What one fold costs, in the quantities that memory and time are proportional to. */
export interface VectorizerCost {
  /** The count entries or tokens that are loaded from the cache. */
  entryCount: number;
  /** The batch-level bigrams that are merged to fit the vocabulary. */
  pairCount: number;
  /** The columns of the training matrix. */
  columnCount: number;
  /** The stored values of the training matrix. */
  valueCount: number;
  /** Single-threaded time to train and to infer, beyond one pass over the entries. */
  seconds: number;
}

/** `State` is what `fit` learns beyond the vocabulary. It must be plain data, because it is cached. */
export interface VectorizerDefinition<State = unknown, Name extends string = string> {
  /** The prefixes of the variants' names, such as "tfidf" or "dm, dbow". It must be unique among the families. */
  name: string;
  /** A short noun phrase, for the app's form. */
  label: string;
  /** One or more sentences, for the report. */
  description: string;
  variants: readonly VectorizerVariant<Name>[];
  /** Explains the suffixes of the variants' names. */
  suffixes?: GlossaryEntry;
  tags: VectorizerTags;
  /** The settings that `fit` and `estimateCost` read. Only these are part of the cache key. */
  settingKeys: readonly (keyof VectorizerSettings)[];
  codec: StateCodec<State>;

  fit(core: WasmRuntime, input: VectorizerFitInput<Name>): State;
  /** Returns one row per document, allocated in the caller's scope. `extraColumns` are appended unchanged. */
  transform(
    core: WasmRuntime,
    fitted: FittedFamily<State>,
    corpus: readonly BatchSegment[],
    extraColumns?: DenseData,
  ): Matrix;
  /** The number of columns that `transform` returns before `extraColumns`. */
  countColumns(fitted: FittedFamily<State>): number;
  getColumnName(fitted: FittedFamily<State>, columnIndex: number): string;
  estimateCost(variant: VectorizerVariant<Name>, size: CorpusSize, settings: VectorizerSettings): VectorizerCost;
}
