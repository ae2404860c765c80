import { readContent } from "../files/blob-files.ts";
import type { FileContent, DroppedFiles } from "../files/dropped-files.ts";
import { PathResolver } from "../files/path-resolver.ts";
import { getPrefetched } from "../files/prefetch.ts";
import type { TaskCache } from "./cache.ts";

/** The page's service to its workers: the user's files and the task cache, which both outlive a cancelled run. */
export class PageHost {
  private readonly locator: PathResolver;
  private readonly files: DroppedFiles;
  private readonly cache: TaskCache;

  constructor(files: DroppedFiles, cache: TaskCache) {
    this.files = files;
    this.cache = cache;
    this.locator = new PathResolver(files.keys());
  }

  getContent(path: string): FileContent {
    return this.files.get(this.locator.resolveFile(path)) as FileContent;
  }

  /** Posting a File to a worker costs twice as much as reading it here and posting the bytes. */
  readBytes(path: string, range?: [start: number, end: number]): Promise<Uint8Array> {
    const stored = this.getContent(path);
    const content = getPrefetched(stored) ?? stored;
    return readContent(range ? content.slice(...range) : content, path);
  }

  async readMany(paths: string[]): Promise<(Uint8Array | undefined)[]> {
    const reads = await Promise.allSettled(paths.map(async (path) => this.readBytes(path)));
    return reads.map((read) => (read.status === "fulfilled" ? read.value : undefined));
  }

  list(path: string): string[] | undefined {
    return this.locator.list(path);
  }

  has(key: string): boolean {
    return this.cache.get(key) !== undefined;
  }

  get(key: string): FileContent | undefined {
    return this.cache.get(key);
  }

  /** Returns whether the cache can hold further entries in memory. */
  put(key: string, content: FileContent): boolean {
    this.cache.put(key, content);
    return this.cache.hasCapacity;
  }
}
