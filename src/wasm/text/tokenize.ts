import { sum } from "../../util/collections.ts";
import type { WasmArray } from "../wasm-array.ts";
import type { WasmRuntime } from "../runtime.ts";
import { createLookupTable, gather, scatter, createSequence } from "./indices.ts";
import {
  scanRawTokens,
  internWords,
  type EncodedWords,
  encodeWords,
  decodeWords,
  type TextInput,
} from "./raw-tokens.ts";

/** Maps a raw token to its words, in order. Each word must itself be a raw token, or null for a stop word. */
export type TokenNormalizer = (rawToken: string) => readonly (string | null)[];

/** Documents as word ids in WebAssembly memory. */
export interface TokenizedDocuments {
  words: EncodedWords;
  offsets: Uint32Array;
  tokens: WasmArray<Uint32Array>;
  /** The word count of each document, including stop words. */
  lengths: Uint32Array;
}

/** By Heaps' law, the vocabulary size is about this constant times the square root of the text's byte length. */
const HEAPS_COEFFICIENT = 5;
/** A word occupies at least two bytes and a separator, unless normalisation expands a character such as U+FDFA. */
const MIN_BYTES_PER_WORD = 3;

/** Normalizes each distinct raw token. Token r becomes `wordIds[starts[r]…starts[r + 1]]`, where -1 is a stop word. */
function normalizeRawTokens(
  runtime: WasmRuntime,
  rawTokens: string[],
  normalize: TokenNormalizer,
): { minBytesPerWord: number; words: EncodedWords; starts: WasmArray<Int32Array>; wordIds: WasmArray<Int32Array> } {
  const starts = new Int32Array(rawTokens.length + 1);
  const [keptWords, wordIds]: [string[], number[]] = [[], []];
  let minBytesPerWord = MIN_BYTES_PER_WORD;
  for (let index = 0; index < rawTokens.length; index++) {
    for (const word of normalize(rawTokens[index])) wordIds.push(word === null ? -1 : keptWords.push(word) - 1);
    starts[index + 1] = wordIds.length;
    const wordCount = wordIds.length - starts[index];
    if (wordCount > 1)
      minBytesPerWord = Math.min(minBytesPerWord, (new TextEncoder().encode(rawTokens[index]).length + 1) / wordCount);
  }
  const { distinct, ids } = internWords(runtime, [encodeWords(keptWords)]);
  const idByKeptIndex = scatter(
    runtime,
    createSequence(runtime, keptWords.length),
    ids[0],
    createLookupTable(runtime, keptWords.length),
  );
  return {
    minBytesPerWord,
    words: distinct,
    starts: runtime.copy(Int32Array, starts),
    wordIds: gather(runtime, idByKeptIndex, runtime.copy(Int32Array, wordIds)),
  };
}

/** Tokenizes UTF-8 documents. The result is allocated in the caller's scope. */
export function tokenize(
  runtime: WasmRuntime,
  documents: readonly TextInput[],
  normalize: TokenNormalizer,
  bytesPerWord = MIN_BYTES_PER_WORD,
): TokenizedDocuments {
  const totalBytes = sum(documents.map((document) => document.length));
  const tokens = runtime.allocate(
    Uint32Array,
    Math.ceil((totalBytes + documents.length) / bytesPerWord) + documents.length + 1,
  );
  const result = runtime.scope(() => {
    const rawTokens = scanRawTokens(runtime, documents, HEAPS_COEFFICIENT * Math.sqrt(totalBytes));
    const { minBytesPerWord, words, starts, wordIds } = normalizeRawTokens(
      runtime,
      decodeWords(rawTokens.distinct),
      normalize,
    );
    if (minBytesPerWord < bytesPerWord) return minBytesPerWord;
    const [startsPointer, wordIdsPointer] = [starts.pointer, wordIds.pointer];
    const lengths = runtime.allocate(Uint32Array, documents.length);
    const offsets = new Uint32Array(documents.length + 1);
    for (let row = 0; row < documents.length; row++) {
      const ids = rawTokens.ids.subarray(rawTokens.offsets[row], rawTokens.offsets[row + 1]);
      const [out, length] = [tokens.subarray(offsets[row]).pointer, lengths.subarray(row).pointer];
      offsets[row + 1] =
        offsets[row] + runtime.abi.spellRuns(ids.pointer, ids.length, startsPointer, wordIdsPointer, out, length);
    }
    return { words, offsets, tokens: tokens.subarray(0, offsets.at(-1)), lengths: lengths.read() };
  });
  // A number means that `tokens` could overflow, and is the density to allocate for.
  return typeof result === "number" ? tokenize(runtime, documents, normalize, result) : result;
}
