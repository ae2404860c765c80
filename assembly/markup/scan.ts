// Converts HTML, inline XBRL or EDGAR plain text to lines of text, in one pass and without building a tree.
import { Ascii } from "../ascii";
import { Span } from "../span";
import { Bytes } from "./bytes";
import { readEntity, readNonAsciiCharacter } from "./characters";
import { CACHE_BYTES, Scanner } from "./scanner";
import { readTag } from "./tags";
import { Gap } from "./writer";

const STEP_BYTES: usize = 1 << 16;
/** Justified plain text has up to two spaces between words. More spaces separate columns. */
const MIN_COLUMN_SPACES: usize = 3;

/** Returns a mask of the bytes that can be copied verbatim: printable ASCII other than "<" and "&". */
function matchLiteralBytes(bytes: v128): v128 {
  const special = v128.or(Bytes.equal(bytes, Ascii.LessThan), Bytes.equal(bytes, Ascii.Ampersand));
  return v128.andnot(i8x16.gt_s(bytes, i8x16.splat(<i8>Ascii.Space)), special);
}

/** Copies words and the single spaces between them. The zero byte after the input terminates the loop. */
function copyWords(scanner: Scanner, address: usize): usize {
  scanner.flushGap();
  let out = scanner.out;
  let length: usize;
  do {
    const bytes = v128.load(address);
    const singleSpaces = v128.and(
      Bytes.equal(bytes, Ascii.Space),
      inline.always(matchLiteralBytes(v128.load(address, 1))),
    );
    length = ctz(~i8x16.bitmask(v128.or(inline.always(matchLiteralBytes(bytes)), singleSpaces)));
    v128.store(out, bytes);
    address += length;
    out += length;
  } while (length == 16);
  scanner.out = out;
  return address;
}

/** A file whose line endings were converted to CRLF twice has two carriage returns before each newline. */
function isBeforeNewline(address: usize): bool {
  return Bytes.load(address + (Bytes.load(address + 1) == Ascii.CarriageReturn ? 2 : 1)) == Ascii.Newline;
}

function readWhitespace(scanner: Scanner, address: usize): usize {
  const byte = Bytes.load(address);
  let end = address + 1;
  while (Bytes.load(end) == Ascii.Space) end++;
  if (!scanner.preservesWhitespace) scanner.widenGap(Gap.Space);
  else if (byte == Ascii.Newline) scanner.breakLine();
  else if (byte == Ascii.FormFeed) scanner.breakPage();
  else if (byte != Ascii.CarriageReturn)
    scanner.widenGap(byte == Ascii.Tab || end - address >= MIN_COLUMN_SPACES ? Gap.Cell : Gap.Space);
  else if (!isBeforeNewline(address)) scanner.breakLine();
  return end;
}

export function getScannerBytes(): usize {
  return offsetof<Scanner>() + CACHE_BYTES;
}

/**
 * `input` must be followed by a zero byte. `output` needs 3 · length + 16 bytes, and `flags` one u16 for every two
 * input bytes.
 */
export function initScanner(state: usize, input: usize, length: i32, isHtml: bool, output: usize, flags: usize): void {
  memory.fill(state, 0, getScannerBytes());
  const scanner = changetype<Scanner>(state);
  scanner.input = scanner.cursor = input;
  scanner.end = input + length;
  scanner.isHtml = isHtml;
  scanner.preservesWhitespace = !isHtml;
  scanner.start = scanner.out = scanner.lineStart = output;
  scanner.flags = Span.wrap<u16>(flags);
  scanner.gap = Gap.Paragraph;
}

/** Scans about STEP_BYTES more and returns the offset reached, or its complement if the entity there is undefined. */
export function scanMarkup(state: usize): i32 {
  const scanner = changetype<Scanner>(state);
  let address = scanner.cursor;
  const stop = address + min(STEP_BYTES, scanner.end - address);
  while (address < stop && !scanner.pendingEntity) {
    const byte = Bytes.load(address);
    if (byte == Ascii.LessThan) address = readTag(scanner, address);
    else if (byte <= <u32>Ascii.Space) address = readWhitespace(scanner, address);
    else if (byte == Ascii.Ampersand) address = readEntity(scanner, address);
    else if (byte >= 0x80) address = readNonAsciiCharacter(scanner, address);
    else address = copyWords(scanner, address);
  }
  scanner.cursor = address;
  const offset = <i32>(address - scanner.input);
  return scanner.pendingEntity ? ~offset : offset;
}

/** Sets the code point of the entity at which the scan stopped. A `code` of 0 means that it is not an entity. */
export function defineEntity(state: usize, code: i32): void {
  const scanner = changetype<Scanner>(state);
  const slot = scanner.getCacheSlot(scanner.pendingEntity);
  slot.name = scanner.pendingEntity;
  slot.value = code;
  scanner.pendingEntity = 0;
}

export function getScannedByteCount(state: usize): i32 {
  const scanner = changetype<Scanner>(state);
  return <i32>(scanner.out - scanner.start);
}

export function getScannedLineCount(state: usize): i32 {
  return changetype<Scanner>(state).lineCount;
}
