// A reference implementation of Le and Mikolov's paragraph vectors: one word at a time, without subsampling.
import { range, sum } from "#src/util/collections.ts";
import { buildHuffmanTree } from "#src/vectorizers/doc2vec-tables.ts";

export function computeDotProduct(a, b) {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

function addScaled(target, source, factor) {
  for (let index = 0; index < target.length; index++) target[index] += factor * source[index];
}

export const splitRows = (values, width) =>
  range(0, values.length / width).map((row) => values.subarray(row * width, (row + 1) * width));

/** Returns each word's [row, label, weight] targets. Noise words are weighted by their expected count, not sampled. */
function buildTargets({ variant, counts, settings }) {
  const words = [...counts.keys()];
  if (variant.endsWith("hs")) {
    const { paths, pathStarts } = buildHuffmanTree(counts);
    return words.map((word) =>
      [...paths.subarray(pathStarts[word], pathStarts[word + 1])].map((link) => [link >> 1, link & 1, 1]),
    );
  }
  const powers = words.map((word) => counts[word] ** 0.75);
  const noise = words.map((word) => [word, 0, (settings.negatives * powers[word]) / sum(powers)]);
  // DM, like word2vec, skips a noise word that equals the target. DBOW aggregates the noise of a whole document.
  return words.map((word) => [[word, 1, 1], ...noise.filter(([other]) => other !== word || variant === "dbow-ns")]);
}

/** Modifies the model's arrays in place. DM's window must be 1, so that the window size is not random. */
export class ReferenceNetwork {
  constructor(model) {
    this.settings = model.settings;
    this.isDistributedMemory = model.variant.startsWith("dm");
    this.input = splitRows(model.input, model.settings.dimensions);
    this.output = splitRows(model.output, model.settings.dimensions);
    this.targets = buildTargets(model);
  }

  /** Calls `onPrediction(hidden, row, error)` per prediction and `onWord(neighbours)` per word. Returns the loss. */
  computeLoss(tokens, vector, onPrediction = () => {}, onWord = () => {}) {
    let loss = 0;
    tokens.forEach((word, index) => {
      const neighbours = this.isDistributedMemory
        ? [index - 1, index + 1].map((other) => this.input[tokens[other]]).filter(Boolean)
        : [];
      const hidden = new Float64Array(vector.length);
      for (const part of [vector, ...neighbours]) addScaled(hidden, part, 1 / (1 + neighbours.length));
      for (const [row, label, weight] of this.targets[word]) {
        const probability = 1 / (1 + Math.exp(-computeDotProduct(hidden, this.output[row])));
        loss -= weight * Math.log(label ? probability : 1 - probability);
        onPrediction(hidden, this.output[row], weight * (label - probability));
      }
      onWord(neighbours);
    });
    return loss;
  }

  /** The gradient of the document's log-likelihood with respect to `vector`. */
  computeGradient(tokens, vector) {
    const total = new Float64Array(vector.length);
    this.computeLoss(tokens, vector, (_, row, error) => addScaled(total, row, error));
    return total;
  }

  /** One pass of stochastic gradient descent. It also updates the weights if `updatesWeights` is true. */
  runEpoch(tokens, vector, rate, updatesWeights) {
    const step = new Float64Array(vector.length);
    const onPrediction = (hidden, row, error) => {
      addScaled(step, row, rate * error);
      if (updatesWeights) addScaled(row, hidden, rate * error);
    };
    this.computeLoss(tokens, vector, onPrediction, (neighbours) => {
      for (const part of [vector, ...(updatesWeights ? neighbours : [])]) addScaled(part, step, 1);
      step.fill(0);
    });
  }

  getRate(progress) {
    return this.settings.rate + (this.settings.finalRate - this.settings.rate) * progress;
  }

  infer(tokens) {
    const { dimensions, epochs } = this.settings;
    const vector = new Float64Array(dimensions);
    for (const epoch of range(0, epochs)) this.runEpoch(tokens, vector, this.getRate(epoch / (epochs - 1)), false);
    return vector;
  }

  /** Reinitialises the weights and trains them. `random()` returns a number in [0, 1). */
  train(documents, random) {
    const { dimensions, epochs } = this.settings;
    const createRandomVector = () => Float64Array.from(range(0, dimensions), () => (2 * random() - 1) / dimensions);
    this.input = this.input.map(createRandomVector);
    this.output = this.output.map(() => new Float64Array(dimensions));
    const vectors = documents.map(createRandomVector);
    for (let pass = 0; pass < epochs * documents.length; pass++) {
      const index = pass % documents.length;
      this.runEpoch(documents[index], vectors[index], this.getRate(pass / (epochs * documents.length)), true);
    }
  }
}
