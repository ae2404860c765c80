import { getErrorMessage, TenkayError } from "../../util/errors.ts";
import type { ByteRange, TextSource } from "../text-source.ts";
import { checkRowBytes, checkRowCount } from "./limits.ts";
import { type BufferedReader, concatBytes, LINE_FEED } from "./buffered-reader.ts";
import type { RawColumn, RawTable } from "./raw-table.ts";
import { buildObjectHead, createObjectTable, type RowObject, formatCellValue, ValueColumnBuilder } from "./values.ts";

const decoder = new TextDecoder();

function isObject(value: unknown): value is RowObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function parseJson(bytes: Uint8Array, origin: string): unknown {
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch (cause) {
    throw new TenkayError(`${origin} is not valid JSON (${getErrorMessage(cause).slice(0, 120)}).`, { cause });
  }
}

export function parseJsonObject(bytes: Uint8Array, origin: string): RowObject {
  const value = parseJson(bytes, origin);
  if (isObject(value)) return value;
  throw new TenkayError(`${origin} is not a JSON object, such as {"cik": 320193}.`);
}

interface JsonLine {
  row: RowObject;
  range: ByteRange;
}

/** A blank line gives an empty row, so that row numbers equal line numbers. */
async function* parseJsonLines(chunks: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<JsonLine[]> {
  let pending: Uint8Array[] = [];
  let [start, position, lineCount] = [0, 0, 0];
  const parseChunk = (chunk: Uint8Array): JsonLine[] => {
    const lines: JsonLine[] = [];
    let lineStart = 0;
    for (let end; (end = chunk.indexOf(0x0a, lineStart)) >= 0; lineStart = end + 1) {
      const bytes = concatBytes([...pending, chunk.subarray(lineStart, end)]);
      const origin = `${name}, row ${++lineCount}`;
      const row = bytes.every((byte) => byte <= 0x20) ? {} : parseJsonObject(bytes, origin);
      lines.push({ row, range: [start, position + end] });
      [pending, start] = [[], position + end + 1];
    }
    pending.push(chunk.subarray(lineStart));
    position += chunk.length;
    checkRowBytes(position - start, `${name}, row ${lineCount + 1}`);
    checkRowCount(lineCount, name);
    return lines;
  };
  for await (const chunk of chunks) yield parseChunk(chunk);
  yield parseChunk(LINE_FEED);
}

/** Whether the content has an object on each line, and is not one JSON value. */
function isJsonLines({ prefix, name }: BufferedReader): boolean {
  return /\.(jsonl|ndjson)(\.gz)?$/i.test(name) || /^\s*\{.*\}\s*\n\s*\{/.test(decoder.decode(prefix));
}

/** An array of rows, an object of rows such as EDGAR's ticker map, or one row. */
async function openJsonValue(reader: BufferedReader): Promise<RawTable> {
  const value = parseJson(await reader.readAll(), reader.name) as object;
  const members: unknown[] = Object.values(value);
  // By default pandas writes one object per column, keyed by row index.
  if (!Array.isArray(value) && isObject(members[0]) && "0" in members[0]) {
    throw new TenkayError(
      `${reader.name} has an object for each column. Write rows, as with pandas' orient="records".`,
    );
  }
  if (members.every(isObject)) return createObjectTable(reader.name, "JSON", members);
  if (isObject(value)) return createObjectTable(reader.name, "JSON", [value]);
  throw new TenkayError(`${reader.name} is not a list of rows. Write each row as an object, such as {"cik": 320193}.`);
}

/** `seekablePath` is the file's path, if documents can be read from it later by byte range. */
export async function openJsonTable(reader: BufferedReader, seekablePath?: string): Promise<RawTable> {
  if (!isJsonLines(reader)) return openJsonValue(reader);
  const { name } = reader;
  const batches = parseJsonLines(reader.readChunks(), name);
  let batch = await batches.next();
  while (!batch.done && batch.value.length === 0) batch = await batches.next();
  const head = buildObjectHead(batch.done ? [] : batch.value.map((line) => line.row));
  const keys = new Set(head[0]);
  return {
    name,
    format: "JSONL",
    defaultsToDecimalPoint: true,
    hasKeyRow: true,
    head,
    async read(_, __, requests) {
      const builder = new ValueColumnBuilder(name);
      const collectors = requests.map(({ index, type }) => {
        const key = head[0][index];
        if (type === "document" && seekablePath) return createRangeCollector(seekablePath, key);
        const cells = builder.createCollector(type);
        return { add: (line: JsonLine) => cells.push(line.row[key]), toColumn: () => cells.toColumn() };
      });
      const lateKeys = new Set<string>();
      let rowCount = 0;
      for (; !batch.done; batch = await batches.next()) {
        for (const line of batch.value) {
          for (const key in line.row) if (!keys.has(key)) lateKeys.add(key);
          for (const collector of collectors) collector.add(line);
        }
        rowCount += batch.value.length;
      }
      const columns = collectors.map((collector) => collector.toColumn());
      return { rowCount, firstRowNumber: 1, columns, texts: builder.texts, lateHeadings: [...lateKeys] };
    },
  };
}

function createRangeCollector(path: string, key: string): { add(line: JsonLine): void; toColumn(): RawColumn } {
  const keys = [key];
  const sources: (TextSource | undefined)[] = [];
  return {
    add: ({ row, range }) => sources.push(formatCellValue(row[key]) ? { kind: "json", path, range, keys } : undefined),
    toColumn: () => ({ type: "document", sources }),
  };
}
