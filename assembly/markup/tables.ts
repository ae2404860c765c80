// Detects numeric tables from the content of their lines, so that one rule covers both HTML and plain text.
import { Ascii } from "../ascii";
import { Span } from "../span";
import { Bytes } from "./bytes";
import { LineFlag } from "./line-flags";
import { LineKind, classifyLine } from "./line-kinds";

/** The maximum number of lines without a number in a table's header, or between two of its rows. */
const MAX_LABEL_LINES = 10;
/** A row scores 2. A single figure, or an explicit table start, scores 1. */
const MIN_TABLE_SCORE = 3;

function markTable(flags: Span<u16>, first: i32, last: i32, score: i32): void {
  if (score >= MIN_TABLE_SCORE) for (let line = first; line <= last; line++) flags[line] |= <u16>LineFlag.Numeric;
}

export function countLines(text: usize, length: i32): i32 {
  const end = text + length;
  let lineCount = <i32>(length > 0 && Bytes.load(end - 1) != Ascii.Newline);
  let address = text;
  for (; address + 16 <= end; address += 16)
    lineCount += popcnt(i8x16.bitmask(Bytes.equal(v128.load(address), Ascii.Newline)));
  for (; address < end; address++) lineCount += <i32>(Bytes.load(address) == Ascii.Newline);
  return lineCount;
}

/** Adds `Numeric`, `Boilerplate` and `Prose` to the flags of each line of `text`. */
export function classifyLines(text: usize, length: i32, lineFlags: usize): void {
  const flags = Span.wrap<u16>(lineFlags);
  const end = text + length;
  // The current candidate table: its first line (or -1), its last row, and the number of label lines since that row.
  let first = -1;
  let last = -1;
  let score = 0;
  let labelCount = 0;
  let isAfterRule = false;
  for (let address = text, line = 0; address < end; line++) {
    const lineEnd = Bytes.find(address, end, Ascii.Newline);
    const kind = classifyLine(address, lineEnd);
    const existingFlags = flags[line];
    address = lineEnd + 1;

    const startsNextTable = kind == LineKind.Rule && labelCount > 0 && (isAfterRule || first < 0);
    if (
      kind == LineKind.Prose ||
      labelCount > MAX_LABEL_LINES ||
      startsNextTable ||
      existingFlags & (LineFlag.TableStart | LineFlag.TableEnd)
    ) {
      markTable(flags, first, last, score);
      first = last = -1;
      score = labelCount = 0;
    }
    if (first < 0 && kind != LineKind.Prose && (kind == LineKind.Rule || existingFlags & LineFlag.TableStart)) {
      first = line;
      score = 1;
    }

    if (kind == LineKind.Prose) flags[line] |= <u16>LineFlag.Prose;
    else if (kind == LineKind.Boilerplate) flags[line] |= <u16>LineFlag.Boilerplate;
    else if (kind == LineKind.Label) labelCount++;
    else if (kind == LineKind.Rule) {
      flags[line] |= <u16>LineFlag.Numeric;
      isAfterRule = true;
    } else if (kind != LineKind.Blank) {
      if (first < 0) first = line;
      last = line;
      score += kind == LineKind.Row ? 2 : 1;
      labelCount = 0;
      isAfterRule = false;
    }
  }
  markTable(flags, first, last, score);
}

function appendRange(out: usize, start: usize, end: usize): usize {
  memory.copy(out, start, end - start);
  return out + end - start;
}

/**
 * Copies the lines that have none of `excludedFlags`, with a blank line before each paragraph. Returns the byte length.
 */
export function filterLines(text: usize, length: i32, lineFlags: usize, excludedFlags: i32, output: usize): i32 {
  const flags = Span.wrap<u16>(lineFlags);
  const end = text + length;
  let out = output;
  // Consecutive lines are copied together, because each memory.copy is a call into the engine.
  let rangeStart = text;
  for (let address = text, line = 0; address < end; line++) {
    const next = min(Bytes.find(address, end, Ascii.Newline) + 1, end);
    if (flags[line] & (excludedFlags | LineFlag.Paragraph)) {
      out = appendRange(out, rangeStart, address);
      rangeStart = flags[line] & excludedFlags ? next : address;
      if (rangeStart == address && out > output) store<u8>(out++, Ascii.Newline);
    }
    address = next;
  }
  return <i32>(appendRange(out, rangeStart, end) - output);
}
