import { closest, distance } from "fastest-levenshtein";

const MAX_LISTED_CHOICES = 40;

/** Returns the choice that `input` probably misspells or abbreviates, ignoring case and punctuation. */
function findNearMiss(input: string, choices: readonly string[]): string | undefined {
  const normalize = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const sortLetters = (text: string): string => [...text].sort().join("");
  const [key, keys] = [normalize(input), choices.map(normalize)];
  const nearMisses = keys.filter((candidate) => {
    const editCount = distance(key, candidate);
    const isTransposition = editCount === 2 && key.length > 2 && sortLetters(key) === sortLetters(candidate);
    const isAbbreviation = key.length > 3 && candidate.startsWith(key);
    return editCount <= Math.min(3, Math.max(key.length, candidate.length) / 3) || isTransposition || isAbbreviation;
  });
  return nearMisses.length > 0 ? choices[keys.indexOf(closest(key, nearMisses))] : undefined;
}

/** Returns "Did you mean …?" if `input` is a near miss of a choice, and otherwise a sentence that lists `choices`. */
export function suggestChoices(input: string, choices: readonly string[]): string {
  if (choices.length === 0) return "";
  const nearMiss = findNearMiss(input, choices);
  if (nearMiss !== undefined) return `Did you mean "${nearMiss}"?`;
  const omittedCount = choices.length - MAX_LISTED_CHOICES;
  const list = choices.slice(0, MAX_LISTED_CHOICES).join(", ");
  return `The choices are ${list}${omittedCount > 0 ? ` and ${omittedCount} more` : ""}.`;
}
