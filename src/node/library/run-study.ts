import { resolve } from "node:path";
import { requireKnownKeys } from "../../api/validation.ts";
import { getThreadCount } from "../../api/runtimes.ts";
import { createFileSource, type FileReader, createMemoryFileReader } from "../../api/study/memory-files.ts";
import { createClosableExecutor, STUDY_OPTIONS, type StudyEnvironment } from "../../api/study/run.ts";
import type { StudyOptions } from "../../api/study/types.ts";
import { TenkayError } from "../../util/errors.ts";
import { WorkerPoolExecutor } from "../../execution/worker-pool-executor.ts";
import { MemoryStore, type Store } from "../../execution/store.ts";
import type { TaskService } from "../../execution/tasks/index.ts";
import { openCache } from "../cache/location.ts";
import { diskFiles, toPosixPath } from "../disk-files.ts";
import { computeDefaultMemory, type WorkerSettings } from "../thread-executor.ts";
import { WorkerPool } from "../worker-pool.ts";

/** The calling thread's in-memory files and store, which workers access by message when they are not on disk. */
export interface WorkerHost {
  fileReader: FileReader;
  store: Store;
}

/** Returns `undefined` if the application's bundler did not include the worker script. */
function resolveWorkerScript(): URL | undefined {
  try {
    return new URL(import.meta.resolve("#worker"));
  } catch {
    return undefined;
  }
}

/** Runs tasks on worker threads. `functionName` is used in error messages. */
export function createWorkerEnvironment(options: StudyOptions, functionName: string): StudyEnvironment {
  requireKnownKeys(options, [...STUDY_OPTIONS, "folder", "cache"], functionName);
  const { folder: directory, cache } = options;
  if (directory !== undefined && options.files)
    throw new TenkayError(`${functionName} accepts options.files or options.folder, not both.`);
  const fileReader = createMemoryFileReader(options.files);
  const files = directory === undefined ? createFileSource(fileReader) : diskFiles;
  const openExecutor: StudyEnvironment["createExecutor"] = () => {
    const diskStore = cache === undefined ? undefined : openCache(cache);
    const store = diskStore ?? new MemoryStore();
    const [script, threads] = [resolveWorkerScript(), getThreadCount()];
    if (!script) return createClosableExecutor(files, store);
    const settings: Omit<WorkerSettings, "threads"> = {
      cacheDirectory: diskStore?.directory,
      usesHostFiles: directory === undefined,
    };
    return new WorkerPoolExecutor(
      store,
      threads,
      computeDefaultMemory(threads),
      (workerCount, threadsPerWorker) =>
        new WorkerPool<TaskService, WorkerSettings>(script, workerCount, { ...settings, threads: threadsPerWorker }, {
          fileReader,
          store,
        } satisfies WorkerHost),
    );
  };
  const path = directory === undefined ? "study.yaml" : toPosixPath(resolve(directory, "study.yaml"));
  return { path, files, createExecutor: openExecutor };
}
