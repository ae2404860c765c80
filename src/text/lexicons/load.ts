import type { FileSource } from "../../util/files.ts";
import type { InputFile } from "../../io/input-file.ts";
import { SOFT_HYPHEN } from "../normalizer.ts";
import { STOP_WORDS } from "./built-in/stop-words.ts";
import { mergeLists } from "./merge.ts";
import { readLists, type UserList } from "./read.ts";
import type { WordLists } from "./word-lists.ts";

/**
 * Captures an entry without surrounding quotes, bullets or numbering. U+FFFD is kept, because it is a letter that was
 * decoded with the wrong encoding.
 */
const ENTRY_TEXT = /^[^\p{L}\uFFFD]*([\p{L}\uFFFD](?:.*[\p{L}\uFFFD])?\*?)/u;
/** Matches Markdown's **bold** and *italic*, whose closing asterisk would otherwise be read as a prefix wildcard. */
const EMPHASIS = /^\P{L}*?\*(\p{L}+)\*/u;

function normalizeEntry(entry: string): string {
  const text = entry.replaceAll(SOFT_HYPHEN, "").normalize("NFKC").toLowerCase().replace(EMPHASIS, "$1 ");
  return ENTRY_TEXT.exec(text)?.[1] ?? "";
}

export const getInputFiles = (lists: UserList[]): InputFile[] => [...new Set(lists.map(({ input }) => input))];

function parseListEntry(entry: string): string[] {
  const word = normalizeEntry(entry);
  return /^\p{L}{2,}\*?$/u.test(word) ? [word] : [];
}

/** Also accepts several words, which it joins with single spaces. Digits and single letters are ignored, as in text. */
export function parsePhraseEntry(entry: string): string[] {
  const words: string[] = normalizeEntry(entry).match(/\p{L}{2,}\*?|\uFFFD/gu) ?? [];
  return words.length > 1 && !words.includes("\uFFFD") ? [words.join(" ")] : parseListEntry(entry);
}

/** The tokenizer reads "isn't" as "isn", and "we'll" as "we" and "ll", so each part of a contraction is a stop word. */
function parseStopWordEntry(entry: string): string[] {
  const word = normalizeEntry(entry);
  return /^\p{L}+(['’]\p{L}+)*$/u.test(word) ? (word.match(/\p{L}{2,}/gu) ?? []) : [];
}

/** Loads the built-in lists. The lists in the files and directories of `paths` replace or extend them. */
export async function loadWordLists(
  files: FileSource,
  paths: readonly string[],
): Promise<{ lists: WordLists; inputs: InputFile[] }> {
  const { getBuiltInLists } = await import("./built-in/index.ts");
  const userLists = await readLists(files, paths, "word list", parseListEntry);
  return { lists: mergeLists(getBuiltInLists(), userLists), inputs: getInputFiles(userLists) };
}

/** Loads every word in the files and directories of `paths` and, if `builtIn` is true, the built-in stop words. */
export async function loadStopWords(
  files: FileSource,
  paths: readonly string[],
  { builtIn }: { builtIn: boolean },
): Promise<{ words: string[]; inputs: InputFile[] }> {
  const userLists = await readLists(files, paths, "stop words", parseStopWordEntry);
  const words = [...(builtIn ? STOP_WORDS : []), ...userLists.flatMap((list) => list.words)];
  return { words: [...new Set(words)], inputs: getInputFiles(userLists) };
}
