// The common representation of every file format: rows of cells that have not been interpreted.
import type { NumberArray } from "../../wasm/wasm-array.ts";
import { TenkayError } from "../../util/errors.ts";
import type { NumberCells } from "../../wasm/csv-scanner.ts";
import { formatMebibytes } from "../limits.ts";
import type { TextSource } from "../text-source.ts";
import { MAX_INLINE_TEXT_LENGTH } from "./limits.ts";

/** The header must be within this many leading rows. */
export const HEAD_ROW_COUNT = 60;

/**
 * A label column has repeating values, such as identifiers and dates. A document column has long texts, which stay in
 * the file if possible.
 */
export type ColumnType = "label" | "number" | "document";

export type RawColumn =
  | { type: "label"; codes: Int32Array }
  | ({
      type: "number";
      /** The arrays in the cells, by the dictionary code of their placeholder text. */
      lists?: Map<number, Float32Array>;
    } & NumberCells)
  | { type: "document"; sources: (TextSource | undefined)[] };

export interface ColumnRequest {
  index: number;
  type: ColumnType;
}

export interface RawTableBody {
  rowCount: number;
  /** The 1-based number of the first row in the file, for messages. */
  firstRowNumber: number;
  columns: RawColumn[];
  /** The dictionary: the text of each code. */
  texts: string[];
  /** Keys of JSON rows that first occur after `head`. */
  lateHeadings?: string[];
  /** The cell count of each row that has fewer than `minCellCount`, by row number. */
  shortRows?: Map<number, number>;
}

export interface RawTable {
  /** For messages: the path, and the sheet where there is one. */
  name: string;
  /** Such as "CSV with semicolons". */
  format: string;
  /** Whether a point is the decimal mark unless the cells show otherwise. */
  defaultsToDecimalPoint: boolean;
  /** Whether the first row is the container's own list of keys, as in JSON and Parquet. */
  hasKeyRow?: boolean;
  /** Whether the bytes were decoded as UTF-8 only because no encoding was set. */
  assumesUtf8?: boolean;
  /** The first rows, as text. */
  head: string[][];
  /**
   * Reads the rows from index `start` to the end. It can be called once. A value beyond `columnCount` columns is an
   * error.
   */
  read(start: number, columnCount: number, requests: ColumnRequest[], minCellCount?: number): Promise<RawTableBody>;
}

/** A typed array that grows as values are appended. Its untouched capacity uses no physical memory. */
export class GrowableArray<T extends NumberArray> {
  private buffer: T;
  private length = 0;
  private readonly arrayType: new (length: number) => T;

  constructor(arrayType: new (length: number) => T) {
    this.arrayType = arrayType;
    this.buffer = new arrayType(0);
  }

  reserve(capacity: number): void {
    if (capacity <= this.buffer.length) return;
    const grownBuffer = new this.arrayType(capacity);
    grownBuffer.set(this.array);
    this.buffer = grownBuffer;
  }

  append(values: T): void {
    const length = this.length + values.length;
    if (length > this.buffer.length) this.reserve(this.length === 0 ? length : length * 3);
    this.buffer.set(values, this.length);
    this.length = length;
  }

  push(value: number): void {
    if (this.length < this.buffer.length) this.buffer[this.length++] = value;
    else this.append(new this.arrayType(1).fill(value) as T);
  }

  get array(): T {
    return this.buffer.subarray(0, this.length) as T;
  }
}

/**
 * Returns a function that wraps a text as an in-memory source, and throws when the total length exceeds
 * MAX_INLINE_TEXT_LENGTH.
 */
export function createInlineSourceFactory(name: string): (text: string) => TextSource {
  let totalLength = 0;
  return (text) => {
    totalLength += text.length;
    if (totalLength <= MAX_INLINE_TEXT_LENGTH) return { kind: "inline", text };
    throw new TenkayError(
      `${name} holds more than ${formatMebibytes(MAX_INLINE_TEXT_LENGTH)} of text, which is too much to keep in memory. ` +
        "Save it as uncompressed CSV or JSONL, or give each document a file of its own.",
    );
  };
}
