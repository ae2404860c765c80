// Scans the XML of an xlsx worksheet (ECMA-376, part 1, section 18.3) for the cells that have a value.
import { Ascii, CASE_BIT } from "../ascii";
import { Span } from "../span";
import { CellKind, readDecimal } from "./decimal";
import { Dictionary } from "./dictionary";
import { Cell } from "./records";

/** Must match SheetCellType in src/wasm/sheet-scanner.ts. */
const enum CellType {
  Number,
  SharedString,
  InlineString,
  FormulaString,
  Boolean,
  Error,
  Date,
  Invalid,
}

/** Must match SheetCellField in src/wasm/sheet-scanner.ts. */
const enum CellField {
  Row,
  Column,
  Type,
  Style,
  IsText,
  Count,
}

/** Must match StateField in src/wasm/sheet-scanner.ts. */
const enum StateField {
  Row,
  Column,
  ConsumedBytes,
  IsComplete,
}

// A name is represented by its last eight bytes, without a namespace prefix.
const NAME_B: u64 = 0x62;
const NAME_C: u64 = 0x63;
const NAME_D: u64 = 0x64;
const NAME_E: u64 = 0x65;
const NAME_N: u64 = 0x6e;
const NAME_R: u64 = 0x72;
const NAME_S: u64 = 0x73;
const NAME_T: u64 = 0x74;
const NAME_V: u64 = 0x76;
const NAME_IS: u64 = 0x6973;
const NAME_ROW: u64 = 0x726f77;
const NAME_STR: u64 = 0x737472;
const NAME_INLINE_STR: u64 = 0x6e6c696e65537472;
const NAME_SHEET_DATA: u64 = 0x6865657444617461;

const APOSTROPHE: u8 = 0x27;
const CLOSE_BRACKET: u8 = 0x5d;
/** Exceeds every valid row, column and style index, and cannot overflow when a digit or a letter is appended. */
const INVALID_INDEX = 1 << 26;

function appendToName(name: u64, byte: u8): u64 {
  return byte == Ascii.Colon ? 0 : (name << 8) | byte;
}

function parseIndex(text: Span<u8>, offset: i32, end: i32): i32 {
  let index = 0;
  for (; offset < end; offset++) {
    const digit = <u32>text[offset] - Ascii.Zero;
    index = digit > 9 ? INVALID_INDEX : min(index * 10 + <i32>digit, INVALID_INDEX);
  }
  return index;
}

function parseCellType(text: Span<u8>, offset: i32, end: i32): CellType {
  let name: u64 = 0;
  for (; offset < end; offset++) name = appendToName(name, text[offset]);
  if (name == NAME_N || name == 0) return CellType.Number;
  if (name == NAME_S) return CellType.SharedString;
  if (name == NAME_INLINE_STR) return CellType.InlineString;
  if (name == NAME_STR) return CellType.FormulaString;
  if (name == NAME_B) return CellType.Boolean;
  if (name == NAME_E) return CellType.Error;
  return name == NAME_D ? CellType.Date : CellType.Invalid;
}

/** Returns the offset after the comment or CDATA section whose "!" is at `offset`, or more than `length`. */
function skipCommentOrCdata(text: Span<u8>, offset: i32, length: i32): i32 {
  const terminator = text[offset + 1] == Ascii.Hyphen ? <u8>Ascii.Hyphen : CLOSE_BRACKET;
  for (offset += 5; offset < length; offset++) {
    if (text[offset] == Ascii.GreaterThan && text[offset - 1] == terminator && text[offset - 2] == terminator) break;
  }
  return offset + 1;
}

/**
 * Scans the complete cells in a chunk of a worksheet, and returns the number that have a value. `values` receives each
 * cell's number, or the dictionary code of its XML content if that is not a plain number. `state` must be zero before
 * the first chunk, and the next chunk must start at its ConsumedBytes.
 */
