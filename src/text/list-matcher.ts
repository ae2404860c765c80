/**
 * Returns a function that gives the distinct indices of the lists that contain a word, exactly or by a `prefix*` entry.
 */
export function createListMatcher(lists: readonly (readonly string[])[]): (word: string) => number[] {
  const entries = lists.flatMap((words, list) => words.map((word) => ({ word, list })));
  const entriesByWord = Map.groupBy(entries, ({ word }) => word);
  const prefixes = entries.filter(({ word }) => word.endsWith("*"));
  const minPrefixLength = prefixes.reduce((min, { word }) => Math.min(min, word.length - 1), Infinity);
  const prefixesByStart = Map.groupBy(
    prefixes.map(({ word, list }) => ({ prefix: word.slice(0, -1), list })),
    ({ prefix }) => prefix.slice(0, minPrefixLength),
  );
  return (word) => {
    const listIndices = entriesByWord.get(word)?.map(({ list }) => list) ?? [];
    for (const { prefix, list } of prefixesByStart.get(word.slice(0, minPrefixLength)) ?? []) {
      if (word.startsWith(prefix)) listIndices.push(list);
    }
    return listIndices.length > 1 ? [...new Set(listIndices)] : listIndices;
  };
}
