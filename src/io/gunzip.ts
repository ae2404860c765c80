import { TenkayError } from "../util/errors.ts";
import { concatBytes } from "./table/buffered-reader.ts";

/** A browser decompresses each input chunk in full, and a chunk can expand 1000-fold. */
const COMPRESSED_CHUNK_BYTES = 1 << 17;

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

async function writeChunks(writer: WritableStreamDefaultWriter<BufferSource>, chunks: Chunks): Promise<void> {
  for await (const chunk of chunks) {
    for (let offset = 0; offset < chunk.length; offset += COMPRESSED_CHUNK_BYTES)
      await writer.write(chunk.subarray(offset, offset + COMPRESSED_CHUNK_BYTES) as BufferSource);
  }
  await writer.close();
}

/** @throws TypeError if the data is corrupt. */
export async function* streamDecompression(chunks: Chunks, format: CompressionFormat): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream(format);
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  void writeChunks(writer, chunks).catch((error: unknown) => writer.abort(error).catch(() => {}));
  for (let next; !(next = await reader.read()).done;) yield next.value;
}

/** Decompresses a gzip stream. `path` is used in error messages. */
export async function* streamGunzip(chunks: Chunks, path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* streamDecompression(chunks, "gzip");
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    const problem = "its gzip data is damaged, cut short or in several parts. Copy it again, or unpack it first.";
    throw new TenkayError(`Cannot read ${path}: ${problem}`, { cause });
  }
}

export async function gunzip(bytes: Uint8Array, maxBytes: number, path: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of streamGunzip([bytes], path)) {
    length += chunk.length;
    if (length > maxBytes) throw new TenkayError(`Cannot read ${path}: it unpacks to more than the size limit.`);
    chunks.push(chunk);
  }
  return concatBytes(chunks);
}
