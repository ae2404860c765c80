// Paragraph vectors (Le and Mikolov, 2014). Every prediction is a logistic regression of a label on hidden ·
// output[row]. With hierarchical softmax, the rows are the nodes of a Huffman tree, and a word's labels are the
// branches on its path. With negative sampling, a word has label 1 on its own row, and label 0 on the rows of a few
// noise words.
import { Random } from "../random";
import { Span } from "../span";
import { computeSquaredNorm, STEP_BYTES } from "./row-kernels";

/** Output rows are assigned round-robin to this many shards, which threads can train in parallel. */
export const SHARD_COUNT = 8;

@unmanaged
export class Network {
  dimensions: i32;
  vocabularySize: i32;
  window: i32;
  /** 0 selects hierarchical softmax. */
  negativeCount: i32;
  epochs: i32;
  rate: f32;
  finalRate: f32;
  rowBytes: usize;
  /** Both matrices end with a zero row, at index `vocabularySize`, which serves as padding. */
  input: usize;
  output: usize;
  /** The squared norms of the output rows. */
  squaredNorms: Span<f32>;
  /** For each word, the probability that subsampling keeps it. */
  keepProbabilities: Span<f32>;

  /** The noise distribution, and Walker's alias table for sampling from it. */
  noiseProbabilities: Span<f32>;
  aliasThresholds: Span<f32>;
  aliases: Span<i32>;

  /** For each word, then each node (root last): 2 · parent node + the label of the branch from that parent. */
  links: Span<i32>;
  /** The links from each word up to the root are `paths[pathStarts[word]…pathStarts[word + 1]]`. */
  pathStarts: Span<i32>;
  paths: Span<i32>;
  /** The maximum number of output rows in one word's prediction. */
  maxRowsPerWord: i32;

  @inline getInputRow(word: i32): usize {
    return this.input + <usize>word * this.rowBytes;
  }

  @inline getOutputRow(row: i32): usize {
    return this.output + <usize>row * this.rowBytes;
  }

  /** Returns the addresses of four output rows. */
  @inline getOutputRows(rows: v128): v128 {
    return i32x4.add(i32x4.mul(rows, i32x4.splat(<i32>this.rowBytes)), i32x4.splat(<i32>this.output));
  }

  /** Each shard's norms are contiguous, which avoids false sharing between threads. */
  @inline getNormAddress(row: i32): usize {
    return this.squaredNorms.address(
      (row & (SHARD_COUNT - 1)) * (<i32>(<u32>this.vocabularySize / SHARD_COUNT) + 1) + <i32>(<u32>row / SHARD_COUNT),
    );
  }

  @inline getRate(progress: f32): f32 {
    return this.rate + (this.finalRate - this.rate) * progress;
  }

  /** During inference, the learning rate moves linearly from `rate` to `finalRate`, once per epoch. */
  @inline getInferenceRate(epoch: i32): f32 {
    return this.getRate(<f32>epoch / <f32>max(1, this.epochs - 1));
  }

  @inline drawNoise(seed: u64, counter: u64): i32 {
    const bits = Random.drawBits(seed, counter);
    const word = <i32>(((bits >> 32) * <u64>this.vocabularySize) >> 32);
    return select(word, this.aliases[word], toUnitInterval(bits) < this.aliasThresholds[word]);
  }
}

/** Converts the low 24 bits to a float in [0, 1). */
export function toUnitInterval(bits: u64): f32 {
  return <f32>((<i32>bits) & 0xffffff) * <f32>(1.0 / 0x1000000);
}

export function doc2vecGetNetworkBytes(): usize {
  return offsetof<Network>();
}

export function doc2vecGetRowStride(dimensions: i32): i32 {
  return <i32>(((<usize>dimensions * 4 + STEP_BYTES - 1) & ~(STEP_BYTES - 1)) / 4);
}

export function doc2vecGetShardCount(): i32 {
  return SHARD_COUNT;
}

/**
 * `input` and `output` have vocabularySize + 1 rows, and `squaredNorms` has vocabularySize + SHARD_COUNT elements. All
 * three must be zero-filled.
 */
export function doc2vecInit(
  handle: usize,
  dimensions: i32,
  vocabularySize: i32,
  window: i32,
  epochs: i32,
  rate: f32,
  finalRate: f32,
  input: usize,
  output: usize,
  squaredNorms: Span<f32>,
  keepProbabilities: Span<f32>,
): void {
  const network = changetype<Network>(handle);
  network.dimensions = dimensions;
  network.vocabularySize = vocabularySize;
  network.window = window;
  network.epochs = epochs;
  network.rate = rate;
  network.finalRate = finalRate;
  network.rowBytes = <usize>doc2vecGetRowStride(dimensions) * 4;
  network.input = input;
  network.output = output;
  network.squaredNorms = squaredNorms;
  network.keepProbabilities = keepProbabilities;
}

export function doc2vecUseTree(
  handle: usize,
  links: Span<i32>,
  pathStarts: Span<i32>,
  paths: Span<i32>,
  depth: i32,
): void {
  const network = changetype<Network>(handle);
  network.negativeCount = 0;
  network.links = links;
  network.pathStarts = pathStarts;
  network.paths = paths;
  network.maxRowsPerWord = depth;
}

export function doc2vecUseNoise(
  handle: usize,
  negativeCount: i32,
  noiseProbabilities: Span<f32>,
  aliasThresholds: Span<f32>,
  aliases: Span<i32>,
): void {
  const network = changetype<Network>(handle);
  network.negativeCount = negativeCount;
  network.noiseProbabilities = noiseProbabilities;
  network.aliasThresholds = aliasThresholds;
  network.aliases = aliases;
  network.maxRowsPerWord = negativeCount + 1;
}

/** Recomputes `squaredNorms`. Call it after loading saved output rows. */
export function doc2vecComputeNorms(handle: usize): void {
  const network = changetype<Network>(handle);
  for (let row = 0; row < network.vocabularySize; row++) {
    store<f32>(network.getNormAddress(row), computeSquaredNorm(network.getOutputRow(row), network.rowBytes));
  }
}

/** Fills `count` rows with small random values. Their padding is zero, and no gradient step changes it. */
export function doc2vecRandomise(handle: usize, rows: usize, count: i32, seed: u32): void {
  const network = changetype<Network>(handle);
  const dimensions = network.dimensions;
  memory.fill(rows, 0, <usize>count * network.rowBytes);
  for (let row = 0; row < count; row++) {
    const values = Span.wrap<f32>(rows + <usize>row * network.rowBytes);
    for (let index = 0; index < dimensions; index++) {
      values[index] = (2 * toUnitInterval(Random.drawBits(seed, <u64>row * dimensions + index)) - 1) / <f32>dimensions;
    }
  }
}

/** Increments `counts` for each token. Returns false at the first token that is `vocabularySize` or greater. */
export function doc2vecCountWords(tokens: Span<u32>, length: i32, counts: Span<u32>, vocabularySize: u32): bool {
  for (let index = 0; index < length; index++) {
    const word = tokens[index];
    if (word >= vocabularySize) return false;
    counts[word] += 1;
  }
  return true;
}
