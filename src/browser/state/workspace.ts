// The actions that add and remove files, which may also open a study.
import { batch, signal } from "@preact/signals";
import { withEngine } from "../engine/engine.ts";
import { type FileContent, type DroppedFiles, mergeFiles } from "../files/dropped-files.ts";
import type { StudyText } from "./database.ts";
import { describeError } from "./describe-error.ts";
import { openStudyFile, openStudyText, replaceStudy, study, studySources } from "./design.ts";
import { archives, files, getTopLevelName, isStudyFile } from "./files.ts";

export const importState = signal<{ isBusy?: boolean; errorMessages?: string[]; replacedPaths?: string[] }>({});

/**
 * Replaces each top-level zip by its members. A zip of one file is left to the table readers, which open it themselves.
 */
async function expandArchives(selected: DroppedFiles, errorMessages: string[]): Promise<Map<string, FileContent>> {
  const added = new Map(selected);
  for (const [path, content] of selected) {
    if (!/^[^/]*\.zip$/i.test(path)) continue;
    try {
      const members = await withEngine((engine) => engine.unzip(content as File));
      if (members.size === 1) continue;
      archives.value = new Map(archives.value).set(path, content);
      for (const [name, bytes] of members) added.set(name, bytes);
    } catch (error) {
      errorMessages.push(describeError(error));
    }
    added.delete(path);
  }
  return added;
}

export async function addFiles(selection: DroppedFiles | Promise<DroppedFiles>): Promise<void> {
  importState.value = { isBusy: true };
  const errorMessages: string[] = [];
  try {
    const added = await expandArchives(await selection, errorMessages);
    if (added.size === 0 && errorMessages.length === 0)
      errorMessages.push("The selection contains no files. Add another folder.");
    const next = mergeFiles(files.value, added, new Set(studySources.value.map(({ entry }) => entry)));
    files.value = next.files;
    const studyPaths = next.addedPaths.filter(isStudyFile).sort();
    const path = studyPaths.find((candidate) => candidate === study.value?.path) ?? studyPaths.at(0);
    if (path) await openStudyFile(path, next.files.get(path) as FileContent);
    importState.value = { errorMessages, replacedPaths: next.replacedPaths };
  } catch (error) {
    importState.value = { errorMessages: [describeError(error)] };
  }
}

/** `entry` is a top-level file or directory. */
export function removeEntry(entry: string): void {
  files.value = new Map([...files.value].filter(([path]) => getTopLevelName(path) !== entry));
  importState.value = {};
}

export function resetWorkspace(initialFiles: DroppedFiles = new Map(), text?: StudyText): void {
  batch(() => {
    files.value = initialFiles;
    archives.value = new Map();
    if (text) openStudyText(text);
    else replaceStudy(undefined);
    importState.value = {};
  });
}
