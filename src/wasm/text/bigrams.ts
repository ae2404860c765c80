import { sum } from "../../util/collections.ts";
import type { WasmArray } from "../wasm-array.ts";
import type { WasmRuntime } from "../runtime.ts";
import { scatterAdd, createSequence, sortByKey } from "./indices.ts";

/**
 * Distinct bigrams in CSR form. The second words of those that start with word w are `followers[starts[w]…starts[w +
 * 1]]`.
 */
export interface BigramTable<Ids = Uint32Array> {
  starts: Ids;
  followers: Ids;
}

/** Bigrams as parallel arrays of word ids. */
export interface BigramList<Ids = Uint32Array> {
  first: Ids;
  second: Ids;
}

type Ids = WasmArray<Uint32Array>;

/** Returns the distinct bigrams and each input bigram's index among them, allocated in the caller's scope. */
export function indexBigrams(
  runtime: WasmRuntime,
  { first, second }: BigramList<Ids>,
  wordCount: number,
): BigramTable<Ids> & { ids: Ids } {
  const count = first.length;
  const [ids, starts, followers] = [count, wordCount + 1, count + 1].map((length) =>
    runtime.allocate(Uint32Array, length),
  );
  const distinctCount = runtime.scope(() => {
    const scratch = runtime.allocate(Int32Array, count + wordCount).pointer;
    const results = [ids.pointer, starts.pointer, followers.pointer] as const;
    return runtime.abi.indexBigrams(first.pointer, second.pointer, count, wordCount, scratch, ...results);
  });
  return { ids, starts, followers: followers.subarray(0, distinctCount) };
}

function loadBigramTable(runtime: WasmRuntime, { starts, followers }: BigramTable): BigramTable<Ids> {
  return { starts: runtime.copy(Uint32Array, starts), followers: runtime.copy(Uint32Array, followers) };
}

/** Accumulates bigrams with their weights, in the caller's scope. */
class WeightedBigramList {
  private readonly columns: Ids[];
  private length = 0;
  private readonly runtime: WasmRuntime;

  constructor(runtime: WasmRuntime, capacity: number) {
    this.runtime = runtime;
    this.columns = [0, 1, 2].map(() => runtime.allocate(Uint32Array, capacity + 1));
  }

  get contents(): BigramList<Ids> & { weights: Ids } {
    const [first, second, weights] = this.columns.map((column) => column.subarray(0, this.length));
    return { first, second, weights };
  }

  clear(): void {
    this.length = 0;
  }

  add(
    { starts, followers }: BigramTable<Ids>,
    weights: Ids,
    minWeight: number,
    wordMap: WasmArray<Int32Array> | Ids,
  ): void {
    const [first, second, keptWeights] = this.columns.map((column) => column.subarray(this.length).pointer);
    const table = [starts.pointer, followers.pointer, wordMap.length] as const;
    this.length += this.runtime.abi.listBigrams(
      ...table,
      weights.pointer,
      minWeight,
      wordMap.pointer,
      first,
      second,
      keptWeights,
    );
  }
}

/** One batch's contribution to a sum. `wordMap` maps its words to global ids, or to -1 to drop the word's bigrams. */
export interface BigramSource {
  bigrams: BigramTable;
  wordMap: WasmArray<Int32Array>;
  /** Returns the weight of each bigram, allocated in the current scope. */
  computeWeights(): Ids;
}

/** Returns the bigrams whose total weight is at least `minWeight`, sorted by first word and then by second word. */
export function selectFrequentBigrams(
  runtime: WasmRuntime,
  sources: BigramSource[],
  wordCount: number,
  minWeight: number,
): BigramList & { weights: Uint32Array } {
  return runtime.scope(() => {
    const list = new WeightedBigramList(runtime, sum(sources.map(({ bigrams }) => bigrams.followers.length)));
    for (const source of sources) {
      runtime.scope(() =>
        list.add(loadBigramTable(runtime, source.bigrams), source.computeWeights(), 1, source.wordMap),
      );
    }
    // Grouping by the second word here leaves only one stable sort, by the first word.
    runtime.scope(() => {
      const { first, second, weights } = list.contents;
      const reversed = indexBigrams(runtime, { first: second, second: first }, wordCount);
      const totals = runtime.zeros(Uint32Array, reversed.followers.length);
      scatterAdd(runtime, reversed.ids, weights, totals);
      list.clear();
      list.add(reversed, totals, minWeight, createSequence(runtime, wordCount));
    });

    const frequent = list.contents;
    const { permute } = sortByKey(runtime, frequent.second, wordCount);
    const readSorted = (values: Ids): Uint32Array => runtime.scope(() => permute(values).read());
    return {
      first: readSorted(frequent.second),
      second: readSorted(frequent.first),
      weights: readSorted(frequent.weights),
    };
  });
}

/** A lookup index of a vocabulary's bigrams, allocated in the caller's scope. */
export class BigramIndex {
  private readonly vocabularyArguments: [starts: number, followers: number, wordCount: number, columns: number];
  private readonly runtime: WasmRuntime;
  private readonly wordCount: number;

  /** The bigrams must be sorted by first word. */
  constructor(runtime: WasmRuntime, { first, second }: BigramList, columns: WasmArray<Int32Array>, wordCount: number) {
    this.runtime = runtime;
    this.wordCount = wordCount;
    const { starts } = sortByKey(runtime, runtime.copy(Uint32Array, first), wordCount);
    this.vocabularyArguments = [starts.pointer, runtime.copy(Uint32Array, second).pointer, wordCount, columns.pointer];
  }

  /**
   * Returns the column of each of a batch's bigrams, or -1. `wordMap` maps the batch's word ids to the vocabulary's.
   */
  findColumns(bigrams: BigramTable, wordMap: WasmArray<Int32Array>): WasmArray<Int32Array> {
    const { runtime } = this;
    const columns = runtime.allocate(Int32Array, bigrams.followers.length);
    runtime.scope(() => {
      const { starts, followers } = loadBigramTable(runtime, bigrams);
      const batch = [starts.pointer, followers.pointer, wordMap.length, wordMap.pointer] as const;
      const scratch = runtime.allocate(Int32Array, this.wordCount + 1);
      runtime.abi.locateBigrams(...batch, ...this.vocabularyArguments, scratch.pointer, columns.pointer);
    });
    return columns;
  }
}
