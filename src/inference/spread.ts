import type { PortfolioYear } from "../backtest/portfolio.ts";
import { type MeanTest, testMean } from "./significance.ts";

/** The t-test of a portfolio's annual spreads. */
export interface SpreadTest extends MeanTest {
  bestYear: number;
  /** The mean spread of the other years. */
  withoutBestYear?: number;
}

export function testSpread(years: PortfolioYear[], holdMonths: number): SpreadTest | undefined {
  const spreads = years.flatMap(({ year, spread }) => (spread === undefined ? [] : { year, value: spread }));
  const test = testMean(spreads, holdMonths);
  if (!test) return undefined;
  const best = spreads.reduce((a, b) => (b.value > a.value ? b : a));
  const withoutBestYear = testMean(
    spreads.filter((spread) => spread !== best),
    holdMonths,
  )?.mean;
  return { ...test, bestYear: best.year, withoutBestYear };
}
