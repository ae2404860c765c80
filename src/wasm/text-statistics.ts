import type { WasmRuntime } from "./runtime.ts";
import { type RaggedArray, getRow } from "./text/counts.ts";
import { copyRaggedRows } from "./text/indices.ts";
import type { LoadedText } from "./text/raw-tokens.ts";

/** `text` must not have been tokenized. */
export function countSentences(runtime: WasmRuntime, text: LoadedText): number {
  return runtime.abi.countSentences(text.pointer, text.length);
}

/** Counts, for each document, its tokens in each word list. The ids in `listIdsByWord` must be below `listCount`. */
export function countWordListMatches(
  runtime: WasmRuntime,
  counts: RaggedArray,
  listIdsByWord: readonly number[][],
  listCount: number,
): Uint32Array[] {
  return runtime.scope(() => {
    const [startsPointer, listIdsPointer] = copyRaggedRows(runtime, listIdsByWord);
    const listedWordIds = listIdsByWord.map((listIds, word) => (listIds.length > 0 ? word : -1));
    const wordIdsPointer = runtime.copy(Int32Array, listedWordIds).pointer;
    return Array.from({ length: counts.offsets.length - 1 }, (_, row) =>
      runtime.scope(() => {
        const entries = runtime.copy(Uint32Array, getRow(counts, row));
        const words = runtime.allocate(Int32Array, entries.length).pointer;
        const values = runtime.allocate(Float32Array, entries.length).pointer;
        const totals = runtime.zeros(Uint32Array, listCount);
        const length = runtime.abi.selectTerms(entries.pointer, entries.length, wordIdsPointer, words, values);
        runtime.abi.addListCounts(words, values, length, startsPointer, listIdsPointer, totals.pointer);
        return totals.read();
      }),
    );
  });
}
