import type { PhraseIndex } from "../wasm/word-counter.ts";
import { createListMatcher } from "./list-matcher.ts";

export const isPhrase = (entry: string): boolean => entry.includes(" ");

/**
 * Each entry of `lists` is one or more words, separated by spaces, any of which may end in *. The longest entry that
 * matches at a position counts, and the same list's entries inside that match do not.
 */
export function buildPhraseIndex(lists: readonly (readonly string[])[]): PhraseIndex {
  const entries = lists.flatMap((list, listIndex) => list.map((entry) => ({ listIndex, parts: entry.split(" ") })));
  entries.sort((a, b) => b.parts.length - a.parts.length);
  const patterns = [...new Set(entries.flatMap(({ parts }) => parts))];
  const indexByPattern = new Map(patterns.map((pattern, index) => [pattern, index]));
  const phrases = entries.map(({ listIndex, parts }) => [listIndex, ...parts.map((part) => indexByPattern.get(part)!)]);
  const phrasesByFirstPattern = Map.groupBy(phrases.keys(), (phraseIndex) => phrases[phraseIndex][1]);
  return {
    phrases,
    findPatterns: createListMatcher(patterns.map((pattern) => [pattern])),
    findCandidates: (matched) =>
      matched.flatMap((pattern) => phrasesByFirstPattern.get(pattern) ?? []).sort((a, b) => a - b),
  };
}
