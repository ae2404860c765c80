import type { WasmRuntime } from "../runtime.ts";

/** Computes the weights of multinomial naive Bayes from each class's column sums, with additive smoothing `alpha`. */
export function computeNaiveBayesWeights(
  runtime: WasmRuntime,
  positive: Float64Array,
  negative: Float64Array,
  alpha: number,
): Float64Array {
  return runtime.scope(() => {
    const [positivePointer, negativePointer] = [positive, negative].map(
      (sums) => runtime.copy(Float64Array, sums).pointer,
    );
    const weights = runtime.allocate(Float64Array, positive.length);
    runtime.abi.bayesWeights(weights.length, positivePointer, negativePointer, alpha, weights.pointer);
    return weights.read();
  });
}
