// Decodes the pages of a flat Parquet column to dictionaries and typed index arrays. hyparquet's own reader would
// create a JavaScript value for every row.
import type { ColumnMetaData, Compressors, DecodedArray, SchemaTree } from "hyparquet";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readPlain } from "hyparquet/src/plain.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import type { IndexedValues } from "./page-writer.ts";

type PageHeader = ReturnType<typeof parquetHeader>;
type ColumnDecoder = Parameters<typeof readPage>[2];
type DataReader = Parameters<typeof parquetHeader>[0];

/** An unaligned value of this many bits fits in one 32-bit load. */
const MAX_PACKED_BITS = 25;
const NULL_INDEX = -1;

const createReader = (bytes: Uint8Array): DataReader => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength),
  offset: 0,
});

function unpackBits({ view, offset }: DataReader, bitWidth: number, output: Int32Array): void {
  const mask = 2 ** bitWidth - 1;
  const lastWordOffset = bitWidth > MAX_PACKED_BITS ? -1 : view.byteLength - 4;
  for (let index = 0, bit = 0; index < output.length; index++, bit += bitWidth) {
    const byteOffset = offset + (bit >>> 3);
    if (byteOffset <= lastWordOffset) {
      output[index] = (view.getInt32(byteOffset, true) >>> (bit & 7)) & mask;
      continue;
    }
    let word = 0;
    for (let byte = ((bit & 7) + bitWidth - 1) >> 3; byte >= 0; byte--)
      word = word * 256 + view.getUint8(byteOffset + byte);
    output[index] = Math.floor(word / 2 ** (bit & 7)) & mask;
  }
}

/** Decodes `count` integers in Parquet's hybrid of run-length encoding and bit packing. */
function decodeHybridRuns(reader: DataReader, bitWidth: number, count: number): Int32Array {
  const output = new Int32Array(count);
  for (let start = 0; bitWidth > 0 && start < count;) {
    const header = readVarInt(reader);
    const length = header >>> 1;
    if (header & 1) {
      unpackBits(reader, bitWidth, output.subarray(start, (start += 8 * length)));
      reader.offset += length * bitWidth;
    } else {
      let value = 0;
      for (let shift = 0; shift < bitWidth; shift += 8) value |= reader.view.getUint8(reader.offset++) << shift;
      output.fill(value, start, (start += length));
    }
  }
  return output;
}

/** Replaces each definition level with the index of its row's value, or NULL_INDEX. Returns the number of values. */
function convertLevelsToIndices(levels: Int32Array): number {
  let valueCount = 0;
  for (let row = 0; row < levels.length; row++) levels[row] = levels[row] === 0 ? NULL_INDEX : valueCount++;
  return valueCount;
}

function composeIndices(outer: Int32Array | undefined, inner: Int32Array): Int32Array {
  for (let row = 0; outer && row < outer.length; row++) if (outer[row] !== NULL_INDEX) outer[row] = inner[outer[row]];
  return outer ?? inner;
}

/** Dictionary-encodes `values`, so that each distinct one is converted once. */
function deduplicateValues(values: ArrayLike<number | bigint>): [distinctValues: DecodedArray, indices: Int32Array] {
  const indexByValue = new Map<number | bigint, number>();
  const indices = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const isRepeated = row > 0 && values[row] === values[row - 1];
    indices[row] = isRepeated ? indices[row - 1] : indexByValue.getOrInsert(values[row], indexByValue.size);
  }
  return [[...indexByValue.keys()], indices];
}

