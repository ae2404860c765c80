// The vectorizers that have one column per term.
import { TenkayError } from "../../util/errors.ts";
import type { SparseData } from "../../wasm/matrix.ts";
import type { NgramRange } from "../../vectorizers/feature-index.ts";
import { requireChoice } from "../validation.ts";
import { type VectorizerClassConfig, Vectorizer } from "./vectorizer.ts";
import type { WordOptions } from "./words.ts";

export interface TermOptions extends WordOptions {
  /** The minimum and maximum n-gram length. The default is [1, 1]. */
  ngrams?: readonly [1, 1] | readonly [1, 2] | readonly [2, 2];
}

export interface TfidfOptions extends TermOptions {
  /** ln((1+N)/(1+df))+1 by default, or the takeover thesis's ln(N/(1+df)). */
  idf?: "smooth" | "thesis";
}

const NGRAM_RANGES_BY_OPTION: Record<string, NgramRange> = { "[1,1]": "1", "[1,2]": "12", "[2,2]": "2" };

function createTermConfig(
  className: string,
  family: string,
  { ngrams = [1, 1] }: TermOptions,
  ...optionKeys: string[]
): VectorizerClassConfig {
  const ngramRange = NGRAM_RANGES_BY_OPTION[JSON.stringify(ngrams)];
  if (!ngramRange) throw new TenkayError(`ngrams is ${JSON.stringify(ngrams)}. Choose [1, 1], [1, 2] or [2, 2].`);
  return { className, optionKeys: ["ngrams", ...optionKeys], vectorName: `${family}-${ngramRange}`, settings: {} };
}

function createTfidfConfig(className: string, family: string, options: TfidfOptions): VectorizerClassConfig {
  const { idf = "smooth" } = options;
  requireChoice(idf, ["smooth", "thesis"], "idf");
  return { ...createTermConfig(className, family, options, "idf"), settings: { idf } };
}

/** The number of occurrences of each term. */
export class CountVectorizer extends Vectorizer<TermOptions, SparseData> {
  constructor(options: TermOptions = {}) {
    super(options, createTermConfig("CountVectorizer", "bow", options));
  }
}

/** tf·idf, with each row normalised to unit Euclidean length. */
export class TfidfVectorizer extends Vectorizer<TfidfOptions, SparseData> {
  constructor(options: TfidfOptions = {}) {
    super(options, createTfidfConfig("TfidfVectorizer", "tfidf", options));
  }
}

/** (1 + ln tf)·idf, with each row normalised to unit Euclidean length. */
export class LogTfidfVectorizer extends Vectorizer<TfidfOptions, SparseData> {
  constructor(options: TfidfOptions = {}) {
    super(options, createTfidfConfig("LogTfidfVectorizer", "logtfidf", options));
  }
}

/** (0.5 + 0.5·tf/maxtf)·ln(N/df), not normalised. */
export class AtnVectorizer extends Vectorizer<TermOptions, SparseData> {
  constructor(options: TermOptions = {}) {
    super(options, createTermConfig("AtnVectorizer", "atn", options));
  }
}
