import { packBlob, unpackBlob } from "../io/blob.ts";
import { computeSha256 } from "../util/digest.ts";
import { TenkayError } from "../util/errors.ts";

/** A content-addressed key-value store. A key is a digest of all inputs of its value, so an entry never changes. */
export interface Store {
  /** A corrupt entry is treated as missing, here and in `get`. */
  has(key: string): Promise<boolean>;
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, bytes: Uint8Array): Promise<void>;
}

export async function buildCacheKey(kind: string, dependencies: object): Promise<string> {
  return `${kind}-${(await computeSha256(packBlob(dependencies))).slice(0, 40)}`;
}

/** Returns the decoded entry, or undefined if it is missing. */
export async function readCached<T>(store: Store, key: string): Promise<T | undefined> {
  const bytes = await store.get(key);
  return bytes && unpackBlob<T>(bytes);
}

export function createMissingEntryError(key: string): TenkayError {
  return new TenkayError(`The cache entry ${key} was deleted or corrupted during the run. Run the study again.`);
}

/** @throws TenkayError if the entry is missing. */
export async function readRequiredBytes(store: Store, key: string): Promise<Uint8Array> {
  const bytes = await store.get(key);
  if (!bytes) throw createMissingEntryError(key);
  return bytes;
}

/**
 * Returns the decoded entry.
 * @throws TenkayError if it is missing.
 */
export async function readRequired<T>(store: Store, key: string): Promise<T> {
  return unpackBlob<T>(await readRequiredBytes(store, key));
}

/** Returns the stored value, computing and storing it first if it is missing. */
export async function getOrCompute<T extends object>(
  store: Store,
  key: string,
  compute: () => T | Promise<T>,
): Promise<T> {
  const cached = await readCached<T>(store, key);
  if (cached) return cached;
  const value = await compute();
  await store.put(key, packBlob(value));
  return value;
}

/** Computes and stores the value if it is missing, and returns `key`. */
export async function ensureCached(store: Store, key: string, compute: () => Promise<object>): Promise<string> {
  if (!(await store.has(key))) await store.put(key, packBlob(await compute()));
  return key;
}

export class MemoryStore implements Store {
  private readonly entries = new Map<string, Uint8Array>();

  has(key: string): Promise<boolean> {
    return Promise.resolve(this.entries.has(key));
  }

  get(key: string): Promise<Uint8Array | undefined> {
    return Promise.resolve(this.entries.get(key));
  }

  put(key: string, bytes: Uint8Array): Promise<void> {
    this.entries.set(key, bytes);
    return Promise.resolve();
  }
}
