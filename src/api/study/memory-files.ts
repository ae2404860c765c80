import { computeSha256 } from "../../util/digest.ts";
import { TenkayError } from "../../util/errors.ts";
import { type FileSource, isGzip, normalizePath } from "../../util/files.ts";
import { gunzip, streamGunzip } from "../../io/gunzip.ts";
import { toBytes } from "../validation.ts";
import type { StudyOptions } from "./types.ts";

/** The methods of a `FileSource` that access file contents. They can be proxied to another thread. */
export type FileReader = Pick<FileSource, "read" | "list">;

export function createMemoryFileReader(files: StudyOptions["files"] = {}): FileReader {
  const contents = new Map(Object.entries(files).map(([path, content]) => [normalizePath(path), content]));
  const rejectMissingFile = (path: string): Promise<never> =>
    Promise.reject(
      new TenkayError(`Cannot read ${path}: it is not among the files or tables that runStudy was given.`),
    );
  return {
    async read(path) {
      const content = contents.get(normalizePath(path));
      // Copies the bytes, because posting a view to a worker would clone its whole underlying buffer.
      return content === undefined ? rejectMissingFile(path) : toBytes(content, path).slice();
    },
    async list(path) {
      const directory = normalizePath(path);
      if (contents.has(directory)) return undefined;
      const descendants = [...contents.keys()].filter((name) => !directory || name.startsWith(`${directory}/`));
      return descendants.length > 0 ? descendants.sort() : rejectMissingFile(path);
    },
  };
}

export function createFileSource(reader: FileReader): FileSource {
  return {
    read: (path) => reader.read(path),
    list: (path) => reader.list(path),
    async *stream(path) {
      const bytes = await reader.read(path);
      yield* isGzip(bytes) ? streamGunzip([bytes], path) : [bytes];
    },
    computeSha256: async (path) => computeSha256(await reader.read(path)),
    gunzip,
  };
}
