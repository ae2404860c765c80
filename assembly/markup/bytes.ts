import { Ascii, CASE_BIT } from "../ascii";

export class Bytes {
  @inline static load(pointer: usize): u32 {
    return load<u8>(pointer);
  }

  @inline static isDigit(byte: u32): bool {
    return byte - Ascii.Zero < 10;
  }

  @inline static isLower(byte: u32): bool {
    return byte - Ascii.LowerA < 26;
  }

  @inline static isLetter(byte: u32): bool {
    return Bytes.isLower(byte | CASE_BIT);
  }

  @inline static equal(bytes: v128, byte: u32): v128 {
    return i8x16.eq(bytes, i8x16.splat(<i8>byte));
  }

  /** Returns a mask of the bytes in [first, first + count). */
  @inline static matchRange(bytes: v128, first: u32, count: u32): v128 {
    return i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(<i8>first)), i8x16.splat(<i8>count));
  }

  /** Returns the address of the first `byte` in [address, end), or `end`. */
  @inline static find(address: usize, end: usize, byte: u32): usize {
    for (; address < end; address += 16) {
      const hits = i8x16.bitmask(Bytes.equal(v128.load(address), byte));
      if (hits) return min(address + ctz(hits), end);
    }
    return end;
  }
}

/** Whether the bytes at `address` equal `word`, ignoring ASCII case. */
export function matchesIgnoringCase(address: usize, word: string): bool {
  for (let index = 0; index < word.length; index++) {
    if ((Bytes.load(address + index) | CASE_BIT) != (word.charCodeAt(index) | CASE_BIT)) return false;
  }
  return true;
}

/** Returns the offset of the first `needle` in `text` at or after `startOffset`, or -1. */
export function findBytes(text: usize, startOffset: i32, length: i32, needle: usize, needleLength: i32): i32 {
  const last = needleLength - 1;
  const firstByte = v128.load8_splat(needle);
  const lastByte = v128.load8_splat(needle + last);
  for (let offset = startOffset; offset + last < length; offset += 16) {
    const starts = i8x16.eq(v128.load(text + offset), firstByte);
    const ends = i8x16.eq(v128.load(text + offset + last), lastByte);
    for (let hits = i8x16.bitmask(v128.and(starts, ends)); hits; hits &= hits - 1) {
      const hit = offset + ctz(hits);
      if (hit + last < length && memory.compare(text + hit, needle, needleLength) == 0) return hit;
    }
  }
  return -1;
}
