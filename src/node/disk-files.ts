import { once } from "node:events";
import {
  closeSync,
  createReadStream,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { sep } from "node:path";
import { pipeline } from "node:stream";
import { Worker } from "node:worker_threads";
import { brotliDecompressSync, createGunzip, createInflateRaw, gunzipSync, zstdDecompressSync } from "node:zlib";
import { getErrorMessage, TenkayError } from "../util/errors.ts";
import { type FileSource, isGzip } from "../util/files.ts";
import { hashFile } from "./hash-file.ts";

const CHUNK_BYTES = 1 << 20;
/** A smaller file is hashed in less time than a thread takes to start. */
const MIN_THREADED_HASH_BYTES = 32 << 20;

const ERROR_DESCRIPTIONS: Record<string, string> = {
  ENOENT: "there is no such file. Check the path.",
  ENOTDIR: "there is no such file. Check the path.",
  EISDIR: "it is a directory, but a file is required.",
  EACCES: "permission is denied.",
  ERR_BUFFER_TOO_LARGE: "its decompressed size exceeds the limit.",
  Z_BUF_ERROR: "its gzip data is truncated. Copy or download it again.",
  Z_DATA_ERROR: "its gzip data is corrupt. Copy or download it again.",
};
/** Converts a native path to the forward slashes that `FileSource` uses. */
export function toPosixPath(path: string): string {
  return path.replaceAll(sep, "/");
}

/** Reads the uncompressed size, modulo 2^32, from the trailer of gzip data. */
export function readGzipSize(bytes: Uint8Array): number {
  return bytes.subarray(-4).reduceRight((size, byte) => size * 256 + byte, 0);
}

function createReadError(path: string, cause: unknown): TenkayError {
  const reason = ERROR_DESCRIPTIONS[(cause as NodeJS.ErrnoException).code ?? ""] ?? getErrorMessage(cause);
  return new TenkayError(`Cannot read ${path}: ${reason}`, { cause });
}

/**
 * Wraps a synchronous read, because a round trip through libuv's thread pool takes longer than reading a small file.
 */
function withReadError<T>(path: string, read: () => T): Promise<T> {
  try {
    return Promise.resolve(read());
  } catch (cause) {
    return Promise.reject(createReadError(path, cause));
  }
}

function readPart(path: string, start: number, end: number): Uint8Array {
  const descriptor = openSync(path, "r");
  try {
    const bytes = new Uint8Array(end - start);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}

const reportedLinks = new Set<string>();

/** Skips a dangling or circular symbolic link, with a warning unless it is hidden, as an editor's lock file is. */
function isListableFile(path: string): boolean {
  const stats = lstatSync(path);
  if (!stats.isSymbolicLink()) return stats.isFile();
  if (existsSync(path)) return statSync(path).isFile();
  if (!reportedLinks.has(path) && !/\/\.[^/]*$/.test(path))
    console.error(`Warning: ${path} was skipped: it is a symbolic link whose target cannot be reached.`);
  reportedLinks.add(path);
  return false;
}

const getSize = (path: string): Promise<number> => withReadError(path, () => statSync(path).size);

async function hashFileInThread(path: string, signal?: AbortSignal): Promise<string> {
  const worker = new Worker(new URL(import.meta.resolve("#hash-worker")), { workerData: path, execArgv: [] });
  try {
    const [sha256] = (await once(worker, "message", { signal })) as [string];
    return sha256;
  } catch (cause) {
    throw createReadError(path, cause);
  } finally {
    void worker.terminate();
  }
}

/** Alternates between two buffers, so that the next chunk is read while the caller processes the current one. */
async function* streamTransient(path: string): AsyncGenerator<Uint8Array> {
  const throwReadError = (cause: unknown): never => {
    throw createReadError(path, cause);
  };
  const file = await open(path).catch(throwReadError);
  const buffers = [new Uint8Array(CHUNK_BYTES), new Uint8Array(CHUNK_BYTES)];
  let nextRead = file.read(buffers[0]);
  try {
    for (let index = 1; ; index++) {
      const { buffer, bytesRead } = await nextRead.catch(throwReadError);
      if (bytesRead === 0) return;
      nextRead = file.read(buffers[index % 2]);
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await Promise.allSettled([nextRead, file.close()]);
  }
}

/** One output buffer of the declared length avoids concatenating many small ones. */
const createDecompressor =
  (decompress: (input: Uint8Array, options: { maxOutputLength: number; chunkSize: number }) => Uint8Array) =>
  (input: Uint8Array, outputLength: number): Uint8Array =>
    decompress(input, { maxOutputLength: outputLength + 1, chunkSize: outputLength + 1024 });

export const diskFiles: FileSource = {
  read: (path) => withReadError(path, () => readFileSync(path)),

  readPart: (path, start, end) => withReadError(path, () => readPart(path, start, end)),

  async *stream(path) {
    try {
      const isCompressed = isGzip(readPart(path, 0, 2));
      const fileStream = createReadStream(path, { highWaterMark: CHUNK_BYTES });
      yield* isCompressed ? pipeline(fileStream, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : fileStream;
    } catch (cause) {
      throw createReadError(path, cause);
    }
  },

  streamTransient,

  getSize,

  computeSha256: async (path, signal) =>
    (await getSize(path)) < MIN_THREADED_HASH_BYTES
      ? withReadError(path, () => hashFile(path))
      : hashFileInThread(path, signal),

  inflate: (bytes) => createInflateRaw({ chunkSize: CHUNK_BYTES }).end(bytes),

  decompressors: {
    BROTLI: createDecompressor(brotliDecompressSync),
    GZIP: createDecompressor(gunzipSync),
    ZSTD: createDecompressor(zstdDecompressSync),
  },

  list: (path) =>
    withReadError(path, () => {
      if (!statSync(path).isDirectory()) return undefined;
      return readdirSync(path, { recursive: true, encoding: "utf8" })
        .map((name) => `${path.replace(/\/$/, "")}/${toPosixPath(name)}`)
        .filter(isListableFile)
        .sort();
    }),

  gunzip: (bytes, maxBytes, path) =>
    withReadError(path, () => {
      // One output buffer of the declared size avoids concatenating many small ones.
      return gunzipSync(bytes, {
        maxOutputLength: maxBytes,
        chunkSize: Math.min(readGzipSize(bytes), maxBytes) + 1024,
      });
    }),
};
