import { Ascii, CASE_BIT } from "../ascii";
import { Bytes, matchesIgnoringCase } from "./bytes";

/** The presentation that a tag's attributes specify, as bit flags. */
export const enum Style {
  Bold = 1,
  Hidden = 2,
  Inline = 4,
  Block = 8,
  PageBreak = 16,
}

/** A tag's end address and its styles, packed into a u64 so that one function can return both. */
export class TagAttributes {
  @inline static pack(end: usize, styles: i32): u64 {
    return ((<u64>styles) << 32) | (<u64>end);
  }

  @inline static getEnd(packed: u64): usize {
    return <usize>packed;
  }

  @inline static getStyles(packed: u64): i32 {
    return <i32>(packed >> 32);
  }
}

const enum LetterPair {
  We = 0x7765,
  Ld = 0x6c64,
  Pl = 0x706c,
  Ak = 0x616b,
}

function matchPair(first: v128, second: v128, pair: LetterPair): v128 {
  return v128.and(Bytes.equal(first, pair >> 8), Bytes.equal(second, pair));
}

function skipToValue(address: usize): usize {
  while (Bytes.load(address) == Ascii.Space || Bytes.load(address) == Ascii.Colon) address++;
  return address;
}

function isPageBreakValue(value: usize): bool {
  return matchesIgnoringCase(value, "always") || matchesIgnoringCase(value, "page");
}

/** Parses the CSS keyword around one of the letter pairs that `readAttributes` searches for. */
function parseStyle(pair: usize): i32 {
  if (matchesIgnoringCase(pair, "weight")) return Bytes.load(skipToValue(pair + 6)) - Ascii.Six < 4 ? Style.Bold : 0;
  if (matchesIgnoringCase(pair - 2, "bold")) return Style.Bold;
  if (matchesIgnoringCase(pair - 3, "display")) {
    const value = skipToValue(pair + 4);
    if (matchesIgnoringCase(value, "none")) return Style.Hidden;
    return matchesIgnoringCase(value, "inline") ? Style.Inline : matchesIgnoringCase(value, "block") ? Style.Block : 0;
  }
  if (matchesIgnoringCase(pair - 3, "break-before"))
    return isPageBreakValue(skipToValue(pair + 9)) ? Style.PageBreak : 0;
  if (matchesIgnoringCase(pair - 3, "break-after"))
    return isPageBreakValue(skipToValue(pair + 8)) ? Style.PageBreak : 0;
  return 0;
}

/** Handles a ">" at `address` that appears to be quoted: the tag ends at the next ">", unless a "<" comes first. */
function findQuotedTagEnd(address: usize, end: usize): usize {
  const nextTag = Bytes.find(address, end, Ascii.LessThan);
  const closingBracket = Bytes.find(address + 1, nextTag, Ascii.GreaterThan);
  return (closingBracket < nextTag ? closingBracket : address) + 1;
}

/**
 * Scans from a tag's name to its end. An unclosed tag ends where the next tag starts. Attributes make up most of a
 * filing's bytes, so a SIMD filter first searches for rare letter pairs: "WEight", "boLD", "disPLay" and "breAK".
 */
export function readAttributes(address: usize, end: usize): u64 {
  const caseBits = i8x16.splat(<i8>CASE_BIT);
  let styles = 0;
  let quoteCount = 0;
  for (; address < end; address += 16) {
    const bytes = v128.load(address);
    const first = v128.or(bytes, caseBits);
    const second = v128.or(v128.load(address, 1), caseBits);
    const brackets = i8x16.bitmask(v128.or(Bytes.equal(bytes, Ascii.LessThan), Bytes.equal(bytes, Ascii.GreaterThan)));
    const insideMask = (brackets - 1) & ~brackets;
    const pairs = v128.or(
      v128.or(
        inline.always(matchPair(first, second, LetterPair.We)),
        inline.always(matchPair(first, second, LetterPair.Ld)),
      ),
      v128.or(
        inline.always(matchPair(first, second, LetterPair.Pl)),
        inline.always(matchPair(first, second, LetterPair.Ak)),
      ),
    );
    for (let hits = i8x16.bitmask(pairs) & insideMask; hits; hits &= hits - 1)
      styles |= parseStyle(address + ctz(hits));
    quoteCount += popcnt(i8x16.bitmask(Bytes.equal(bytes, Ascii.Quote)) & insideMask);
    if (brackets) {
      const bracket = address + ctz(brackets);
      if (Bytes.load(bracket) == Ascii.LessThan) return TagAttributes.pack(bracket, styles);
      return TagAttributes.pack(quoteCount & 1 ? findQuotedTagEnd(bracket, end) : bracket + 1, styles);
    }
  }
  return TagAttributes.pack(end, styles);
}
