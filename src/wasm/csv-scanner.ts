import { sum } from "../util/collections.ts";
import { ResourcePool } from "../util/pool.ts";
import type { WasmArray } from "./wasm-array.ts";
import { WasmRuntime } from "./runtime.ts";

/** The content type of a cell in a numeric column. The values are bit flags, so a column can record their union. */
export const CellKind = {
  Blank: 0,
  Text: 1,
  Integer: 2,
  Point: 4,
  Comma: 8,
  /** As in 1.234, where the mark may be a thousands separator. The value is parsed as if it were a decimal mark. */
  AmbiguousPoint: 16,
  AmbiguousComma: 32,
} as const;
export type CellKind = (typeof CellKind)[keyof typeof CellKind];

export interface NumberCells {
  /** NaN for a blank cell, and the dictionary code for a text cell. */
  values: Float64Array;
  kinds: Uint8Array;
  /** The bitwise OR of `kinds`. */
  kindUnion: number;
}

const MAX_DICTIONARY_BITS = 18;
const decoder = new TextDecoder();

/** Reading a table spans awaits, so tables use a dedicated runtime, which the pool lends to one reader at a time. */
let tableRuntime: { runtime: WasmRuntime; pool: ResourcePool<WasmRuntime> } | undefined;
export function getTableRuntime(): NonNullable<typeof tableRuntime> {
  if (tableRuntime) return tableRuntime;
  const runtime = new WasmRuntime();
  return (tableRuntime = { runtime, pool: new ResourcePool([runtime]) });
}

/** Decodes a cell from its bytes, which exclude the enclosing quotes. */
export function decodeCell(bytes: Uint8Array): string {
  return decoder.decode(bytes).replaceAll('""', '"');
}

/** The dictionary encoding of one table's text cells: `texts[code]`. A text may have several codes; 0 is blank. */
export interface LabelDictionary {
  texts: string[];
  state: WasmArray<Uint8Array>;
}

/**
 * Runs `callback` with an empty dictionary.
 * @param tableBytes An estimate or upper bound of the table's size.
 */
export function withLabelDictionary<T>(
  tableBytes: number,
  callback: (dictionary: LabelDictionary) => Promise<T>,
): Promise<T> {
  const capacity = 1 << Math.min(MAX_DICTIONARY_BITS, 32 - Math.clz32(Math.min(tableBytes, 2 ** 30) >> 2 || 1));
  return getTableRuntime().pool.use((runtime) =>
    runtime.scopeAsync(() => {
      const state = runtime.allocate(Uint8Array, runtime.abi.getDictionaryBytes(capacity));
      runtime.abi.initDictionary(state.pointer, capacity);
      return callback({ texts: [""], state });
    }),
  );
}

/** Allocates the concatenation of `parts` in the current scope. */
export function copyParts(runtime: WasmRuntime, parts: Uint8Array[]): WasmArray<Uint8Array> {
  const bytes = runtime.allocate(Uint8Array, sum(parts.map(({ length }) => length)));
  parts.reduce((offset, part) => (bytes.view.set(part, offset), offset + part.length), 0);
  return bytes;
}

/** The complete records at the start of some delimited text. A returned array is valid until the next method call. */
export class RecordBatch {
  readonly count: number;
  /** The offset at which the first incomplete record starts. */
  readonly consumedBytes: number;
  private readonly text: WasmArray<Uint8Array>;
  private readonly fieldEnds: WasmArray<Int32Array>;
  private readonly recordStarts: WasmArray<Int32Array>;
  private readonly newCells: WasmArray<Int32Array>;
  private readonly codes: WasmArray<Int32Array>;
  private readonly values: WasmArray<Float64Array>;
  private readonly kinds: WasmArray<Uint8Array>;
  private readonly joinedCells: WasmArray<Uint8Array>;
  private bounds?: WasmArray<Int32Array>;

  /** Scans up to `maxRecords` records in the concatenation of `parts`, and passes them to `callback`. */
  static scan<T>(parts: Uint8Array[], separator: string, maxRecords: number, callback: (records: RecordBatch) => T): T {
    const { runtime } = getTableRuntime();
    return runtime.scope(() => callback(new RecordBatch(runtime, parts, separator.charCodeAt(0), maxRecords)));
  }
  private readonly runtime: WasmRuntime;

