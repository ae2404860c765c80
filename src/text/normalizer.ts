import type { TokenNormalizer } from "../wasm/text/tokenize.ts";

export const WORD_FORMS = ["plain", "stem", "lemma"] as const;
export type WordForm = (typeof WORD_FORMS)[number];

const WORD = /\p{L}{2,}/gu;
const LETTERS_AND_MARKS = /[\p{L}\p{M}]+/gu;
export const SOFT_HYPHEN = "\u00ad";
const NOT_LOWERCASE_ASCII = /[^a-z]/;
/** Far more than the number of distinct words in a corpus of prose. */
const MAX_CACHE_SIZE = 1_000_000;

/** "none" is what models of format 1 were fitted with. */
export type UnicodeForm = "nfkc" | "none";

/** Symbols are not normalised, because NFKC would append "™" to the preceding word as "tm". */
function normalizeLetters(rawToken: string): string {
  return rawToken.replaceAll(SOFT_HYPHEN, "").replace(LETTERS_AND_MARKS, (letters) => letters.normalize("NFKC"));
}

/** A word is a sequence of two or more letters, converted to lower case. */
export function splitIntoWords(rawToken: string, unicode: UnicodeForm = "nfkc"): string[] {
  if (!NOT_LOWERCASE_ASCII.test(rawToken)) return rawToken.length > 1 ? [rawToken] : [];
  return (unicode === "nfkc" ? normalizeLetters(rawToken) : rawToken).toLowerCase().match(WORD) ?? [];
}

export type WordNormalizer = (word: string) => string;

export async function loadWordNormalizer(form: WordForm): Promise<WordNormalizer> {
  if (form === "plain") return (word) => word;
  if (form === "stem") return (await import("stemmer")).stemmer;
  const { noun, verb } = (await import("wink-lemmatizer")).default;
  // There is no part-of-speech tagger, so the noun lemma is tried first, and the verb lemma only if that equals the
  // word.
  return (word) => {
    const singular = noun(word);
    return singular === word ? verb(word) : singular;
  };
}

export async function loadTokenNormalizer(
  form: WordForm,
  stopWords: readonly string[],
  unicode?: UnicodeForm,
): Promise<TokenNormalizer> {
  return createTokenNormalizer(await loadWordNormalizer(form), form, stopWords, unicode);
}

/** The normalizer maps a word to null if it, or its lemma, is a stop word. Results are memoized by raw token. */
export function createTokenNormalizer(
  normalizeWord: WordNormalizer,
  form: WordForm,
  stopWords: readonly string[],
  unicode?: UnicodeForm,
): TokenNormalizer {
  if (form === "plain" && stopWords.length === 0) return (rawToken) => splitIntoWords(rawToken, unicode);
  const stopWordSet = new Set(stopWords);
  const normalizeOrDrop = (word: string): string | null => {
    if (stopWordSet.has(word)) return null;
    const normalized = normalizeWord(word);
    return form === "lemma" && stopWordSet.has(normalized) ? null : normalized;
  };
  const cache = new Map<string, (string | null)[]>();
  return (rawToken) => {
    let words = cache.get(rawToken);
    if (!words) {
      if (cache.size === MAX_CACHE_SIZE) cache.clear();
      cache.set(rawToken, (words = splitIntoWords(rawToken, unicode).map(normalizeOrDrop)));
    }
    return words;
  };
}
