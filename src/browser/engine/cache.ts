import type { FileContent } from "../files/dropped-files.ts";

const MAX_BYTES_IN_MEMORY = 512 << 20;

/**
 * Task results by cache key, for the lifetime of the page. They stay out of IndexedDB, so that they never use the
 * storage quota that saved runs need.
 */
export class TaskCache {
  private readonly entries = new Map<string, FileContent>();
  private readonly usedKeys = new Set<string>();
  private bytesInMemory = 0;

  /** When this is false, further entries should be blobs, which the browser can move to disk. */
  get hasCapacity(): boolean {
    return this.bytesInMemory < MAX_BYTES_IN_MEMORY;
  }

  get(key: string): FileContent | undefined {
    this.usedKeys.add(key);
    return this.entries.get(key);
  }

  put(key: string, content: FileContent): void {
    this.delete(key);
    this.usedKeys.add(key);
    this.entries.set(key, content);
    if (content instanceof Uint8Array) this.bytesInMemory += content.length;
  }

  /** Deletes the entries that were neither read nor written since the last call. */
  evictUnused(): void {
    for (const key of this.entries.keys()) if (!this.usedKeys.has(key)) this.delete(key);
    this.usedKeys.clear();
  }

  clear(): void {
    this.usedKeys.clear();
    this.evictUnused();
  }

  private delete(key: string): void {
    const content = this.entries.get(key);
    if (content instanceof Uint8Array) this.bytesInMemory -= content.length;
    this.entries.delete(key);
  }
}
