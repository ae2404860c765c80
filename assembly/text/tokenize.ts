// Splits UTF-8 text into runs (raw tokens): maximal sequences of ASCII letters and non-ASCII bytes. Each distinct run
// gets an id, and the host then maps each distinct run to words once. This keeps Unicode rules, stop lists and stemming
// out of the per-byte loop.
import { Span } from "../span";

const KEY_BYTES = 16;
const BLOCK_BYTES = 64;
const SLOTS_PER_RUN = 4;
const HEADER_BYTES = 64;
const NEWLINE: u8 = 10;
/** A vector loaded from offset 16 - n masks the first n bytes. */
const PREFIX_MASKS = memory.data<i64>([-1, -1, 0, 0]);

/** An open-addressing hash table of the distinct runs. It points into the text of each run's first occurrence. */
@unmanaged
class RunTable {
  size: i32;
  capacity: i32;
  /** Indexed by id + 1: the run's bytes, zero-padded to 16. All zero for index 0 and for runs of 16 bytes or more. */
  keys: usize;
  texts: Span<usize>;
  lengths: Span<i32>;
  /** A run's id + 1, or 0 for an empty slot. */
  slots: Span<i32>;
}

/** `capacity` must be a power of two. */
export function runTableBytes(capacity: i32): f64 {
  return <f64>HEADER_BYTES + <f64>capacity * <f64>(KEY_BYTES + 8 + 4 * SLOTS_PER_RUN);
}

export function runTableInit(workspace: usize, capacity: i32): void {
  const table = changetype<RunTable>(workspace);
  table.size = 0;
  table.capacity = capacity;
  table.keys = workspace + HEADER_BYTES - KEY_BYTES;
  v128.store(table.keys, i8x16.splat(0));
  table.texts = Span.wrap<usize>(workspace + HEADER_BYTES + <usize>capacity * KEY_BYTES);
  table.lengths = Span.wrap<i32>(table.texts.address(capacity));
  table.slots = table.lengths.from(capacity);
  table.slots.clear(capacity * SLOTS_PER_RUN);
}

export function runTableSize(workspace: usize): i32 {
  return changetype<RunTable>(workspace).size;
}

class RunBytes {
  /** Lower-cases 16 bytes in place, zeroes those outside any run, and returns the bitmask of those inside a run. */
  @inline static foldCase(address: usize): u64 {
    const bytes = v128.load(address);
    const lower = v128.or(bytes, i8x16.splat(0x20));
    // The addition moves a-z to the 26 lowest signed values.
    const isLetter = i8x16.lt_s(i8x16.add(lower, i8x16.splat(<i8>(0x80 - 0x61))), i8x16.splat(<i8>(-128 + 26)));
    const isNonAscii = i8x16.lt_s(bytes, i8x16.splat(0));
    const folded = v128.or(v128.and(lower, isLetter), v128.and(bytes, isNonAscii));
    v128.store(address, folded);
    return <u64>i8x16.bitmask(v128.or(isLetter, isNonAscii));
  }

  @inline static mixHash(hash: u64, key: v128): u64 {
    return ((hash ^ i64x2.extract_lane(key, 0)) + rotl<u64>(i64x2.extract_lane(key, 1), 29)) * 0x9e3779b97f4a7c15;
  }

  /** Returns the offset of the first zero byte, or 16 if there is none. */
  @inline static findLength(bytes: v128): i32 {
    return ctz(i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(0))) | (1 << KEY_BYTES));
  }

  @inline static truncate(bytes: v128, length: i32): v128 {
    return v128.and(bytes, v128.load(PREFIX_MASKS + KEY_BYTES - length));
  }
}

/** Writes the start address of each run, and returns the number of runs. */
function findRuns(text: usize, length: i32, starts: Span<usize>): i32 {
  let count = 0;
  let carry: u64 = 0;
  for (let block = text, end = text + length; block < end; block += BLOCK_BYTES) {
    const runMask =
      RunBytes.foldCase(block) |
      (RunBytes.foldCase(block + 16) << 16) |
      (RunBytes.foldCase(block + 32) << 32) |
      (RunBytes.foldCase(block + 48) << 48);
    let startMask = runMask & ~((runMask << 1) | carry);
    carry = runMask >> 63;
    let out = starts.from(count);
    count += <i32>popcnt(startMask);
    // Writes six addresses unconditionally, because surplus stores are cheaper than a branch per run.
    do {
      out[0] = block + <usize>ctz(startMask);
      out[1] = block + <usize>ctz((startMask &= startMask - 1));
      out[2] = block + <usize>ctz((startMask &= startMask - 1));
      out[3] = block + <usize>ctz((startMask &= startMask - 1));
      out[4] = block + <usize>ctz((startMask &= startMask - 1));
      out[5] = block + <usize>ctz((startMask &= startMask - 1));
      startMask &= startMask - 1;
      out = out.from(6);
    } while (startMask != 0);
  }
  return count;
}

