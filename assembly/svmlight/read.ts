// Parses lines of `target [qid:n] index:value … [# comment]`. The host splits the text at line ends into parts, which
// are parsed in parallel.
import { Ascii } from "../ascii";
import { Span } from "../span";
import { readDecimal } from "../tables/decimal";
import { Digits, Numeral } from "./numerals";

/** "qid:" */
const QID: u32 = 0x3a646971;

/** The layout must match `PartField` in src/wasm/svmlight/read.ts. The host writes the first seven fields. */
@unmanaged
class Part {
  start: usize;
  /** The address after a newline. Eight more bytes must be readable. */
  end: usize;
  targets: Span<f64>;
  /** NaN for a row without a qid. */
  groups: Span<f64>;
  /** The end offset of each row's entries. */
  ends: Span<i32>;
  /** The file's indices minus 1, so an index of 0 becomes -1. */
  indices: Span<i32>;
  values: Span<f32>;
  rowCount: i32;
  /** The number of lines parsed successfully, including empty lines. */
  lineCount: i32;
  /** The minimum and maximum index as written in the file. */
  minIndex: i32;
  maxIndex: i32;
  /** The address of the token that could not be parsed, or 0. */
  errorAddress: usize;
}

class Syntax {
  @inline static skipBlanks(address: usize): usize {
    for (let byte: u8; (byte = load<u8>(address)) <= <u8>Ascii.Space && byte != Ascii.Newline && byte != 0;) address++;
    return address;
  }

  @inline static isLineEnd(address: usize): bool {
    return load<u8>(address) == Ascii.Newline || load<u8>(address) == Ascii.Hash;
  }

  @inline static isTokenEnd(address: usize): bool {
    return load<u8>(address) <= <u8>Ascii.Space || load<u8>(address) == Ascii.Hash;
  }
}

/** Parses a target or a qid. Returns the address of the next token, or 0 on error. */
function readExactNumber(address: usize, value: Span<f64>): usize {
  const end = Numeral.read(address, value);
  if (!Syntax.isTokenEnd(end) || !isFinite(value[0])) return 0;
  // Corrects the last bit of a long numeral. If readDecimal cannot parse it, `value` is unchanged.
  readDecimal(Span.wrap<u8>(address), 0, <i32>(end - address), value);
  return Syntax.skipBlanks(end);
}

/** Parses the row at `address`. Returns its end address, or 0 on error. */
function readRow(part: Part, address: usize, maxIndex: i32): usize {
  const row = part.rowCount;
  // Scratch space: an element that is not yet in use, and that shares no cache line with another thread.
  const value = part.groups.from(row + 1);
  let next = readExactNumber(address, part.targets.from(row));
  if (next == 0) return reportError(part, address);
  part.groups[row] = NaN;
  if (load<u32>((address = next)) == QID) {
    if ((next = readExactNumber(address + 4, part.groups.from(row))) == 0) return reportError(part, address);
    address = next;
  }

  const indices = part.indices;
  const values = part.values;
  const first = row > 0 ? part.ends[row - 1] : 0;
  let entry = first;
  let previousIndex = -1;
  while (!Syntax.isLineEnd(address)) {
    const word = Digits.load(address);
    const count = Digits.count(word);
    const index = Digits.parse(word, count);
    if (count == 0 || load<u8>(address + count) != Ascii.Colon || index <= previousIndex || index > maxIndex)
      return reportError(part, address);
    next = Numeral.read(address + count + 1, value);
    const entryValue = <f32>value[0];
    if (!(abs(entryValue) < Infinity)) return reportError(part, address);
    indices[entry] = index - 1;
    values[entry++] = entryValue;
    previousIndex = index;
    if (load<u8>(next) == Ascii.Space) next++;
    else if (!Syntax.isTokenEnd(next)) return reportError(part, address);
    address = Syntax.skipBlanks(next);
  }
  if (entry > first) part.minIndex = min(part.minIndex, indices[first] + 1);
  part.maxIndex = max(part.maxIndex, previousIndex);
  part.ends[part.rowCount++] = entry;
  return address;
}

/** Returns the end of the line, or 0 at a lone carriage return, where the comment would otherwise hide later rows. */
function skipComment(part: Part, address: usize): usize {
  while (load<u8>(address) != Ascii.Newline) {
    if (
      load<u8>(address++) == Ascii.CarriageReturn &&
      load<u8>((address = Syntax.skipBlanks(address))) != Ascii.Newline
    )
      return reportError(part, address);
  }
  return address;
}

function reportError(part: Part, token: usize): usize {
  part.errorAddress = token;
  return 0;
}

/** `parts` holds a `Part` for each chunk, `stride` bytes apart. */
export function readSvmlight(chunk: i32, thread: i32, parts: usize, stride: i32, maxIndex: i32): void {
  const part = changetype<Part>(parts + chunk * stride);
  part.minIndex = maxIndex;
  for (let address = part.start; address < part.end; address++, part.lineCount++) {
    address = Syntax.skipBlanks(address);
    if (!Syntax.isLineEnd(address) && (address = readRow(part, address, maxIndex)) == 0) return;
    if ((address = skipComment(part, address)) == 0) return;
  }
}
