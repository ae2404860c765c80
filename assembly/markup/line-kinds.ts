import { Ascii, CASE_BIT } from "../ascii";
import { Bytes, matchesIgnoringCase } from "./bytes";

export const enum LineKind {
  Blank,
  /** Dashes, underscores or equals signs. */
  Rule,
  Boilerplate,
  Prose,
  /** A heading, or a table's row or column label. */
  Label,
  /** Ends in a single number, so it may be a table row. */
  Figure,
  /** Has columns of numbers. */
  Row,
}

const MAX_ROW_BYTES: usize = 600;
const MAX_LABEL_BYTES: usize = 60;
const MAX_BOILERPLATE_BYTES: usize = 20;
/** A line with this many lower-case words and no columns is part of a wrapped paragraph. */
const MIN_PROSE_WORDS = 7;

function hasSentenceEnding(start: usize, end: usize): bool {
  const last = Bytes.load(end - 1);
  const previous = end - start > 1 ? Bytes.load(end - 2) : 0;
  if (last == Ascii.Period) return previous != Ascii.Period;
  if (last == Ascii.Quote || last == Ascii.CloseParenthesis) return previous == Ascii.Period;
  return (last == Ascii.Colon || last == Ascii.Semicolon) && end - start > MAX_LABEL_BYTES;
}

function isRule(start: usize, end: usize): bool {
  for (let address = start; address < end; address++) {
    const byte = Bytes.load(address);
    if (byte > <u32>Ascii.Space && byte != Ascii.Hyphen && byte != Ascii.Equals && byte != Ascii.Underscore)
      return false;
  }
  return end - start >= 3;
}

function skipDashes(address: usize, end: usize): usize {
  while (address < end && (Bytes.load(address) == Ascii.Hyphen || Bytes.load(address) <= <u32>Ascii.Space)) address++;
  return address;
}

/** "12", "- 12 -", "Page 12", "F-12" or "II-12". */
function isPageNumber(start: usize, end: usize): bool {
  let address = skipDashes(matchesIgnoringCase(start, "page") ? start + 4 : start, end);
  let prefixEnd = address;
  while (prefixEnd < end && Bytes.isLetter(Bytes.load(prefixEnd))) prefixEnd++;
  if (prefixEnd - address <= 3 && Bytes.load(prefixEnd) == Ascii.Hyphen) address = skipDashes(prefixEnd, end);
  const digitsStart = address;
  while (address < end && Bytes.isDigit(Bytes.load(address))) address++;
  return address > digitsStart && address - digitsStart <= 3 && skipDashes(address, end) == end;
}

function isBoilerplate(start: usize, end: usize): bool {
  if (end - start > MAX_BOILERPLATE_BYTES) return false;
  return isPageNumber(start, end) || (end - start == 17 && matchesIgnoringCase(start, "table of contents"));
}

/** Short words that occur in numeric columns: "(a)", "N/A", "nm", "bps". */
function isColumnNote(word: usize): bool {
  return (
    Bytes.load(word) == Ascii.OpenParenthesis ||
    matchesIgnoringCase(word, "n/") ||
    matchesIgnoringCase(word, "nm") ||
    matchesIgnoringCase(word + 1, "ps")
  );
}

/** A SIMD fast path for most lines of a wrapped paragraph, which end in a word and contain few numbers. */
function isWrappedProse(start: usize, end: usize): bool {
  if (!Bytes.isLower(Bytes.load(end - 1)) || !Bytes.isLower(Bytes.load(end - 2))) return false;
  if (isColumnNote(end - 2) || isColumnNote(end - 3)) return false;
  let lowerWordCount = 0;
  let numberCount = 0;
  for (let address = start + 1; address < end; address += 16) {
    const bytes = v128.load(address);
    const previous = v128.load(address - 1);
    const lineMask = (1 << (<i32>min(end - address, 16))) - 1;
    const wordStarts = v128.and(Bytes.equal(previous, Ascii.Space), Bytes.matchRange(bytes, Ascii.LowerA, 26));
    const numberEnds = v128.andnot(Bytes.matchRange(previous, Ascii.Zero, 10), Bytes.matchRange(bytes, Ascii.Zero, 10));
    lowerWordCount += popcnt(i8x16.bitmask(wordStarts) & lineMask);
    numberCount += popcnt(i8x16.bitmask(numberEnds) & lineMask);
  }
  return lowerWordCount >= MIN_PROSE_WORDS && numberCount <= lowerWordCount;
}

