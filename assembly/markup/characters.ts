import { Ascii, CASE_BIT } from "../ascii";
import { Bytes } from "./bytes";
import { Scanner } from "./scanner";
import { Gap } from "./writer";

/** HTML interprets the code points 128 to 159 as Windows-1252, and they are common in filings. */
const WINDOWS_1252 = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
const MAX_CODE_POINT: u32 = 0x10ffff;
const MAX_ENTITY_BYTES: usize = 32;
/** Distinguishes the cache keys of entities from those of tags, which are ASCII. */
const ENTITY_BIT: u64 = 1 << 63;

function isSpace(code: u32): bool {
  return code <= 0x20 || code == 0xa0 || code - 0x2000 <= 0xa || code - 0x2028 <= 1 || code == 0x202f || code == 0x3000;
}

/** Soft hyphens, joiners, direction marks and byte order marks are dropped, because they would split words. */
function isInvisible(code: u32): bool {
  return code == 0xad || code - 0x200b <= 4 || code == 0x2060 || code == 0xfeff;
}

function writeCharacter(scanner: Scanner, code: u32): void {
  if (code - 0x80 < 32) code = WINDOWS_1252.charCodeAt(code - 0x80);
  if (isSpace(code) || code - 0xd800 < 0x800 || code > MAX_CODE_POINT) scanner.widenGap(Gap.Space);
  else if (!isInvisible(code)) scanner.writeCodePoint(code);
}

/**
 * Reads a non-ASCII character. A byte that starts no valid UTF-8 sequence is taken as a code point, like a numeric
 * entity.
 */
export function readNonAsciiCharacter(scanner: Scanner, address: usize): usize {
  const lead = Bytes.load(address);
  let continuationCount: u32 = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  let code = lead & (0x3f >> continuationCount);
  for (let index: u32 = 1; index <= continuationCount; index++) {
    const byte = Bytes.load(address + index);
    if ((byte & 0xc0) != 0x80) continuationCount = 0;
    code = (code << 6) | (byte & 0x3f);
  }
  writeCharacter(scanner, continuationCount ? code : lead);
  return address + 1 + continuationCount;
}

function readAmpersand(scanner: Scanner, address: usize): usize {
  scanner.writeCodePoint(Ascii.Ampersand);
  return address + 1;
}

function readNumericEntity(scanner: Scanner, address: usize): usize {
  const isHex = (Bytes.load(address + 2) | CASE_BIT) == Ascii.LowerX;
  const digitsStart = address + (isHex ? 3 : 2);
  let code: u32 = 0;
  let end = digitsStart;
  for (; ; end++) {
    const byte = Bytes.load(end);
    const letter = (byte | CASE_BIT) - Ascii.LowerA;
    if (!Bytes.isDigit(byte) && !(isHex && letter < 6)) break;
    code = min(code * (isHex ? 16 : 10) + (Bytes.isDigit(byte) ? byte - Ascii.Zero : letter + 10), MAX_CODE_POINT + 1);
  }
  if (end == digitsStart) return readAmpersand(scanner, address);
  writeCharacter(scanner, code);
  return end + <usize>(Bytes.load(end) == Ascii.Semicolon);
}

/** Returns the end of the entity at `address`, or `address` itself if the host must first call `defineEntity`. */
export function readEntity(scanner: Scanner, address: usize): usize {
  if (Bytes.load(address + 1) == Ascii.Hash) return readNumericEntity(scanner, address);
  let name: u64 = 0;
  let end = address + 1;
  while (end - address < MAX_ENTITY_BYTES) {
    const byte = Bytes.load(end);
    if (!Bytes.isLetter(byte) && !Bytes.isDigit(byte) && byte != Ascii.Semicolon) break;
    name = rotl(name, 7) ^ byte;
    end++;
    if (byte == Ascii.Semicolon) break;
  }
  name |= ENTITY_BIT;
  const slot = scanner.getCacheSlot(name);
  if (slot.name != name) {
    scanner.pendingEntity = name;
    return address;
  }
  if (slot.value == 0) return readAmpersand(scanner, address);
  writeCharacter(scanner, slot.value);
  return end;
}
