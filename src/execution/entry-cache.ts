import { LRUCache } from "lru-cache";

const MAX_BYTES = 128e6;

/** An in-memory LRU cache in front of a store, since every fold and vectorizer reads the same term counts. */
export class EntryCache {
  private readonly entries = new LRUCache<string, Uint8Array>({
    maxSize: MAX_BYTES,
    // lru-cache rejects a size of 0.
    sizeCalculation: (entry) => Math.max(1, entry.length),
  });

  /** Returns the cached entry, or calls `load` and caches its result. A missing entry is not cached. */
  async get(
    key: string,
    load: () => Uint8Array | undefined | Promise<Uint8Array | undefined>,
  ): Promise<Uint8Array | undefined> {
    const entry = this.entries.get(key) ?? (await load());
    if (entry) this.entries.set(key, entry);
    return entry;
  }

  set(key: string, entry: Uint8Array): void {
    this.entries.set(key, entry);
  }
}
