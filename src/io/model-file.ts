// The container of every `.tenkay` file: the magic "TENKAY", a format version, a CRC-32 of the rest, and a blob.
import crc32 from "crc-32";
import { packBlob, unpackBlob } from "./blob.ts";
import { TenkayError } from "../util/errors.ts";

const MAGIC = "TENKAY";
const FORMAT_VERSION = 2;
const VERSION_OFFSET = 6;
const CHECKSUM_OFFSET = 8;
const HEADER_BYTES = 16;

/**
 * @param kind The type of the content, such as "study model". It is stored in the file.
 * @param content A codec's stored record. Its keys are written as they are, so it must not be an internal object.
 */
export function serializeModel(kind: string, content: object): Uint8Array {
  const bytes = packBlob({ kind, content }, HEADER_BYTES);
  const header = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(MAGIC));
  header.setUint16(VERSION_OFFSET, FORMAT_VERSION, true);
  header.setInt32(CHECKSUM_OFFSET, crc32.buf(bytes.subarray(CHECKSUM_OFFSET + 4)), true);
  return bytes;
}

/**
 * @param sourceName Identifies `bytes` in error messages.
 * @throws TenkayError if `bytes` is not a tenkay file, has a newer format, fails its checksum or is of another `kind`.
 */
export function deserializeModel<T>(kind: string, bytes: Uint8Array, sourceName: string): T {
  if (bytes.length < HEADER_BYTES || String.fromCharCode(...bytes.subarray(0, MAGIC.length)) !== MAGIC) {
    throw new TenkayError(`${sourceName} is not a ${kind} saved by tenkay.`);
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const format = header.getUint16(VERSION_OFFSET, true);
  if (format > FORMAT_VERSION) {
    throw new TenkayError(
      `${sourceName} has format ${format}, and this tenkay reads up to format ${FORMAT_VERSION}. Upgrade tenkay to open it.`,
    );
  }
  if (format === 0 || header.getInt32(CHECKSUM_OFFSET, true) !== crc32.buf(bytes.subarray(CHECKSUM_OFFSET + 4))) {
    throw new TenkayError(`${sourceName} is damaged: its checksum does not match. Copy it again, or save it again.`);
  }
  const payload = unpackBlob<{ kind: string; content: T }>(bytes.subarray(HEADER_BYTES));
  if (payload.kind !== kind) throw new TenkayError(`${sourceName} holds a ${payload.kind}, and a ${kind} is needed.`);
  return payload.content;
}
