// The IndexedDB schema. Users' saved runs have these keys, so the types are declared here and not derived from internal ones.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

/** A study file's text, and its path among the dropped files. */
export interface StudyText {
  yaml: string;
  path: string;
}

export interface StoredVerdict {
  finding: "found" | "none" | "opposite" | "unknown";
}

export interface RunOutputs {
  title: string;
  /** The name in the list of runs. Runs that were stored by earlier releases have only `title`. */
  name?: string;
  /** Describes the models and the test years. Runs that were stored by earlier releases have none. */
  design?: string;
  /** Runs that were stored by earlier releases have no `increment`. */
  verdicts: { alpha: StoredVerdict; skill: StoredVerdict; increment?: StoredVerdict };
  /** The files that `tenkay run` writes, except the models, by name. */
  outputs: Record<string, Blob>;
  /** Table titles, by file name. */
  titles: Record<string, string | undefined>;
}

export interface StoredRun extends RunOutputs, StudyText {
  id: string;
  settings: { simulated?: boolean; timing: string };
  isDemo: boolean;
  /** Milliseconds since 1970. */
  finished: number;
  seconds: number;
}

export interface ModelFile {
  /** The path among the run's outputs. */
  name: string;
  section: string;
  vectors: string;
  model: string;
  year: number;
  content: Blob;
}

export interface StoredFiling {
  company?: string;
  /** A gzipped blob of several section texts. */
  bundle: Blob;
  /** The text's index in `bundle`. */
  place: number;
}

/** Keyed by `buildFilingKey`. */
export type StoredFilings = Map<string, StoredFiling>;

/** Each part is stored separately under the run's id, so that a full disk loses the large parts and not the report. */
export interface RunParts {
  run: StoredRun;
  models: ModelFile[];
  filings: StoredFilings;
}

export const PART_NAMES = ["run", "models", "filings"] as const;

type Schema = DBSchema & { [Name in keyof RunParts]: { key: string; value: RunParts[Name] } };

let connection: Promise<IDBPDatabase<Schema>> | undefined;

export async function openDatabase(): Promise<IDBPDatabase<Schema>> {
  return (connection ??= openDB<Schema>("tenkay", 1, {
    upgrade: (database) => PART_NAMES.forEach((name) => database.createObjectStore(name)),
  }));
}
