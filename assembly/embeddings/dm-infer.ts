// Inference for distributed memory (PV-DM). With frozen weights, a prediction's logit is a constant from the context
// words plus meanFactor · (vector · row). One pass over the document computes the constants and groups the predictions
// by output row. Each epoch then takes one grouped step per row, as in DBOW.
import { Random } from "../random";
import { Span } from "../span";
import { alignEnd, Document } from "./batch";
import { Float32x4, MAX_LOGIT } from "./float32x4";
import { doc2vecRandomise, Network, SHARD_COUNT } from "./network";
import { ContextWindow, SEGMENT_LENGTH } from "./context-window";
import { RowKernels } from "./row-kernels";
import { GroupedStep } from "./grouped-step";

/** Subsampling, window radii and noise words are redrawn after this many epochs. */
const EPOCHS_PER_SAMPLE = 4;

@unmanaged
class PredictionIndex {
  /** The output rows in use, padded to a multiple of 4 with the zero row. */
  rows: Span<i32>;
  rowCount: i32;
  /** The start offset of each used row's predictions, followed by the end offset. All are multiples of 4. */
  starts: Span<i32>;
  /** Indexed by output row: first its prediction count, and later the offset of its next prediction. */
  cursors: Span<i32>;
  /**
   * The probability of the wrong label is sigmoid(constant + slope · (vector · row)). The slope is negative for label
   * 1.
   */
  constants: Span<f32>;
  slopes: Span<f32>;
  addresses: Span<usize>;

  @inline static getCapacity(network: Network, maxLength: i32): u64 {
    return <u64>maxLength * network.maxRowsPerWord + 3 * <u64>network.vocabularySize;
  }

  static create(network: Network, workspace: usize, maxLength: i32): PredictionIndex {
    const predictionIndex = changetype<PredictionIndex>(workspace);
    const rowCapacity = network.vocabularySize + 8;
    predictionIndex.addresses = Span.wrap<usize>(workspace + 48);
    predictionIndex.rows = Span.wrap<i32>(workspace + 64);
    predictionIndex.starts = predictionIndex.rows.from(rowCapacity);
    predictionIndex.cursors = predictionIndex.starts.from(rowCapacity);
    predictionIndex.constants = Span.wrap<f32>(alignEnd<i32>(predictionIndex.rows.address(0), 3 * rowCapacity));
    predictionIndex.slopes = predictionIndex.constants.from(<i32>PredictionIndex.getCapacity(network, maxLength));
    return predictionIndex;
  }

  /** Assigns each row a range for its predictions, and pads the ranges with predictions that have no gradient. */
  allocateRows(network: Network, context: ContextWindow): void {
    const cursors = this.cursors;
    cursors.clear(network.vocabularySize);
    for (let position = 0; position < context.length; position++) {
      for (let remaining = context.listPredictions(position); remaining > 0; remaining--)
        cursors[context.predictions[remaining - 1] >> 1] += 1;
    }
    let usedCount = 0;
    let end = 0;
    // Iterating by shard interleaves frequent and rare rows.
    for (let shard = 0; shard < SHARD_COUNT; shard++) {
      for (let row = shard; row < network.vocabularySize; row += SHARD_COUNT) {
        const count = cursors[row];
        if (count == 0) continue;
        this.rows[usedCount] = row;
        this.starts[usedCount++] = cursors[row] = end;
        end += (count + 3) & ~3;
        this.constants.storeVector(end - 4, f32x4.splat(-MAX_LOGIT));
        this.slopes.storeVector(end - 4, f32x4.splat(0));
      }
    }
    for (; usedCount & 3; usedCount++) {
      this.rows[usedCount] = network.vocabularySize;
      this.starts[usedCount] = end;
    }
    this.starts[usedCount] = end;
    this.rowCount = usedCount;
  }

