import { formatMonth, type Month } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { Exchange, type Market, getReturn } from "../../market/market.ts";
import type { SizePortfolios } from "../../market/factors/size-portfolios.ts";
import type { StudyData } from "../../dataset/study-data.ts";
import { type Candidate, getValueAtEntry } from "../candidate.ts";
import type { OutcomeCalculator, OutcomeDefinition, OutcomeOptions } from "../definition.ts";
import { compoundReturns, createMarketCalculator, listHoldingMonths, describeReturnUnit } from "../holding-period.ts";

const DECILE_COUNT = 10;

/** The size-decile portfolios formed in one entry month. */
interface SizeBenchmarks {
  breakpoints: number[];
  /** Indexed by decile, then by month of the holding period. */
  returns: number[][];
}

interface Constituent {
  security: number;
  marketCap: number;
  isNyse: boolean;
}

function findDecile(marketCap: number, breakpoints: number[]): number {
  return breakpoints.filter((breakpoint) => breakpoint < marketCap).length;
}

/** Returns the nine linearly interpolated decile breakpoints. Sorts `marketCaps` in place. */
function computeBreakpoints(marketCaps: Float64Array): number[] {
  marketCaps.sort();
  return range(1, DECILE_COUNT).map((decile) => {
    const rank = (decile * (marketCaps.length - 1)) / DECILE_COUNT;
    const lowerIndex = Math.floor(rank);
    return marketCaps[lowerIndex] + (rank - lowerIndex) * (marketCaps[Math.ceil(rank)] - marketCaps[lowerIndex]);
  });
}

/**
 * Returns the monthly returns of a value-weighted buy-and-hold portfolio. A constituent's weight is its market cap at
 * entry times its growth since. In a month without a return, it grows at the portfolio's return.
 */
function computePortfolioReturns(
  market: Market,
  constituents: Constituent[],
  entry: Month,
  holdMonths: number,
): number[] {
  const weights = constituents.map(({ marketCap }) => marketCap);
  return listHoldingMonths(entry, holdMonths).map((month) => {
    const returns = constituents.map(({ security }) => getReturn(market, security, month));
    let [weightedSum, totalWeight] = [0, 0];
    returns.forEach((value, index) => {
      if (Number.isNaN(value)) return;
      weightedSum += weights[index] * value;
      totalWeight += weights[index];
    });
    const portfolioReturn = weightedSum / totalWeight;
    returns.forEach((value, index) => (weights[index] *= 1 + (Number.isNaN(value) ? portfolioReturn : value)));
    return portfolioReturn;
  });
}

/** Forms the deciles from the returns table, with NYSE breakpoints if any security is marked as NYSE-listed. */
function buildBenchmarks(market: Market, entry: Month, holdMonths: number): SizeBenchmarks {
  const constituents = range(0, market.securityCount).flatMap((security) => {
    const cell = market.getCellIndex(security, entry);
    const marketCap = market.mcap?.[cell] ?? NaN;
    const isIncluded = marketCap > 0 && !Number.isNaN(market.ret[cell]) && market.isCommonStock?.[cell] !== 0;
    return isIncluded ? { security, marketCap, isNyse: market.exchange?.[cell] === Exchange.Nyse } : [];
  });
  const nyseConstituents = constituents.filter(({ isNyse }) => isNyse);
  const breakpoints = computeBreakpoints(
    Float64Array.from(nyseConstituents.length > 0 ? nyseConstituents : constituents, ({ marketCap }) => marketCap),
  );
  const deciles = Map.groupBy(constituents, ({ marketCap }) => findDecile(marketCap, breakpoints));
  return {
    breakpoints,
    returns: range(0, DECILE_COUNT).map((decile) =>
      computePortfolioReturns(market, deciles.get(decile) ?? [], entry, holdMonths),
    ),
  };
}

/** Reads the deciles from the user's `data.sizePortfolios` and `data.breakpoints`. */
function readBenchmarks(portfolios: SizePortfolios, entry: Month, holdMonths: number): SizeBenchmarks {
  const breakpoints = portfolios.breakpoints.get(entry);
  if (!breakpoints) {
    throw new TenkayError(
      `data.breakpoints has no row for ${formatMonth(entry)}. Use a file that covers the study's years.`,
    );
  }
  return {
    breakpoints,
    returns: portfolios.returns.map((series) =>
      listHoldingMonths(entry, holdMonths).map((month) => series.get(month) ?? NaN),
    ),
  };
}

function createCalculator(
  { market, sizePortfolios }: StudyData,
  { schedule: { holdMonths } }: OutcomeOptions,
): OutcomeCalculator {
  if (sizePortfolios && market.marketCapUnitError) throw new TenkayError(market.marketCapUnitError);
  const benchmarksByEntry = new Map<Month, SizeBenchmarks>();
  const computeExcessReturn = (candidate: Candidate): number => {
    const { security, entry } = candidate;
    const { breakpoints, returns } = benchmarksByEntry.getOrInsertComputed(entry, () =>
      sizePortfolios ? readBenchmarks(sizePortfolios, entry, holdMonths) : buildBenchmarks(market, entry, holdMonths),
    );
    const decileReturns = returns[findDecile(getValueAtEntry(market, market.mcap, candidate), breakpoints)];
    const securityReturns = listHoldingMonths(entry, holdMonths).map((month, index) => {
      const value = getReturn(market, security, month);
      return Number.isNaN(value) ? decileReturns[index] : value;
    });
    return compoundReturns(securityReturns) - compoundReturns(decileReturns);
  };
  return {
    ...createMarketCalculator(market, holdMonths, computeExcessReturn),
    eligibilityFilter: {
      label: "Has a market cap at entry",
      isEligible: (candidate) => getValueAtEntry(market, market.mcap, candidate) > 0 || undefined,
    },
  };
}

/** A stock's buy-and-hold return minus that of its size decile. A month without a return earns the decile's return. */
export const sizeAdjustedReturn: OutcomeDefinition<"size-adjusted-return"> = {
  name: "size-adjusted-return",
  kind: "continuous",
  label: "size-adjusted return",
  unit: "fraction",
  describeUnit: describeReturnUnit,
  isReturn: true,
  titleSubject: "size-adjusted returns",
  describe: ({ schedule }) =>
    `The stock's ${schedule.holdMonths}-month buy-and-hold return, less that of firms of its size.`,
  requiredInputs: [
    {
      label: "market caps",
      isPresent: ({ market }) => market.mcap !== undefined,
      errorMessage:
        'Size-adjusted returns need an "mcap" column in the returns table. Add it, or set "outcome: return".',
    },
  ],
  createCalculator,
};
