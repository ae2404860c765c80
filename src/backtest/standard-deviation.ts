import { mean, sum } from "../util/collections.ts";

/** The sample standard deviation. */
export function computeStandardDeviation(values: number[]): number {
  const sampleMean = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - sampleMean) * (value - sampleMean))) / (values.length - 1));
}