  private constructor(runtime: WasmRuntime, parts: Uint8Array[], separator: number, maxRecords: number) {
    this.runtime = runtime;
    this.text = copyParts(runtime, parts);
    const { length } = this.text;
    this.fieldEnds = runtime.allocate(Int32Array, length + 1);
    this.recordStarts = runtime.allocate(Int32Array, length + 1);
    const [text, fieldEnds, recordStarts] = this.scanPointers;
    this.count = runtime.abi.scanRecords(text, length, separator, maxRecords, fieldEnds, recordStarts);
    this.consumedBytes = this.fieldEnds.view[this.recordStarts.view[this.count]] + 1;
    this.newCells = runtime.allocate(Int32Array, 2 * this.count);
    this.codes = runtime.allocate(Int32Array, this.count);
    this.values = runtime.allocate(Float64Array, this.count);
    this.kinds = runtime.allocate(Uint8Array, this.count);
    this.joinedCells = runtime.allocate(Uint8Array, this.consumedBytes);
  }

  /** The scanned text, including any incomplete record. */
  get bytes(): Uint8Array {
    return this.text.view;
  }

  countFields(record: number): number {
    const recordStarts = this.recordStarts.view;
    return recordStarts[record + 1] - recordStarts[record];
  }

  /** Returns the first record that has a non-empty cell after its first `fieldCount` fields, or -1. */
  findOverlongRecord(fieldCount: number): number {
    return this.runtime.abi.findOverlongRecord(...this.scanPointers, this.count, fieldCount);
  }

  /** Returns the records that have a separator but fewer than `fieldCount` fields. */
  findShortRecords(fieldCount: number): number[] {
    const [recordStarts, { count }] = [this.recordStarts.view, this];
    const records: number[] = [];
    for (let record = 0; record < count; record++) {
      const width = recordStarts[record + 1] - recordStarts[record];
      if (width < fieldCount && width > 1) records.push(record);
    }
    return records;
  }

  /** Returns the start and end offsets of each cell of `record`, interleaved. */
  getCellBounds(record: number): Int32Array {
    const bounds = this.ensureCellBounds().view;
    const recordStarts = this.recordStarts.view;
    return bounds.subarray(2 * recordStarts[record], 2 * recordStarts[record + 1]);
  }

  /** Decodes every cell of every record. */
  readRows(): string[][] {
    const cells = this.decodeCells(this.ensureCellBounds(), this.recordStarts.view[this.count]);
    const recordStarts = this.recordStarts.view;
    return Array.from({ length: this.count }, (_, record) =>
      cells.slice(recordStarts[record], recordStarts[record + 1]),
    );
  }

  readLabels(column: number, dictionary: LabelDictionary): Int32Array {
    const { count, newCells, codes } = this;
    this.runtime.abi.readLabels(
      ...this.scanPointers,
      count,
      column,
      dictionary.state.pointer,
      newCells.pointer,
      codes.pointer,
    );
    this.appendNewLabels(dictionary);
    return codes.view;
  }

  readNumbers(column: number, dictionary: LabelDictionary): NumberCells {
    const { count, newCells, values, kinds } = this;
    const outputs = [newCells.pointer, values.pointer, kinds.pointer] as const;
    const kindUnion = this.runtime.abi.readNumbers(
      ...this.scanPointers,
      count,
      column,
      dictionary.state.pointer,
      ...outputs,
    );
    this.appendNewLabels(dictionary);
    return { values: values.view, kinds: kinds.view, kindUnion };
  }

  private get scanPointers(): [text: number, fieldEnds: number, recordStarts: number] {
    return [this.text.pointer, this.fieldEnds.pointer, this.recordStarts.pointer];
  }

  private appendNewLabels({ state, texts }: LabelDictionary): void {
    const count = this.runtime.abi.takeNewCellCount(state.pointer);
    if (count > 0) for (const text of this.decodeCells(this.newCells, count)) texts.push(text);
  }

  private ensureCellBounds(): WasmArray<Int32Array> {
    if (this.bounds) return this.bounds;
    const fieldCount = this.recordStarts.view[this.count];
    this.bounds = this.runtime.allocate(Int32Array, 2 * fieldCount);
    this.runtime.abi.writeCellBounds(this.text.pointer, this.fieldEnds.pointer, fieldCount, this.bounds.pointer);
    return this.bounds;
  }

  /** Decodes all cells in one TextDecoder call, because the call overhead far exceeds the cost of a short cell. */
  private decodeCells(cells: WasmArray<Int32Array>, count: number): string[] {
    const length = this.runtime.abi.joinCells(this.text.pointer, cells.pointer, count, this.joinedCells.pointer);
    return decodeCell(this.joinedCells.view.slice(0, length)).split("\0", count);
  }
}
