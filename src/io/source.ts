// Resolves an entry of the study file's `data:` block to the tables that it names.
import { sum } from "../util/collections.ts";
import { computeSha256 } from "../util/digest.ts";
import { TenkayError } from "../util/errors.ts";
import { resolveRelativePath, type FileSource } from "../util/files.ts";
import { isUserFile } from "./zip.ts";
import { createWarning, type Diagnostic } from "./diagnostic.ts";
import type { InputFile } from "./input-file.ts";
import type { TableInput } from "./table/open.ts";
import type { TableOptions } from "./table/input-table.ts";

/** The per-table options of a study file. src/dataset/settings.ts describes each one. */
export interface SourceOptions extends TableOptions {
  units?: "percent" | "decimal";
  values?: "returns" | "log-returns" | "adjusted-prices";
  missingCodes?: number[];
  outliers?: "keep" | "drop";
  riskFreeRate?: "annualized" | "per-period";
  riskFreeUnits?: "percent" | "decimal";
  security?: "cik" | "permno" | "gvkey" | "cusip" | "ticker";
  capUnits?: "dollars" | "thousands" | "millions" | "billions";
  delistingReturns?: "included" | "separate";
  missingDelistingReturn?: number;
  /** A section name. The study file's schema validates it. */
  section?: string;
  yearType?: "fiscal" | "filing";
  use?: string[];
  lagMonths?: number;
}

export interface TableSource {
  input: TableInput;
  options?: SourceOptions;
  /** The directory that the user named, if the file was found by listing it. */
  directory?: string;
}

type SourceEntry = string | (SourceOptions & { path: string | string[] });
export type SourceSetting = SourceEntry | SourceEntry[] | undefined;

export interface SourceContext {
  files: FileSource;
  studyPath: string;
  /** Rows in memory, under the names that the settings give as paths. */
  tables?: Readonly<Record<string, readonly object[]>>;
}

/** The marker and summary files that Spark, Hadoop and Dask write beside a table's parts. */
const JOB_METADATA_FILE = /(^|\/)_(SUCCESS|(common_)?metadata|(committed|started)_[^/]*)$/;

/** False for the documentation, scripts and job metadata that are often stored with data files. */
export function isDataFile(path: string): boolean {
  return (
    isUserFile(path) &&
    !JOB_METADATA_FILE.test(path) &&
    !/\.(md|pdf|docx?|ya?ml|log|py|ipynb|r|do|sas)$|(^|\/)(readme|licen[cs]e|~\$)[^/]*$/i.test(path)
  );
}

async function resolveSourcePath(
  name: string,
  options: SourceOptions,
  { files, studyPath, tables }: SourceContext,
): Promise<TableSource[]> {
  if (tables && Object.hasOwn(tables, name)) return [{ input: { name, rows: tables[name] }, options }];
  const path = resolveRelativePath(studyPath, name);
  const filePaths = (await files.list(path))?.filter(isDataFile);
  if (!filePaths) return [{ input: { files, path }, options }];
  if (filePaths.length === 0) throw new TenkayError(`The directory ${path} contains no data files. Check the path.`);
  return filePaths.map((filePath): TableSource => ({ input: { files, path: filePath }, options, directory: path }));
}

export async function resolveSources(setting: SourceSetting, context: SourceContext): Promise<TableSource[]> {
  const pendingSources = [setting ?? []].flat().flatMap((entry) => {
    const { path, ...options } = typeof entry === "string" ? { path: entry } : entry;
    return [path].flat().map((name) => resolveSourcePath(name, options, context));
  });
  return (await Promise.all(pendingSources)).flat();
}

/** Reads the sources one at a time, so that the reported error is deterministic. */
export async function readSequentially<T>(
  sources: TableSource[],
  read: (source: TableSource) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  for (const source of sources) results.push(await read(source));
  return results;
}

const MAX_DIRECTORY_NOTES = 8;
const MAX_DIRECTORY_WARNINGS_PER_CODE = 3;

function limitWarningsPerCode(warnings: Diagnostic[], directory: string): Diagnostic[] {
  return [...Map.groupBy(warnings, ({ code }) => code)].flatMap(([code, group]) => {
    if (group.length <= MAX_DIRECTORY_WARNINGS_PER_CODE) return group;
    const message = `The directory has ${group.length - 1} more warnings like that of ${group[0].file}.`;
    return [group[0], createWarning(code, message, { file: directory })];
  });
}

/** Merges the records of each directory's files into one. `records[i]` describes `sources[i]`. */
export function mergeDirectoryRecords(sources: TableSource[], records: InputFile[]): Promise<InputFile[]> {
  const groups = Map.groupBy(records.keys(), (index) => sources[index].directory ?? index);
  return Promise.all(
    [...groups].map(async ([directory, indices]) => {
      const groupRecords = indices.map((index) => records[index]);
      if (typeof directory === "number") return groupRecords[0];
      return {
        role: groupRecords[0].role,
        path: directory,
        readAs: `${[...new Set(groupRecords.map(({ readAs }) => readAs))].join(" and ")}; ${groupRecords.length} files`,
        rows: sum(groupRecords.map(({ rows }) => rows)),
        sha256: await computeSha256(
          groupRecords.map(({ path, sha256 }) => path.slice(directory.length) + sha256).join(),
        ),
        notes: [...new Set(groupRecords.flatMap(({ notes }) => notes))].slice(0, MAX_DIRECTORY_NOTES),
        warnings: limitWarningsPerCode(
          groupRecords.flatMap(({ warnings }) => warnings),
          directory,
        ),
      };
    }),
  );
}

export function createConflictError(
  origin: string,
  otherOrigin: string,
  subject: string,
  hint = "Remove one.",
): TenkayError {
  return new TenkayError(`${origin} and ${otherOrigin} disagree about ${subject}. ${hint}`);
}
