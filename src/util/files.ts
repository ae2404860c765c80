/** A platform's access to the user's files. Paths use "/". A missing file throws a TenkayError that names it. */
export interface FileSource {
  /** The file's bytes as stored. */
  read(path: string): Promise<Uint8Array>;
  /**
   * The stored bytes from `start` up to `end` or the end of the file. If it is implemented, documents inside a table
   * stay on disk.
   */
  readPart?(path: string, start: number, end: number): Promise<Uint8Array>;
  /** The file's content in chunks, decompressed if it is gzipped. */
  stream(path: string): AsyncIterable<Uint8Array>;
  /**
   * The stored bytes in chunks, each of which is valid only until the next is requested. Reusing buffers spares the
   * page faults and garbage collections that a large file causes in `stream`.
   */
  streamTransient?(path: string): AsyncIterable<Uint8Array>;
  /** The number of bytes stored. If it is implemented, readers preallocate columns and skip unused parts of a file. */
  getSize?(path: string): Promise<number>;
  /** The SHA-256 hash of the file's bytes as stored, in hexadecimal. `signal` may stop the computation early. */
  computeSha256(path: string, signal?: AbortSignal): Promise<string>;
  /** The paths of all files below a directory, sorted; undefined if `path` is a file. */
  list(path: string): Promise<string[] | undefined>;
  /** Decompresses gzip data, and throws if the result exceeds `maxBytes`. `path` is used in error messages. */
  gunzip(bytes: Uint8Array, maxBytes: number, path: string): Promise<Uint8Array>;
  /** Decompresses raw deflate data, in larger chunks than a DecompressionStream does. */
  inflate?: (bytes: Uint8Array) => AsyncIterable<Uint8Array>;
  /** The platform's native codecs for Parquet pages, by Parquet's names. They replace the JavaScript codecs. */
  decompressors?: Record<string, (input: Uint8Array, outputLength: number) => Uint8Array>;
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Resolves `relativePath` against the directory of `baseFile`. An absolute path only has its backslashes converted. */
export function resolveRelativePath(baseFile: string, relativePath: string): string {
  const path = relativePath.replaceAll("\\", "/");
  return /^([a-z]:)?\//i.test(path) ? path : baseFile.slice(0, baseFile.lastIndexOf("/") + 1) + path;
}

/** Removes "." segments and resolves ".." segments. Leading ".." segments are kept, and a leading "/" is not. */
export function normalizePath(path: string): string {
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]/)) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment && segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}

/** For "a/b/c", returns "a" and "a/b". */
export function listParentDirectories(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
