import { annualizeReturn } from "../backtest/factor-regression.ts";
import type { AlphaChecks } from "../inference/alpha-checks.ts";

export interface Histogram {
  min: number;
  binWidth: number;
  counts: number[];
}

const BIN_COUNT = 30;

/** Counts the placebo portfolios' annualised alphas in bins of equal width. */
export function buildPlaceboHistogram({ placebos }: AlphaChecks): Histogram {
  const sortedValues = placebos.alphas.map(annualizeReturn);
  const [min, binWidth] = [sortedValues[0], (sortedValues.at(-1)! - sortedValues[0]) / BIN_COUNT];
  const counts = new Array<number>(BIN_COUNT).fill(0);
  for (const value of sortedValues) counts[Math.min(BIN_COUNT - 1, Math.floor((value - min) / (binWidth || 1)))]++;
  return { min, binWidth, counts };
}
