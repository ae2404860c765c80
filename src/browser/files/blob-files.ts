import { createSHA256 } from "hash-wasm";
import { computeSha256 } from "../../util/digest.ts";
import { TenkayError } from "../../util/errors.ts";
import { type FileSource, isGzip } from "../../util/files.ts";
import { gunzip, streamGunzip } from "../../io/gunzip.ts";
import { toBlob, toBytes, type FileContent } from "./dropped-files.ts";

const CHUNK_BYTES = 4 << 20;
/** Web Crypto is native and runs in another thread, but it needs the whole file in memory. */
const MAX_WEB_CRYPTO_BYTES = 256 << 20;

/** Reads the user's files. In a worker, this is a proxy of the page's `PageHost`. */
export interface RemoteFileReader {
  getContent(path: string): Promise<FileContent>;
  readBytes(path: string, range?: [start: number, end: number]): Promise<Uint8Array>;
  /** The entry of an unreadable file is undefined. */
  readMany(paths: string[]): Promise<(Uint8Array | undefined)[]>;
  list(path: string): Promise<string[] | undefined>;
}

export async function readContent(content: FileContent, path: string): Promise<Uint8Array> {
  try {
    return await toBytes(content);
  } catch (cause) {
    if (!(cause instanceof DOMException)) throw cause;
    const reason = "it has changed or moved since you added it, or is too large for a browser. Add it again.";
    throw new TenkayError(`Cannot read ${path}: ${reason}`, { cause });
  }
}

async function* readChunks(blob: Blob, path: string): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < blob.size; offset += CHUNK_BYTES)
    yield await readContent(blob.slice(offset, offset + CHUNK_BYTES), path);
}

/**
 * Reads that start in the same microtask share one message. A file that fails is read again alone, to get its error.
 */
function createBatchedRead(reader: RemoteFileReader): FileSource["read"] {
  let batch: { paths: string[]; contents: ReturnType<RemoteFileReader["readMany"]> } | undefined;
  return async (path) => {
    const paths = batch?.paths ?? [];
    const { contents } = (batch ??= {
      paths,
      contents: Promise.resolve().then(() => {
        batch = undefined;
        return reader.readMany(paths);
      }),
    });
    const index = paths.push(path) - 1;
    return (await contents)[index] ?? reader.readBytes(path);
  };
}

export function createBlobFileSource(reader: RemoteFileReader): FileSource {
  return {
    read: createBatchedRead(reader),
    readPart: (path, start, end) => reader.readBytes(path, [start, end]),
    async *stream(path) {
      const blob = toBlob(await reader.getContent(path));
      // A deleted file reports a size of 0. Reading it raises the error that distinguishes it from an empty file.
      const isCompressed = isGzip(await readContent(blob.size > 0 ? blob.slice(0, 2) : blob, path));
      yield* isCompressed ? streamGunzip(readChunks(blob, path), path) : readChunks(blob, path);
    },
    async computeSha256(path) {
      const blob = toBlob(await reader.getContent(path));
      if (blob.size <= MAX_WEB_CRYPTO_BYTES) return computeSha256(await readContent(blob, path));
      const hash = await createSHA256();
      for await (const chunk of readChunks(blob, path)) hash.update(chunk);
      return hash.digest("hex");
    },
    list: (path) => reader.list(path),
    gunzip,
  };
}
