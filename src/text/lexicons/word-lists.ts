/** Lower-case words by list name. An entry that ends in * matches every word with that prefix. */
export type WordLists = Record<string, string[]>;

/** Stands for the built-in lists among the paths of word lists. */
export const BUILT_IN_LISTS = "default";

/** A list as read from a file, before its entries are validated. */
export interface RawList {
  name: string;
  entries: string[];
}

/** "Strong_Modal" and "StrongModal" both give "strong-modal". */
export function normalizeListName(title: string): string {
  const parts = title
    .normalize("NFKC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase();
  return parts.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "unnamed";
}
