// Reading and editing a study's YAML. Edits keep its comments and layout.
import { isMap, parseDocument } from "yaml";
import { findConflicts } from "../../study/file/conflicts.ts";
import { findSchemaNodes, type ValidationIssue, toValidationIssues } from "../../study/file/issues.ts";
import { normalizeWhitespace, parseStudyYaml } from "../../study/file/parse.ts";
import { type Preset, PRESETS } from "../../study/file/presets.ts";
import { type StudyFile, studySchema } from "../../study/file/schema.ts";
import { resolveSettings } from "../../study/settings.ts";

/** Values by field name, such as "schedule.month". */
export type FieldValues = Record<string, unknown>;

export const isSameValue = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const isMapping = (value: unknown): value is object => value instanceof Object && !Array.isArray(value);

/** Parses without validation. Returns undefined unless `yaml` is a well-formed mapping. */
export function parseStudyData(yaml: string): Partial<StudyFile> | undefined {
  try {
    const { study } = parseStudyYaml(yaml, "");
    return isMapping(study) ? study : undefined;
  } catch {
    return undefined;
  }
}

export const findPreset = (name: unknown): Preset | undefined =>
  Object.entries(PRESETS).find(([presetName]) => presetName === name)?.[1];

/** Whether the top-level `key` only groups other keys, as "schedule" does. */
export const isBlockKey = (key: string): boolean => findSchemaNodes([key])[0]?.type === "object";

export function flattenStudy(study: object): FieldValues {
  return Object.fromEntries<unknown>(
    Object.entries(study).flatMap(([key, value]: [string, unknown]): [string, unknown][] =>
      isBlockKey(key) && isMapping(value)
        ? Object.entries(value).map(([name, item]: [string, unknown]) => [`${key}.${name}`, item])
        : [[key, value]],
    ),
  );
}

export function validateStudyData(study: unknown): ValidationIssue[] {
  const parsed = studySchema.safeParse(study);
  return parsed.success ? findConflicts(resolveSettings(parsed.data)) : toValidationIssues(parsed.error.issues, study);
}

/** An undefined `value` removes the key, and any block that this leaves empty. */
export function withValue(yaml: string, path: string[], value: unknown): string {
  const document = parseDocument(normalizeWhitespace(yaml));
  for (let depth = 1; depth < path.length; depth++) {
    const block = path.slice(0, depth);
    if (!isMap(document.getIn(block))) document.setIn(block, document.createNode({}));
  }
  if (value !== undefined)
    document.setIn(path, typeof value === "object" ? document.createNode(value, { flow: true }) : value);
  else if (document.hasIn(path)) document.deleteIn(path);
  for (let depth = path.length - 1; depth > 0; depth--) {
    const block = document.getIn(path.slice(0, depth));
    if (isMap(block) && block.items.length === 0) document.deleteIn(path.slice(0, depth));
  }
  if (isMap(document.contents)) document.contents.flow = false;
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 });
}
