// Counts documents one at a time against a vocabulary that persists, so that each document stays in the CPU's cache
// while it is scanned, and each distinct word is classified once.
import { ResizableArray, ResizableRows } from "./resizable-array.ts";
import { WasmRuntime } from "./runtime.ts";
import { decodeWords } from "./text/raw-tokens.ts";
import type { Similarity } from "./text/similarity.ts";
import type { WasmArray } from "./wasm-array.ts";

/** The inputs of assembly/meta/phrases.ts. A pattern is one word of a phrase. */
export interface PhraseIndex {
  /** For each phrase, its list followed by its patterns. */
  phrases: number[][];
  findPatterns: (word: string) => number[];
  /** Returns the phrases that start with one of `patterns`, longest first. */
  findCandidates: (patterns: number[]) => number[];
}

export interface WordRules {
  splitRawToken: (rawToken: string) => string[];
  /** Returns the lists that contain `word`, other than those of `phraseIndex`. */
  findLists: (word: string) => number[];
  listCount: number;
  phraseIndex?: PhraseIndex;
}

/** Sparse word counts. The indices are meaningful only to the counter that returned them. */
export interface WordVector {
  indices: Int32Array;
  values: Float32Array;
}

export interface DocumentCounts {
  wordCount: number;
  sentenceEndCount: number;
  listCounts: Uint32Array;
  vector: WordVector;
}

/** As `tokenize` in assembly/text/tokenize.ts requires. */
const [TEXT_PADDING, ID_PADDING] = [80, 8];
/** Several times a typical vocabulary, because a run that is not in its home slot takes the slow path. */
const INITIAL_TABLE_CAPACITY = 2 ** 18;
const MIN_ARENA_BYTES = 2 ** 20;

/** It has a runtime of its own, because its tables outlive any scope. */
export class WordCounter {
  private readonly rules: WordRules;
  private readonly runtime = new WasmRuntime();
  private readonly text = new ResizableArray(this.runtime, Uint8Array);
  private readonly runs = new ResizableArray(this.runtime, Uint32Array);
  private readonly counters = new ResizableArray(this.runtime, Int32Array);
  private readonly idByWord = new Map<string, number>();
  private readonly listsByWord = new ResizableRows(this.runtime);
  private readonly patternsByWord = new ResizableRows(this.runtime);
  private readonly candidatesByWord = new ResizableRows(this.runtime);
  private readonly phrases = new ResizableRows(this.runtime);
  private wordsByRun = new ResizableRows(this.runtime);
  private tableCapacity = INITIAL_TABLE_CAPACITY;
  private table = this.createTable();
  /** The unused part of the storage for the bytes of distinct runs, which the table points into. */
  private arena = this.runtime.allocate(Uint8Array, 0);

  constructor(rules: WordRules) {
    this.rules = rules;
    this.phrases.append(rules.phraseIndex?.phrases ?? []);
  }

  /** The number of distinct raw tokens or words so far, whichever is greater. */
  get vocabularySize(): number {
    return Math.max(this.wordsByRun.rowCount, this.idByWord.size);
  }

