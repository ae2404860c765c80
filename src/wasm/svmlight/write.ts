import { loadMatrixDescriptor } from "../linalg/multiply.ts";
import type { Matrix } from "../matrix.ts";

const MAX_ENTRY_BYTES = 32;
const SORT_BUCKETS = 257;
const CHUNK_BYTES = 1 << 20;
/** Enough for a target and a qid, each at the maximum length of a formatted double. */
const MAX_PREFIX_BYTES = 64;
const NEWLINE = 0x0a;

/**
 * Formats one line for each of `rows`: the ASCII text from `formatPrefix`, then the non-zeros. Returns the text in
 * chunks.
 */
export function writeSvmlight(x: Matrix, rows: Iterable<number>, formatPrefix: (row: number) => string): Uint8Array[] {
  const { runtime, sparse } = x;
  return runtime.scope(() => {
    const offsets = sparse?.offsets.view;
    const maxRowLength = offsets?.reduce((max, end, row) => Math.max(max, end - offsets[Math.max(0, row - 1)]), 0);
    const maxEntries = maxRowLength ?? x.columns;
    const matrix = loadMatrixDescriptor(x);
    const scratch = runtime.allocate(Int32Array, SORT_BUCKETS + 2 * maxEntries);
    const text = runtime.allocate(Uint8Array, CHUNK_BYTES + MAX_PREFIX_BYTES + MAX_ENTRY_BYTES * maxEntries);
    const bytes = text.view;
    const chunks: Uint8Array[] = [];
    let end = 0;
    for (const row of rows) {
      for (const character of formatPrefix(row)) bytes[end++] = character.charCodeAt(0);
      end += runtime.abi.writeSvmlightRow(matrix, row, scratch.pointer, text.pointer + end);
      bytes[end++] = NEWLINE;
      if (end < CHUNK_BYTES) continue;
      chunks.push(text.read(end));
      end = 0;
    }
    return [...chunks, text.read(end)];
  });
}
