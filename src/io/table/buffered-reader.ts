import { checkWholeFileBytes } from "./limits.ts";

const PREFIX_BYTES = 1 << 20;
/** Small enough for a chunk and its field offsets to stay in the CPU cache. */
const CHUNK_BYTES = 1 << 18;

/** A single part is returned without copying. */
export function concatBytes(parts: Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const joined = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  parts.reduce((offset, part) => (joined.set(part, offset), offset + part.length), 0);
  return joined;
}

/** Reads a file or an archive member once, sequentially, and buffers a prefix for format detection. */
export class BufferedReader {
  /** The first megabyte or more. */
  prefix: Uint8Array = new Uint8Array();
  /** Whether `prefix` is the entire content. */
  isPrefixComplete = false;
  /** The length of the entire content, if it is known in advance. */
  byteLength?: number;
  /** Streams the entire content again from its start, as `FileSource.streamTransient` does. */
  reopenTransient?: () => AsyncIterable<Uint8Array>;
  readonly name: string;
  private readonly source: AsyncIterator<Uint8Array> | Iterator<Uint8Array>;

  private constructor(name: string, source: AsyncIterator<Uint8Array> | Iterator<Uint8Array>) {
    this.name = name;
    this.source = source;
  }

  static async open(name: string, chunks: AsyncIterable<Uint8Array> | Uint8Array): Promise<BufferedReader> {
    const source = chunks instanceof Uint8Array ? splitBytes(chunks) : chunks[Symbol.asyncIterator]();
    const reader = new BufferedReader(name, source);
    if (chunks instanceof Uint8Array) reader.byteLength = chunks.length;
    const parts: Uint8Array[] = [];
    for (let byteCount = 0; byteCount < PREFIX_BYTES && !reader.isPrefixComplete;) {
      const next = await source.next();
      if (next.done) reader.isPrefixComplete = true;
      else byteCount += parts[parts.push(next.value) - 1].length;
    }
    reader.prefix = concatBytes(parts);
    return reader;
  }

  async *readChunks(): AsyncGenerator<Uint8Array> {
    for (let chunk = this.prefix; ;) {
      yield* splitBytes(chunk);
      const next = await this.source.next();
      if (next.done) return;
      chunk = next.value;
    }
  }

  /** Like `readChunks`, but each chunk is valid only until the next is requested. */
  async *readTransientChunks(): AsyncGenerator<Uint8Array> {
    if (!this.reopenTransient || this.isPrefixComplete) yield* this.readChunks();
    else for await (const chunk of this.reopenTransient()) yield* splitBytes(chunk);
  }

  async readAll(): Promise<Uint8Array> {
    const parts: Uint8Array[] = [];
    let byteCount = 0;
    for await (const chunk of this.readChunks()) {
      parts.push(chunk);
      byteCount += chunk.length;
      checkWholeFileBytes(byteCount, this.name);
    }
    return concatBytes(parts);
  }

  async close(): Promise<void> {
    await this.source.return?.();
  }
}

function* splitBytes(bytes: Uint8Array): Generator<Uint8Array> {
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) yield bytes.subarray(offset, offset + CHUNK_BYTES);
}

/** Returns the length of a leading UTF-8 byte order mark, or 0. */
export function getBomLength(bytes: Uint8Array): number {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
}

export const LINE_FEED = Uint8Array.of(0x0a);