  countDocument(document: Uint8Array): DocumentCounts {
    const { runtime, rules } = this;
    const { abi } = runtime;
    const text = this.text.reserve(document.length + TEXT_PADDING);
    const runs = this.runs.reserve(Math.ceil(document.length / 2) + ID_PADDING).pointer;
    text.view.fill(0, document.length, document.length + TEXT_PADDING).set(document);
    // This comes first, because tokenizing erases case and punctuation.
    const sentenceEndCount = abi.countSentences(text.pointer, document.length);
    let runCount: number;
    while ((runCount = abi.tokenize(this.table, text.pointer, document.length, runs)) < 0) {
      this.tableCapacity *= 4;
      this.table = this.createTable();
      this.wordsByRun = new ResizableRows(runtime);
    }
    this.addNewRuns(document.length);
    const counters = this.counters.reserve(this.vocabularySize).pointer;

    return runtime.scope(() => {
      const scratch = runtime.allocate(Int32Array, 2 * runCount + 1).pointer;
      const indices = runtime.allocate(Int32Array, this.idByWord.size);
      const values = runtime.allocate(Float32Array, this.idByWord.size);
      const [total, listCounts] = [runtime.allocate(Int32Array, 1), runtime.zeros(Uint32Array, rules.listCount)];
      const vectorPointers = [indices.pointer, values.pointer] as const;
      const runArguments = [runs, runCount, ...this.wordsByRun.pointers] as const;
      const length = abi.countRunWords(...runArguments, counters, scratch, ...vectorPointers, total.pointer);
      const [wordCount] = total.view;
      abi.addListCounts(...vectorPointers, length, ...this.listsByWord.pointers, listCounts.pointer);
      if (rules.phraseIndex) {
        const tokens = runtime.allocate(Int32Array, wordCount + 1);
        abi.spellRuns(...runArguments, tokens.pointer, total.pointer);
        this.addPhraseCounts(tokens.subarray(0, wordCount), listCounts);
      }
      const vector = { indices: indices.read(length), values: values.read(length) };
      return { wordCount, sentenceEndCount, listCounts: listCounts.read(), vector };
    });
  }

  compareVectors(first: WordVector, second: WordVector): Similarity {
    const { runtime } = this;
    return runtime.scope(() => {
      const [middle, end] = [first.indices.length, first.indices.length + second.indices.length];
      const offsets = runtime.copy(Int32Array, [0, middle, end]);
      const [indices, values] = [runtime.allocate(Int32Array, end), runtime.allocate(Float32Array, end)];
      const out = runtime.allocate(Float64Array, 2);
      indices.view.set(first.indices);
      indices.view.set(second.indices, middle);
      values.view.set(first.values);
      values.view.set(second.values, middle);
      runtime.abi.compareRows(offsets.pointer, indices.pointer, values.pointer, 0, this.counters.pointer, out.pointer);
      const [cosine, jaccard] = out.view;
      return { cosine, jaccard };
    });
  }

  private createTable(): number {
    const { abi } = this.runtime;
    const { pointer } = this.runtime.allocate(Uint8Array, abi.runTableBytes(this.tableCapacity));
    abi.runTableInit(pointer, this.tableCapacity);
    return pointer;
  }

  /** Moves the runs that the last document added out of the text buffer, and maps them to words. */
  private addNewRuns(textLength: number): void {
    const { runtime, idByWord } = this;
    const firstRun = this.wordsByRun.rowCount;
    const length = runtime.abi.runTableSize(this.table) - firstRun;
    if (length === 0) return;
    if (this.arena.length <= textLength) this.arena = runtime.allocate(Uint8Array, MIN_ARENA_BYTES + 2 * textLength);
    const bytes = this.arena.read(runtime.abi.moveRuns(this.table, firstRun, this.arena.pointer));
    this.arena = this.arena.subarray(bytes.length);

    const newWords: string[] = [];
    const addWord = (word: string): number => {
      newWords.push(word);
      return idByWord.size;
    };
    const internWord = (word: string): number => idByWord.getOrInsertComputed(word, addWord);
    const { splitRawToken, findLists, phraseIndex } = this.rules;
    this.wordsByRun.append(decodeWords({ bytes, length }).map((rawToken) => splitRawToken(rawToken).map(internWord)));
    this.listsByWord.append(newWords.map(findLists));
    if (!phraseIndex) return;
    const patternsByWord = newWords.map(phraseIndex.findPatterns);
    this.patternsByWord.append(patternsByWord);
    this.candidatesByWord.append(patternsByWord.map(phraseIndex.findCandidates));
  }

  private addPhraseCounts(tokens: WasmArray<Int32Array>, totals: WasmArray<Uint32Array>): void {
    this.runtime.abi.addPhraseCounts(
      tokens.pointer,
      tokens.length,
      ...this.candidatesByWord.pointers,
      ...this.patternsByWord.pointers,
      ...this.phrases.pointers,
      this.runtime.zeros(Int32Array, totals.length).pointer,
      totals.pointer,
    );
  }
}
