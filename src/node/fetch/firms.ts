import { TenkayError } from "../../util/errors.ts";
import type { FirmIdentifier } from "../../filings/edgar/firm-list.ts";
import { normalizeTicker } from "../../filings/edgar/tickers.ts";
import { diskFiles } from "../disk-files.ts";
import type { EdgarClient } from "./edgar.ts";

export interface FirmOptions {
  ciks?: number[];
  tickers?: string[];
  /** The path of a table of firms. */
  firms?: string;
}

/** Maps each CIK to the ticker that the user specified for it, if any. */
export type FirmSelection = Map<number, string | undefined>;

/**
 * Resolves the firm options to CIKs, or returns `undefined` if none is set.
 * @throws {TenkayError} If a ticker is unknown. Without `edgar`, every firm must have a CIK.
 */
export async function resolveFirms(
  { ciks, tickers, firms }: FirmOptions,
  edgar?: EdgarClient,
): Promise<FirmSelection | undefined> {
  if (!ciks && !tickers && !firms) return undefined;
  const requestedFirms: FirmIdentifier[] = [
    ...(ciks ?? []).map((cik) => ({ cik })),
    ...(tickers ?? []).map((ticker) => ({ ticker: normalizeTicker(ticker) ?? ticker })),
    ...(firms
      ? await (await import("../../filings/edgar/firm-list.ts")).readFirmList({ files: diskFiles, path: firms })
      : []),
  ];
  const cikByTicker = requestedFirms.some(({ cik }) => !cik) ? (await edgar?.fetchTickerMap())?.cikByTicker : undefined;
  const selection: FirmSelection = new Map();
  const unknownTickers = new Set<string>();
  for (const { ticker = "", cik = cikByTicker?.get(ticker) } of requestedFirms) {
    if (cik) selection.set(cik, selection.get(cik) ?? (ticker || undefined));
    else unknownTickers.add(ticker);
  }
  if (unknownTickers.size === 0) return selection;
  const tickerList =
    [...unknownTickers].slice(0, 20).join(", ") +
    (unknownTickers.size > 20 ? ` and ${unknownTickers.size - 20} more` : "");
  throw new TenkayError(
    cikByTicker
      ? `The SEC's ticker map lacks ${tickerList}. It omits acquired and delisted firms, so specify those by CIK.`
      : `Index files contain no tickers, so specify the CIKs of ${tickerList}.`,
  );
}
