// Loads word lists under their own names, with phrases. Unlike a study's lists, they do not replace built-in ones.
import type { FileSource } from "../../util/files.ts";
import type { InputFile } from "../../io/input-file.ts";
import { getInputFiles, parsePhraseEntry } from "./load.ts";
import { matchBuiltInList } from "./merge.ts";
import { readLists } from "./read.ts";
import { BUILT_IN_LISTS } from "./word-lists.ts";

const BUILT_IN_SOURCE = "Built into tenkay. Model-labelled, and not validated against people's judgements.";

export interface NamedList {
  name: string;
  /** Words, or phrases of words separated by spaces. A word that ends in * is a prefix. */
  entries: string[];
  /** The paths of its files, or a description of the built-in lists. */
  sources: string[];
}

export interface NamedLists {
  lists: NamedList[];
  /** The indices in `lists` of the two lists that define tone. */
  toneIndices: [positive: number, negative: number];
  inputs: InputFile[];
}

/**
 * Lists with the same name are joined. Tone uses the user's positive and negative lists. The built-in list is added in
 * place of either one that is missing.
 */
export async function loadNamedLists(files: FileSource, paths: readonly string[]): Promise<NamedLists> {
  const builtIn = (await import("./built-in/index.ts")).getBuiltInLists();
  const userPaths = paths.filter((path) => path !== BUILT_IN_LISTS);
  const userLists = await readLists(files, userPaths, "word list", parsePhraseEntry);
  const lists = [...Map.groupBy(userLists, ({ name }) => name)].map(([name, parts]) => ({
    name,
    entries: [...new Set(parts.flatMap(({ words }) => words))],
    sources: [...new Set(parts.map(({ input }) => input.path))],
  }));
  const matches = lists.flatMap(({ name }, index) => {
    const match = matchBuiltInList(name, builtIn);
    return match ? { index, ...match } : [];
  });
  const addBuiltInList = (name: string): number => {
    const index = lists.findIndex((list) => list.name === name);
    return index >= 0 ? index : lists.push({ name, entries: builtIn[name], sources: [BUILT_IN_SOURCE] }) - 1;
  };
  if (userPaths.length < paths.length) Object.keys(builtIn).forEach(addBuiltInList);
  const findToneIndex = (name: string): number =>
    matches.filter(({ target }) => target === name).sort((a, b) => a.rank - b.rank)[0]?.index ?? addBuiltInList(name);
  return {
    lists,
    toneIndices: [findToneIndex("optimism"), findToneIndex("pessimism")],
    inputs: getInputFiles(userLists),
  };
}
