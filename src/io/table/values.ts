// Formats whose cells are JavaScript values: workbooks, Parquet, JSON and rows in memory.
import { createDay, formatDay } from "../../util/calendar.ts";
import { CellKind } from "../../wasm/csv-scanner.ts";
import type { TextSource } from "../text-source.ts";
import { checkRowCount } from "./limits.ts";
import { toNumberList } from "./number-lists.ts";
import {
  type RawColumn,
  type ColumnType,
  type RawTable,
  GrowableArray,
  HEAD_ROW_COUNT,
  createInlineSourceFactory,
} from "./raw-table.ts";

/** A Date at local midnight is read as that local day. Any other Date is read in UTC. */
function formatDateCell(date: Date): string {
  if (Number.isNaN(date.getTime())) return "";
  const isLocal = date.getUTCHours() + date.getUTCMinutes() > 0 && date.getHours() + date.getMinutes() === 0;
  if (isLocal) return formatDay(createDay(date.getFullYear(), date.getMonth() + 1, date.getDate()));
  return date.toISOString().slice(0, 10);
}

export function formatCellValue(value: unknown): string {
  if (typeof value === "string") return value.trim();
  if (typeof value === "number") return Number.isNaN(value) ? "" : String(value);
  if (typeof value === "bigint" || typeof value === "boolean") return String(value);
  if (value instanceof Date) return formatDateCell(value);
  return value === null || value === undefined ? "" : "[a nested value]";
}

function toFloat64Array(values: ArrayLike<unknown>): Float64Array | undefined {
  if (values instanceof Float64Array) return values;
  if (values instanceof Float32Array || values instanceof Int32Array) return new Float64Array(values);
  if (!(values instanceof BigInt64Array)) return undefined;
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const numbers = new Float64Array(values.length);
  for (let row = 0; row < numbers.length; row++) numbers[row] = words[2 * row + 1] * 2 ** 32 + (words[2 * row] >>> 0);
  return numbers;
}

/** Returns undefined unless `values` is a typed array of finite numbers. */
function toFiniteNumbers(values: ArrayLike<unknown>): Float64Array | undefined {
  const numbers = toFloat64Array(values);
  for (let row = 0; numbers && row < numbers.length; row++) if (!Number.isFinite(numbers[row])) return undefined;
  return numbers;
}

export interface ValueCollector {
  push(value: unknown): void;
  toColumn(): RawColumn;
}

/** Builds the columns of one table, which share one dictionary. */
export class ValueColumnBuilder {
  readonly texts = [""];
  private readonly codes = new Map<unknown, number>();
  private readonly dateCodes = new Map<unknown, number>();
  private readonly createInlineSource: (text: string) => TextSource;

  constructor(name: string) {
    this.createInlineSource = createInlineSourceFactory(name);
  }

  createCollector(type: ColumnType): ValueCollector {
    if (type === "label") return this.createLabelCollector();
    return type === "number" ? this.createNumberCollector() : this.createDocumentCollector();
  }

  /** A typed array of finite numbers is converted in bulk, and the column may share its memory. */
  buildColumn(type: ColumnType, values: ArrayLike<unknown>): RawColumn {
    const numbers = type === "number" ? toFiniteNumbers(values) : undefined;
    if (numbers?.length) {
      const kinds = new Uint8Array(numbers.length).fill(CellKind.Integer);
      return { type: "number", values: numbers, kinds, kindUnion: CellKind.Integer };
    }
    const cells = this.createCollector(type);
    for (let row = 0; row < values.length; row++) cells.push(values[row]);
    return cells.toColumn();
  }

  private encodeValue(value: unknown): number {
    const isDate = value instanceof Date;
    const codeByValue = isDate ? this.dateCodes : this.codes;
    const key = isDate ? value.getTime() : value;
    let code = codeByValue.get(key);
    if (code === undefined) {
      const text = formatCellValue(value);
      codeByValue.set(key, (code = text ? this.texts.push(text) - 1 : 0));
    }
    return code;
  }

  private createLabelCollector(): ValueCollector {
    const codes = new GrowableArray<Int32Array>(Int32Array);
    return {
      push: (value) => codes.push(this.encodeValue(value)),
      toColumn: () => ({ type: "label", codes: codes.array }),
    };
  }

  private createNumberCollector(): ValueCollector {
    const [values, kinds] = [new GrowableArray<Float64Array>(Float64Array), new GrowableArray<Uint8Array>(Uint8Array)];
    let kindMask = 0;
    const lists = new Map<number, Float32Array>();
    const encodeCell = (value: unknown): number => {
      const list = toNumberList(value);
      if (!list) return this.encodeValue(value);
      lists.set(this.texts.length, list);
      return this.texts.push(formatCellValue(value)) - 1;
    };
    return {
      push: (value) => {
        const isNumber = Number.isFinite(value);
        const code = isNumber ? 0 : encodeCell(value);
        const kind = isNumber ? CellKind.Integer : code ? CellKind.Text : CellKind.Blank;
        values.push(isNumber ? (value as number) : code || NaN);
        kinds.push(kind);
        kindMask |= kind;
      },
      toColumn: () => ({ type: "number", values: values.array, kinds: kinds.array, kindUnion: kindMask, lists }),
    };
  }

  private createDocumentCollector(): ValueCollector {
    const sources: (TextSource | undefined)[] = [];
    return {
      push: (value) => {
        const text = formatCellValue(value);
        sources.push(text ? this.createInlineSource(text) : undefined);
      },
      toColumn: () => ({ type: "document", sources }),
    };
  }
}

/** `firstRowNumber` is the number that messages show for row index 0. */
export function createValueTable(
  metadata: Omit<RawTable, "defaultsToDecimalPoint" | "read">,
  rowCount: number,
  firstRowNumber: number,
  getValue: (row: number, column: number) => unknown,
): RawTable {
  checkRowCount(rowCount, metadata.name);
  return {
    ...metadata,
    defaultsToDecimalPoint: true,
    read(start, _, requests) {
      const builder = new ValueColumnBuilder(metadata.name);
      const columns = requests.map(({ index, type }) => {
        const cells = builder.createCollector(type);
        for (let row = start; row < rowCount; row++) cells.push(getValue(row, index));
        return cells.toColumn();
      });
      return Promise.resolve({
        rowCount: rowCount - start,
        firstRowNumber: start + firstRowNumber,
        columns,
        texts: builder.texts,
      });
    },
  };
}

export type RowObject = Readonly<Record<string, unknown>>;

/** The keys of all `rows`, then the first rows' values. */
export function buildObjectHead(rows: readonly RowObject[]): string[][] {
  const keySet = new Set<string>();
  for (const row of rows) for (const key in row) keySet.add(key);
  const keys = [...keySet];
  return [keys, ...rows.slice(0, HEAD_ROW_COUNT - 1).map((row) => keys.map((key) => formatCellValue(row[key])))];
}

export function createObjectTable(name: string, format: string, rows: readonly RowObject[]): RawTable {
  const head = buildObjectHead(rows);
  return createValueTable(
    { name, format, head, hasKeyRow: true },
    rows.length + 1,
    0,
    (row, column) => rows[row - 1]?.[head[0][column]],
  );
}
