import { sum } from "../../util/collections.ts";
import { WasmArray } from "../wasm-array.ts";
import type { WasmRuntime } from "../runtime.ts";
import { createLookupTable, gather, scatter } from "./indices.ts";

/** Newline-terminated UTF-8 words. Each must be one raw token: only lower-case ASCII letters and non-ASCII bytes. */
export interface EncodedWords {
  bytes: Uint8Array;
  length: number;
}

/** UTF-8 text in WebAssembly memory, followed by `TEXT_PADDING` zero bytes. Tokenizing it erases all but its words. */
export type LoadedText = WasmArray<Uint8Array>;

export type TextInput = Uint8Array | LoadedText;

export interface RawTokens {
  /** In order of first occurrence. */
  distinct: EncodedWords;
  /** The offset of each text's first id. */
  offsets: Uint32Array;
  ids: WasmArray<Uint32Array>;
}

const TEXT_PADDING = 80;
const ID_PADDING = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function encodeWords(words: readonly string[]): EncodedWords {
  return { bytes: encoder.encode(words.length > 0 ? `${words.join("\n")}\n` : ""), length: words.length };
}

export function decodeWords({ bytes, length }: EncodedWords): string[] {
  return decoder.decode(bytes).split("\n", length);
}

/** Zeroes the padding after `text`, which must be the start of an array that has space for it. */
export function padText(text: WasmArray<Uint8Array>): LoadedText {
  text.subarray(text.length, text.length + TEXT_PADDING).view.fill(0);
  return text;
}

/** Copies `bytes` into the caller's scope. */
export function loadText(runtime: WasmRuntime, bytes: Uint8Array): LoadedText {
  const array = runtime.allocate(Uint8Array, bytes.length + TEXT_PADDING);
  array.view.fill(0, bytes.length).set(bytes);
  return array.subarray(0, bytes.length);
}

/**
 * Splits `texts` into raw tokens and interns them. The ids are allocated in the caller's scope.
 * @param expectedDistinctCount Sets the initial capacity of the hash table, which grows if necessary.
 */
export function scanRawTokens(
  runtime: WasmRuntime,
  texts: readonly TextInput[],
  expectedDistinctCount: number,
): RawTokens {
  const { abi } = runtime;
  const totalBytes = sum(texts.map(({ length }) => length));
  const ids = runtime.allocate(Uint32Array, Math.ceil(totalBytes / 2) + texts.length + ID_PADDING);
  const offsets = new Uint32Array(texts.length + 1);
  for (let capacity = 1 << (32 - Math.clz32(64 + expectedDistinctCount)); ; capacity *= 4) {
    const distinct = runtime.scope(() => {
      const table = runtime.allocate(Uint8Array, abi.runTableBytes(capacity)).pointer;
      abi.runTableInit(table, capacity);
      for (const [row, text] of texts.entries()) {
        // A loaded text that was tokenized before the table overflowed still has the same tokens.
        const { pointer } = text instanceof WasmArray ? text : loadText(runtime, text);
        const count = abi.tokenize(table, pointer, text.length, ids.pointer + 4 * offsets[row]);
        if (count < 0) return undefined;
        offsets[row + 1] = offsets[row] + count;
      }
      const listing = runtime.allocate(Uint8Array, totalBytes + texts.length);
      return { bytes: listing.read(abi.listRuns(table, listing.pointer)), length: abi.runTableSize(table) };
    });
    if (distinct) return { distinct, offsets, ids };
  }
}

/**
 * Assigns common ids to the words of several lists without decoding them. The ids are allocated in the caller's scope.
 */
export function internWords(
  runtime: WasmRuntime,
  lists: readonly EncodedWords[],
): { distinct: EncodedWords; ids: WasmArray<Uint32Array>[] } {
  const texts = lists.map(({ bytes }) => bytes);
  const maxLength = lists.reduce((max, { length }) => Math.max(max, length), 0);
  const { distinct, offsets, ids } = scanRawTokens(runtime, texts, maxLength * Math.sqrt(lists.length));
  const [tokenCount, wordCount] = [offsets[lists.length], sum(lists.map(({ length }) => length))];
  if (tokenCount !== wordCount) {
    throw new Error(`Each word must be one raw token, but ${wordCount} words contain ${tokenCount} tokens.`);
  }
  return { distinct, ids: lists.map((_, index) => ids.subarray(offsets[index], offsets[index + 1])) };
}

/** Maps each word of each list to its index in `vocabulary`, or to -1. The maps are allocated in the caller's scope. */
export function buildWordMaps(
  runtime: WasmRuntime,
  vocabulary: readonly string[],
  lists: readonly EncodedWords[],
): WasmArray<Int32Array>[] {
  const maps = lists.map(({ length }) => runtime.allocate(Int32Array, length));
  runtime.scope(() => {
    const { distinct, ids } = internWords(runtime, [encodeWords(vocabulary), ...lists]);
    const indexById = scatter(runtime, ids[0], ids[0], createLookupTable(runtime, distinct.length));
    maps.forEach((map, index) => gather(runtime, indexById, ids[index + 1], map));
  });
  return maps;
}
