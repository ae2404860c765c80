// A browser takes about a millisecond to open a file of any size, so a study's documents are prefetched while the user
// edits the form.
import { splitIntoChunks } from "../../util/collections.ts";
import { toBytes, type FileContent, type DroppedFiles } from "./dropped-files.ts";
import { PathResolver } from "./path-resolver.ts";

const MAX_BYTES = 256 << 20;
const CONCURRENT_READS = 16;

let prefetched = new WeakMap<FileContent, Uint8Array>();

export const getPrefetched = (content: FileContent): Uint8Array | undefined => prefetched.get(content);

/** Releases the files that an earlier call prefetched and `paths` does not include. */
export async function prefetchFiles(files: DroppedFiles, paths: string[], signal: AbortSignal): Promise<void> {
  const [previous, resolver] = [prefetched, new PathResolver(files.keys())];
  const current = (prefetched = new WeakMap());
  let totalBytes = 0;
  const read = async (path: string): Promise<void> => {
    const content = files.get(resolver.resolveFile(path));
    if (content instanceof Blob && (totalBytes += content.size) <= MAX_BYTES)
      current.set(content, previous.get(content) ?? (await toBytes(content)));
  };
  for (const batch of splitIntoChunks(paths, CONCURRENT_READS)) {
    if (signal.aborted || totalBytes > MAX_BYTES) return;
    // Read errors are ignored here: the run reports them with the table row.
    await Promise.allSettled(batch.map(read));
  }
}
