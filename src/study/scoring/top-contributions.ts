import { selectTopIndices } from "../../util/top-indices.ts";

/** Returns the `count` items with the most positive contributions, then the `count` with the most negative. */
export function selectTopContributions<Item extends { contribution: number }>(items: Item[], count: number): Item[] {
  const values = items.map(({ contribution }) => contribution);
  return [...selectTopIndices(values, count, 1), ...selectTopIndices(values, count, -1).reverse()].map(
    (index) => items[index],
  );
}
