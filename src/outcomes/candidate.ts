import type { Month } from "../util/calendar.ts";
import type { Filing } from "../dataset/filing.ts";
import type { Market } from "../market/market.ts";

/** A filing at its entry month, before the sample filters are applied. A position opens at that month's last close. */
export interface Candidate {
  filing: Filing;
  entry: Month;
  /** The index of the firm's security in the market data, or -1 if the firm has none in the entry month. */
  security: number;
}

/** Returns the value of a market `column` in the candidate's entry month, or NaN if the cell or column is missing. */
export function getValueAtEntry(
  market: Market,
  column: ArrayLike<number> | undefined,
  { security, entry }: Candidate,
): number {
  return (security < 0 ? undefined : column?.[market.getCellIndex(security, entry)]) ?? NaN;
}
