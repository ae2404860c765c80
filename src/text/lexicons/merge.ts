// Decides which of a user's lists replace built-in ones.
import type { UserList } from "./read.ts";
import type { WordLists } from "./word-lists.ts";

const TONE_ALIASES = new Map([
  ...["optimism", "optimistic", "positive", "pos", "posemo", "tone-pos"].map((name) => [name, "optimism"] as const),
  ...["pessimism", "pessimistic", "negative", "neg", "negemo", "tone-neg"].map((name) => [name, "pessimism"] as const),
  ...["risk", "uncertainty", "uncertain"].map((name) => [name, "risk"] as const),
]);
/** The names of the meta features that are derived, not counted from a list. */
const RESERVED_NAMES = ["tone", "readability"];
const GENERIC_NAME_PARTS = /-(words?|terms?|lists?|wordlist)\b|^lm-/g;

export function isToneName(name: string): boolean {
  return TONE_ALIASES.has(name);
}

/**
 * Finds the built-in list that `name` refers to. `rank` is 0 for an exact match, 1 for an alias and 2 for a partial
 * match.
 */
export function matchBuiltInList(name: string, builtIn: WordLists): { target: string; rank: number } | undefined {
  const strippedName = name.replace(GENERIC_NAME_PARTS, "");
  const exactMatch = Object.keys(builtIn).find(
    (builtInName) => builtInName.replaceAll("-", "") === strippedName.replaceAll("-", ""),
  );
  if (exactMatch) return { target: exactMatch, rank: 0 };
  const alias = TONE_ALIASES.get(strippedName);
  if (alias) return { target: alias, rank: 1 };
  const parts = strippedName.split("-").filter((part) => part === "positive" || part === "negative");
  return parts.length === 1 ? { target: TONE_ALIASES.get(parts[0])!, rank: 2 } : undefined;
}

/**
 * Built-in lists keep their order, and new lists follow them. Each decision is added to the notes of its input file.
 */
export function mergeLists(builtIn: WordLists, userLists: UserList[]): WordLists {
  const byName = Map.groupBy(userLists, ({ name }) => name);
  const matches = [...byName.keys()].flatMap((name) => {
    const match = matchBuiltInList(name, builtIn);
    return match ? [{ name, ...match }] : [];
  });
  const lists = { ...builtIn };
  for (const [name, parts] of byName) {
    const match = matches.find((other) => other.name === name);
    const competingMatch = matches.find(
      (other) => other !== match && other.target === match?.target && other.rank <= match.rank,
    );
    const isReplacement = match && (!competingMatch || name === match.target);
    const key = isReplacement ? match.target : RESERVED_NAMES.includes(name) ? `${name}-words` : name;
    lists[key] = [...new Set(parts.flatMap(({ words }) => words))];

    const notes = [
      isReplacement ? `"${name}" replaces the built-in list "${key}".` : `"${key}" is added as a feature.`,
    ];
    if (competingMatch && !isReplacement)
      notes.push(`It does not replace "${competingMatch.target}", since "${competingMatch.name}" could too.`);
    if (parts.length > 1) notes.push(`The ${parts.length} lists called "${name}" were joined.`);
    for (const input of new Set(parts.map((part) => part.input))) input.notes.push(notes.join(" "));
  }
  return lists;
}
