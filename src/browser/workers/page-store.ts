import type { Remote } from "comlink";
import { TenkayError } from "../../util/errors.ts";
import { HAS_SHARED_MEMORY } from "../../wasm/module.ts";
import { EntryCache } from "../../execution/entry-cache.ts";
import type { Store } from "../../execution/store.ts";
import type { PageHost } from "../engine/page-host.ts";
import { toBlob, toBytes, type FileContent } from "../files/dropped-files.ts";

/** Up to this size, copying an entry to the page is cheaper than creating a blob or a shared buffer. */
const MAX_COPIED_BYTES = 1 << 14;

/** Shared memory is fastest. Blobs pass through another process, which moves them to disk when memory is low. */
function toCacheEntry(bytes: Uint8Array, hasCapacity: boolean): FileContent {
  if (!hasCapacity) return toBlob(bytes);
  if (bytes.length <= MAX_COPIED_BYTES) return bytes.slice();
  if (!HAS_SHARED_MEMORY) return toBlob(bytes);
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}

function throwStorageError(cause: unknown): never {
  if (!(cause instanceof DOMException)) throw cause;
  const hint = "Free some disk space, leave private browsing, or run the study with the command line.";
  throw new TenkayError(`The browser has no storage space for the study's intermediate results. ${hint}`, { cause });
}

export function createPageStore(host: Remote<PageHost>): Store {
  let hasCapacity = true;
  const recent = new EntryCache();
  const fetchEntry = async (key: string): Promise<Uint8Array | undefined> => {
    const content = await host.get(key);
    // Browsers will not decode or hash shared memory.
    return content instanceof Blob ? toBytes(content).catch(throwStorageError) : content?.slice();
  };
  return {
    has: (key) => host.has(key),
    get: (key) => recent.get(key, () => fetchEntry(key)),
    async put(key, bytes) {
      recent.set(key, bytes);
      hasCapacity = await host.put(key, toCacheEntry(bytes, hasCapacity));
    },
  };
}
