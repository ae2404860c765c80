// Decides whether a word is complex. The `syllable` package defines the count, but takes several microseconds per word.
// It starts from the number of vowel groups, so bounds around that number decide most words without calling it.
import { syllable } from "syllable";
import { problematic } from "syllable/problematic.js";

/** A longer token is not a real word. It is treated as complex without counting its syllables. */
const MAX_WORD_LENGTH = 45;

/** The bounds do not hold for other letters than a to z, or for the package's exceptions and their plurals. */
const UNBOUNDED_WORD = new RegExp(
  `[^a-z]|^(?:${Object.keys(problematic)
    .map((word) => word.slice(0, -1))
    .join("|")})`,
);
const VOWEL_GROUP = /[aeiouy]+/g;
/** A spelling that may count for more syllables than it has vowel groups. */
const POSSIBLE_INCREASE = /[aeiouy]{2}|mc|[^aeiouy]l|[sh]m|[ds]nt|rbed|shred|sh?e[rs]/;
/** Each match may be a silent e, or vowels that count for less than their group. */
const POSSIBLE_DECREASE =
  /i[au]|io(?!ns?$)|eou|uai|eau|jua|busi|(?<=for|war|non|sid|som|abov|aw)e|e(?=[ds]?(?:$|l[ey]|so|si|shi|ful|er|nes|cia|men|ett|vil|por|.ion|ber|wom|uni|.y|olo|ono|cre))/g;

const countMatches = (word: string, pattern: RegExp): number => word.match(pattern)?.length ?? 0;

/** Whether `word`, which is in lower case, has at least `minSyllables` syllables. */
export function isComplexWord(word: string, minSyllables: number): boolean {
  if (word.length > MAX_WORD_LENGTH) return true;
  if (!UNBOUNDED_WORD.test(word)) {
    const groupCount = Math.max(1, countMatches(word, VOWEL_GROUP));
    if (groupCount < minSyllables) {
      if (!POSSIBLE_INCREASE.test(word)) return false;
    } else if (groupCount - countMatches(word, POSSIBLE_DECREASE) >= minSyllables) return true;
  }
  return syllable(word) >= minSyllables;
}
