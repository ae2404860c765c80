import type { WasmArray } from "./wasm-array.ts";
import type { WasmRuntime } from "./runtime.ts";

export interface HuffmanTree {
  /** For each word, then each non-root node: 2 * parent node + the label of the branch from that parent. */
  links: Int32Array;
  /** The links from each word up to the root are `paths[pathStarts[word]…pathStarts[word + 1]]`. */
  pathStarts: Int32Array;
  paths: Int32Array;
  depth: number;
}

export interface NoiseTable {
  negativeCount: number;
  probabilities: Float32Array;
  /**
   * Walker's alias table: a uniformly drawn word is kept if a second draw is below its threshold, else replaced by its
   * alias.
   */
  aliasThresholds: Float32Array;
  aliases: Int32Array;
}

export interface Doc2VecNetworkOptions {
  /** True for distributed memory (PV-DM), false for distributed bag of words (PV-DBOW). */
  isDistributedMemory: boolean;
  dimensions: number;
  window: number;
  epochs: number;
  rate: number;
  finalRate: number;
  /** For each word, the probability that subsampling keeps it. */
  keepProbabilities: Float32Array;
  targets: HuffmanTree | NoiseTable;
}

/** One row of `dimensions` floats per word. `input` is empty for DBOW. */
export interface Doc2VecWeights {
  input: Float32Array;
  output: Float32Array;
}

/** A document as word ids, in text order. */
export type TokenIds = Uint16Array | Uint32Array;

export interface BatchDocument {
  tokens: TokenIds;
  /** The document's row in the matrix of document vectors. */
  row: number;
  seed: number;
  /** The completed fraction of training before and after this document, which sets the learning rate. */
  progress?: [number, number];
}

/** Counts the occurrences of each word. Returns undefined if a token is `wordCount` or greater. */
export function countWordOccurrences(
  runtime: WasmRuntime,
  documents: readonly TokenIds[],
  wordCount: number,
): Uint32Array | undefined {
  return runtime.scope(() => {
    const counts = runtime.zeros(Uint32Array, wordCount);
    const addCounts = (tokens: TokenIds): boolean =>
      runtime.abi.doc2vecCountWords(
        runtime.copy(Uint32Array, tokens).pointer,
        tokens.length,
        counts.pointer,
        wordCount,
      );
    return documents.every((tokens) => runtime.scope(() => addCounts(tokens))) ? counts.read() : undefined;
  });
}

/**
 * A Doc2Vec network allocated in the caller's scope. It takes documents in batches, so the corpus is never copied in
 * full.
 */
export class Doc2VecNetwork {
  private readonly pointer: number;
  private readonly wordCount: number;
  /** Rows are padded to this many floats. */
  private readonly stride: number;
  private readonly input: WasmArray<Float32Array>;
  private readonly output: WasmArray<Float32Array>;
  private readonly runtime: WasmRuntime;
  private readonly options: Doc2VecNetworkOptions;

  constructor(runtime: WasmRuntime, options: Doc2VecNetworkOptions) {
    this.runtime = runtime;
    this.options = options;
    const { abi } = runtime;
    const { dimensions, window, epochs, rate, finalRate, keepProbabilities, targets } = options;
    const pointer = (this.pointer = this.allocateBytes(abi.doc2vecGetNetworkBytes()));
    const wordCount = (this.wordCount = keepProbabilities.length);
    const copyFloats = (values: Float32Array): number => runtime.copy(Float32Array, values).pointer;
    const copyIntegers = (values: Int32Array): number => runtime.copy(Int32Array, values).pointer;
    this.stride = abi.doc2vecGetRowStride(dimensions);
    this.input = runtime.zeros(Float32Array, options.isDistributedMemory ? (wordCount + 1) * this.stride : 0);
    this.output = runtime.zeros(Float32Array, (wordCount + 1) * this.stride);
    const squaredNorms = runtime.zeros(Float32Array, wordCount + abi.doc2vecGetShardCount());
    const tables = [
      this.input.pointer,
      this.output.pointer,
      squaredNorms.pointer,
      copyFloats(keepProbabilities),
    ] as const;
    abi.doc2vecInit(pointer, dimensions, wordCount, window, epochs, rate, finalRate, ...tables);
    if ("links" in targets) {
      const { links, pathStarts, paths, depth } = targets;
      abi.doc2vecUseTree(pointer, copyIntegers(links), copyIntegers(pathStarts), copyIntegers(paths), depth);
    } else {
      const { negativeCount, probabilities, aliasThresholds, aliases } = targets;
      abi.doc2vecUseNoise(
        pointer,
        negativeCount,
        copyFloats(probabilities),
        copyFloats(aliasThresholds),
        copyIntegers(aliases),
      );
    }
  }

  /** Fills the input rows with random values. */
  initializeWeights(seed: number): void {
    if (this.options.isDistributedMemory)
      this.runtime.abi.doc2vecRandomise(this.pointer, this.input.pointer, this.wordCount, seed);
  }

