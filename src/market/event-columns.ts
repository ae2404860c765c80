// The market columns of `tenkay measure`. Each is a statistic of daily returns in a window around the filing date.
import { sum } from "../util/collections.ts";
import { computeAnnualizedVolatility } from "./returns/daily-returns.ts";

/** The first and last trading day, inclusive, relative to day 0. */
export type EventWindow = readonly [start: number, end: number];

/** The returns that exist in a window of `dayCount` trading days. */
export interface WindowReturns {
  dayCount: number;
  stock: Float64Array;
  market: Float64Array;
}

export interface EventColumn {
  name: string;
  description: string;
  window: EventWindow;
  needsMarket: boolean;
  /** Whether the window may start before the returns do. No window may end after they do. */
  allowsTruncatedStart: boolean;
  /** Returns NaN if too many returns are missing. */
  compute(returns: WindowReturns): number;
}

export const DEFAULT_EVENT_WINDOWS: readonly EventWindow[] = [[0, 3]];
const MIN_VOLATILITY_DAYS = 60;

const computeGrowth = (returns: Float64Array): number => returns.reduce((growth, ret) => growth * (1 + ret), 1);

/** By the prefix of their column names. */
const WINDOW_STATISTICS = {
  bhr: {
    description: "The stock's buy-and-hold return",
    needsMarket: false,
    compute: ({ stock }: WindowReturns): number => computeGrowth(stock) - 1,
  },
  bhar: {
    description: "Buy-and-hold abnormal return: the stock's buy-and-hold return minus the market's",
    needsMarket: true,
    compute: ({ stock, market }: WindowReturns): number => computeGrowth(stock) - computeGrowth(market),
  },
  car: {
    description: "Cumulative abnormal return: the sum of the stock's daily returns minus the market's",
    needsMarket: true,
    compute: ({ stock, market }: WindowReturns): number => sum(stock) - sum(market),
  },
};

/** A Stata name cannot contain a minus sign, so -5 is written m5. */
const formatOffset = (offset: number): string => String(offset).replace("-", "m");

function defineWindowColumns(window: EventWindow): EventColumn[] {
  const [start, end] = window;
  return Object.entries(WINDOW_STATISTICS).map(([prefix, { description, needsMarket, compute }]) => ({
    name: `${prefix}_${formatOffset(start)}_${formatOffset(end)}`,
    description: `${description}, over trading days ${start} to ${end}. Blank if a day has no return.`,
    window,
    needsMarket,
    allowsTruncatedStart: false,
    compute: (returns) =>
      returns.stock.length < returns.dayCount || (needsMarket && returns.market.length < returns.dayCount)
        ? NaN
        : compute(returns),
  }));
}

function defineVolatilityColumn(name: string, window: EventWindow): EventColumn {
  return {
    name,
    description:
      `The sample standard deviation of the stock's daily returns over trading days ${window[0]} to ${window[1]}, ` +
      `times the square root of 252. Blank with fewer than ${MIN_VOLATILITY_DAYS} returns, or if the returns table ends in the window.`,
    window,
    needsMarket: false,
    allowsTruncatedStart: true,
    compute: ({ stock }) => (stock.length < MIN_VOLATILITY_DAYS ? NaN : computeAnnualizedVolatility(stock)),
  };
}

const VOLATILITY_COLUMNS = [
  defineVolatilityColumn("volatility_before", [-252, -6]),
  defineVolatilityColumn("volatility_after", [6, 252]),
];

export function defineEventColumns(windows: readonly EventWindow[]): EventColumn[] {
  return [...windows.flatMap(defineWindowColumns), ...VOLATILITY_COLUMNS];
}

/**
 * Whether `heading` names a column of `tenkay measure` whose window includes day 0 or a later day, so that it is not
 * known when the filing appears. Case, separators, and added words such as the `_x` of a pandas merge are ignored.
 */
export function isForwardLookingColumn(heading: string): boolean {
  const name = `_${heading.toLowerCase().replace(/[^a-z\d]+/g, "_")}_`;
  const windows = [...name.matchAll(/_(m?\d+)(?=_(m?\d+)_)/g)].map(([, start, end]): EventWindow => [
    Number(start.replace("m", "-")),
    Number(end.replace("m", "-")),
  ]);
  return defineEventColumns(windows).some((column) => column.window[1] >= 0 && name.includes(`_${column.name}_`));
}
