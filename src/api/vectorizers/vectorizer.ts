import { sum } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import type { MatrixData } from "../../wasm/matrix.ts";
import type { TokenNormalizer } from "../../wasm/text/tokenize.ts";
import { countBatch, type BatchSegment, selectAllRows } from "../../text/count.ts";
import type { VectorizerSettings } from "../../vectorizers/definition.ts";
import { buildFeatureIndex } from "../../vectorizers/feature-index.ts";
import { selectDocumentTokens } from "../../vectorizers/token-corpus.ts";
import { parseVectorName } from "../../vectorizers/vector-names.ts";
import { fitVectorizer, countTextColumns, vectorize, type FittedVectorizer } from "../../vectorizers/vectorizer.ts";
import { fitVocabulary, formatTerm } from "../../vectorizers/vocabulary.ts";
import { toBytes, throwNotFitted, requireKnownKeys, requireNoOptions } from "../validation.ts";
import { withRuntime } from "../runtimes.ts";
import { deserializeLibraryVectorizer, serializeLibraryVectorizer } from "./codec.ts";
import {
  splitIntoBatches,
  resolveWordOptions,
  createNormalizerFromOptions,
  type ResolvedWordOptions,
  type Texts,
  WORD_OPTION_KEYS,
  type WordOptions,
} from "./words.ts";

/** Doc2Vec's approximate cost. Other vectorizers count no tokens. */
const NANOSECONDS_PER_TOKEN = 1000;

/** @internal What a subclass passes to `Vectorizer`, after validating its own options. */
export interface VectorizerClassConfig {
  className: string;
  /** The keys of the subclass's options, other than `WordOptions`. */
  optionKeys: string[];
  /** The equivalent value of a study's `vectors` key, such as "tfidf-12". */
  vectorName: string;
  settings: VectorizerSettings;
}

const countTokens = (corpus: BatchSegment[]): number => sum(corpus.map(({ batch }) => batch.tokens?.items.length ?? 0));

/** The base class of the vectorizers. A word is a sequence of two or more letters, converted to lower case. */
export abstract class Vectorizer<Options extends WordOptions, Vectors> {
  readonly #config: VectorizerClassConfig;
  #wordOptions: ResolvedWordOptions;
  readonly #classOptions: object;
  #fitted?: FittedVectorizer;
  #normalizer?: TokenNormalizer;

  /** @internal */
  protected constructor(options: Options, config: VectorizerClassConfig) {
    requireKnownKeys(options, [...config.optionKeys, ...WORD_OPTION_KEYS], config.className);
    this.#config = config;
    this.#wordOptions = resolveWordOptions(options);
    this.#classOptions = Object.fromEntries(Object.entries(options).filter(([key]) => config.optionKeys.includes(key)));
  }

  /** Restores a vectorizer from the bytes that `save` returned. */
  static load<V extends Vectorizer<WordOptions, unknown>>(this: new () => V, bytes: Uint8Array | ArrayBuffer): V {
    const { className, wordOptions, classOptions, fitted } = deserializeLibraryVectorizer(
      toBytes(bytes, "The data").slice(),
      "The data",
    );
    const expectedClassName = new this().#config.className;
    if (className !== expectedClassName)
      throw new TenkayError(`The saved vectorizer is ${className}, not ${expectedClassName}.`);
    const vectorizer = new (this as new (options: object) => V)(classOptions);
    vectorizer.#wordOptions = wordOptions;
    vectorizer.#fitted = fitted;
    return vectorizer;
  }

  /** The length of a vector. */
  get columns(): number {
    return countTextColumns(this.fitted);
  }

  /** The vocabulary, by descending document frequency. For sparse vectors, these are the column names. */
  terms(): string[] {
    const { vocabulary, terms } = this.fitted.featureIndex;
    return Array.from(terms, (termIndex) => formatTerm(vocabulary, termIndex));
  }

  fit(texts: Texts, ...extraArguments: never[]): this {
    requireNoOptions(extraArguments, "fit");
    this.#fitCorpus(this.#countTexts(texts));
    return this;
  }

  /** Returns one row per text, which depends only on that text. Out-of-vocabulary terms are ignored. */
  transform(texts: Texts, ...extraArguments: never[]): Vectors {
    requireNoOptions(extraArguments, "transform");
    return this.#transformCorpus(this.fitted, this.#countTexts(texts));
  }

  /** Equivalent to `fit` followed by `transform`, but reads the texts once. */
  fitTransform(texts: Texts, ...extraArguments: never[]): Vectors {
    requireNoOptions(extraArguments, "fitTransform");
    const corpus = this.#countTexts(texts);
    return this.#transformCorpus(this.#fitCorpus(corpus), corpus);
  }

  save(): Uint8Array {
    return serializeLibraryVectorizer({
      className: this.#config.className,
      wordOptions: this.#wordOptions,
      classOptions: this.#classOptions,
      fitted: this.fitted,
    });
  }

  private get fitted(): FittedVectorizer {
    return this.#fitted ?? throwNotFitted("vectorizer");
  }

  #countTexts(texts: Texts): BatchSegment[] {
    const normalizer = (this.#normalizer ??= createNormalizerFromOptions(this.#wordOptions));
    const { requiredCounts } = parseVectorName(this.#config.vectorName);
    const corpus: BatchSegment[] = [];
    for (const batch of splitIntoBatches(texts))
      corpus.push(selectAllRows(withRuntime(0, (core) => countBatch(core, batch, normalizer, requiredCounts))));
    return corpus;
  }

  #fitCorpus(corpus: BatchSegment[]): FittedVectorizer {
    if (corpus.length === 0) throw new TenkayError("There are no texts to fit on.");
    const spec = parseVectorName(this.#config.vectorName);
    const featureIndex = withRuntime(0, (core) =>
      buildFeatureIndex(core, fitVocabulary(core, corpus, this.#wordOptions.minDf), spec.variant.ngramRange),
    );
    this.#fitted = withRuntime(NANOSECONDS_PER_TOKEN * countTokens(corpus), (core) => {
      const documents = spec.requiredCounts.tokens ? selectDocumentTokens(core, featureIndex, corpus).documents : [];
      return fitVectorizer(core, spec, { featureIndex, documents, settings: this.#config.settings });
    });
    return this.#fitted;
  }

  #transformCorpus(fitted: FittedVectorizer, corpus: BatchSegment[]): Vectors {
    const nanoseconds = NANOSECONDS_PER_TOKEN * countTokens(corpus);
    return withRuntime(nanoseconds, (core): MatrixData => vectorize(core, fitted, corpus).read()) as Vectors;
  }
}