  createRandomVectors(documentCount: number, seed: number): WasmArray<Float32Array> {
    const vectors = this.runtime.allocate(Float32Array, documentCount * this.stride);
    this.runtime.abi.doc2vecRandomise(this.pointer, vectors.pointer, documentCount, seed);
    return vectors;
  }

  load({ input, output }: Doc2VecWeights): void {
    const { dimensions } = this.options;
    this.copyRows(input, dimensions, this.input.view, this.stride, input.length / dimensions);
    this.copyRows(output, dimensions, this.output.view, this.stride, this.wordCount);
    this.runtime.abi.doc2vecComputeNorms(this.pointer);
  }

  read(): Doc2VecWeights {
    const { dimensions, isDistributedMemory } = this.options;
    const copyUnpadded = (table: WasmArray<Float32Array>, rowCount: number): Float32Array =>
      this.copyRows(table.view, this.stride, new Float32Array(rowCount * dimensions), dimensions, rowCount);
    return {
      input: copyUnpadded(this.input, isDistributedMemory ? this.wordCount : 0),
      output: copyUnpadded(this.output, this.wordCount),
    };
  }

  /** Makes one training pass over `documents`, updating the weights and their rows of `vectors`. */
  train(documents: BatchDocument[], vectors: WasmArray<Float32Array>): void {
    const { runtime, pointer } = this;
    const { abi } = runtime;
    runtime.scope(() => {
      const batch = this.loadBatch(documents, (index) => vectors.subarray(documents[index].row * this.stride));
      if (this.options.isDistributedMemory) {
        const workspace = this.allocateBytes(abi.dmGetTrainingBytes(pointer, findMaxLength(documents)));
        for (let index = 0; index < documents.length; index++) abi.dmTrain(pointer, batch, index, workspace);
        return;
      }
      const bags = this.allocateBytes(documents.length * abi.dbowGetBagBytes(pointer));
      const scratch = this.allocateBytes(runtime.threadCount * abi.dbowGetScratchBytes(pointer));
      runtime.runParallel("dbowFillBag", documents.length, pointer, batch, bags, scratch);
      const shardCount = abi.doc2vecGetShardCount();
      for (let round = 0; round < shardCount; round++) {
        runtime.runParallel("dbowTrainShard", shardCount, pointer, batch, documents.length, bags, round);
      }
    });
  }

  /** Writes each document's vector to its row of `results`, which is not padded. */
  infer(documents: BatchDocument[], results: WasmArray<Float32Array>): void {
    const { runtime, pointer, stride } = this;
    const { abi, threadCount } = runtime;
    const { dimensions, isDistributedMemory } = this.options;
    runtime.scope(() => {
      const vectors = runtime.allocate(Float32Array, documents.length * stride);
      const batch = this.loadBatch(documents, (index) => vectors.subarray(index * stride));
      if (isDistributedMemory) {
        const maxLength = findMaxLength(documents);
        const scratch = this.allocateBytes(threadCount * abi.dmGetInferenceBytes(pointer, maxLength));
        runtime.runParallel("dmInfer", documents.length, pointer, batch, scratch, maxLength);
      } else {
        const bags = this.allocateBytes(threadCount * abi.dbowGetBagBytes(pointer));
        const scratch = this.allocateBytes(threadCount * abi.dbowGetScratchBytes(pointer));
        runtime.runParallel("dbowInfer", documents.length, pointer, batch, bags, scratch);
      }
      documents.forEach(({ row }, index) =>
        results.view.set(vectors.subarray(index * stride, index * stride + dimensions).view, row * dimensions),
      );
    });
  }

  private loadBatch(documents: BatchDocument[], getVector: (index: number) => WasmArray<Float32Array>): number {
    const { runtime } = this;
    const batch = this.allocateBytes(documents.length * runtime.abi.doc2vecGetDocumentBytes());
    documents.forEach(({ tokens, seed, progress = [0, 0] }, index) => {
      const { pointer, length } = runtime.copy(Uint32Array, tokens);
      runtime.abi.doc2vecSetDocument(
        batch,
        index,
        pointer,
        length,
        getVector(index).pointer,
        seed,
        progress[0],
        progress[1],
      );
    });
    return batch;
  }

  private copyRows(
    source: Float32Array,
    sourceStride: number,
    target: Float32Array,
    targetStride: number,
    rowCount: number,
  ): Float32Array {
    for (let row = 0; row < rowCount; row++) {
      target.set(source.subarray(row * sourceStride, row * sourceStride + this.options.dimensions), row * targetStride);
    }
    return target;
  }

  private allocateBytes(count: number): number {
    return this.runtime.allocate(Uint8Array, count).pointer;
  }
}

function findMaxLength(documents: BatchDocument[]): number {
  return Math.max(...documents.map(({ tokens }) => tokens.length));
}