/** Returns the index of the first set lane of `mask`, or 16 if there is none, but at most `limit`. */
function findFirstLane(mask: v128, limit: usize): i32 {
  return ctz(i8x16.bitmask(mask) | (1 << (<i32>min(limit, 16))));
}

function classifyByWords(start: usize, end: usize): LineKind {
  let lowerWordCount = 0;
  let numberCount = 0;
  let trailingNumberCount = 0;
  let hasColumns = false;
  let endsInAmount = false;
  for (let address = start; address < end;) {
    const word = address;
    let letterCount = 0;
    let digitCount = 0;
    // A word ends at white space or at a dot leader.
    for (let length = 16; length == 16; address += length) {
      const bytes = v128.load(address);
      const leaders = v128.and(Bytes.equal(bytes, Ascii.Period), Bytes.equal(v128.load(address + 1), Ascii.Period));
      length = findFirstLane(v128.or(Bytes.matchRange(bytes, 0, Ascii.Space + 1), leaders), end - address);
      const wordMask = (1 << length) - 1;
      const letters = Bytes.matchRange(v128.or(bytes, i8x16.splat(<i8>CASE_BIT)), Ascii.LowerA, 26);
      letterCount += popcnt(i8x16.bitmask(letters) & wordMask);
      digitCount += popcnt(i8x16.bitmask(Bytes.matchRange(bytes, Ascii.Zero, 10)) & wordMask);
    }
    if (digitCount > 0 && letterCount <= 1 && Bytes.load(address - 1) != Ascii.Comma) {
      numberCount++;
      trailingNumberCount++;
      const isYear = digitCount == 4 && address - word <= 5 && Bytes.load(address - 4) != Ascii.Comma;
      endsInAmount = !isYear;
    } else if (letterCount > 3 || (letterCount > 0 && !isColumnNote(word))) {
      lowerWordCount += <i32>Bytes.isLower(Bytes.load(word));
      trailingNumberCount = 0;
    }
    const gapStart = address;
    while (address < end && (Bytes.load(address) <= <u32>Ascii.Space || Bytes.load(address) == Ascii.Period)) address++;
    if (address - gapStart >= 3 || (address < end && Bytes.load(gapStart) == Ascii.Tab)) hasColumns = true;
  }
  if (trailingNumberCount >= 2 || (hasColumns && numberCount >= 3 && numberCount > lowerWordCount)) return LineKind.Row;
  if (trailingNumberCount == 1 && endsInAmount && (hasColumns || lowerWordCount < MIN_PROSE_WORDS))
    return LineKind.Figure;
  return lowerWordCount >= MIN_PROSE_WORDS ? LineKind.Prose : LineKind.Label;
}

export function classifyLine(start: usize, end: usize): LineKind {
  while (start < end && Bytes.load(start) <= <u32>Ascii.Space) start++;
  while (start < end && Bytes.load(end - 1) <= <u32>Ascii.Space) end--;
  if (start == end) return LineKind.Blank;
  if (isRule(start, end)) return LineKind.Rule;
  if (end - start > MAX_ROW_BYTES || hasSentenceEnding(start, end)) return LineKind.Prose;
  if (isBoilerplate(start, end)) return LineKind.Boilerplate;
  return end - start > <usize>(2 * MIN_PROSE_WORDS) && isWrappedProse(start, end)
    ? LineKind.Prose
    : classifyByWords(start, end);
}
