import { TenkayError } from "../../util/errors.ts";
import type { WasmArray } from "../wasm-array.ts";
import type { WasmRuntime } from "../runtime.ts";
import { indexBigrams, type BigramTable } from "./bigrams.ts";
import type { TokenizedDocuments } from "./tokenize.ts";

/** Variable-length rows of 32-bit items: token ids, or the packed entries of assembly/text/counts.ts. */
export interface RaggedArray {
  offsets: Uint32Array;
  items: Uint32Array;
}

export interface BigramCounts extends RaggedArray, BigramTable {}

const MAX_TERMS = 2 ** 24;

/** Counts the ids of each row, ignoring its last `trailingCount` ids. */
function countRows(
  runtime: WasmRuntime,
  ids: WasmArray<Uint32Array>,
  bounds: Uint32Array,
  trailingCount: number,
  termCount: number,
): RaggedArray {
  if (termCount > MAX_TERMS) {
    throw new TenkayError(
      `A batch of documents has ${termCount} distinct terms, and the limit is ${MAX_TERMS}. Check that the documents are natural-language text.`,
    );
  }
  const counters = runtime.zeros(Uint32Array, termCount);
  const [order, entries] = [runtime.allocate(Int32Array, ids.length + 1), runtime.allocate(Uint32Array, ids.length)];
  const offsets = new Uint32Array(bounds.length);
  for (let row = 0; row + 1 < bounds.length; row++) {
    const count = Math.max(0, bounds[row + 1] - bounds[row] - trailingCount);
    const [source, target] = [ids.pointer + 4 * bounds[row], entries.subarray(offsets[row]).pointer];
    offsets[row + 1] = offsets[row] + runtime.abi.countTerms(source, count, counters.pointer, order.pointer, target);
  }
  return { offsets, items: entries.read(offsets.at(-1)) };
}

export function countWords(runtime: WasmRuntime, { words, offsets, tokens }: TokenizedDocuments): RaggedArray {
  return runtime.scope(() => countRows(runtime, tokens, offsets, 0, words.length));
}

/** Counts each document's bigrams. A bigram that spans two documents gets an id, but is counted in neither. */
export function countBigrams(runtime: WasmRuntime, { words, offsets, tokens }: TokenizedDocuments): BigramCounts {
  return runtime.scope(() => {
    const count = Math.max(0, tokens.length - 1);
    const bigrams = { first: tokens.subarray(0, count), second: tokens.subarray(1, count + 1) };
    const { starts, followers, ids } = indexBigrams(runtime, bigrams, words.length);
    const rows = countRows(runtime, ids, offsets, 1, followers.length);
    return { starts: starts.read(), followers: followers.read(), ...rows };
  });
}

export function getRow({ offsets, items }: RaggedArray, row: number): Uint32Array {
  return items.subarray(offsets[row], offsets[row + 1]);
}

/** Counts, for each term, the `rows` that contain it. The result is allocated in the caller's scope. */
export function countDocumentFrequencies(
  runtime: WasmRuntime,
  counts: RaggedArray,
  rows: readonly number[],
  termCount: number,
): WasmArray<Uint32Array> {
  const frequencies = runtime.zeros(Uint32Array, termCount);
  for (const row of rows) {
    runtime.scope(() => {
      const { pointer, length } = runtime.copy(Uint32Array, getRow(counts, row));
      runtime.abi.addFrequencies(pointer, length, frequencies.pointer);
    });
  }
  return frequencies;
}

/** Maps `tokens` through `ids`, drops those that map to -1, and returns the result with its hash. */
export function selectTokens(
  runtime: WasmRuntime,
  tokens: Uint32Array,
  ids: WasmArray<Int32Array>,
): { tokens: Uint32Array; hash: number } {
  return runtime.scope(() => {
    const array = runtime.copy(Uint32Array, tokens);
    const count = runtime.abi.selectTokens(array.pointer, array.length, ids.pointer, array.pointer);
    return { tokens: array.read(count), hash: runtime.abi.hashTokens(array.pointer, count) };
  });
}
