import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from "yaml";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";
import type { DataSettings } from "../../dataset/settings.ts";
import { resolveSettings, type StudySettings } from "../settings.ts";
import { findConflicts } from "./conflicts.ts";
import { getValueAtPath, type KeyPath, type ValidationIssue, toValidationIssues } from "./issues.ts";
import { studySchema } from "./schema.ts";

const MAX_REPORTED_ISSUES = 10;
const MAX_STUDY_BYTES = 1 << 20;

/**
 * Validates a study and fills in its preset and defaults.
 * @param formatLocation Returns the prefix of the error message for a key, such as its file and line.
 * @throws TenkayError listing up to 10 issues.
 */
export function validateStudy(study: unknown, formatLocation: (path: KeyPath) => string): StudySettings {
  const createValidationError = (issues: ValidationIssue[]): TenkayError =>
    new TenkayError(
      issues
        .slice(0, MAX_REPORTED_ISSUES)
        .map(({ path, message }) => `${formatLocation(path)}: ${message}`)
        .join("\n"),
    );
  const parsed = studySchema.safeParse(study);
  if (!parsed.success) throw createValidationError(toValidationIssues(parsed.error.issues, study));
  const settings = resolveSettings(parsed.data);
  const conflicts = findConflicts(settings);
  if (conflicts.length > 0) throw createValidationError(conflicts);
  return settings;
}

/** Returns the source offset of the key at `path` or, if the key is absent, of its nearest ancestor. */
function findKeyOffset(document: Document, path: KeyPath): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : findKeyOffset(document, path.slice(0, -1));
}

/** Text pasted from a web page or a PDF often has no-break spaces in its indentation and after its keys. */
export function normalizeWhitespace(yaml: string): string {
  return yaml
    .replace(/\r\n?/g, "\n")
    .replace(/(?:^|[:,-])[ \u00a0]+/gm, (whitespace) => whitespace.replaceAll("\u00a0", " "));
}

/** @throws If an alias is inside the node that it refers to, since the parsed value would be circular. */
function assertAcyclic(document: Document): void {
  visit(document, {
    Alias(_key, { source }, ancestors) {
      if (ancestors.some((node) => isNode(node) && "anchor" in node && node.anchor === source))
        throw new Error(`The alias *${source} is inside its own anchor`);
    },
  });
}

/**
 * Parses a study file without validating it. `formatLocation` returns the file name and the line of a key.
 * @throws TenkayError if `yaml` is malformed, circular or too large.
 */
export function parseStudyYaml(
  yaml: string,
  fileName: string,
): { study: unknown; formatLocation: (path: KeyPath) => string } {
  if (yaml.length > MAX_STUDY_BYTES)
    throw new TenkayError(`${fileName} is over 1 MB, so it is not a study file. Check the path.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(normalizeWhitespace(yaml), { lineCounter, prettyErrors: false });
  const formatLine = (offset: number): string => `${fileName}, line ${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw new TenkayError(`${formatLine(error.pos[0])}: This is not valid YAML. ${error.message}.`);
  try {
    assertAcyclic(document);
    return { study: document.toJS() ?? {}, formatLocation: (path) => formatLine(findKeyOffset(document, path)) };
  } catch (cause) {
    throw new TenkayError(`${fileName}: This is not valid YAML. ${getErrorMessage(cause)}.`, { cause });
  }
}

/**
 * Parses and validates a study file. `fileName` is used in error messages.
 * @param dataDefaults Values for the keys under `data` that the file omits.
 */
export function parseStudy(yaml: string, fileName: string, dataDefaults?: Partial<DataSettings>): StudySettings {
  const { study, formatLocation } = parseStudyYaml(yaml, fileName);
  const data = getValueAtPath(study, ["data"]);
  if (data instanceof Object) Object.assign(data, { ...dataDefaults, ...data });
  return validateStudy(study, formatLocation);
}
