// Locates a filing among the trading days, and selects the returns in a window around it.
import type { Day } from "../util/calendar.ts";
import type { EventColumn } from "./event-columns.ts";
import { type DailySeries, findDayIndex, selectReturns } from "./returns/daily-returns.ts";

/** The exchanges were closed for six days in September 2001. A longer gap before day 0 is a gap in the data. */
const MAX_CLOSURE_DAYS = 6;

/** A filing's day 0 and the returns around it. */
export interface MarketEvent {
  day: Day;
  computeValue(column: EventColumn): number;
}

/**
 * Returns the trading days that `stockDays` spans. Where the market has returns, its days are used, because the stocks'
 * may omit some or include holidays.
 */
function mergeTradingDays(stockDays: Int32Array, market?: DailySeries): Int32Array {
  if (!market || stockDays.length === 0) return stockDays;
  const { days } = market;
  const [first, last] = [stockDays[0], stockDays[stockDays.length - 1]];
  return Int32Array.from([
    ...stockDays.filter((day) => day < days[0]),
    ...days.filter((day) => day >= first && day <= last),
    ...stockDays.filter((day) => day > days[days.length - 1]),
  ]);
}

/**
 * Returns a function that gives the event whose day 0 is the first trading day on or after `day`, or undefined if `day`
 * is outside the returns.
 */
export function createEventLocator(
  stockDays: Int32Array,
  market?: DailySeries,
): (stock: DailySeries, day: Day) => MarketEvent | undefined {
  const tradingDays = mergeTradingDays(stockDays, market);
  const noReturns = new Float64Array();
  return (stock, day) => {
    const index = findDayIndex(tradingDays, day);
    if (!(tradingDays[index] - day <= (index === 0 ? 0 : MAX_CLOSURE_DAYS))) return undefined;
    const computeValue: MarketEvent["computeValue"] = (column) => {
      const [start, end] = column.window;
      const startIndex = column.allowsTruncatedStart ? Math.max(0, index + start) : index + start;
      if (startIndex < 0 || index + end < startIndex || index + end >= tradingDays.length) return NaN;
      const days = [tradingDays[startIndex], tradingDays[index + end]] as const;
      return column.compute({
        dayCount: end - start + 1,
        stock: selectReturns(stock, ...days),
        market: market ? selectReturns(market, ...days) : noReturns,
      });
    };
    return { day: tradingDays[index], computeValue };
  };
}
