import { isListedAsNonCommon } from "../../filings/edgar/common-stock.ts";
import { isAnnualReport } from "../../filings/edgar/form-types.ts";
import { createNotFoundHandler } from "./client.ts";
import type { EdgarClient } from "./edgar.ts";

/** The cover page follows the hidden inline XBRL header, which can take megabytes. */
const COVER_PAGE_PREFIX_BYTES = 4 << 20;

/**
 * Returns the first of `tickers` that the firm's latest annual report does not list as a bond or preferred share. The
 * ticker of an exchange-traded bond, such as GPJA, has the same form as that of a stock.
 */
export async function findCommonTicker(
  edgar: EdgarClient,
  cik: number,
  tickers: string[],
): Promise<string | undefined> {
  if (tickers.length === 0) return undefined;
  const submissions = await edgar.fetchSubmissionList(cik).catch(createNotFoundHandler(() => []));
  const report = submissions.find(({ form }) => isAnnualReport(form));
  const html = report
    ? await edgar.fetchSubmissionPrefix(report, COVER_PAGE_PREFIX_BYTES).catch(createNotFoundHandler(() => ""))
    : "";
  return tickers.find((ticker) => !isListedAsNonCommon(html, ticker));
}
