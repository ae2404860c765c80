// Reads one column of scanned records. `newCells` must have space for one cell per record.
import { Span } from "../span";
import { CellKind, readDecimal, readShortDecimal } from "./decimal";
import { Dictionary } from "./dictionary";
import { Cell } from "./records";

export function readLabels(
  text: Span<u8>,
  fieldEnds: Span<i32>,
  recordStarts: Span<i32>,
  recordCount: i32,
  column: i32,
  dictionary: usize,
  newCells: Span<u64>,
  codes: Span<i32>,
): void {
  // Sorted tables repeat a label in consecutive rows, which needs no hash. Only labels of up to 8 bytes are compared.
  let previousKey: u64 = 0;
  let previousLength = 0;
  let code = 0;
  for (let record = 0; record < recordCount; record++) {
    const cell = Cell.fromColumn(text, fieldEnds, recordStarts, record, column);
    const length = Cell.getEnd(cell) - Cell.getStart(cell);
    const key = load<u64>(text.address(Cell.getStart(cell))) << u64(64 - 8 * length);
    if (length != previousLength || length > 8 || (key != previousKey && length > 0))
      code = Dictionary.wrap(dictionary).encode(text, cell, newCells);
    previousKey = key;
    previousLength = length;
    codes[record] = code;
  }
}

/** Writes NaN for a blank cell, and the dictionary code for a text cell. Returns the bitwise OR of the kinds. */
export function readNumbers(
  text: Span<u8>,
  fieldEnds: Span<i32>,
  recordStarts: Span<i32>,
  recordCount: i32,
  column: i32,
  dictionary: usize,
  newCells: Span<u64>,
  values: Span<f64>,
  kinds: Span<u8>,
): i32 {
  let kindUnion = 0;
  for (let record = 0; record < recordCount; record++) {
    const cell = Cell.fromColumn(text, fieldEnds, recordStarts, record, column);
    let kind = CellKind.Blank;
    if (Cell.getStart(cell) == Cell.getEnd(cell)) values[record] = NaN;
    else {
      kind = inline.always(readShortDecimal(text, Cell.getStart(cell), Cell.getEnd(cell), values.from(record)));
      if (kind == CellKind.Text) kind = readDecimal(text, Cell.getStart(cell), Cell.getEnd(cell), values.from(record));
    }
    if (kind == CellKind.Text) values[record] = <f64>Dictionary.wrap(dictionary).encode(text, cell, newCells);
    kinds[record] = <u8>kind;
    kindUnion |= kind;
  }
  return kindUnion;
}
