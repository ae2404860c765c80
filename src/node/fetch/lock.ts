import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";

const SQLITE_BUSY = 5;
/** Long enough for one of two processes that start together to get the lock. */
const LOCK_TIMEOUT_MS = 200;

/**
 * Acquires an exclusive lock on `directory`, creating the directory if necessary. Dispose the result to release it.
 *
 * An exclusive transaction on an empty SQLite database is Node's only built-in access to operating system file locks.
 * Unlike a lock file with a timestamp or a process id, such a lock is released as soon as its process is killed, and
 * is kept while the process is suspended.
 *
 * @throws {TenkayError} If another process holds the lock, or `directory` is not writable.
 */
export function lockDirectory(directory: string): Disposable {
  let database: DatabaseSync | undefined;
  try {
    mkdirSync(directory, { recursive: true });
    database = new DatabaseSync(join(directory, "lock"), { timeout: LOCK_TIMEOUT_MS });
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return database;
  } catch (cause) {
    database?.close();
    throw new TenkayError(
      (cause as { errcode?: number }).errcode === SQLITE_BUSY
        ? `Another download holds the lock on ${directory}. Wait for it to finish, or pass a different --out directory.`
        : `Cannot write to ${directory}: ${getErrorMessage(cause)}`,
      { cause },
    );
  }
}
