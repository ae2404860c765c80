import { Ascii } from "../ascii";
import { isAscending } from "../linalg/layout";
import { Matrix } from "../linalg/matrix";
import { Span } from "../span";
import { writeDigits, writeFloat } from "./numerals";

const BUCKET_COUNT = 256;

/** Returns the permutation that sorts `indices`, computed by a bytewise LSD radix sort. */
function sortByIndex(indices: Span<i32>, length: i32, columnCount: i32, scratch: Span<i32>): Span<i32> {
  const starts = scratch;
  let order = scratch.from(BUCKET_COUNT + 1);
  let buffer = order.from(length);
  for (let i = 0; i < length; i++) order[i] = i;
  for (let shift = 0; shift < 32 - clz(columnCount); shift += 8) {
    starts.clear(BUCKET_COUNT + 1);
    for (let i = 0; i < length; i++) starts[((indices[i] >> shift) & 0xff) + 1] += 1;
    for (let bucket = 1; bucket < BUCKET_COUNT; bucket++) starts[bucket] += starts[bucket - 1];
    for (let i = 0; i < length; i++) {
      const bucket = (indices[order[i]] >> shift) & 0xff;
      buffer[starts[bucket]] = order[i];
      starts[bucket] += 1;
    }
    const sorted = buffer;
    buffer = order;
    order = sorted;
  }
  return order;
}

/**
 * Writes " index:value" for each non-zero of a row, with ascending one-based indices. Returns the number of bytes
 * written, which is at most 32 per entry. `scratch` must hold 257 integers plus two per entry.
 */
export function writeSvmlightRow(matrix: usize, row: i32, scratch: usize, out: usize): i32 {
  const x = changetype<Matrix>(matrix);
  const start = x.getRowStart(row);
  const length = x.getRowLength(row);
  const isSorted = x.isDense || isAscending(x.indices.from(start), length);
  const scratchSpan = Span.wrap<i32>(scratch);
  const order = isSorted ? scratchSpan : sortByIndex(x.indices.from(start), length, x.columnCount, scratchSpan);
  let end = out;
  for (let i = 0; i < length; i++) {
    const entry = start + (isSorted ? i : order[i]);
    if (x.values[entry] == 0) continue;
    store<u8>(end, Ascii.Space);
    end = writeDigits(end + 1, x.getColumn(entry, start) + 1);
    store<u8>(end, Ascii.Colon);
    end = writeFloat(end + 1, x.values[entry]);
  }
  return <i32>(end - out);
}
