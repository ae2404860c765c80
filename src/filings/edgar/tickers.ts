import * as z from "zod";
import { parseJsonResponse } from "./responses.ts";

/** Current tickers only. Firms that were acquired or delisted are absent. */
export interface TickerMap {
  cikByTicker: Map<string, number>;
  /** The tickers of all of a firm's securities, in the SEC's order. */
  tickersByCik: Map<number, string[]>;
}

const mapSchema = z.record(z.string(), z.object({ cik_str: z.coerce.number().int(), ticker: z.string() }));

/**
 * Converts to the format that the SEC and Tiingo use, such as BRK-B. Returns undefined if `text` is not a valid ticker.
 */
export function normalizeTicker(text: string): string | undefined {
  const ticker = text.trim().toUpperCase().replace(/[./]/g, "-");
  return /^[A-Z0-9]{1,10}(-[A-Z0-9]{1,4}){0,2}$/.test(ticker) ? ticker : undefined;
}

/** Reads company_tickers.json. */
export function parseTickerMap(bytes: Uint8Array): TickerMap {
  const map: TickerMap = { cikByTicker: new Map(), tickersByCik: new Map() };
  for (const entry of Object.values(parseJsonResponse(bytes, mapSchema, "a ticker map"))) {
    const ticker = normalizeTicker(entry.ticker);
    if (!ticker) continue;
    if (!map.cikByTicker.has(ticker)) map.cikByTicker.set(ticker, entry.cik_str);
    map.tickersByCik.set(entry.cik_str, [...(map.tickersByCik.get(entry.cik_str) ?? []), ticker]);
  }
  return map;
}

/**
 * Returns the issuer's ticker in an insider's Form 3, 4 or 5. Returns undefined if the issuer is not `cik`: a firm's
 * filings also include the forms that it filed as an owner of other firms.
 */
export function parseInsiderTicker(formXml: string, cik: number): string | undefined {
  if (Number(/<issuerCik>\s*(\d+)/.exec(formXml)?.[1]) !== cik) return undefined;
  // The field is free text: "NYSE: ABC", "(ABC)", "ABC, ABC.B", "none".
  const symbolField = /<issuerTradingSymbol>([^<]{1,40})</.exec(formXml)?.[1] ?? "";
  const firstSymbol = /[a-z]+([.-][a-z]\b)?/i.exec(symbolField.slice(symbolField.indexOf(":") + 1))?.[0];
  return !firstSymbol || /^\W*(none|n\/a|not? )/i.test(symbolField) ? undefined : normalizeTicker(firstSymbol);
}
