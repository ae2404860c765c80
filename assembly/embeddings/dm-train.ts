// Stochastic gradient descent for distributed memory (PV-DM). The output rows are updated at every word. The document
// vector and the context words all receive the same gradients, so they are updated once per segment, from the prefix
// sums of those gradients.
import { Random } from "../random";
import { alignEnd, Document } from "./batch";
import { Float32x4 } from "./float32x4";
import { Network } from "./network";
import { ContextWindow, SEGMENT_LENGTH } from "./context-window";
import { addDifferences, RowKernels } from "./row-kernels";

/** A smaller error is rounded stochastically to this or to zero. That is unbiased, and skips most row updates. */
const MIN_ERROR: f32 = 0.35;

function getHistoryBytes(network: Network): usize {
  return alignEnd<u8>(0, network.rowBytes * (SEGMENT_LENGTH + 1));
}

export function dmGetTrainingBytes(handle: usize, maxLength: i32): usize {
  const network = changetype<Network>(handle);
  return getHistoryBytes(network) + ContextWindow.getBytes(network, maxLength);
}

export function dmTrain(handle: usize, batch: usize, index: i32, workspace: usize): void {
  const network = changetype<Network>(handle);
  const document = Document.fromIndex(batch, index);
  const context = ContextWindow.create(network, workspace + getHistoryBytes(network));
  context.subsample(document, document.seed);
  const progressPerWord = (document.finalProgress - document.progress) / <f32>context.length;
  for (let start = 0; start < context.length; start += SEGMENT_LENGTH) {
    trainSegment(
      context,
      start,
      document.vector,
      workspace,
      network.getRate(document.progress + progressPerWord * <f32>start),
    );
  }
}

/** Row k of `history` is the document vector after k words of the segment. */
function trainSegment(context: ContextWindow, start: i32, vector: usize, history: usize, rate: f32): void {
  const rowBytes = context.network.rowBytes;
  const length = min(SEGMENT_LENGTH, context.length - start);
  const radius = context.drawRadius(start);
  memory.copy(history, vector, rowBytes);
  context.sumContext(vector, start, radius);
  for (let step = 0; step < length; step++) {
    const position = start + step;
    const current = history + <usize>step * rowBytes;
    if (step > 0) context.slide(position, radius);
    const count = context.listPredictions(position);
    const meanFactor = context.getMeanFactor(position, radius);
    context.computeProducts(count);
    applyGradients(
      context,
      sampleErrors(context, count, meanFactor, <i32>Random.drawBits(context.seed + 1, position)),
      rate,
      meanFactor,
      current,
    );
  }
  memory.copy(vector, history + <usize>length * rowBytes, rowBytes);

  for (let step = max(-radius, -start), end = min(length + radius, context.length - start); step < end; step++) {
    const last = getHistoryRow(history, step + radius + 1, length, rowBytes);
    const first = getHistoryRow(history, step - radius, length, rowBytes);
    const beforeCentre = getHistoryRow(history, step, length, rowBytes);
    const afterCentre = getHistoryRow(history, step + 1, length, rowBytes);
    addDifferences(context.getWordVector(start + step), last, first, beforeCentre, afterCentre, rowBytes);
  }
}

function getHistoryRow(history: usize, step: i32, length: i32, rowBytes: usize): usize {
  return history + <usize>max(0, min(step, length)) * rowBytes;
}

/**
 * Compacts the errors (label - probability) that are not rounded to zero, with their rows, and returns their number.
 */
function sampleErrors(context: ContextWindow, count: i32, meanFactor: f32, randomBits: i32): i32 {
  const errors = context.products;
  const addresses = context.addresses;
  const minError = f32x4.splat(MIN_ERROR);
  let keptCount = 0;
  for (let index = 0; index < count; index += 4) {
    const labels = f32x4.convert_i32x4_s(v128.and(context.predictions.loadVector(index), i32x4.splat(1)));
    const exact = f32x4.sub(labels, Float32x4.sigmoid(Float32x4.scale(errors.loadVector(index), meanFactor)));
    const magnitudes = f32x4.abs(exact);
    const rounded = v128.or(f32x4.pmax(magnitudes, minError), v128.xor(exact, magnitudes));
    // Stratified draws, a quarter of the range apart, reduce the variance of the number kept.
    const draws = i32x4.add(
      i32x4.splat(randomBits + index * 0x0c000000),
      i32x4(0, 0x40000000, <i32>0x80000000, <i32>0xc0000000),
    );
    const thresholds = Float32x4.scale(f32x4.convert_i32x4_s(i32x4.shr_u(draws, 8)), MIN_ERROR / <f32>0x1000000);
    const keptMask = i32x4.bitmask(f32x4.gt(magnitudes, thresholds)) & ((1 << min(4, count - index)) - 1);
    v128.store32_lane(errors.address(keptCount), rounded, 0);
    addresses[keptCount] = addresses[index];
    v128.store32_lane(errors.address((keptCount += keptMask & 1)), rounded, 1);
    addresses[keptCount] = addresses[index + 1];
    v128.store32_lane(errors.address((keptCount += (keptMask >> 1) & 1)), rounded, 2);
    addresses[keptCount] = addresses[index + 2];
    v128.store32_lane(errors.address((keptCount += (keptMask >> 2) & 1)), rounded, 3);
    addresses[keptCount] = addresses[index + 3];
    keptCount += keptMask >> 3;
  }
  return keptCount;
}

/** Updates the sampled output rows, and writes the next row of the history. */
function applyGradients(context: ContextWindow, count: i32, rate: f32, meanFactor: f32, current: usize): void {
  const rowBytes = context.network.rowBytes;
  const hidden = context.hidden;
  const next = current + rowBytes;
  if (count == 0) memory.copy(next, current, rowBytes);
  for (let index = 0, source = current; index < count; index += 4, source = next) {
    const rows = context.addresses.from(index);
    const vectorSteps = Float32x4.scale(context.products.loadVector(index), rate);
    const rowSteps = Float32x4.scale(vectorSteps, meanFactor);
    const remaining = count - index;
    if (remaining >= 4) RowKernels.applySteps(4, true, rows, vectorSteps, rowSteps, hidden, source, next, rowBytes);
    else if (remaining == 3)
      RowKernels.applySteps(3, true, rows, vectorSteps, rowSteps, hidden, source, next, rowBytes);
    else if (remaining == 2)
      RowKernels.applySteps(2, true, rows, vectorSteps, rowSteps, hidden, source, next, rowBytes);
    else RowKernels.applySteps(1, true, rows, vectorSteps, rowSteps, hidden, source, next, rowBytes);
  }
}
