import { resolveRelativePath, type FileSource } from "../../util/files.ts";
import { loadStopWords, loadWordLists } from "../../text/lexicons/load.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { MetaFeatureConfig, PreprocessingOptions } from "../../text/preprocessing.ts";
import { parseVectorName } from "../../vectorizers/vector-names.ts";
import type { StudySettings } from "../settings.ts";
import { buildCacheKey } from "../../execution/store.ts";

export interface TextResources {
  text: PreprocessingOptions;
  meta?: { config: MetaFeatureConfig; key: string; names: string[] };
  inputs: InputFile[];
}

/** Loads the stop words and word lists that a study needs. Their paths are relative to `studyPath`. */
export async function loadTextResources(
  { text, vectors }: StudySettings,
  files: FileSource,
  studyPath: string,
): Promise<TextResources> {
  const { words, removeHeadings, removeTables, complexSyllables } = text;
  const resolvePath = (relativePath: string): string => resolveRelativePath(studyPath, relativePath);
  const stopWordSources = [text.stopWords].flat().filter((name) => name !== "none");
  const stopWords = await loadStopWords(files, stopWordSources.filter((name) => name !== "default").map(resolvePath), {
    builtIn: stopWordSources.includes("default"),
  });
  const resources: TextResources = {
    text: { words, stopWords: stopWords.words, removeHeadings, removeTables, removeAttachments: true, unicode: "nfkc" },
    inputs: stopWords.inputs,
  };
  if (!vectors.some((name) => parseVectorName(name).hasMetaFeatures)) return resources;

  const { lists, inputs } = await loadWordLists(files, [text.wordLists ?? []].flat().map(resolvePath));
  const { getMetaFeatureNames } = await import("../../text/meta-features.ts");
  const config = { lists, complexSyllables };
  const meta: TextResources["meta"] = {
    config,
    key: await buildCacheKey("meta", config),
    names: getMetaFeatureNames(lists),
  };
  return { ...resources, meta, inputs: [...stopWords.inputs, ...inputs] };
}
