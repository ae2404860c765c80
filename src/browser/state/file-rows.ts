// Accounts for every file: how the study reads it, or why it is unused.
import { computed } from "@preact/signals";
import { listParentDirectories } from "../../util/files.ts";
import type { DetectedFile } from "../../dataset/detect/scan-directory.ts";
import { isDataFile } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import { check } from "./check.ts";
import { type LocatedSource, setSources, study, studySources, toStudyPath } from "./design.ts";
import { files, isStudyFile, pathResolver } from "./files.ts";
import { dataProfile } from "./scan.ts";
import type { Source } from "./sources.ts";

/** Larger groups of similar files are collapsed into one row. */
const MAX_UNGROUPED_FILES = 3;

export interface FileUse {
  /** The dropped path or, if there is none, the path in the study. */
  path: string;
  /** The entry of the study's `data` block that names the file. */
  source?: LocatedSource;
  detection?: DetectedFile;
  input?: InputFile;
  /** Why the file has no detection. */
  reason?: string;
  /** Set if the file cannot be given a role. */
  fixedRole?: string;
}

function describeOtherFile(path: string): Pick<FileUse, "reason" | "fixedRole"> {
  if (path === study.value?.path) return { fixedRole: "study", reason: "The study that is open." };
  if (isStudyFile(path)) return { fixedRole: "study", reason: "Another study file. Choose it under Design." };
  if (!isDataFile(path)) return { fixedRole: "unused", reason: "It is documentation or a script." };
  if (/\.(txt|html?|nc|sgml)(\.gz)?$/i.test(path))
    return { fixedRole: "documents", reason: "Each is read if the table of filings names it." };
  return { reason: "It is hidden, or is among the outputs of a run." };
}

function listFileUses(): FileUse[] {
  const { detected, skipped, root } = dataProfile.value;
  const findings = new Map<string, FileUse[]>();
  const addFinding = (use: FileUse): unknown => findings.set(use.path, [...(findings.get(use.path) ?? []), use]);
  for (const detection of detected) addFinding({ path: root + detection.path, detection });
  for (const { path, reason } of skipped) addFinding({ path: root + path, reason });
  const inputs = Map.groupBy(check.value.inputs ?? [], ({ path }) => pathResolver.value.findEntry(path));
  const used = studySources.value.map((source): FileUse => {
    const path = source.entry ?? source.path;
    const finding = findings
      .get(path)
      ?.find(({ detection }) => [undefined, source.options.sheet].includes(detection?.sheet));
    return { ...finding, path, source, input: inputs.get(path)?.find(({ role }) => role === source.role) };
  });
  const usedPaths = new Set(used.map(({ path }) => path));
  const isBelow = (paths: { has(path: string): boolean }, path: string): boolean =>
    listParentDirectories(path).some((directory) => paths.has(directory));
  // A study also reads files that are not under `data`, such as word lists.
  for (const [path, [input]] of inputs) {
    if (path === undefined || usedPaths.has(path) || isBelow(usedPaths, path)) continue;
    used.push({ path, input, fixedRole: input.role });
    usedPaths.add(path);
  }
  const usedDetections = new Set(used.map(({ detection }) => detection));
  const unused = [...findings.values()]
    .flat()
    .filter(({ path, detection }) => (detection?.sheet ? !usedDetections.has(detection) : !usedPaths.has(path)))
    .filter(({ path }) => !isBelow(usedPaths, path));
  const listedPaths = new Set([...usedPaths, ...findings.keys()]);
  const others = [...files.value.keys()].filter((path) => !listedPaths.has(path) && !isBelow(listedPaths, path));
  return [...used, ...unused, ...others.map((path) => ({ path, ...describeOtherFile(path) }))];
}

/** A row is one file, or many that are used alike. */
export const fileRows = computed<FileUse[][]>(() => {
  const groups = Map.groupBy(listFileUses(), ({ source, detection, reason, fixedRole }) =>
    JSON.stringify([source?.role, source?.options, !source?.entry, detection?.readAs, reason, fixedRole]),
  );
  return [...groups.values()].flatMap((uses) =>
    uses.length > MAX_UNGROUPED_FILES ? [uses] : uses.map((use) => [use]),
  );
});

/** Gives the files of `row` a role or, if `role` is empty, none. They take the place of that role's missing files. */
export function assignRole(row: FileUse[], role: string): void {
  const previousSources = new Set(row.map(({ source }) => source));
  const kept = studySources.value.filter(
    (source) => !previousSources.has(source) && (source.entry || source.role !== role),
  );
  const added = row.map(({ path, source, detection }): Source => {
    const { sheet, textHeading } = detection ?? {};
    const options = {
      ...(sheet && { sheet }),
      ...(textHeading && detection?.role === role && { columns: { text: textHeading } }),
    };
    return { role, path: source?.path ?? toStudyPath(path), options };
  });
  setSources([row[0].source?.role ?? "", role].filter(Boolean), [...kept, ...added]);
}

/** Sets the table options of the files of `row`, which must have a role. */
export function setSourceOptions(row: FileUse[], options: Source["options"]): void {
  const rowSources = new Set(row.map(({ source }) => source));
  const sources = studySources.value.map((source) => (rowSources.has(source) ? { ...source, options } : source));
  setSources([(row[0].source as Source).role], sources);
}
