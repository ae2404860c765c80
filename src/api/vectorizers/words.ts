// Validates the library's word options, and splits its texts into batches.
import { stemmer } from "stemmer";
import { TenkayError } from "../../util/errors.ts";
import type { TokenNormalizer } from "../../wasm/text/tokenize.ts";
import { STOP_WORDS } from "../../text/lexicons/built-in/stop-words.ts";
import {
  splitIntoWords,
  type WordNormalizer,
  loadWordNormalizer,
  createTokenNormalizer,
  WORD_FORMS,
  type UnicodeForm,
  type WordForm,
} from "../../text/normalizer.ts";
import { toBytes, requireChoice, formatArgument } from "../validation.ts";

/** Strings, or their UTF-8 bytes. */
export type Texts = Iterable<string | Uint8Array>;

export interface WordOptions {
  /** Words as written (the default), Porter stems, or lemmas. Lemmas need `await loadLemmas()` first. */
  words?: WordForm;
  /** Words to leave out: "none" (the default), "default" for tenkay's list for annual reports, or your own. */
  stopWords?: "none" | "default" | readonly string[];
  /** An integer keeps terms that occur in at least that many training texts; a fraction, in more than that share. */
  minDf?: number;
}

export interface ResolvedWordOptions extends Required<WordOptions> {
  unicode: UnicodeForm;
}

export const WORD_OPTION_KEYS = ["words", "stopWords", "minDf"];

/** Large enough that the documents share most words, and small enough to stay in the CPU cache. */
const BATCH_BYTES = 12 << 20;

let lemmatize: WordNormalizer | undefined;

/** Loads the dictionary for `words: "lemma"`. It is large, so it is not loaded by default. */
export async function loadLemmas(): Promise<void> {
  lemmatize ??= await loadWordNormalizer("lemma");
}

/**
 * Validates the options and applies defaults. "default" is expanded to the stop words themselves, so that a saved
 * vectorizer does not change when the built-in list does.
 */
export function resolveWordOptions({
  words = "plain",
  stopWords = "none",
  minDf = 1,
}: WordOptions): ResolvedWordOptions {
  requireChoice(words, WORD_FORMS, "words");
  if (!(typeof minDf === "number" && minDf > 0 && (minDf < 1 || Number.isInteger(minDf)))) {
    throw new TenkayError(`minDf is ${formatArgument(minDf)}. Give a positive integer, or a fraction between 0 and 1.`);
  }
  const list: unknown = stopWords === "none" ? [] : stopWords === "default" ? STOP_WORDS : stopWords;
  if (!Array.isArray(list) || !list.every((word) => typeof word === "string")) {
    throw new TenkayError(`stopWords is ${formatArgument(stopWords)}. Give "none", "default" or an array of words.`);
  }
  return { words, stopWords: list.flatMap((entry) => splitIntoWords(entry)), minDf, unicode: "nfkc" };
}

export function createNormalizerFromOptions({ words, stopWords, unicode }: ResolvedWordOptions): TokenNormalizer {
  const normalizeWord = { plain: String, stem: stemmer, lemma: lemmatize }[words];
  if (!normalizeWord)
    throw new TenkayError('words: "lemma" needs the lemma dictionary. Call "await loadLemmas()" first.');
  return createTokenNormalizer(normalizeWord, words, stopWords as string[], unicode);
}

/** Yields the texts as UTF-8 bytes, in batches of about `BATCH_BYTES`. */
export function* splitIntoBatches(texts: Texts): Generator<Uint8Array[]> {
  if (typeof texts !== "object" || texts instanceof Uint8Array || !texts?.[Symbol.iterator]) {
    throw new TenkayError(`The texts must be a list, such as [text], not ${formatArgument(texts)}.`);
  }
  let batch: Uint8Array[] = [];
  let [byteCount, textCount] = [0, 0];
  for (const text of texts) {
    const document = toBytes(text, `Text ${++textCount}`);
    batch.push(document);
    if ((byteCount += document.length) < BATCH_BYTES) continue;
    yield batch;
    [batch, byteCount] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
