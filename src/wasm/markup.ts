import { decodeHTML } from "entities/decode";
import type { WasmArray } from "./wasm-array.ts";
import type { WasmRuntime } from "./runtime.ts";

/** Bit flags that describe a line of text. They are documented in assembly/markup/line-flags.ts. */
export const LineFlag = {
  paragraph: 1,
  page: 2,
  emphasis: 4,
  link: 8,
  numeric: 16,
  boilerplate: 32,
  prose: 64,
} as const;

/** UTF-8 lines in WebAssembly memory, with the `LineFlag` bits of each line. */
export interface FlaggedLines {
  text: WasmArray<Uint8Array>;
  flags: WasmArray<Uint16Array>;
}

const MAX_ENTITY_BYTES = 32;
const VECTOR_BYTES = 16;
const encoder = new TextEncoder();

/** Concatenates `chunks` in WebAssembly memory and appends a zero byte, which is the scanner's sentinel. */
export function loadBytes(runtime: WasmRuntime, chunks: readonly Uint8Array[]): WasmArray<Uint8Array> {
  const array = runtime.allocate(Uint8Array, chunks.reduce((total, chunk) => total + chunk.length, 0) + 1);
  const { view } = array;
  let length = 0;
  for (const chunk of chunks) {
    view.set(chunk, length);
    length += chunk.length;
  }
  view[length] = 0;
  return array.subarray(0, length);
}

/** Returns the byte offsets of up to `maxCount` non-overlapping occurrences of `word`. */
export function findOccurrences(
  runtime: WasmRuntime,
  bytes: WasmArray<Uint8Array>,
  word: string,
  maxCount = Infinity,
): number[] {
  return runtime.scope(() => {
    const needle = runtime.copy(Uint8Array, encoder.encode(word));
    const offsets: number[] = [];
    for (let offset = 0; offsets.length < maxCount; offset += needle.length) {
      offset = runtime.abi.findBytes(bytes.pointer, offset, bytes.length, needle.pointer, needle.length);
      if (offset < 0) break;
      offsets.push(offset);
    }
    return offsets;
  });
}

/** Returns the code point of the named entity at the start of `bytes`, or 0 if there is none. */
function decodeEntity(bytes: Uint8Array): number {
  const entity = /^&[a-z\d]*;?/i.exec(String.fromCharCode(...bytes))?.[0] ?? "";
  // Some filers write their markup, including entities, in upper case.
  const decoded = [entity, entity.toLowerCase()].map((name) => decodeHTML(name)).find((text) => text.length === 1);
  return decoded?.charCodeAt(0) ?? 0;
}

/** Extracts the visible text of `input`, which must come from `loadBytes`. Tabs separate cells and columns. */
export function scanMarkup(runtime: WasmRuntime, input: WasmArray<Uint8Array>, isHtml: boolean): FlaggedLines {
  const { abi } = runtime;
  const state = runtime.allocate(Uint8Array, abi.getScannerBytes()).pointer;
  const flags = runtime.allocate(Uint16Array, Math.ceil(input.length / 2));
  const output = runtime.allocate(Uint8Array, 3 * input.length + VECTOR_BYTES);
  abi.initScanner(state, input.pointer, input.length, isHtml, output.pointer, flags.pointer);
  for (let offset = 0; offset < input.length;) {
    offset = abi.scanMarkup(state);
    if (offset < 0) abi.defineEntity(state, decodeEntity(input.view.subarray(~offset, ~offset + MAX_ENTITY_BYTES)));
  }
  const text = output.subarray(0, abi.getScannedByteCount(state));
  abi.classifyLines(text.pointer, text.length, flags.pointer);
  return { text, flags: flags.subarray(0, abi.getScannedLineCount(state)) };
}

/** Removes, in place, the lines of a text without markup that have any of `excludedFlags`. Returns the remainder. */
export function removePlainLines(
  runtime: WasmRuntime,
  text: WasmArray<Uint8Array>,
  excludedFlags: number,
): WasmArray<Uint8Array> {
  const { abi } = runtime;
  return runtime.scope(() => {
    const flags = runtime.zeros(Uint16Array, abi.countLines(text.pointer, text.length)).pointer;
    abi.classifyLines(text.pointer, text.length, flags);
    // No line has the paragraph flag, so the output never overtakes the input.
    return text.subarray(0, abi.filterLines(text.pointer, text.length, flags, excludedFlags, text.pointer));
  });
}

/** Returns the text without the lines that have any of `excludedFlags`. */
export function filterLines(runtime: WasmRuntime, { text, flags }: FlaggedLines, excludedFlags: number): Uint8Array {
  const output = runtime.allocate(Uint8Array, text.length + flags.length);
  return output.read(runtime.abi.filterLines(text.pointer, text.length, flags.pointer, excludedFlags, output.pointer));
}
