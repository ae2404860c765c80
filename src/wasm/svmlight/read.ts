import { range, sum } from "../../util/collections.ts";
import type { WasmRuntime } from "../runtime.ts";
import { loadBytes } from "../markup.ts";

/** The indices of the 32-bit output fields of `Part` in assembly/svmlight/read.ts. */
const PartField = {
  RowCount: 7,
  LineCount: 8,
  MinIndex: 9,
  MaxIndex: 10,
  ErrorAddress: 11,
} as const;
type PartField = (typeof PartField)[keyof typeof PartField];

/** In 32-bit words. Each part has a separate cache line, because different threads write to them. */
const PART_STRIDE = 16;
const PART_BYTES = 1 << 17;
const [NEWLINE, SPACE] = [0x0a, 0x20];

/** The rows of consecutive lines. The arrays are views of WebAssembly memory, valid only during the callback. */
export interface SvmlightBatch {
  targets: Float64Array;
  /** NaN for a row without a qid. */
  groups: Float64Array;
  /** The end offset of each row's entries. */
  ends: Uint32Array;
  /** The file's indices minus 1, so an index of 0 wraps around. */
  indices: Uint32Array;
  values: Float32Array;
  /** The minimum and maximum index as written in the file. */
  minIndex: number;
  maxIndex: number;
  /** The number of lines parsed successfully, including empty lines. */
  lineCount: number;
  /** If the next line is invalid, the offset in the text of the token that cannot be parsed. */
  errorOffset?: number;
}

/** Parses the concatenation of `chunks`, which must end in a newline, and calls `onBatch` in line order. */
export function readSvmlight(
  runtime: WasmRuntime,
  chunks: Uint8Array[],
  maxIndex: number,
  onBatch: (batch: SvmlightBatch, text: Uint8Array) => void,
): void {
  runtime.scope(() => {
    // V8 copies into shared memory bytewise unless both addresses are aligned, so leading spaces align the last chunk.
    const prefixLength = sum(chunks.slice(0, -1).map(({ length }) => length));
    const padding = new Uint8Array((chunks.at(-1)!.byteOffset - prefixLength) & 7).fill(SPACE);
    const text = loadBytes(runtime, [padding, ...chunks]);
    const boundaries = [0];
    for (let end = 0; end < text.length; boundaries.push(end)) {
      end = text.view.indexOf(NEWLINE, Math.min(end + PART_BYTES, text.length - 1)) + 1;
    }
    const records = runtime.zeros(Uint32Array, PART_STRIDE * boundaries.length);
    const outputs = range(0, boundaries.length - 1).map((part) => {
      const lines = text.subarray(boundaries[part], boundaries[part + 1]);
      // The shortest row is "1\n", and the shortest entry " 1:1".
      const [maxRows, maxEntries] = [(lines.length >> 1) + 2, lines.length >> 2];
      const arrays = [
        runtime.allocate(Float64Array, maxRows),
        runtime.allocate(Float64Array, maxRows),
        runtime.allocate(Uint32Array, maxRows),
        runtime.allocate(Uint32Array, maxEntries),
        runtime.allocate(Float32Array, maxEntries),
      ] as const;
      const pointers = [lines.pointer, lines.pointer + lines.length, ...arrays.map(({ pointer }) => pointer)];
      records.view.set(pointers, PART_STRIDE * part);
      return arrays;
    });
    runtime.runParallel("readSvmlight", outputs.length, records.pointer, 4 * PART_STRIDE, maxIndex);

    outputs.forEach(([targets, groups, ends, indices, values], part) => {
      const fields = records.subarray(PART_STRIDE * part).view;
      const rowCount = fields[PartField.RowCount];
      const entryCount = rowCount > 0 ? ends.view[rowCount - 1] : 0;
      const batch: SvmlightBatch = {
        targets: targets.subarray(0, rowCount).view,
        groups: groups.subarray(0, rowCount).view,
        ends: ends.subarray(0, rowCount).view,
        indices: indices.subarray(0, entryCount).view,
        values: values.subarray(0, entryCount).view,
        minIndex: fields[PartField.MinIndex],
        maxIndex: fields[PartField.MaxIndex],
        lineCount: fields[PartField.LineCount],
        errorOffset: fields[PartField.ErrorAddress] ? fields[PartField.ErrorAddress] - text.pointer : undefined,
      };
      onBatch(batch, text.view);
    });
  });
}
