import { copyFileSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { EntryCache } from "../../execution/entry-cache.ts";
import { createMissingEntryError, type Store } from "../../execution/store.ts";
import { writeAtomically } from "../write-atomically.ts";

const CHECKSUM_BYTES = 4;

/**
 * Stores each entry as a file that holds its bytes followed by their CRC-32. Files are created by an atomic rename, so
 * several processes can share a directory and be killed at any time.
 */
export class DiskStore implements Store {
  private readonly memoryCache = new EntryCache();
  readonly directory: string;

  constructor(directory: string) {
    this.directory = directory;
  }

  /** Checks the file rather than the in-memory cache, because other workers rely on the result. */
  has(key: string): Promise<boolean> {
    return Promise.resolve(this.readEntry(key) !== undefined);
  }

  get(key: string): Promise<Uint8Array | undefined> {
    return this.memoryCache.get(key, () => this.readEntry(key));
  }

  put(key: string, bytes: Uint8Array): Promise<void> {
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUint32LE(crc32(bytes));
    writeAtomically([[this.getEntryPath(key), [bytes, checksum]]]);
    this.memoryCache.set(key, bytes);
    return Promise.resolve();
  }

  /** Copies an entry to `path` without verifying its checksum, so this run must have written or verified the entry. */
  copyTo(path: string, key: string): void {
    const stats = statSync(this.getEntryPath(key), { throwIfNoEntry: false });
    if (!stats) throw createMissingEntryError(key);
    copyFileSync(this.getEntryPath(key), path);
    truncateSync(path, stats.size - CHECKSUM_BYTES);
  }

  private readEntry(key: string): Uint8Array | undefined {
    let file: Buffer;
    try {
      file = readFileSync(this.getEntryPath(key));
    } catch {
      return undefined;
    }
    const length = file.length - CHECKSUM_BYTES;
    const isIntact = length >= 0 && crc32(file.subarray(0, length)) === file.readUint32LE(length);
    return isIntact ? new Uint8Array(file.buffer, file.byteOffset, length) : undefined;
  }

  /**
   * A key is `<kind>-<digest>`. Subdirectories by kind and, for filings, by digest prefix limit the size of each
   * directory.
   */
  private getEntryPath(key: string): string {
    const [kind, digest] = key.split("-");
    return join(this.directory, kind, kind === "filing" ? digest.slice(0, 2) : "", key);
  }
}
