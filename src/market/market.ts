import type { Month } from "../util/calendar.ts";
import type { DailyReturns } from "./returns/daily-returns.ts";

export const Exchange = {
  Unknown: 0,
  Nyse: 1,
  Amex: 2,
  Nasdaq: 3,
  Other: 4,
} as const;
export type Exchange = (typeof Exchange)[keyof typeof Exchange];

/**
 * Monthly data by security. A cell is one security-month: each security has a cell for every month from its first to
 * its last, and the columns are indexed by cell. A column that the input files lack is undefined. A missing value is
 * NaN, or 0 in a column of codes.
 */
export interface Market {
  securityCount: number;
  /** The identifier by which the returns are keyed, such as a PERMNO or a ticker, for each security. */
  securityCodes: string[];
  /** The first and last month with any return. */
  firstMonth: Month;
  lastMonth: Month;
  /** Decimal total returns, with any delisting return counted once. */
  ret: Float64Array;
  /** Set if daily returns were requested and a returns file has daily rows. */
  daily?: DailyReturns;
  /** Unadjusted, in dollars. */
  price?: Float64Array;
  /** Market capitalisation in dollars, unless `marketCapUnitError` is set. */
  mcap?: Float64Array;
  /**
   * Set if the unit of `mcap` is unknown. It can still rank firms, but a step that needs dollars throws this message.
   */
  marketCapUnitError?: string;
  exchange?: Uint8Array;
  sic?: Uint16Array;
  /** 1 for common stock with normal trading status. It is tested only at portfolio entry. */
  isCommonStock?: Uint8Array;
  /** How many missing returns after a performance delisting were set to `imputedReturn`. */
  imputedDelistingCount: number;
  imputedReturn: number;
  /**
   * Returns the index of the firm's primary security in `month`, or -1. A position keeps that security even if the link
   * changes later.
   */
  findSecurity(cik: number, month: Month): number;
  /** Returns the index into the columns, or -1 if `month` is outside the security's range. */
  getCellIndex(security: number, month: Month): number;
}

/** Returns the decimal total return of `security` in `month`, or NaN if it is missing. */
export function getReturn(market: Market, security: number, month: Month): number {
  const cellIndex = market.getCellIndex(security, month);
  return cellIndex < 0 ? NaN : market.ret[cellIndex];
}
