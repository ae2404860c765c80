import { Span } from "../span";

class Header {
  /** Marks each "b", in the 16 bytes from `offset`, whose sixth successor is a digit. */
  @inline static matchEnds(text: Span<u8>, offset: i32): v128 {
    const isDigit = i8x16.lt_u(i8x16.sub(text.loadVector(offset + 6), i8x16.splat(0x30)), i8x16.splat(10));
    return v128.and(i8x16.eq(text.loadVector(offset), i8x16.splat(0x62)), isDigit);
  }
}

/** Returns the offset of the first "begin " that is followed by a digit, or -1. It reads up to 70 bytes past the end. */
export function findUuencodeHeader(text: Span<u8>, length: i32): i32 {
  for (let block = 0; block < length; block += 64) {
    const firstHalf = v128.or(Header.matchEnds(text, block), Header.matchEnds(text, block + 16));
    const secondHalf = v128.or(Header.matchEnds(text, block + 32), Header.matchEnds(text, block + 48));
    if (!v128.any_true(v128.or(firstHalf, secondHalf))) continue;
    for (let part = block; part < block + 64; part += 16) {
      for (let candidates = i8x16.bitmask(Header.matchEnds(text, part)); candidates; candidates &= candidates - 1) {
        const offset = part + ctz(candidates);
        // The four bytes are "egin".
        if (offset + 6 < length && load<u32>(text.address(offset + 1)) == 0x6e696765) return offset;
      }
    }
  }
  return -1;
}
