import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";
import { BUILD } from "#build-info";
import { DiskStore } from "./disk-store.ts";
import { withInterruptCleanup } from "../interrupts.ts";

/** Matches the subdirectory that holds one build's entries. Nothing else in the cache directory is modified. */
export const BUILD_DIRECTORY_PATTERN = /^build-[0-9a-f]{16}$/;

export function resolveCacheRoot(cacheDirectory?: string): string {
  const { TENKAY_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(cacheDirectory ?? (TENKAY_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "tenkay")));
}

export function openCache(cacheDirectory?: string): DiskStore {
  const root = resolveCacheRoot(cacheDirectory);
  const directory = join(root, `build-${BUILD}`);
  try {
    // The cache holds licensed text, so it is private unless its root exists and only its owner and group can write to it.
    const isGroupShared = ((statSync(root, { throwIfNoEntry: false })?.mode ?? 0) & 0o022) === 0o020;
    mkdirSync(directory, { recursive: true, mode: isGroupShared ? 0o770 : 0o700 });
  } catch (cause) {
    throw new TenkayError(
      `Cannot use the cache: ${getErrorMessage(cause)}. Pass a different --cache directory, or add --no-cache.`,
      { cause },
    );
  }
  return new DiskStore(directory);
}

/** Calls `callback` with the disk cache or, if `cache` is false, with a temporary store that is deleted afterwards. */
export async function withStore<T>(
  cache: string | boolean | undefined,
  callback: (store: DiskStore) => Promise<T>,
): Promise<T> {
  if (cache !== false) return callback(openCache(cache === true ? undefined : cache));
  const directory = mkdtempSync(join(tmpdir(), "tenkay-"));
  const removeDirectory = (): void => rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  try {
    return await withInterruptCleanup(() => callback(new DiskStore(directory)), removeDirectory);
  } finally {
    removeDirectory();
  }
}
