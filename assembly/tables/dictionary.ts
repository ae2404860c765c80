// Dictionary encoding of text cells, so that the host decodes and interprets each distinct text only once. It is a
// cache: a long text, or one that recurs after the table was cleared, gets a new code.
import { Span } from "../span";
import { Cell } from "./records";

const KEY_BYTES = 32;
const HEADER_BYTES = 64;

@unmanaged
export class Dictionary {
  capacity: i32;
  entryCount: i32;
  /** Code 0 is the blank cell. */
  lastCode: i32;
  newCellCount: i32;
  /** Two slots per entry. Each holds an entry's index + 1, or 0 if it is empty. */
  slots: Span<i32>;
  codes: Span<i32>;
  /** Padded with zeros to KEY_BYTES. */
  keys: Span<u8>;

  @inline static wrap(pointer: usize): Dictionary {
    return changetype<Dictionary>(pointer);
  }

  /** Returns the code of `cell`. A cell that gets a new code is appended to `newCells`. */
  @inline encode(text: Span<u8>, cell: u64, newCells: Span<u64>): i32 {
    const start = Cell.getStart(cell);
    const length = Cell.getEnd(cell) - start;
    if (length == 0) return 0;
    if (length > KEY_BYTES) return this.assignCode(cell, newCells);

    const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const front = v128.and(text.loadVector(start), i8x16.lt_s(lanes, i8x16.splat(<i8>length)));
    const back = v128.and(text.loadVector(start + 16), i8x16.lt_s(lanes, i8x16.splat(<i8>(length - 16))));
    const mask = this.capacity * 2 - 1;
    let slot = Dictionary.hash(front, back) & mask;
    for (let entry = this.slots[slot]; entry != 0; entry = this.slots[slot]) {
      const key = this.keys.from((entry - 1) * KEY_BYTES);
      const difference = v128.or(v128.xor(front, key.loadVector(0)), v128.xor(back, key.loadVector(16)));
      if (!v128.any_true(difference)) return this.codes[entry - 1];
      slot = (slot + 1) & mask;
    }
    return this.insert(slot, front, back, this.assignCode(cell, newCells));
  }

  @inline private static hash(front: v128, back: v128): i32 {
    const MULTIPLIER: u64 = 0x9e3779b97f4a7c15;
    const folded = i64x2.add(front, i64x2.shl(back, 3));
    const first = <u64>i64x2.extract_lane(folded, 0) * MULTIPLIER;
    return <i32>((((first ^ (first >> 32)) + <u64>i64x2.extract_lane(folded, 1)) * MULTIPLIER) >> 40);
  }

  private assignCode(cell: u64, newCells: Span<u64>): i32 {
    newCells[this.newCellCount++] = cell;
    return ++this.lastCode;
  }

  private insert(slot: i32, front: v128, back: v128, code: i32): i32 {
    const entry = this.entryCount++;
    this.keys.storeVector(entry * KEY_BYTES, front);
    this.keys.storeVector(entry * KEY_BYTES + 16, back);
    this.codes[entry] = code;
    this.slots[slot] = entry + 1;
    if (this.entryCount == this.capacity) this.clear();
    return code;
  }

  clear(): void {
    this.entryCount = 0;
    this.slots.clear(this.capacity * 2);
  }
}

/** `capacity` must be a power of two. */
export function getDictionaryBytes(capacity: i32): i32 {
  return HEADER_BYTES + capacity * (KEY_BYTES + 3 * sizeof<i32>());
}

export function initDictionary(pointer: usize, capacity: i32): void {
  const dictionary = Dictionary.wrap(pointer);
  dictionary.capacity = capacity;
  dictionary.lastCode = 0;
  dictionary.newCellCount = 0;
  dictionary.keys = Span.wrap<u8>(pointer + HEADER_BYTES);
  dictionary.codes = Span.wrap<i32>(dictionary.keys.address(capacity * KEY_BYTES));
  dictionary.slots = dictionary.codes.from(capacity);
  dictionary.clear();
}

/** Returns the number of cells appended to `newCells` since the last call, and resets it. */
export function takeNewCellCount(pointer: usize): i32 {
  const dictionary = Dictionary.wrap(pointer);
  const count = dictionary.newCellCount;
  dictionary.newCellCount = 0;
  return count;
}
