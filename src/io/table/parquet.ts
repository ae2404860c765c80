import {
  type AsyncBuffer,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
} from "hyparquet";
import { compressors as portableCompressors } from "hyparquet-compressors";
import { getSchemaPath, isFlatColumn } from "hyparquet/src/schema.js";
import { isTenkayError, getErrorMessage, TenkayError } from "../../util/errors.ts";
import type { FileSource } from "../../util/files.ts";
import type { BufferedReader } from "./buffered-reader.ts";
import { checkRowCount, checkWholeFileBytes } from "./limits.ts";
import { type IndexedValues, PageWriter } from "./page-writer.ts";
import { type ParquetColumn, readParquetLayout } from "./parquet-layout.ts";
import { readFlatPages } from "./parquet-pages.ts";
import type { ColumnType, RawColumn, RawTable } from "./raw-table.ts";
import { ValueColumnBuilder } from "./values.ts";

interface ParquetFile {
  file: AsyncBuffer;
  metadata: FileMetaData;
  compressors: Compressors;
}

function createParquetError(name: string, cause: unknown): TenkayError {
  return new TenkayError(`Cannot read ${name} as Parquet (${getErrorMessage(cause)}). Export it again.`, { cause });
}

async function wrapParquetErrors<T>(name: string, operation: () => T | Promise<T>): Promise<T> {
  try {
    return await operation();
  } catch (cause) {
    if (isTenkayError(cause)) throw cause;
    throw createParquetError(name, cause);
  }
}

const toArrayBuffer = (bytes: Uint8Array): ArrayBuffer =>
  (bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer;

/** A seekable file is read by range, which skips the columns that are not requested. */
async function openBuffer(reader: BufferedReader, files: FileSource, seekablePath?: string): Promise<AsyncBuffer> {
  const { byteLength } = reader;
  if (seekablePath === undefined || byteLength === undefined || reader.isPrefixComplete)
    return toArrayBuffer(await reader.readAll());
  checkWholeFileBytes(byteLength, reader.name);
  return {
    byteLength,
    slice: async (start, end = byteLength) =>
      toArrayBuffer(await files.readPart!(seekablePath, start, Math.min(end, byteLength))),
  };
}

/** Yields the pages of a column. It decodes one row group at a time, because decoded values use far more memory. */
async function* readPages(parquet: ParquetFile, name: string, type: ColumnType): AsyncGenerator<IndexedValues> {
  const { file, metadata, compressors } = parquet;
  const schemaPath = getSchemaPath(metadata.schema, [name]);
  let rowEnd = 0;
  for (const group of metadata.row_groups ?? []) {
    const rowCount = Number(group.num_rows);
    rowEnd += rowCount;
    const chunk = group.columns.find((column) => column.meta_data?.path_in_schema[0] === name)?.meta_data;
    if (chunk && isFlatColumn(schemaPath)) {
      const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
      const bytes = new Uint8Array(await file.slice(start, start + Number(chunk.total_compressed_size)));
      const hasRepeatedValues = type === "label";
      yield* readFlatPages({ bytes, metadata: chunk, schemaPath, compressors, rowCount, hasRepeatedValues });
      continue;
    }
    const pages: IndexedValues[] = [];
    await parquetRead({
      ...parquet,
      columns: [name],
      rowStart: rowEnd - rowCount,
      rowEnd,
      onChunk: ({ columnData }) => void pages.push({ values: columnData }),
    });
    yield* pages;
  }
}

async function readColumn(
  parquet: ParquetFile,
  column: ParquetColumn,
  type: ColumnType,
  builder: ValueColumnBuilder,
): Promise<RawColumn> {
  const rowCount = Number(parquet.metadata.num_rows);
  const writer = new PageWriter(type, rowCount, (values) => builder.buildColumn(type, values));
  if ("constant" in column) {
    writer.write({ values: [column.constant], indices: new Int32Array(rowCount) });
    return writer.column;
  }
  const textByTime = new Map<number, string>();
  const formatDate = (date: Date): string =>
    textByTime.getOrInsertComputed(date.getTime(), (time) => (Number.isNaN(time) ? "" : column.formatDate(date)));
  const formatDates = (values: ArrayLike<unknown>): ArrayLike<unknown> =>
    Array.isArray(values)
      ? values.map((value: unknown) => (value instanceof Date ? formatDate(value) : value))
      : values;
  const formattedValues = new WeakMap<ArrayLike<unknown>, ArrayLike<unknown>>();
  let valueCount = 0;
  for await (const { values, indices } of readPages(parquet, column.name, type)) {
    valueCount += (indices ?? values).length;
    if (valueCount <= rowCount)
      writer.write({ values: formattedValues.getOrInsertComputed(values, formatDates), indices });
  }
  if (valueCount !== rowCount) throw new Error(`"${column.name}" has ${valueCount} values in ${rowCount} rows`);
  return writer.column;
}

/** @param seekablePath The file's path, if `files` can read it by byte range. */
export async function openParquetTable(
  reader: BufferedReader,
  files: FileSource,
  seekablePath?: string,
): Promise<RawTable> {
  const { name } = reader;
  const file = await openBuffer(reader, files, seekablePath);
  const metadata = await wrapParquetErrors(name, () => parquetMetadataAsync(file));
  const rowCount = Number(metadata.num_rows);
  checkRowCount(rowCount, name);
  const layout = await wrapParquetErrors(name, () =>
    readParquetLayout(
      name,
      metadata,
      parquetSchema(metadata).children.map(({ element }) => element),
    ),
  );
  const parquet = { file, metadata, compressors: { ...portableCompressors, ...files.decompressors } };
  return {
    name,
    format: "Parquet",
    defaultsToDecimalPoint: true,
    hasKeyRow: true,
    head: layout.head,
    async read(_, __, requests) {
      const builder = new ValueColumnBuilder(name);
      const columns = [];
      for (const { index, type } of requests)
        columns.push(await wrapParquetErrors(name, () => readColumn(parquet, layout.columns[index], type, builder)));
      return { rowCount, firstRowNumber: 1, columns, texts: builder.texts };
    },
  };
}