/** Returns the id of a run of any length, inserting it if necessary, or -1 if the table is full. */
function internRun(table: RunTable, text: usize): i32 {
  let hash: u64 = 0;
  let length = 0;
  for (let chunkLength = KEY_BYTES; chunkLength == KEY_BYTES; length += chunkLength) {
    const bytes = v128.load(text + length);
    chunkLength = RunBytes.findLength(bytes);
    hash = RunBytes.mixHash(rotr<u64>(hash, 32), RunBytes.truncate(bytes, chunkLength));
  }
  const mask = table.capacity * SLOTS_PER_RUN - 1;
  let slot = <i32>(hash >> (32 + <u64>clz(mask)));
  for (let id: i32; (id = table.slots[slot] - 1) >= 0; slot = (slot + 1) & mask) {
    if (table.lengths[id] == length && memory.compare(table.texts[id], text, length) == 0) return id;
  }
  if (table.size == table.capacity) return -1;
  const id = table.size++;
  table.slots[slot] = id + 1;
  table.texts[id] = text;
  table.lengths[id] = length;
  v128.store(
    table.keys + <usize>(id + 1) * KEY_BYTES,
    RunBytes.truncate(v128.load(text), length < KEY_BYTES ? length : 0),
  );
  return id;
}

/**
 * Writes the id of each run in `text` and returns their number, or -1 if the table is full.
 * @param text Is lower-cased in place. It must be followed by 80 zero bytes, and must outlive the table.
 * @param runs Must have space for length / 2 + 8 ids.
 */
export function tokenize(workspace: usize, text: usize, length: i32, runs: usize): i32 {
  const table = changetype<RunTable>(workspace);
  const out = Span.wrap<usize>(runs);
  const count = findRuns(text, length, out);
  const end = out.address(count);
  for (let cursor = runs; (cursor = matchRuns(table, cursor, end)) < end; cursor += sizeof<usize>()) {
    const id = internRun(table, load<usize>(cursor));
    if (id < 0) return -1;
    store<i32>(cursor, id);
  }
  return count;
}

/** The fast path: replaces addresses with ids until a run is long or not in its home slot. Returns the stop address. */
function matchRuns(table: RunTable, start: usize, end: usize): usize {
  const slots = table.slots;
  const keys = table.keys;
  const shift = 32 + <u64>clz(table.capacity * SLOTS_PER_RUN - 1);
  let cursor = start;
  for (; cursor < end; cursor += sizeof<usize>()) {
    const bytes = v128.load(load<usize>(cursor));
    const key = RunBytes.truncate(bytes, RunBytes.findLength(bytes));
    const slotValue = slots[<i32>(RunBytes.mixHash(0, key) >> shift)];
    if (v128.any_true(v128.xor(key, v128.load(keys + <usize>slotValue * KEY_BYTES)))) break;
    store<i32>(cursor, slotValue - 1);
  }
  return cursor;
}

function copyRuns(table: RunTable, firstRun: i32, out: usize, repointsTable: bool): i32 {
  let end = out;
  for (let id = firstRun; id < table.size; id++) {
    memory.copy(end, table.texts[id], table.lengths[id]);
    if (repointsTable) table.texts[id] = end;
    end += table.lengths[id];
    store<u8>(end++, NEWLINE);
  }
  return <i32>(end - out);
}

/** Writes the runs in id order, each followed by a newline, and returns the number of bytes written. */
export function listRuns(workspace: usize, out: usize): i32 {
  return copyRuns(changetype<RunTable>(workspace), 0, out, false);
}

/** Lists the runs from id `firstRun`. The table then points into `out`, so their original text may be overwritten. */
export function moveRuns(workspace: usize, firstRun: i32, out: usize): i32 {
  return copyRuns(changetype<RunTable>(workspace), firstRun, out, true);
}

/**
 * Replaces each run with its words, `words[starts[run]…starts[run + 1]]`, and returns the number written. A negative
 * word is a stop word: it is omitted, but is included in the document length, which is stored at `length`.
 */
export function spellRuns(runs: usize, count: i32, starts: usize, words: usize, out: usize, length: usize): i32 {
  const runSpan = Span.wrap<i32>(runs);
  const startByRun = Span.wrap<i32>(starts);
  const wordSpan = Span.wrap<i32>(words);
  const tokens = Span.wrap<i32>(out);
  let writtenCount = 0;
  let wordCount = 0;
  for (let index = 0; index < count; index++) {
    const run = runSpan[index];
    const first = startByRun[run];
    const size = startByRun[run + 1] - first;
    // Stores the first word unconditionally and advances only if it is kept: a branch on stop words is unpredictable.
    const word = wordSpan[first];
    tokens[writtenCount] = word;
    writtenCount += (<i32>(size > 0)) & (<i32>(word >= 0));
    for (let offset = 1; offset < size; offset++) {
      if (wordSpan[first + offset] >= 0) tokens[writtenCount++] = wordSpan[first + offset];
    }
    wordCount += size;
  }
  store<i32>(length, wordCount);
  return writtenCount;
}
