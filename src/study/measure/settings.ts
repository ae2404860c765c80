import { TenkayError } from "../../util/errors.ts";
import { type FileSource, resolveRelativePath } from "../../util/files.ts";
import type { Section } from "../../filings/section.ts";
import type { SourceSetting } from "../../io/source.ts";
import type { EventWindow } from "../../market/event-columns.ts";
import type { StudySettings } from "../settings.ts";

/** The keys of a study's `data:` block that measures use. */
export const MEASURE_ROLES = ["filings", "returns", "factors", "market", "links", "indexes"] as const;
export type MeasureRole = (typeof MEASURE_ROLES)[number];

/** Unlike a study, a panel needs no returns. */
export const MEASURE_DATA_DEFAULTS = { returns: { path: [] } };

const MAX_WINDOW_OFFSET = 2520;
const MAX_WINDOW_COUNT = 100;

export interface MeasureSettings {
  data: Partial<Record<MeasureRole, SourceSetting>>;
  /** The default is the sections that the filings are labelled with or, for raw filings, the whole report. */
  sections?: readonly Section[];
  /** The paths of word lists. The default is the built-in lists. */
  lists?: readonly string[];
  windows?: readonly EventWindow[];
  complexSyllables?: number;
  /** The roles that a study supplied. Their tables may be monthly, and then give no columns. */
  optionalRoles?: readonly MeasureRole[];
}

/** The settings of a panel and the source of its files. */
export interface MeasureRequest {
  settings: MeasureSettings;
  /** The paths in `settings.data` are relative to this file. Those in `settings.lists` are used as they are. */
  path: string;
  files: FileSource;
  /** In-memory tables, keyed by the paths that `settings.data` uses for them. */
  tables?: Record<string, readonly object[]>;
}

/** Takes the inputs, sections and word lists of the study at `path`, but none of its filters. */
export function toMeasureSettings({ data, sections, text }: StudySettings, path: string): MeasureSettings {
  return {
    data: Object.fromEntries(MEASURE_ROLES.map((role) => [role, data[role]])),
    sections,
    lists:
      text.wordLists === undefined ? undefined : [text.wordLists].flat().map((name) => resolveRelativePath(path, name)),
    complexSyllables: text.complexSyllables,
    optionalRoles: MEASURE_ROLES,
  };
}

/** Returns the distinct `windows`. */
export function validateWindows(windows: readonly EventWindow[]): EventWindow[] {
  if (windows.length > MAX_WINDOW_COUNT)
    throw new TenkayError(`There are ${windows.length} windows, and the limit is ${MAX_WINDOW_COUNT}.`);
  for (const [start, end] of windows) {
    if (start <= end && start >= -MAX_WINDOW_OFFSET && end <= MAX_WINDOW_OFFSET) continue;
    throw new TenkayError(
      `The window from ${start} to ${end} is invalid. Give its first and then its last trading day, each from ${-MAX_WINDOW_OFFSET} to ${MAX_WINDOW_OFFSET}.`,
    );
  }
  return [...new Map(windows.map((window) => [window.join(), window])).values()];
}
