import { TenkayError } from "../../util/errors.ts";
import type { DenseData } from "../../wasm/matrix.ts";
import {
  DOC2VEC_DEFAULTS,
  DOC2VEC_VARIANTS,
  type Doc2VecSettings,
  type Doc2VecVariant,
} from "../../vectorizers/doc2vec-settings.ts";
import { requireChoice, formatArgument } from "../validation.ts";
import { Vectorizer } from "./vectorizer.ts";
import type { WordOptions } from "./words.ts";

export interface Doc2VecOptions extends WordOptions, Partial<Doc2VecSettings> {
  /** The default is "dbow-ns". */
  variant?: Doc2VecVariant;
  /** The default is 1. */
  seed?: number;
}

/** Paragraph vectors. The vector of every text, including a training text, is inferred from the frozen weights. */
export class Doc2Vec extends Vectorizer<Doc2VecOptions, DenseData> {
  constructor(options: Doc2VecOptions = {}) {
    const { variant = "dbow-ns", seed = 1, ...settings } = options;
    requireChoice(variant, DOC2VEC_VARIANTS, "variant");
    if (seed !== seed >>> 0)
      throw new TenkayError(`seed is ${formatArgument(seed)}. Give an integer from 0 to 2³² − 1.`);
    super(options, {
      className: "Doc2Vec",
      optionKeys: ["variant", "seed", ...Object.keys(DOC2VEC_DEFAULTS)],
      vectorName: variant,
      settings: { doc2vec: settings, seed },
    });
  }
}
