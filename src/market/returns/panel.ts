import type { DiagnosticLocation } from "../../io/diagnostic.ts";
import type { Day } from "../../util/calendar.ts";
import { sum } from "../../util/collections.ts";
import type { IdColumn } from "../identifiers/ids.ts";
import type { InputTable } from "../../io/table/input-table.ts";
import { NO_DAY } from "../../io/table/input-table.ts";

/** A missing value is NaN in a numeric column, and 0 in a column of codes. */
export interface PanelColumns extends Partial<Record<IdColumn, Int32Array>> {
  ret?: Float64Array;
  /** A price adjusted for splits and dividends. */
  level?: Float64Array;
  price?: Float64Array;
  mcap?: Float64Array;
  exchange?: Uint8Array;
  sic?: Uint16Array;
  /** 1 for common stock, 2 for any other. */
  shareClass?: Uint8Array;
}

export type PanelColumnName = keyof PanelColumns;
export type ColumnValues = NonNullable<PanelColumns[PanelColumnName]>;

/** Panel data in long format: dated rows of several securities or series, in any order. */
export interface LongPanel<Key extends string = string> {
  name: string;
  keys: Key[];
  /** Each row's index in `keys`. */
  keyIndices: Int32Array;
  days: Int32Array;
  columns: PanelColumns;
  getLocation: (row: number) => DiagnosticLocation;
  /** The first and last day of the input, if the panel was resampled from daily rows. */
  dailySpan?: [first: Day, last: Day];
}

export const listColumns = (columns: PanelColumns): [PanelColumnName, ColumnValues][] =>
  Object.entries(columns).filter(([, values]) => values) as [PanelColumnName, ColumnValues][];

/** Returns a column of missing values, with the same array type as `template`. */
export function createMissingColumn(template: ColumnValues, length: number): ColumnValues {
  if (template instanceof Float64Array) return new Float64Array(length).fill(NaN);
  return new (template.constructor as new (length: number) => ColumnValues)(length);
}

/** Assigns consecutive indices to distinct keys, in order of first occurrence. */
export class KeyInterner<Key extends string> {
  readonly keys: Key[] = [];
  private readonly indexByKey = new Map<Key, number>();

  intern(key: Key): number {
    const index = this.indexByKey.getOrInsert(key, this.keys.length);
    if (index === this.keys.length) this.keys.push(key);
    return index;
  }
}

const countNonMissing = (cells: Float64Array): number =>
  cells.reduce((count, cell) => count + Number(!Number.isNaN(cell)), 0);

/** Converts a wide table, with a column for each key or each day, to long format. Missing cells are dropped. */
export function convertWideToLong<Key extends string>(
  table: InputTable,
  columns: Float64Array[],
  getKey: (row: number, column: number) => Key,
  getDay: (row: number, column: number) => Day,
): LongPanel<Key> & { values: Float64Array } {
  const length = sum(columns.map(countNonMissing));
  const [keyIndices, days, sourceRows] = [new Int32Array(length), new Int32Array(length), new Int32Array(length)];
  const values = new Float64Array(length);
  const interner = new KeyInterner<Key>();
  let [outputRow, lastKey, keyIndex] = [0, "", 0];
  columns.forEach((cells, column) => {
    for (let row = 0; row < cells.length; row++) {
      days[outputRow] = getDay(row, column);
      if (Number.isNaN(cells[row]) || days[outputRow] === NO_DAY) continue;
      const key = getKey(row, column);
      if (key !== lastKey) [lastKey, keyIndex] = [key, interner.intern(key)];
      keyIndices[outputRow] = keyIndex;
      sourceRows[outputRow] = row;
      values[outputRow++] = cells[row];
    }
  });
  const { name, getLocation } = table;
  return {
    name,
    keys: interner.keys,
    keyIndices: keyIndices.subarray(0, outputRow),
    days: days.subarray(0, outputRow),
    values: values.subarray(0, outputRow),
    columns: {},
    getLocation: (panelRow) => getLocation(sourceRows[panelRow]),
  };
}
