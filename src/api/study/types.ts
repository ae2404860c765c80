import type { Verdict } from "../../inference/verdicts/verdict.ts";
import type { OnProgress } from "../../util/progress.ts";
import type { Table } from "../../util/table.ts";
import type { StudyFile } from "../../study/file/schema.ts";

/** The keys of a study file. `data` may omit a table that `options.tables` provides under the name of its role. */
export type StudyDefinition = Omit<StudyFile, "data"> & { data?: Partial<StudyFile["data"]> };

export interface StudyOptions {
  /** Tables as arrays of rows, keyed by their path in the study or by their role, such as "returns". */
  tables?: Record<string, readonly object[]>;
  /** File contents by path: tables in any supported format, and the documents that the filings table refers to. */
  files?: Record<string, string | Uint8Array | ArrayBuffer>;
  onProgress?: OnProgress;
  signal?: AbortSignal;
  /** Node only: the base directory of relative paths, as an alternative to `files`. Without it, no file is read. */
  folder?: string;
  /** Node only: the cache directory. Without it, nothing is written to disk. */
  cache?: string;
}

export interface StudyRun {
  verdicts: { alpha: Verdict; skill: Verdict; increment: Verdict };
  warnings: string[];
  /** The result tables by name, such as "scores", "alphas" or "summary". */
  tables: Record<string, Table>;
  /** The text of each file that `tenkay run` would write, such as "scores.csv" or "report.html". */
  files: Record<string, string>;
  /** The saved models by path, for `StudyModel.load`. */
  models: Record<string, Uint8Array>;
}
