// The study that is being written for the user's files.
import { batch, computed, signal } from "@preact/signals";
import { resolveRelativePath, normalizePath } from "../../util/files.ts";
import { toBytes, type FileContent } from "../files/dropped-files.ts";
import type { StudyText } from "./database.ts";
import { pathResolver } from "./files.ts";
import { dataProfile } from "./scan.ts";
import { buildSourceSetting, listSources, type Source, toRelativePath } from "./sources.ts";
import { parseStudyData, withValue } from "./study-text.ts";
import { adaptDesign, applySuggestions, createDraft, type StudyDesign } from "./suggestions.ts";

const MAX_STUDY_BYTES = 2 << 20;
/** The fields on which the choice of models, side and sections depends. */
const ADAPTING_FIELDS = ["outcome", "preset"];

export const study = signal<StudyDesign | undefined>(undefined);
/** The last edited study that another has replaced. */
export const replacedStudy = signal<StudyDesign | undefined>(undefined);
export const editorView = signal<"Form" | "YAML">("Form");

export const studyData = computed(() => study.value && parseStudyData(study.value.yaml));

export interface LocatedSource extends Source {
  /** The dropped file or directory that `path` resolves to, if any. */
  entry?: string;
}

export const studySources = computed<LocatedSource[]>(() =>
  listSources(studyData.value?.data).map((source) => ({
    ...source,
    entry: pathResolver.value.findEntry(resolveRelativePath(study.value?.path ?? "", source.path)),
  })),
);

/** Every replacement of the study goes through this function, so that edits can always be restored. */
export function replaceStudy(next: StudyDesign | undefined): void {
  batch(() => {
    if (study.value?.isEdited && study.value.yaml !== next?.yaml) replacedStudy.value = study.value;
    study.value = next;
  });
}

export function restoreReplacedStudy(): void {
  const restored = replacedStudy.value;
  replacedStudy.value = undefined;
  replaceStudy(restored);
  updateDraft();
}

export function openStudyText({ yaml, path }: StudyText): void {
  replaceStudy({ yaml, path, isDraft: false, isEdited: false, suggested: {} });
}

export async function openStudyFile(path: string, content: FileContent): Promise<void> {
  openStudyText({ path, yaml: new TextDecoder().decode(await toBytes(content.slice(0, MAX_STUDY_BYTES))) });
}

/** Brings a draft up to date with the files, or creates one. */
export function updateDraft(): void {
  const [design, profile] = [study.peek(), dataProfile.peek()];
  if (design && !design.isDraft) return;
  if (!design?.isEdited)
    study.value = profile.detected.length + profile.skipped.length > 0 ? createDraft(profile) : undefined;
  else if (profile.detected.length > 0) study.value = applySuggestions(design, profile);
}

export function editStudyText(yaml: string): void {
  study.value = { ...(study.value as StudyDesign), yaml, isEdited: true };
}

/** @param values By field name, such as "schedule.month". An undefined value removes the field. */
export function setFields(values: Record<string, unknown>): void {
  batch(() => {
    for (const [name, value] of Object.entries(values))
      editStudyText(withValue(study.value?.yaml ?? "", name.split("."), value));
    if (ADAPTING_FIELDS.some((name) => name in values))
      study.value = adaptDesign(study.value as StudyDesign, dataProfile.value);
    else updateDraft();
  });
}

/** Returns the fields to the app's suggestions, the preset or the defaults. */
export function resetFields(names: string[]): void {
  setFields(Object.fromEntries(names.map((name) => [name, study.value?.suggested[name]])));
}

/**
 * Returns the path by which the study can name a dropped file. Where the study file lies among the dropped files is
 * known for a draft, and is otherwise inferred from one of its paths that resolves.
 */
export function toStudyPath(droppedPath: string): string {
  const { isDraft, path } = study.value as StudyDesign;
  const anchor = isDraft ? undefined : studySources.value.find(({ entry }) => entry);
  if (!anchor?.entry) return toRelativePath(path, droppedPath);
  const resolved = resolveRelativePath(
    anchor.path.replaceAll("\\", "/").replace(/\/$/, ""),
    toRelativePath(anchor.entry, droppedPath),
  );
  return (resolved.startsWith("/") ? "/" : "") + normalizePath(resolved);
}

/** Replaces the sources of `roles` by those of `sources`. */
export function setSources(roles: string[], sources: Source[]): void {
  setFields(Object.fromEntries(roles.map((role) => [`data.${role}`, buildSourceSetting(role, sources)])));
}
