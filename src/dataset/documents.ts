// Reads a document in two steps, `readStoredBytes` and `decodeDocument`, so that a cache hit needs only the first.
import { TenkayError } from "../util/errors.ts";
import { type FileSource, isGzip } from "../util/files.ts";
import { decodeCell } from "../wasm/csv-scanner.ts";
import { formatMebibytes, MAX_DOCUMENT_BYTES } from "../io/limits.ts";
import type { TextSource } from "../io/text-source.ts";
import { concatBytes } from "../io/table/buffered-reader.ts";
import { parseJsonObject } from "../io/table/json.ts";
import { formatCellValue } from "../io/table/values.ts";

/** A full submission contains images and XBRL in addition to the report. */
const MAX_FILE_BYTES = 4 * MAX_DOCUMENT_BYTES;
const encoder = new TextEncoder();
const PARAGRAPH_BREAK = encoder.encode("\n\n");

/** Returns bytes that determine the document and can be hashed, without decompressing or parsing them. */
export async function readStoredBytes(files: FileSource, source: TextSource): Promise<Uint8Array> {
  if (source.kind === "inline") return encoder.encode(source.text);
  if (source.kind === "joined") {
    const parts = await Promise.all(source.parts.map((part) => readDocument(files, part)));
    return concatBytes(parts.flatMap((part) => [PARAGRAPH_BREAK, part]).slice(1));
  }
  const range = source.kind === "file" ? undefined : source.range;
  const bytes = await (range ? files.readPart!(source.path, ...range) : files.read(source.path));
  if (source.kind !== "json") return bytes;
  // The sections of a filing share one JSON object, so the keys are appended to give each a different hash.
  return concatBytes([bytes, encodeKeys(source.keys)]);
}

const encodeKeys = (keys: string[]): Uint8Array => encoder.encode(keys.join());

/**
 * Decompresses `bytes` if they are gzipped.
 * @throws If the result exceeds `MAX_FILE_BYTES`.
 */
export async function decompressFile(files: FileSource, path: string, bytes: Uint8Array): Promise<Uint8Array> {
  if (isGzip(bytes)) return files.gunzip(bytes, MAX_FILE_BYTES, path);
  if (bytes.length <= MAX_FILE_BYTES) return bytes;
  throw new TenkayError(`Cannot read ${path}: it is larger than the limit of ${formatMebibytes(MAX_FILE_BYTES)}.`);
}

/**
 * Loughran and McDonald's 10-X files start with a header of file statistics and SEC fields, which is not part of the
 * report.
 */
function stripTenXHeader(bytes: Uint8Array): Uint8Array {
  if (!/^\s*<Header>/.test(String.fromCharCode(...bytes.subarray(0, 16)))) return bytes;
  const end = new TextDecoder("latin1").decode(bytes.subarray(0, 1 << 18)).indexOf("</Header>");
  return end < 0 ? bytes : bytes.subarray(end + "</Header>".length);
}

/** Returns the document's content, given the result of `readStoredBytes`. */
export async function decodeDocument(files: FileSource, source: TextSource, stored: Uint8Array): Promise<Uint8Array> {
  switch (source.kind) {
    case "inline":
    case "joined":
      return stored;
    case "file":
      return stripTenXHeader(await decompressFile(files, source.path, stored));
    case "cell":
      return encoder.encode(decodeCell(stored));
    case "json": {
      const json = await decompressFile(
        files,
        source.path,
        stored.subarray(0, stored.length - encodeKeys(source.keys).length),
      );
      const row = parseJsonObject(json, source.path);
      return encoder.encode(source.keys.flatMap((key) => formatCellValue(row[key]) || []).join("\n\n"));
    }
  }
}

export async function readDocument(files: FileSource, source: TextSource): Promise<Uint8Array> {
  return decodeDocument(files, source, await readStoredBytes(files, source));
}
