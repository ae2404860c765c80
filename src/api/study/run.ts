import { TenkayError } from "../../util/errors.ts";
import type { FileSource } from "../../util/files.ts";
import { ResourcePool } from "../../util/pool.ts";
import { WasmRuntime } from "../../wasm/runtime.ts";
import { dataSchema } from "../../dataset/settings.ts";
import { executeStudy } from "../../study/pipeline.ts";
import type { Executor } from "../../execution/executor.ts";
import { validateStudy, parseStudy } from "../../study/file/parse.ts";
import { createLocalExecutor } from "../../execution/local-executor.ts";
import type { StudySettings } from "../../study/settings.ts";
import { readRequiredBytes, type Store } from "../../execution/store.ts";
import { requireKnownKeys, formatArgument } from "../validation.ts";
import { buildStudyOutputs } from "../outputs.ts";
import { createFileSource, createMemoryFileReader } from "./memory-files.ts";
import type { StudyDefinition, StudyOptions, StudyRun } from "./types.ts";

export const STUDY_OPTIONS = ["tables", "files", "onProgress", "signal"];

/** Provides a study's files and the executor for its tasks. */
export interface StudyEnvironment {
  /** The path of a notional study file, against which relative paths are resolved. */
  path: string;
  files: FileSource;
  createExecutor(): Executor & { close(): unknown };
}

/** Runs tasks on the calling thread. Tasks that are still queued when it is closed are rejected. */
export function createClosableExecutor(
  files: FileSource,
  store?: Store,
): ReturnType<StudyEnvironment["createExecutor"]> {
  const localExecutor = createLocalExecutor(new WasmRuntime(), files, store);
  const queue = new ResourcePool([localExecutor]);
  let isOpen = true;
  return {
    ...localExecutor,
    run: (kind, task) =>
      queue.use(() => (isOpen ? localExecutor.run(kind, task) : Promise.reject(new Error("The executor is closed.")))),
    close: () => (isOpen = false),
  };
}

type Tables = NonNullable<StudyOptions["tables"]>;

export function validateTables(tables: Tables): void {
  for (const [name, rows] of Object.entries(tables)) {
    const invalidRowIndex = Array.isArray(rows)
      ? rows.findIndex((row) => !(row instanceof Object) || Array.isArray(row))
      : 0;
    if (invalidRowIndex < 0) continue;
    const description = Array.isArray(rows)
      ? `row ${invalidRowIndex + 1} is ${formatArgument(rows[invalidRowIndex])}`
      : `it is ${formatArgument(rows)}`;
    throw new TenkayError(`The table "${name}" must be an array of objects, one for each row, and ${description}.`);
  }
}

/** @throws TenkayError if `data` does not refer to one of `tables`. */
export function assertTablesUsed(tables: Tables, data: object): void {
  const serializedData = JSON.stringify(data);
  const unusedTable = Object.keys(tables).find((name) => !serializedData.includes(JSON.stringify(name)));
  if (unusedTable === undefined) return;
  throw new TenkayError(
    `The study does not use the table "${unusedTable}". Reference it under "data", or rename it to its role, such as "returns".`,
  );
}

function parseSettings(study: StudyDefinition | string, { tables = {} }: StudyOptions): StudySettings {
  validateTables(tables);
  if (typeof study === "string") return parseStudy(study, "The study");
  const roles = Object.keys(tables).filter((name) => Object.hasOwn(dataSchema.shape, name));
  const data = { ...Object.fromEntries(roles.map((role) => [role, role])), ...study?.data };
  const settings = validateStudy({ ...study, data }, () => "The study");
  assertTablesUsed(tables, settings.data);
  return settings;
}

export async function runStudyInEnvironment(
  environment: StudyEnvironment,
  study: StudyDefinition | string,
  options: StudyOptions,
): Promise<StudyRun> {
  const { tables, onProgress, signal } = options;
  const settings = parseSettings(study, options);
  signal?.throwIfAborted();
  const executor = environment.createExecutor();
  try {
    const { path, files } = environment;
    const result = await executeStudy({ settings, path, files, tables }, executor, { onProgress, signal });
    const models: StudyRun["models"] = {};
    for (const { name, key } of result.models) models[name] = await readRequiredBytes(executor.store, key);
    return {
      verdicts: result.evaluation.verdicts,
      warnings: result.record.warnings,
      ...buildStudyOutputs(result),
      models,
    };
  } finally {
    await executor.close();
  }
}

/** Runs tasks on the calling thread. `functionName` is used in error messages. */
export function createLocalEnvironment(options: StudyOptions, functionName: string): StudyEnvironment {
  requireKnownKeys(options, STUDY_OPTIONS, functionName);
  const files = createFileSource(createMemoryFileReader(options.files));
  return { path: "study.yaml", files, createExecutor: () => createClosableExecutor(files) };
}
