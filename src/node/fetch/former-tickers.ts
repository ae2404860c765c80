import type { Day } from "../../util/calendar.ts";
import { parseInsiderTicker } from "../../filings/edgar/tickers.ts";
import { createNotFoundHandler } from "./client.ts";
import type { EdgarClient } from "./edgar.ts";

export interface FormerTicker {
  ticker: string;
  /** The date of the firm's latest filing of any form type. */
  lastFiled: Day;
}

const MAX_INSIDER_FORMS = 3;

/**
 * Finds the ticker of a firm that is not in the current ticker map in its latest Forms 3, 4 and 5, which have included
 * the ticker since 2003.
 */
export async function fetchFormerTicker(edgar: EdgarClient, cik: number): Promise<FormerTicker | undefined> {
  const submissions = await edgar.fetchSubmissionList(cik).catch(createNotFoundHandler(() => []));
  for (const filing of submissions.filter(({ form }) => /^[345]$/.test(form)).slice(0, MAX_INSIDER_FORMS)) {
    const formText = await edgar.fetchSubmissionPrefix(filing).catch(createNotFoundHandler(() => ""));
    const ticker = parseInsiderTicker(formText, cik);
    if (ticker) return { ticker, lastFiled: submissions[0].filed };
  }
  return undefined;
}