  recordSegment(network: Network, context: ContextWindow, start: i32): void {
    const radius = context.drawRadius(start);
    context.sumContext(network.getInputRow(network.vocabularySize), start, radius);
    for (let position = start, end = min(start + SEGMENT_LENGTH, context.length); position < end; position++) {
      if (position > start) context.slide(position, radius);
      const count = context.listPredictions(position);
      const meanFactor = context.getMeanFactor(position, radius);
      context.computeProducts(count);
      for (let index = 0; index < count; index++) {
        const prediction = context.predictions[index];
        const entry = this.cursors[prediction >> 1];
        const slope = meanFactor - 2 * meanFactor * <f32>(prediction & 1);
        this.cursors[prediction >> 1] = entry + 1;
        this.constants[entry] = slope * context.products[index];
        this.slopes[entry] = slope;
      }
    }
  }

  /** Takes one grouped step on four rows. */
  updateVector(network: Network, first: i32, vector: usize, rate: f32): void {
    const rows = this.rows.from(first);
    const rowBytes = network.rowBytes;
    this.addresses.storeVector(0, network.getOutputRows(rows.loadVector(0)));
    const sums = Span.wrap<f32>(changetype<usize>(this) + 32);
    sums.storeVector(0, RowKernels.computeDots(4, this.addresses, vector, rowBytes));
    let gradients = f32x4.splat(0);
    let curvatures = gradients;
    for (let lane = 0; lane < 4; lane++) {
      const product = f32x4.splat(sums[lane]);
      let gradient = f32x4.splat(0);
      let curvature = gradient;
      for (let entry = this.starts[first + lane], end = this.starts[first + lane + 1]; entry < end; entry += 4) {
        const slopes = this.slopes.loadVector(entry);
        const errors = Float32x4.sigmoid(Float32x4.mulAdd(slopes, product, this.constants.loadVector(entry)));
        gradient = f32x4.sub(gradient, v128.xor(errors, v128.and(slopes, i32x4.splat(i32.MIN_VALUE))));
        curvature = Float32x4.mulAdd(
          f32x4.abs(slopes),
          f32x4.mul(errors, f32x4.sub(f32x4.splat(1), errors)),
          curvature,
        );
      }
      gradients = v128.shuffle<f32>(gradients, f32x4.splat(Float32x4.sum(gradient)), 1, 2, 3, 4);
      curvatures = v128.shuffle<f32>(curvatures, f32x4.splat(Float32x4.sum(curvature)), 1, 2, 3, 4);
    }
    const steps = GroupedStep.computeSizes(rate, gradients, curvatures, GroupedStep.loadRowNorms(network, rows), 0);
    RowKernels.applySteps(4, false, this.addresses, steps, steps, vector, vector, vector, rowBytes);
  }
}

/** The size of one thread's scratch space. It is an f64 because it can exceed 4 GiB, which the host then rejects. */
export function dmGetInferenceBytes(handle: usize, maxLength: i32): f64 {
  const network = changetype<Network>(handle);
  const fixedBytes = ContextWindow.getBytes(network, maxLength) + alignEnd<i32>(64, 3 * (network.vocabularySize + 8));
  return <f64>(<u64>fixedBytes + ((8 * PredictionIndex.getCapacity(network, maxLength) + 63) & ~63));
}

/** Infers the vector of document number `chunk`. No document of the batch may have more than `maxLength` tokens. */
export function dmInfer(chunk: i32, thread: i32, handle: usize, batch: usize, scratch: usize, maxLength: i32): void {
  const network = changetype<Network>(handle);
  const document = Document.fromIndex(batch, chunk);
  const workspace = scratch + <usize>thread * <usize>dmGetInferenceBytes(handle, maxLength);
  const context = ContextWindow.create(network, workspace);
  const predictionIndex = PredictionIndex.create(
    network,
    workspace + ContextWindow.getBytes(network, maxLength),
    maxLength,
  );
  doc2vecRandomise(handle, document.vector, 1, document.seed);
  for (let epoch = 0; epoch < network.epochs; epoch++) {
    if (epoch % EPOCHS_PER_SAMPLE == 0) {
      context.subsample(document, Random.drawBits(document.seed, epoch));
      predictionIndex.allocateRows(network, context);
      for (let start = 0; start < context.length; start += SEGMENT_LENGTH)
        predictionIndex.recordSegment(network, context, start);
    }
    const rate = network.getInferenceRate(epoch);
    for (let first = 0; first < predictionIndex.rowCount; first += 4)
      predictionIndex.updateVector(network, first, document.vector, rate);
  }
}
