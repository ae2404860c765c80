import { TenkayError } from "../util/errors.ts";
import { resizeColumns } from "../wasm/linalg/layout.ts";
import type { SparseData } from "../wasm/matrix.ts";
import { type SvmlightBatch, readSvmlight } from "../wasm/svmlight/read.ts";
import { LINE_FEED, getBomLength } from "../io/table/buffered-reader.ts";
import { GrowableArray } from "../io/table/raw-table.ts";
import { withRuntime } from "./runtimes.ts";
import { MAX_COLUMNS } from "./rows.ts";

export interface SvmlightData {
  x: SparseData;
  y: Float64Array;
  /** Each row's qid, if the text has them. */
  groups?: Float64Array;
  /** Whether the first column has index 0 rather than 1. */
  zeroBased: boolean;
}

export interface SvmlightOptions {
  /** The column count. The default is the smallest that covers every index. Entries beyond it are dropped. */
  columns?: number;
  /** The default is true if index 0 occurs. It is required whenever `columns` is given. */
  zeroBased?: boolean;
}

const NEWLINE = 0x0a;
/** Small enough that a block is still in the CPU cache when it is parsed. */
const BLOCK_BYTES = 1 << 20;
const MAX_LINE_BYTES = 256 << 20;
/** This many entries take 3 GiB of the 4 GiB of WebAssembly memory. */
const MAX_ENTRIES = 400_000_000;
const NANOSECONDS_PER_BYTE = 2;
const NUMBER_PATTERN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Returns the reason why the token at byte offset `start` is invalid. */
function describeSyntaxError(text: Uint8Array, start: number): string {
  const decode = (from: number, to: number): string => new TextDecoder().decode(text.slice(from, to));
  const [token] = decode(start, start + 60).split(/[ \t\r\n#]/);
  const linePrefix = decode(text.lastIndexOf(NEWLINE, start) + 1, start);
  if (/[\0\ufffd]/.test(token)) return "this is not plain text. Save the file as UTF-8, or unpack it";
  if (/\r\s*$/.test(linePrefix)) return "the lines end in a lone carriage return. Save the file with LF or CR LF";
  const quotedToken = JSON.stringify(token);
  if (linePrefix.trim() === "")
    return `it starts with ${quotedToken}. A row starts with one target, a number such as -1 or 0.25`;
  if (token.startsWith("qid:"))
    return `${quotedToken} cannot be read. A qid is a number, and comes right after the target`;
  const [, index, value] = /^(\d+):(.*)$/.exec(token) ?? [];
  if (index === undefined)
    return `${quotedToken} is not an entry. Write index:value, as in 7:0.5, with spaces between entries`;
  if (index.length > 8 || +index > MAX_COLUMNS)
    return `the index of ${quotedToken} exceeds the limit of ${MAX_COLUMNS}`;
  if (!NUMBER_PATTERN.test(value))
    return `the value of ${quotedToken} is not a number such as 0.5. Omit the entry if the value is missing`;
  if (!Number.isFinite(Math.fround(+value))) return `the value of ${quotedToken} is too large. Scale the column down`;
  return `the index of ${quotedToken} is no greater than the one before it. Sort each row's entries, and give each index once`;
}

/** A streaming parser of SVMlight or LIBSVM text. It accepts chunks of any size. */
export class SvmlightReader {
  private readonly targets = new GrowableArray<Float64Array>(Float64Array);
  private readonly groups = new GrowableArray<Float64Array>(Float64Array);
  private readonly offsets = new GrowableArray<Uint32Array>(Uint32Array);
  private readonly indices = new GrowableArray<Uint32Array>(Uint32Array);
  private readonly values = new GrowableArray<Float32Array>(Float32Array);
  private pendingChunks: Uint8Array[] = [];
  private pendingBytes = 0;
  private totalBytes = 0;
  private lineCount = 0;
  private hasIndexZero = false;
  private maxIndex = 0;
  private readonly sourceName: string;
  private readonly expectedBytes: number;

  /**
   * @param sourceName Identifies the text in error messages.
   * @param expectedBytes The approximate total size. It only decides whether to use threads from the first chunk.
   */
  constructor(sourceName: string, expectedBytes: number) {
    this.sourceName = sourceName;
    this.expectedBytes = expectedBytes;
    this.offsets.push(0);
  }

  push(chunk: Uint8Array): void {
    for (let offset = this.totalBytes === 0 ? getBomLength(chunk) : 0; offset < chunk.length; offset += BLOCK_BYTES) {
      const block = chunk.subarray(offset, offset + BLOCK_BYTES);
      const end = block.lastIndexOf(NEWLINE) + 1;
      this.totalBytes += block.length;
      if (end > 0) {
        withRuntime(NANOSECONDS_PER_BYTE * Math.max(this.expectedBytes, this.totalBytes), (core) =>
          readSvmlight(core, [...this.pendingChunks, block.subarray(0, end)], MAX_COLUMNS, (rows, text) =>
            this.appendRows(rows, text),
          ),
        );
        [this.pendingChunks, this.pendingBytes] = [[], 0];
      }
      this.pendingChunks.push(block.subarray(end));
      if ((this.pendingBytes += block.length - end) > MAX_LINE_BYTES) this.throwLineError("it is longer than 256 MiB");
    }
  }

  /**
   * Ends the input. `requiredColumnCount` is the column count that the text's own indices need, whatever `columns` is.
   */
  finish({ columns, zeroBased }: SvmlightOptions = {}): SvmlightData & { requiredColumnCount: number } {
    this.push(LINE_FEED);
    if (zeroBased === false && this.hasIndexZero) {
      const hint = "Use the same index base in all files, or read the training file as zero-based too.";
      throw new TenkayError(`${this.sourceName} has index 0, and indices were expected to start at 1. ${hint}`);
    }
    // A zero-based test file may lack index 0 by chance, and a wrong guess would shift every column.
    if (zeroBased === undefined && columns !== undefined && !this.hasIndexZero) {
      throw new TenkayError(
        "zeroBased is required when columns is given. Pass the training file's value, or false if indices start at 1.",
      );
    }
    zeroBased ??= this.hasIndexZero;
    const [y, indices] = [this.targets.array, this.indices.array];
    const requiredColumnCount = this.maxIndex + +zeroBased;
    const matrix = {
      rows: y.length,
      columns: requiredColumnCount,
      offsets: this.offsets.array,
      indices: zeroBased ? indices.map((index) => index + 1) : indices,
      values: this.values.array,
    };
    const x = withRuntime(0, (core) => resizeColumns(core, matrix, columns ?? requiredColumnCount));
    return { x, y, groups: this.validateGroups(), zeroBased, requiredColumnCount };
  }

  private appendRows(rows: SvmlightBatch, text: Uint8Array): void {
    this.lineCount += rows.lineCount;
    if (rows.errorOffset !== undefined) this.throwLineError(describeSyntaxError(text, rows.errorOffset));
    const entryCount = this.values.array.length;
    if (entryCount + rows.values.length > MAX_ENTRIES)
      this.throwLineError(`the file exceeds the limit of ${MAX_ENTRIES} entries`);
    this.targets.append(rows.targets);
    this.groups.append(rows.groups);
    this.offsets.append(rows.ends.map((end) => entryCount + end));
    this.indices.append(rows.indices);
    this.values.append(rows.values);
    this.hasIndexZero ||= rows.minIndex === 0;
    this.maxIndex = Math.max(this.maxIndex, rows.maxIndex);
  }

  private validateGroups(): Float64Array | undefined {
    const groups = this.groups.array;
    if (groups.every(Number.isNaN)) return undefined;
    const inexactRow = groups.findIndex((qid) => Math.abs(qid) > Number.MAX_SAFE_INTEGER);
    if (inexactRow >= 0) {
      throw new TenkayError(
        `${this.sourceName}: the qid of row ${inexactRow + 1} exceeds ${Number.MAX_SAFE_INTEGER}, above which different ids can compare equal. Number the queries from 1.`,
      );
    }
    const row = groups.findIndex(Number.isNaN);
    if (row < 0) return groups;
    throw new TenkayError(`${this.sourceName}: row ${row + 1} has no qid, and others do. Give every row one, or none.`);
  }

  private throwLineError(reason: string): never {
    throw new TenkayError(`${this.sourceName}, line ${this.lineCount + 1}: ${reason}.`);
  }
}
