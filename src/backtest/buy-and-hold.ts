import type { Month } from "../util/calendar.ts";
import { type Market, getReturn } from "../market/market.ts";

/**
 * Compounds the returns from `firstMonth` to `lastMonth` inclusive, skipping missing months. NaN if all are missing.
 */
export function computeBuyAndHoldReturn(market: Market, security: number, firstMonth: Month, lastMonth: Month): number {
  let [growth, monthCount] = [1, 0];
  for (let month = firstMonth; month <= lastMonth; month++) {
    const ret = getReturn(market, security, month);
    if (Number.isNaN(ret)) continue;
    growth *= 1 + ret;
    monthCount++;
  }
  return monthCount > 0 ? growth - 1 : NaN;
}
