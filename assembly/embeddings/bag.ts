// DBOW predicts every word from the document vector alone, so all of a document's predictions for one output row share
// a logit. A bag lists each such row once, with its number of predictions and its number of positive labels.
import { Random } from "../random";
import { Span } from "../span";
import { alignEnd, Document } from "./batch";
import { toUnitInterval, Network, SHARD_COUNT } from "./network";

/** A noise word with a smaller expected count is sampled with a proportional probability, and then gets this weight. */
const MIN_NOISE_WEIGHT: f32 = 2;

@unmanaged
export class Bag {
  rows: Span<i32>;
  positiveCounts: Span<f32>;
  totalCounts: Span<f32>;
  /** The start offset of each shard's entries, followed by the end offset. All are multiples of 4. */
  starts: Span<i32>;
  /** Scratch space for four row addresses, in a separate cache line for each shard. */
  addresses: Span<usize>;

  @inline static getBytes(network: Network): usize {
    return 64 * (2 + SHARD_COUNT) + 3 * alignEnd<i32>(0, network.vocabularySize + 4 * SHARD_COUNT);
  }

  @inline static fromIndex(network: Network, bags: usize, index: i32): Bag {
    return changetype<Bag>(bags + <usize>index * Bag.getBytes(network));
  }

  /** `counts` is scratch space for three floats per vocabulary word. */
  fill(network: Network, document: Document, seed: u64, counts: Span<f32>): void {
    const capacity = network.vocabularySize + 4 * SHARD_COUNT;
    this.starts = Span.wrap<i32>(changetype<usize>(this) + 64);
    this.addresses = Span.wrap<usize>(changetype<usize>(this) + 128);
    this.rows = Span.wrap<i32>(this.addresses.address(16 * SHARD_COUNT));
    this.positiveCounts = Span.wrap<f32>(alignEnd<i32>(this.rows.address(0), capacity));
    this.totalCounts = Span.wrap<f32>(alignEnd<f32>(this.positiveCounts.address(0), capacity));

    const keptCount = computeExpectedCounts(network, document, counts);
    if (network.negativeCount == 0) accumulateTreeCounts(network, counts);
    let end = 0;
    for (let shard = 0; shard < SHARD_COUNT; shard++) {
      this.starts[shard] = end;
      end =
        network.negativeCount == 0
          ? this.listNodes(network, shard, end, counts)
          : this.listWords(
              network,
              shard,
              end,
              counts,
              keptCount * <f32>network.negativeCount,
              Random.drawBits(seed, shard),
            );
      for (; end & 3; end++) this.setEntry(end, network.vocabularySize, 0, 0);
    }
    this.starts[SHARD_COUNT] = end;
  }

  private listNodes(network: Network, shard: i32, end: i32, counts: Span<f32>): i32 {
    const vocabularySize = network.vocabularySize;
    for (let node = shard; node < vocabularySize - 1; node += SHARD_COUNT) {
      const total = counts[vocabularySize + node];
      this.setEntry(end, node, counts[node], total);
      end += <i32>(total > 0);
    }
    return end;
  }

  /** Frequent words and the document's words get their expected noise count. All other words are sampled. */
  private listWords(network: Network, shard: i32, end: i32, counts: Span<f32>, drawCount: f32, bits: u64): i32 {
    const noiseProbabilities = network.noiseProbabilities;
    for (let word = shard, vocabularySize = network.vocabularySize; word < vocabularySize; word += SHARD_COUNT) {
      const wordCount = counts[word];
      const expectedNoiseCount = drawCount * noiseProbabilities[word];
      const isAlwaysListed = (<i32>(wordCount > 0)) | (<i32>(expectedNoiseCount >= MIN_NOISE_WEIGHT));
      bits = bits * 6364136223846793005 + 1442695040888963407;
      this.setEntry(end, word, wordCount, select(wordCount + expectedNoiseCount, MIN_NOISE_WEIGHT, isAlwaysListed));
      end += isAlwaysListed | (<i32>(toUnitInterval(bits >> 40) * MIN_NOISE_WEIGHT < expectedNoiseCount));
    }
    return end;
  }

  @inline private setEntry(index: i32, row: i32, positiveCount: f32, total: f32): void {
    this.rows[index] = row;
    this.positiveCounts[index] = positiveCount;
    this.totalCounts[index] = total;
  }
}

/** Writes each word's expected count after subsampling, and returns the total. */
function computeExpectedCounts(network: Network, document: Document, counts: Span<f32>): f32 {
  const tokens = document.tokens;
  const keepProbabilities = network.keepProbabilities;
  let keptCount: f64 = 0;
  counts.clear(2 * network.vocabularySize);
  for (let index = 0, length = document.length; index < length; index++) {
    const word = tokens[index];
    counts[word] += keepProbabilities[word];
    keptCount += keepProbabilities[word];
  }
  return <f32>keptCount;
}

/** Replaces the word counts with each tree node's count of branches labelled 1, followed by each node's total count. */
function accumulateTreeCounts(network: Network, counts: Span<f32>): void {
  const vocabularySize = network.vocabularySize;
  const links = network.links;
  const positiveCounts = counts.from(2 * vocabularySize);
  positiveCounts.clear(vocabularySize);
  for (let child = 0; child < 2 * vocabularySize - 2; child++) {
    const link = links[child];
    counts[vocabularySize + (link >> 1)] += counts[child];
    positiveCounts[link >> 1] += counts[child] * <f32>(link & 1);
  }
  counts.copy(positiveCounts, vocabularySize);
}