export function scanSheet(
  text: Span<u8>,
  length: i32,
  state: Span<i32>,
  dictionary: usize,
  newCells: Span<u64>,
  cells: Span<i32>,
  values: Span<f64>,
): i32 {
  let row = state[StateField.Row];
  let column = state[StateField.Column];
  let cellCount = 0;
  let isInCell = false;
  let type = CellType.Number;
  let style = -1;
  let contentStart = 0;
  let contentEnd = 0;
  state[StateField.ConsumedBytes] = 0;
  for (let offset = 0; offset < length && !state[StateField.IsComplete];) {
    while (offset < length && text[offset] != Ascii.LessThan) offset++;
    const tagStart = offset++;
    if (text[offset] == Ascii.Exclamation) {
      offset = skipCommentOrCdata(text, offset, length);
      continue;
    }
    const isEndTag = text[offset] == Ascii.Slash;
    let name: u64 = 0;
    for (offset += i32(isEndTag); offset < length; offset++) {
      const byte = <i32>text[offset];
      if (byte <= Ascii.Space || byte == Ascii.Slash || byte == Ascii.GreaterThan) break;
      name = inline.always(appendToName(name, <u8>byte));
    }
    const startsCell = name == NAME_C && !isEndTag;
    const startsRow = name == NAME_ROW && !isEndTag;
    if (startsCell) {
      column++;
      type = CellType.Number;
      style = -1;
      contentStart = contentEnd = 0;
    } else if (startsRow) {
      row++;
      column = 0;
    }

    for (let attribute: u64 = 0; offset < length && text[offset] != Ascii.GreaterThan; offset++) {
      const byte = <i32>text[offset];
      if (byte != Ascii.Quote && byte != APOSTROPHE) {
        if (byte > Ascii.Space && byte != Ascii.Equals) attribute = (attribute << 8) | (<u64>byte);
        continue;
      }
      let start = ++offset;
      while (offset < length && text[offset] != byte) offset++;
      if (startsCell && attribute == NAME_R) {
        for (column = 0; start < offset && <u32>(text[start] | CASE_BIT) - Ascii.LowerA < 26; start++)
          column = min(column * 26 + <i32>(text[start] | CASE_BIT) - Ascii.LowerA + 1, INVALID_INDEX);
        row = inline.always(parseIndex(text, start, offset));
      } else if (startsCell && attribute == NAME_S) style = parseIndex(text, start, offset);
      else if (startsCell && attribute == NAME_T) type = parseCellType(text, start, offset);
      else if (startsRow && attribute == NAME_R) row = parseIndex(text, start, offset);
      attribute = 0;
    }
    if (offset >= length) break;
    const endsElement = isEndTag || text[offset - 1] == Ascii.Slash;
    offset++;

    if (name == NAME_C) {
      if (isInCell && isEndTag && contentStart < contentEnd) {
        const content = Cell.fromRange(contentStart, contentEnd);
        const mayBeNumber = type == CellType.Number || type == CellType.SharedString || type == CellType.Boolean;
        const kind = mayBeNumber ? readDecimal(text, contentStart, contentEnd, values.from(cellCount)) : CellKind.Text;
        const isText = (kind & (CellKind.Text | CellKind.Comma | CellKind.AmbiguousComma)) != 0;
        if (isText) values[cellCount] = <f64>Dictionary.wrap(dictionary).encode(text, content, newCells);
        const fields = cells.from(cellCount++ * CellField.Count);
        fields[CellField.Row] = row;
        fields[CellField.Column] = column;
        fields[CellField.Type] = type;
        fields[CellField.Style] = style;
        fields[CellField.IsText] = i32(isText);
      }
      isInCell = !endsElement;
    } else if (name == (type == CellType.InlineString ? NAME_IS : NAME_V)) {
      if (!isEndTag) contentStart = offset;
      else if (contentStart > 0) contentEnd = tagStart;
    } else if (name == NAME_SHEET_DATA) state[StateField.IsComplete] = i32(endsElement);
    if (isInCell) continue;
    state[StateField.Row] = row;
    state[StateField.Column] = column;
    state[StateField.ConsumedBytes] = offset;
  }
  return cellCount;
}
