// Tables that Doc2Vec derives from the word counts. They use Math.sqrt, which is exact in every engine, unlike `**`.
import { range, sum } from "../util/collections.ts";
import type { NoiseTable, HuffmanTree } from "../wasm/doc2vec.ts";

/** The probability that subsampling keeps each word, by word2vec's formula. */
export function computeKeepProbabilities(counts: Uint32Array, subsampling: number): Float32Array {
  const threshold = subsampling * sum(counts);
  return Float32Array.from(counts, (count) =>
    threshold > 0 && count > threshold ? Math.min(1, Math.sqrt(threshold / count) + threshold / count) : 1,
  );
}

/** Builds the Huffman tree from two queues: the words by ascending count, and the inner nodes in order of creation. */
export function buildHuffmanTree(counts: Uint32Array): HuffmanTree {
  const wordCount = counts.length;
  const root = Math.max(0, 2 * wordCount - 2);
  const weights = new Float64Array(root + 1);
  weights.set(counts);
  const leaves = range(0, wordCount).sort((a, b) => counts[a] - counts[b] || b - a);
  const links = new Int32Array(root);
  for (let node = wordCount, nextLeaf = 0, nextInnerNode = wordCount; node <= root && wordCount > 1; node++) {
    for (const label of [0, 1]) {
      const takesLeaf =
        nextLeaf < wordCount && (nextInnerNode === node || weights[leaves[nextLeaf]] <= weights[nextInnerNode]);
      const child = takesLeaf ? leaves[nextLeaf++] : nextInnerNode++;
      links[child] = 2 * (node - wordCount) + label;
      weights[node] += weights[child];
    }
  }
  const pathStarts = new Int32Array(wordCount + 1);
  const paths: number[] = [];
  let depth = 0;
  for (let word = 0; word < wordCount; word++) {
    for (let child = word; child < root; child = wordCount + (links[child] >> 1)) paths.push(links[child]);
    pathStarts[word + 1] = paths.length;
    depth = Math.max(depth, paths.length - pathStarts[word]);
  }
  return { links, pathStarts, paths: Int32Array.from(paths), depth };
}

/** Builds an alias table (Vose's method) that samples noise words in proportion to count^0.75. */
export function buildNoiseTable(counts: Uint32Array, negativeSampleCount: number): NoiseTable {
  const weights = Float64Array.from(counts, (count) => Math.sqrt(count * Math.sqrt(count)));
  const total = sum(weights) || 1;
  const thresholds = weights.map((weight) => (weight / total) * counts.length);
  const words = range(0, counts.length);
  const aliases = Int32Array.from(words);
  const underfullWords = words.filter((word) => thresholds[word] < 1);
  const overfullWords = words.filter((word) => thresholds[word] >= 1);
  while (underfullWords.length > 0 && overfullWords.length > 0) {
    const [underfullWord, overfullWord] = [underfullWords.pop()!, overfullWords.pop()!];
    aliases[underfullWord] = overfullWord;
    thresholds[overfullWord] -= 1 - thresholds[underfullWord];
    (thresholds[overfullWord] < 1 ? underfullWords : overfullWords).push(overfullWord);
  }
  const probabilities = Float32Array.from(weights, (weight) => weight / total);
  return { negativeCount: negativeSampleCount, probabilities, aliasThresholds: Float32Array.from(thresholds), aliases };
}
