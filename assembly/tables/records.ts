// Splits delimited text into records and fields. Field f lies between the delimiters at `fieldEnds[f]` and `fieldEnds[f
// + 1]`. Record r has the fields [recordStarts[r], recordStarts[r + 1]).
import { Span } from "../span";

const LF: u8 = 0x0a;
const CR: u8 = 0x0d;
const SPACE: u8 = 0x20;
const QUOTE: u8 = 0x22;

/** A byte range, packed into a u64. */
export class Cell {
  @inline static getStart(cell: u64): i32 {
    return <i32>cell;
  }

  @inline static getEnd(cell: u64): i32 {
    return <i32>(cell >> 32);
  }

  @inline static fromRange(start: i32, end: i32): u64 {
    return (u64(end) << 32) | u64(start);
  }

  @inline static trim(text: Span<u8>, start: i32, end: i32): u64 {
    while (start < end && text[start] <= SPACE) start++;
    while (start < end && text[end - 1] <= SPACE) end--;
    return Cell.fromRange(start, end);
  }

  /** Returns a field without its surrounding whitespace and quotes. */
  @inline static fromField(text: Span<u8>, fieldEnds: Span<i32>, field: i32): u64 {
    const fieldStart = fieldEnds[field] + 1;
    const fieldEnd = fieldEnds[field + 1];
    if (fieldStart == fieldEnd || (text[fieldStart] > QUOTE && text[fieldEnd - 1] > SPACE))
      return Cell.fromRange(fieldStart, fieldEnd);
    const cell = Cell.trim(text, fieldStart, fieldEnd);
    const start = Cell.getStart(cell);
    const last = Cell.getEnd(cell) - 1;
    return last > start && text[start] == QUOTE && text[last] == QUOTE ? Cell.trim(text, start + 1, last) : cell;
  }

  /** Returns an empty range if the record has too few fields. */
  @inline static fromColumn(
    text: Span<u8>,
    fieldEnds: Span<i32>,
    recordStarts: Span<i32>,
    record: i32,
    column: i32,
  ): u64 {
    const field = recordStarts[record] + column;
    return field < recordStarts[record + 1] ? Cell.fromField(text, fieldEnds, field) : 0;
  }
}

/** Returns a bitmask of the separators, line ends and quotes among the 16 bytes at `offset`. */
function findDelimiters(text: Span<u8>, offset: i32, separators: v128): u64 {
  const bytes = text.loadVector(offset);
  const lineEnds = v128.or(i8x16.eq(bytes, i8x16.splat(LF)), i8x16.eq(bytes, i8x16.splat(CR)));
  const otherMarks = v128.or(i8x16.eq(bytes, separators), i8x16.eq(bytes, i8x16.splat(QUOTE)));
  return <u64>i8x16.bitmask(v128.or(lineEnds, otherMarks));
}

function skipSpaces(text: Span<u8>, offset: i32, limit: i32): i32 {
  while (offset < limit && text[offset] == SPACE) offset++;
  return offset;
}

/**
 * Returns the offset at which to resume after the quote at `quoteOffset`, or at least `length` if the text ends first.
 * Quotes that do not enclose the whole field are literal, so a stray quote cannot consume the following rows.
 */
function skipQuotedField(text: Span<u8>, quoteOffset: i32, length: i32, separator: u8): i32 {
  let offset = quoteOffset + 1;
  while (offset < length) {
    const quotes = i8x16.bitmask(i8x16.eq(text.loadVector(offset), i8x16.splat(QUOTE)));
    if (quotes == 0) {
      offset += 16;
      continue;
    }
    offset += ctz(quotes) + 1;
    if (offset < length && text[offset] == QUOTE) {
      offset++;
      continue;
    }
    offset = skipSpaces(text, offset, length);
    return offset >= length || text[offset] == separator || text[offset] == LF || text[offset] == CR
      ? offset
      : quoteOffset + 1;
  }
  return offset;
}

/**
 * Finds up to `maxRecords` complete records and returns their number. `fieldEnds` and `recordStarts` must each hold
 * length + 1 elements.
 */
export function scanRecords(
  text: Span<u8>,
  length: i32,
  separator: u8,
  maxRecords: i32,
  fieldEnds: Span<i32>,
  recordStarts: Span<i32>,
): i32 {
  const separators = i8x16.splat(separator);
  let fieldCount = 0;
  let recordCount = 0;
  fieldEnds[0] = -1;
  recordStarts[0] = 0;
  for (let block = 0; block < length;) {
    let marks =
      inline.always(findDelimiters(text, block, separators)) |
      (inline.always(findDelimiters(text, block + 16, separators)) << 16) |
      (inline.always(findDelimiters(text, block + 32, separators)) << 32) |
      (inline.always(findDelimiters(text, block + 48, separators)) << 48);
    if (length - block < 64) marks &= (u64(1) << u64(length - block)) - 1;
    let next = block + 64;
    for (; marks != 0; marks &= marks - 1) {
      const offset = block + <i32>ctz(marks);
      const mark = text[offset];
      if (mark == separator) {
        fieldEnds[++fieldCount] = offset;
      } else if (mark == QUOTE) {
        if (skipSpaces(text, fieldEnds[fieldCount] + 1, offset) != offset) continue;
        next = skipQuotedField(text, offset, length, separator);
        break;
      } else if (mark == LF || (offset + 1 < length && text[offset + 1] != LF)) {
        fieldEnds[++fieldCount] = offset;
        recordStarts[++recordCount] = fieldCount;
        if (recordCount == maxRecords) return recordCount;
      }
    }
    block = next;
  }
  return recordCount;
}

/** Returns the first record that has a non-empty cell after its first `fieldCount` fields, or -1. */
export function findOverlongRecord(
  text: Span<u8>,
  fieldEnds: Span<i32>,
  recordStarts: Span<i32>,
  recordCount: i32,
  fieldCount: i32,
): i32 {
  for (let record = 0; record < recordCount; record++) {
    for (let field = recordStarts[record] + fieldCount; field < recordStarts[record + 1]; field++) {
      const cell = Cell.fromField(text, fieldEnds, field);
      if (Cell.getStart(cell) < Cell.getEnd(cell)) return record;
    }
  }
  return -1;
}

/**
 * Copies `count` cells to `joined`, each zero-terminated, with inner zeros replaced by spaces. Returns the byte length.
 */
export function joinCells(text: Span<u8>, cells: Span<u64>, count: i32, joined: Span<u8>): i32 {
  let length = 0;
  for (let cell = 0; cell < count; cell++) {
    const end = Cell.getEnd(cells[cell]);
    for (let offset = Cell.getStart(cells[cell]); offset < end; offset++)
      joined[length++] = text[offset] == 0 ? SPACE : text[offset];
    joined[length++] = 0;
  }
  return length;
}

/** Writes the start and end offsets of each field's content. */
export function writeCellBounds(text: Span<u8>, fieldEnds: Span<i32>, fieldCount: i32, bounds: Span<u64>): void {
  for (let field = 0; field < fieldCount; field++) bounds[field] = Cell.fromField(text, fieldEnds, field);
}
