// Distributed memory predicts each word from the mean of its context words and the document vector. A ContextWindow
// slides over a document, maintaining the sum of those vectors and the output rows that predict the current word.
import { Random } from "../random";
import { Span } from "../span";
import { alignEnd, Document } from "./batch";
import { toUnitInterval, Network } from "./network";
import { addDifferences, addRow, RowKernels } from "./row-kernels";

/** This many consecutive words share one random window radius, so that the sum can be updated incrementally. */
export const SEGMENT_LENGTH = 32;
/** This many consecutive words share their noise words, whose rows then stay in cache. */
const WORDS_PER_NOISE_DRAW = 4;

@unmanaged
export class ContextWindow {
  network: Network;
  /** The words that subsampling kept, padded on both sides with a window's width of the zero row's index. */
  words: Span<i32>;
  length: i32;
  seed: u64;
  /** The address of the context sum. */
  hidden: usize;
  /** For each prediction of the current word: 2 · row + label, the row's address, and its dot product with the sum. */
  predictions: Span<i32>;
  addresses: Span<usize>;
  products: Span<f32>;
  noise: Span<i32>;

  @inline static getBytes(network: Network, maxLength: i32): usize {
    const predictionBytes = alignEnd<i32>(0, network.maxRowsPerWord + 4);
    return (
      64 +
      alignEnd<u8>(0, network.rowBytes) +
      4 * predictionBytes +
      alignEnd<i32>(0, maxLength + 2 * network.window + 2)
    );
  }

  static create(network: Network, workspace: usize): ContextWindow {
    const context = changetype<ContextWindow>(workspace);
    const capacity = network.maxRowsPerWord + 4;
    context.network = network;
    context.hidden = workspace + 64;
    context.predictions = Span.wrap<i32>(alignEnd<u8>(context.hidden, network.rowBytes));
    context.addresses = Span.wrap<usize>(alignEnd<i32>(context.predictions.address(0), capacity));
    context.products = Span.wrap<f32>(alignEnd<usize>(context.addresses.address(0), capacity));
    context.noise = Span.wrap<i32>(alignEnd<f32>(context.products.address(0), capacity));
    context.words = Span.wrap<i32>(alignEnd<i32>(context.noise.address(0), capacity)).from(network.window + 1);
    return context;
  }

  subsample(document: Document, seed: u64): void {
    const network = this.network;
    const words = this.words;
    let length = 0;
    for (let position = 0; position < document.length; position++) {
      const word = document.tokens[position];
      words[length] = word;
      length += <i32>(toUnitInterval(Random.drawBits(seed, position)) < network.keepProbabilities[word]);
    }
    for (let padding = 0; padding <= network.window; padding++)
      words[-1 - padding] = words[length + padding] = network.vocabularySize;
    this.length = length;
    this.seed = Random.drawBits(seed, document.length);
  }

  @inline drawRadius(start: i32): i32 {
    return 1 + Random.drawInteger(~this.seed, start, this.network.window);
  }

  /** Returns the reciprocal of the number of vectors in the sum, including the document vector. */
  @inline getMeanFactor(position: i32, radius: i32): f32 {
    const neighbourCount = min(position, radius) + min(this.length - 1 - position, radius);
    return <f32>1 / <f32>(neighbourCount + 1);
  }

  @inline getWordVector(position: i32): usize {
    return this.network.getInputRow(this.words[position]);
  }

  /** Sets the sum to `base` plus the vectors of the words around `position`. */
  sumContext(base: usize, position: i32, radius: i32): void {
    const rowBytes = this.network.rowBytes;
    memory.copy(this.hidden, base, rowBytes);
    for (let neighbour = position - radius; neighbour <= position + radius; neighbour++) {
      if (neighbour != position) addRow(this.hidden, this.getWordVector(neighbour), rowBytes);
    }
  }

  /** Advances the sum from `position - 1` to `position`. */
  @inline slide(position: i32, radius: i32): void {
    const entering = this.getWordVector(position + radius);
    const leaving = this.getWordVector(position - radius - 1);
    addDifferences(
      this.hidden,
      entering,
      leaving,
      this.getWordVector(position - 1),
      this.getWordVector(position),
      this.network.rowBytes,
    );
  }

  @inline private drawNoise(position: i32): void {
    const network = this.network;
    for (let negative = 0; negative < network.negativeCount; negative++) {
      this.noise[negative] = network.drawNoise(this.seed, <u64>position * network.negativeCount + negative);
    }
  }

  /** Sets `predictions` for `position`, and returns their number. Call it for consecutive positions. */
  @inline listPredictions(position: i32): i32 {
    const network = this.network;
    const word = this.words[position];
    if (network.negativeCount == 0) {
      this.predictions = network.paths.from(network.pathStarts[word]);
      return network.pathStarts[word + 1] - network.pathStarts[word];
    }
    if (position % WORDS_PER_NOISE_DRAW == 0) this.drawNoise(position);
    const predictions = this.predictions;
    let count = 1;
    predictions[0] = 2 * word + 1;
    for (let negative = 0; negative < network.negativeCount; negative++) {
      predictions[count] = 2 * this.noise[negative];
      count += <i32>(this.noise[negative] != word);
    }
    return count;
  }

  /** Fills `addresses` and `products` for the first `count` predictions. */
  computeProducts(count: i32): void {
    const rowBytes = this.network.rowBytes;
    const hidden = this.hidden;
    for (let index = 0; index < count; index += 4) {
      this.addresses.storeVector(index, this.network.getOutputRows(i32x4.shr_u(this.predictions.loadVector(index), 1)));
    }
    for (let index = 0; index < count; index += 4) {
      const rows = this.addresses.from(index);
      const remaining = count - index;
      if (remaining >= 4) this.products.storeVector(index, RowKernels.computeDots(4, rows, hidden, rowBytes));
      else if (remaining == 3) this.products.storeVector(index, RowKernels.computeDots(3, rows, hidden, rowBytes));
      else if (remaining == 2) this.products.storeVector(index, RowKernels.computeDots(2, rows, hidden, rowBytes));
      else this.products.storeVector(index, RowKernels.computeDots(1, rows, hidden, rowBytes));
    }
  }
}
