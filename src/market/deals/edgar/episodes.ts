import type { Day } from "../../../util/calendar.ts";
import {
  filterFilings,
  compareByDate,
  type DealDetails,
  type MergerFilingKind,
  type MergerFiling,
} from "./merger-filings.ts";

/** A sequence of filings about one possible bid for one firm. */
export interface DealEpisode {
  /** The tender offer, proxy, going-private and stock-deal filings, sorted by date. */
  filings: MergerFiling[];
  /** All of the firm's filings, including 8-Ks if they were fetched. */
  history: MergerFiling[];
  /** The day before the firm's next episode. */
  lastDay: Day;
}

/** An exit within this period of an episode's last filing belongs to it. Antitrust reviews can exceed a year. */
export const MAX_CLOSING_DAYS = 540;
/** A longer gap between filings starts a new episode. */
const MAX_EPISODE_GAP_DAYS = 180;
/**
 * A target must respond to an offer within ten business days, but notices span months before and after the response.
 */
const RESPONSE_WINDOW_DAYS = 120;

const TENDER_KINDS: MergerFilingKind[] = ["offer", "offerNotice", "response", "responseNotice", "goingPrivate"];

export function hasSubjectCompany(filing: MergerFiling): boolean {
  return TENDER_KINDS.includes(filing.kind);
}

/** Groups each firm's filings into episodes, excluding the tender offer filings that it made as a bidder. */
export function findEpisodes(filingsByCik: Map<number, MergerFiling[]>, details: DealDetails): DealEpisode[] {
  const episodes: DealEpisode[] = [];
  for (const [cik, indexedFilings] of filingsByCik) {
    const history = [...indexedFilings, ...(details.reports.get(cik) ?? [])].sort(compareByDate);
    let current: DealEpisode | undefined;
    for (const filing of indexedFilings) {
      const concernsFirm = hasSubjectCompany(filing)
        ? isSubjectCompany(filing, filingsByCik, details)
        : filing.kind === "mergerProxy" || filing.kind === "stockNotice";
      if (!concernsFirm) continue;
      if (current && isContinuation(current, filing)) {
        current.filings.push(filing);
      } else {
        if (current) current.lastDay = filing.filed - 1;
        episodes.push((current = { filings: [filing], history, lastDay: Infinity }));
      }
    }
  }
  return episodes;
}

function isContinuation({ filings, history }: DealEpisode, filing: MergerFiling): boolean {
  const gapDays = filing.filed - filings[filings.length - 1].filed;
  const hasNewParty = filing.otherCiks.some((party) => !filings.some(({ otherCiks }) => otherCiks.includes(party)));
  const hasRegisteredShares = filterFilings(history, filings[0].filed, filing.filed - 1, "newShares").length > 0;
  // An acquirer that files with a new counterparty has started another deal, possibly its own sale.
  if (hasRegisteredShares && hasNewParty) return false;
  if (gapDays <= MAX_EPISODE_GAP_DAYS) return true;

  // A long regulatory review causes a gap before the definitive proxy, or between the vote and the closing notice.
  const proxy = filings.findLast(({ kind }) => kind === "mergerProxy");
  if (!proxy || hasRegisteredShares || hasNewParty || gapDays > MAX_CLOSING_DAYS) return false;
  return filing.kind === "stockNotice" || (/^PRE/i.test(proxy.form) && /^DEF/i.test(filing.form));
}

/**
 * An index lists a filing under both bidder and target. If its header was not fetched, the target is the party that
 * files a response or, failing that, deregisters.
 */
function isSubjectCompany(
  filing: MergerFiling,
  filingsByCik: Map<number, MergerFiling[]>,
  { subjects }: DealDetails,
): boolean {
  const { cik, kind, filed, otherCiks, accession } = filing;
  if (subjects.has(accession)) return subjects.get(accession) === cik;
  if (otherCiks.length === 0 && kind !== "offer" && kind !== "offerNotice") return true;

  const hasResponse = (party: number): boolean =>
    filterFilings(
      filingsByCik.get(party) ?? [],
      filed - RESPONSE_WINDOW_DAYS,
      filed + RESPONSE_WINDOW_DAYS,
      "response",
      "responseNotice",
    ).some((response) => response.otherCiks.length === 0);
  const hasDeregistered = (party: number): boolean =>
    filterFilings(filingsByCik.get(party) ?? [], filed, filed + MAX_EPISODE_GAP_DAYS, "deregistration").length > 0;
  if (hasResponse(cik)) return true;
  return (
    otherCiks.length > 0 && !otherCiks.some(hasResponse) && hasDeregistered(cik) && !otherCiks.some(hasDeregistered)
  );
}
