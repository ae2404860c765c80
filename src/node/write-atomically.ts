import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { getErrorMessage, TenkayError } from "../util/errors.ts";

type FileContent = string | Uint8Array | Uint8Array[];
const TEMPORARY_SUFFIX_PATTERN = /\.[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.partial$/;

const WRITE_STATE_KEY = "tenkay:write-state";
const [IS_ABORTED, ACTIVE_WRITE_COUNT] = [0, 1];
const ABORT_TIMEOUT_MS = 5000;
/** Shared with the worker threads, which inherit the environment data. */
const writeState = (getEnvironmentData(WRITE_STATE_KEY) ?? new Int32Array(new SharedArrayBuffer(8))) as Int32Array;
setEnvironmentData(WRITE_STATE_KEY, writeState);
/** This thread's temporary files that have been neither renamed nor deleted. */
const temporaryPaths = new Set<string>();

/** Prepares for exit: deletes uncommitted files, waits for other threads' `writeAtomically`, and fails new calls. */
export function abortWrites(): void {
  Atomics.store(writeState, IS_ABORTED, 1);
  for (const path of temporaryPaths) rmSync(path, { force: true });
  for (let count; (count = Atomics.load(writeState, ACTIVE_WRITE_COUNT)) > 0;)
    if (Atomics.wait(writeState, ACTIVE_WRITE_COUNT, count, ABORT_TIMEOUT_MS) === "timed-out") return;
}

/** Returns a unique path in the same directory as `path`, so that renaming it to `path` is atomic. */
export function createTemporaryPath(path: string): string {
  return `${path}.${randomUUID()}.partial`;
}

export function isTemporaryPath(path: string): boolean {
  return TEMPORARY_SUFFIX_PATTERN.test(path);
}

/** Writes each file to `<path>.<uuid>.partial`. `commit()` renames them after all writes have succeeded. */
export class AtomicWriteBatch {
  private readonly pendingFiles: [temporaryPath: string, path: string][] = [];

  add(path: string, content: FileContent): void {
    this.addWith(path, (temporaryPath) => {
      for (const chunk of Array.isArray(content) ? content : [content]) appendFileSync(temporaryPath, chunk);
    });
  }

  /** Like `add`, but calls `write` to create the temporary file. */
  addWith(path: string, write: (temporaryPath: string) => void): void {
    this.withRollback(path, () => {
      // Another listener for the signal can keep the process running after `abortWrites`.
      if (Atomics.load(writeState, IS_ABORTED)) throw new TenkayError("Interrupted.");
      mkdirSync(dirname(path), { recursive: true });
      const temporaryPath = createTemporaryPath(path);
      this.pendingFiles.push([temporaryPath, path]);
      temporaryPaths.add(temporaryPath);
      write(temporaryPath);
    });
  }

  commit(): void {
    for (const [temporaryPath, path] of this.pendingFiles) {
      this.withRollback(path, () => renameSync(temporaryPath, path));
      temporaryPaths.delete(temporaryPath);
    }
  }

  rollback(): void {
    for (const [temporaryPath] of this.pendingFiles) {
      rmSync(temporaryPath, { force: true });
      temporaryPaths.delete(temporaryPath);
    }
  }

  private withRollback(path: string, operation: () => void): void {
    try {
      operation();
    } catch (cause) {
      this.rollback();
      throw new TenkayError(`Cannot write ${path}: ${getErrorMessage(cause)}`, { cause });
    }
  }
}

/** Writes `files` as one batch. If any write fails, no existing file is replaced. */
export function writeAtomically(files: Iterable<readonly [path: string, content: FileContent]>): void {
  Atomics.add(writeState, ACTIVE_WRITE_COUNT, 1);
  try {
    const batch = new AtomicWriteBatch();
    for (const [path, content] of files) batch.add(path, content);
    batch.commit();
  } finally {
    Atomics.sub(writeState, ACTIVE_WRITE_COUNT, 1);
    Atomics.notify(writeState, ACTIVE_WRITE_COUNT);
  }
}
