// Streams single members of a zip archive through the platform's native inflater. fflate, which zip.ts uses, is
// several times slower and does not expose a member's offset. The offsets are those of PKWARE's APPNOTE, section 4.3.
import type { FileSource } from "../util/files.ts";
import { streamDecompression } from "./gunzip.ts";
import { createZipError } from "./zip.ts";

export interface ZipEntry {
  method: number;
  storedBytes: Uint8Array;
  originalSize: number;
}

const [END_SIGNATURE, ZIP64_LOCATOR_SIGNATURE] = [0x06054b50, 0x07064b50];
const [END_BYTES, ZIP64_LOCATOR_BYTES, CENTRAL_HEADER_BYTES, LOCAL_HEADER_BYTES] = [22, 20, 46, 30];
/** A 32-bit field with this value is stored in the zip64 extra field. */
const ZIP64_PLACEHOLDER = 0xffffffff;
const ZIP64_FIELD_ID = 1;
const [STORED, DEFLATED] = [0, 8];

function findCentralDirectory(view: DataView): { offset: number; entryCount: number } {
  let end = view.byteLength - END_BYTES;
  while (view.getUint32(end, true) !== END_SIGNATURE) end--;
  const locator = end - ZIP64_LOCATOR_BYTES;
  if (locator < 0 || view.getUint32(locator, true) !== ZIP64_LOCATOR_SIGNATURE)
    return { offset: view.getUint32(end + 16, true), entryCount: view.getUint16(end + 10, true) };
  const zip64End = view.getUint32(locator + 8, true);
  return { offset: view.getUint32(zip64End + 48, true), entryCount: view.getUint32(zip64End + 32, true) };
}

/** Returns the original size, the stored size and the local header's offset in the central header at `offset`. */
function readEntryLocation(view: DataView, offset: number, extraOffset: number): number[] {
  const values = [24, 20, 42].map((field) => view.getUint32(offset + field, true));
  if (!values.includes(ZIP64_PLACEHOLDER)) return values;
  while (view.getUint16(extraOffset, true) !== ZIP64_FIELD_ID) extraOffset += 4 + view.getUint16(extraOffset + 2, true);
  let valueOffset = extraOffset - 4;
  return values.map((value) =>
    value === ZIP64_PLACEHOLDER ? Number(view.getBigUint64((valueOffset += 8), true)) : value,
  );
}

/** Returns an archive's members by path, without decompressing them. `path` is used in error messages. */
export function readZipEntries(bytes: Uint8Array, path: string): Map<string, ZipEntry> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const entries = new Map<string, ZipEntry>();
  try {
    const directory = findCentralDirectory(view);
    for (let index = 0, { offset } = directory; index < directory.entryCount; index++) {
      const extraOffset = offset + CENTRAL_HEADER_BYTES + view.getUint16(offset + 28, true);
      const [originalSize, storedSize, header] = readEntryLocation(view, offset, extraOffset);
      const start = header + LOCAL_HEADER_BYTES + view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
      entries.set(new TextDecoder().decode(bytes.subarray(offset + CENTRAL_HEADER_BYTES, extraOffset)), {
        method: view.getUint16(offset + 10, true),
        storedBytes: bytes.subarray(start, start + storedSize),
        originalSize,
      });
      offset = extraOffset + view.getUint16(offset + 30, true) + view.getUint16(offset + 32, true);
    }
  } catch (cause) {
    throw createZipError(path, cause);
  }
  return entries;
}

/** @throws TenkayError if the member is corrupt, or longer than its declared size, on which the size limit relies. */
export async function* streamZipEntry(entry: ZipEntry, path: string, files: FileSource): AsyncGenerator<Uint8Array> {
  const { method, storedBytes, originalSize } = entry;
  try {
    if (method !== STORED && method !== DEFLATED) throw new Error(`unknown compression type ${method}`);
    const { inflate = (bytes: Uint8Array) => streamDecompression([bytes], "deflate-raw") } = files;
    let byteCount = 0;
    for await (const chunk of method === STORED ? [storedBytes] : inflate(storedBytes)) {
      if ((byteCount += chunk.length) > originalSize) throw new Error("a member exceeds its declared size");
      yield chunk;
    }
  } catch (cause) {
    throw createZipError(path, cause);
  }
}
