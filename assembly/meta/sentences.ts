// A sentence ends at a full stop, question mark or exclamation mark that follows a word or number and precedes the
// start of another sentence. Decimal points, dot leaders, URLs and common abbreviations therefore do not end one.
import { Span } from "../span";

const FULL_STOP = 0x2e;

/** Lower-case letters packed into 32 bits, with the last letter in the lowest byte. */
const ABBREVIATIONS = memory.data<u32>([
  0x696e63 /* inc */, 0x636f7270 /* corp */, 0x636f /* co */, 0x6c7464 /* ltd */, 0x6e6f /* no */, 0x6e6f73 /* nos */,
  0x6d72 /* mr */, 0x6d7273 /* mrs */, 0x6d73 /* ms */, 0x6472 /* dr */, 0x6a72 /* jr */, 0x7374 /* st */,
  0x7673 /* vs */, 0x6a616e /* jan */, 0x666562 /* feb */, 0x617567 /* aug */, 0x73657074 /* sept */,
  0x6f6374 /* oct */, 0x6e6f76 /* nov */, 0x646563 /* dec */,
]);
const ABBREVIATION_COUNT = 20;

function isLower(byte: u32): bool {
  return byte - 0x61 < 26;
}

function isLetter(byte: u32): bool {
  return isLower(byte | 0x20);
}

/** Returns the byte length of the closing quote or bracket at `offset`, or 0 if there is none. */
function measureClosingMark(text: Span<u8>, offset: i32): i32 {
  const byte = text[offset];
  if (byte == 0x22 || byte == 0x27 || byte == 0x29 || byte == 0x5d) return 1;
  return byte == 0xe2 && text[offset + 1] == 0x80 && (text[offset + 2] == 0x99 || text[offset + 2] == 0x9d) ? 3 : 0;
}

/** Returns the byte length of the space at `offset` (ASCII, no-break, or U+2000 to U+200B), or 0 if there is none. */
function measureSpace(text: Span<u8>, offset: i32): i32 {
  const byte = text[offset];
  if (byte != 0 && byte <= 0x20) return 1;
  if (byte == 0xc2 && text[offset + 1] == 0xa0) return 2;
  return byte == 0xe2 && text[offset + 1] == 0x80 && text[offset + 2] <= 0x8b ? 3 : 0;
}

/** Whether an initial, as in "U.S.", or a listed abbreviation precedes the full stop. The K of "10-K." is neither. */
function isAfterAbbreviation(text: Span<u8>, periodOffset: i32): bool {
  let packed: u32 = 0;
  let letterCount = 0;
  for (; letterCount < periodOffset && isLetter(text[periodOffset - 1 - letterCount]); letterCount++) {
    if (letterCount == 4) return false;
    packed |= ((<u32>text[periodOffset - 1 - letterCount]) | 0x20) << (8 * letterCount);
  }
  if (letterCount == 1)
    return periodOffset == 1 || text[periodOffset - 2] == FULL_STOP || text[periodOffset - 2] <= 0x20;
  for (let index = 0; index < ABBREVIATION_COUNT; index++)
    if (Span.wrap<u32>(ABBREVIATIONS)[index] == packed) return true;
  return false;
}

function isSentenceEnd(text: Span<u8>, mark: i32): bool {
  if (mark == 0 || text[mark - 1] <= 0x20 || text[mark - 1] == FULL_STOP) return false;
  let spaceStart = mark + 1;
  for (let bytes: i32; (bytes = measureClosingMark(text, spaceStart)) > 0;) spaceStart += bytes;
  let next = spaceStart;
  for (let bytes: i32; (bytes = measureSpace(text, next)) > 0;) next += bytes;
  const first = text[next];
  if (first == 0) return true;
  if (isLower(first) || first == FULL_STOP) return false;
  // Text extracted from HTML may lack the space between two sentences.
  if (next == spaceStart && !(isLetter(first) && isLower(text[next + 1]))) return false;
  return text[mark] != FULL_STOP || !isAfterAbbreviation(text, mark);
}

/** Counts the sentence ends in UTF-8 text, which must be followed by 16 zero bytes. */
export function countSentences(start: usize, length: i32): i32 {
  const text = Span.wrap<u8>(start);
  let count = 0;
  for (let block = 0; block < length; block += 16) {
    const bytes = text.loadVector(block);
    const otherMarks = v128.or(i8x16.eq(bytes, i8x16.splat(0x3f)), i8x16.eq(bytes, i8x16.splat(0x21)));
    let marks = i8x16.bitmask(v128.or(i8x16.eq(bytes, i8x16.splat(<i8>FULL_STOP)), otherMarks));
    for (; marks != 0; marks &= marks - 1) count += <i32>isSentenceEnd(text, block + ctz(marks));
  }
  return count;
}