/** Decompresses a data page of either version, and splits it into its definition levels and its values. */
function splitDataPage(
  bytes: Uint8Array,
  { data_page_header_v2: v2Header, uncompressed_page_size: byteCount }: PageHeader,
  { element, codec, compressors }: ColumnDecoder,
): { levelBytes?: Uint8Array; valueBytes: Uint8Array } {
  const isNullable = element.repetition_type !== "REQUIRED";
  if (!v2Header) {
    const page = decompressPage(bytes, byteCount, codec, compressors);
    if (!isNullable) return { valueBytes: page };
    const levelEnd = 4 + createReader(page).view.getUint32(0, true);
    return { levelBytes: page.subarray(4, levelEnd), valueBytes: page.subarray(levelEnd) };
  }
  const levelStart = v2Header.repetition_levels_byte_length;
  const levelEnd = levelStart + v2Header.definition_levels_byte_length;
  const storedBytes = bytes.subarray(levelEnd);
  const isCompressed = v2Header.is_compressed !== false && byteCount > levelEnd;
  return {
    levelBytes: isNullable ? bytes.subarray(levelStart, levelEnd) : undefined,
    valueBytes: isCompressed ? decompressPage(storedBytes, byteCount - levelEnd, codec, compressors) : storedBytes,
  };
}

/** Returns the number of values in a page, and each row's index among them unless no row is null. */
function readNullIndices(rowCount: number, levelBytes?: Uint8Array): { valueCount: number; indices?: Int32Array } {
  if (!levelBytes) return { valueCount: rowCount };
  const reader = createReader(levelBytes);
  const isSingleRun = readVarInt(reader) === 2 * rowCount;
  if (isSingleRun && levelBytes[reader.offset] === 1) return { valueCount: rowCount };
  const indices = decodeHybridRuns(createReader(levelBytes), 1, rowCount);
  return { valueCount: convertLevelsToIndices(indices), indices };
}

export interface ColumnChunk {
  bytes: Uint8Array;
  metadata: ColumnMetaData;
  schemaPath: SchemaTree[];
  compressors: Compressors;
  rowCount: number;
  /** Whether the values are expected to repeat, as identifiers and dates do. */
  hasRepeatedValues: boolean;
}

/** Yields the values of each data page. Pages that share a dictionary have the same `values` object. */
export function* readFlatPages(chunk: ColumnChunk): Generator<IndexedValues> {
  const { bytes, metadata, schemaPath, compressors } = chunk;
  const { element } = schemaPath.at(-1)!;
  const pathInSchema = metadata.path_in_schema;
  const decoder: ColumnDecoder = {
    ...metadata,
    pathInSchema,
    element,
    schemaPath,
    compressors,
    parsers: DEFAULT_PARSERS,
  };
  const reader = createReader(bytes);
  let dictionary: DecodedArray = [];
  for (let remainingRows = chunk.rowCount; remainingRows > 0 && reader.offset < bytes.length - 1;) {
    const header = parquetHeader(reader);
    const { encoding, num_values: rowCount = 0 } = header.data_page_header ?? header.data_page_header_v2 ?? {};
    if (!(rowCount >= 0 && rowCount <= remainingRows && header.compressed_page_size >= 0))
      throw new Error(`a page of "${element.name}" has an invalid size`);
    remainingRows -= rowCount;
    if (encoding !== "PLAIN" && !encoding?.endsWith("_DICTIONARY")) {
      const { data = [] } = readPage(reader, header, decoder, undefined, 0);
      if (header.type === "DICTIONARY_PAGE") dictionary = convert(data, decoder);
      else yield { values: data };
      continue;
    }
    const pageBytes = bytes.subarray(reader.offset, (reader.offset += header.compressed_page_size));
    const { levelBytes, valueBytes } = splitDataPage(pageBytes, header, decoder);
    const { valueCount, indices } = readNullIndices(rowCount, levelBytes);
    if (encoding !== "PLAIN") {
      const dictionaryIndices = decodeHybridRuns(createReader(valueBytes.subarray(1)), valueBytes[0], valueCount);
      yield { values: dictionary, indices: composeIndices(indices, dictionaryIndices) };
      continue;
    }
    const values = readPlain(createReader(valueBytes), metadata.type, valueCount, element.type_length);
    if (chunk.hasRepeatedValues && ArrayBuffer.isView(values)) {
      const [distinctValues, valueIndices] = deduplicateValues(values);
      const typedValues = new (values.constructor as new (values: DecodedArray) => DecodedArray)(distinctValues);
      yield { values: convert(typedValues, decoder), indices: composeIndices(indices, valueIndices) };
    } else yield { values: convert(values, decoder), indices };
  }
}
