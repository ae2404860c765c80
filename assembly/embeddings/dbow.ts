// Distributed bag of words (PV-DBOW), with one grouped step for each row in a document's bag.
//
// Training splits a batch into SHARD_COUNT groups of documents. In each round, every group updates a different shard,
// so no two threads write the same document or row, and the result equals that of one fixed serial order.
import { Random } from "../random";
import { Span } from "../span";
import { Bag } from "./bag";
import { alignEnd, Document } from "./batch";
import { Float32x4 } from "./float32x4";
import { doc2vecRandomise, Network, SHARD_COUNT } from "./network";
import { RowKernels, computeSquaredNorm } from "./row-kernels";
import { GroupedStep } from "./grouped-step";

export function dbowGetBagBytes(handle: usize): usize {
  const network = changetype<Network>(handle);
  return Bag.getBytes(network);
}

/** The size of one thread's scratch space. */
export function dbowGetScratchBytes(handle: usize): usize {
  const network = changetype<Network>(handle);
  return alignEnd<f32>(0, 3 * network.vocabularySize);
}

function getThreadScratch(network: Network, scratch: usize, thread: i32): Span<f32> {
  return Span.wrap<f32>(scratch + <usize>thread * dbowGetScratchBytes(changetype<usize>(network)));
}

/** Fills the bag of document number `chunk`. `bags` holds one bag per document. */
export function dbowFillBag(chunk: i32, thread: i32, handle: usize, batch: usize, bags: usize, scratch: usize): void {
  const network = changetype<Network>(handle);
  const document = Document.fromIndex(batch, chunk);
  Bag.fromIndex(network, bags, chunk).fill(
    network,
    document,
    document.seed,
    getThreadScratch(network, scratch, thread),
  );
}

/** Trains one shard. Call it for every `round` in [0, SHARD_COUNT). */
export function dbowTrainShard(
  shard: i32,
  _thread: i32,
  handle: usize,
  batch: usize,
  documentCount: i32,
  bags: usize,
  round: i32,
): void {
  const network = changetype<Network>(handle);
  for (let index = (shard + round) % SHARD_COUNT; index < documentCount; index += SHARD_COUNT) {
    const document = Document.fromIndex(batch, index);
    trainOnShard(
      network,
      Bag.fromIndex(network, bags, index),
      shard,
      document.vector,
      network.getRate(document.progress),
    );
  }
}

/** Infers the vector of document number `chunk`. `bags` holds one bag per thread. */
export function dbowInfer(chunk: i32, thread: i32, handle: usize, batch: usize, bags: usize, scratch: usize): void {
  const network = changetype<Network>(handle);
  const document = Document.fromIndex(batch, chunk);
  const bag = Bag.fromIndex(network, bags, thread);
  doc2vecRandomise(handle, document.vector, 1, document.seed);
  for (let epoch = 0; epoch < network.epochs; epoch++) {
    if (epoch == 0 || network.negativeCount > 0) {
      bag.fill(network, document, Random.drawBits(document.seed, epoch), getThreadScratch(network, scratch, thread));
    }
    for (let shard = 0; shard < SHARD_COUNT; shard++) {
      inferOnShard(network, bag, shard, document.vector, network.getInferenceRate(epoch));
    }
  }
}

function trainOnShard(network: Network, bag: Bag, shard: i32, vector: usize, rate: f32): void {
  inline.always(updateShard(true, network, bag, shard, vector, rate));
}

function inferOnShard(network: Network, bag: Bag, shard: i32, vector: usize, rate: f32): void {
  inline.always(updateShard(false, network, bag, shard, vector, rate));
}

function updateShard(updatesRows: bool, network: Network, bag: Bag, shard: i32, vector: usize, rate: f32): void {
  const rowBytes = network.rowBytes;
  const addresses = bag.addresses.from(16 * shard);
  let vectorNorm: f32 = updatesRows ? computeSquaredNorm(vector, rowBytes) : 0;
  for (let entry = bag.starts[shard], end = bag.starts[shard + 1]; entry < end; entry += 4) {
    const rows = bag.rows.from(entry);
    addresses.storeVector(0, network.getOutputRows(rows.loadVector(0)));
    const logits = RowKernels.computeDots(4, addresses, vector, rowBytes);
    const probabilities = Float32x4.sigmoid(logits);
    const expected = f32x4.mul(bag.totalCounts.loadVector(entry), probabilities);
    const gradients = f32x4.sub(bag.positiveCounts.loadVector(entry), expected);
    // Where the sigmoid is flat but the error is large, this term limits the change in a logit to 2.
    const damping = Float32x4.scale(f32x4.abs(gradients), 0.25);
    const curvatures = Float32x4.mulAdd(expected, f32x4.sub(f32x4.splat(1), probabilities), damping);
    const rowNorms = GroupedStep.loadRowNorms(network, rows);
    const steps = GroupedStep.computeSizes(rate, gradients, curvatures, rowNorms, vectorNorm);
    RowKernels.applySteps(4, updatesRows, addresses, steps, steps, vector, vector, vector, rowBytes);
    if (!updatesRows) continue;

    // |a + s·b|² = |a|² + s·(2·a·b + s·|b|²)
    const doubledLogits = f32x4.add(logits, logits);
    const newRowNorms = f32x4.abs(
      Float32x4.mulAdd(steps, Float32x4.mulAdd(steps, f32x4.splat(vectorNorm), doubledLogits), rowNorms),
    );
    v128.store32_lane(network.getNormAddress(rows[0]), newRowNorms, 0);
    v128.store32_lane(network.getNormAddress(rows[1]), newRowNorms, 1);
    v128.store32_lane(network.getNormAddress(rows[2]), newRowNorms, 2);
    v128.store32_lane(network.getNormAddress(rows[3]), newRowNorms, 3);
    vectorNorm = abs(vectorNorm + Float32x4.sum(f32x4.mul(steps, Float32x4.mulAdd(steps, rowNorms, doubledLogits))));
  }
}
