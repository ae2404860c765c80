// Assembles a column from pages, each of which is a dictionary of cells and the index of every row's cell.
import type { NumberCells } from "../../wasm/csv-scanner.ts";
import type { ColumnType, RawColumn } from "./raw-table.ts";

/** Row `i` has the value `values[indices[i]]`, or `values[i]` if there are no indices. A negative index is null. */
export interface IndexedValues {
  values: ArrayLike<unknown>;
  indices?: Int32Array;
}

function throwIndexError(index: number): never {
  throw new RangeError(`the index ${index} is outside its dictionary`);
}

function gatherCodes(source: Int32Array, indices: Int32Array, target: Int32Array): void {
  for (let row = 0; row < indices.length; row++) {
    const index = indices[row];
    target[row] = index < 0 ? 0 : (source[index] ?? throwIndexError(index));
  }
}

function gatherNumbers(source: NumberCells, indices: Int32Array, values: Float64Array, kinds: Uint8Array): number {
  const { values: sourceValues, kinds: sourceKinds } = source;
  let kindUnion = 0;
  for (let row = 0; row < indices.length; row++) {
    const index = indices[row];
    // A row without a value keeps the initial kind, which is CellKind.Blank.
    if (index < 0) values[row] = NaN;
    else {
      kindUnion |= kinds[row] = sourceKinds[index] ?? throwIndexError(index);
      values[row] = sourceValues[index];
    }
  }
  return kindUnion;
}

function allocateColumn(type: ColumnType, rowCount: number): RawColumn {
  if (type === "label") return { type, codes: new Int32Array(rowCount) };
  if (type === "document") return { type, sources: [] };
  return { type, values: new Float64Array(rowCount), kinds: new Uint8Array(rowCount), kindUnion: 0, lists: new Map() };
}

export class PageWriter {
  readonly column: RawColumn;
  private rowCount = 0;
  private dictionary?: { values: ArrayLike<unknown>; cells: RawColumn };
  private readonly encodeValues: (values: ArrayLike<unknown>) => RawColumn;

  /** @param encodeValues Converts values to a column of `type`. Consecutive pages with one dictionary share a call. */
  constructor(type: ColumnType, rowCount: number, encodeValues: (values: ArrayLike<unknown>) => RawColumn) {
    this.column = allocateColumn(type, rowCount);
    this.encodeValues = encodeValues;
  }

  write({ values, indices }: IndexedValues): void {
    if (this.dictionary?.values !== values) this.dictionary = { values, cells: this.encodeValues(values) };
    const { column, rowCount: offset } = this;
    const { cells } = this.dictionary;
    this.rowCount += (indices ?? values).length;
    if (column.type === "label" && cells.type === "label") {
      if (indices) gatherCodes(cells.codes, indices, column.codes.subarray(offset));
      else column.codes.set(cells.codes, offset);
    } else if (column.type === "number" && cells.type === "number") {
      for (const [code, list] of cells.lists ?? []) column.lists?.set(code, list);
      if (indices) {
        column.kindUnion |= gatherNumbers(
          cells,
          indices,
          column.values.subarray(offset),
          column.kinds.subarray(offset),
        );
      } else {
        column.values.set(cells.values, offset);
        column.kinds.set(cells.kinds, offset);
        column.kindUnion |= cells.kindUnion;
      }
    } else if (column.type === "document" && cells.type === "document") {
      for (const index of indices ?? cells.sources.keys()) column.sources.push(cells.sources[index]);
    }
  }
}
