import type { Day } from "../../../util/calendar.ts";
import type { Deal } from "../deal.ts";
import { findAnnouncement } from "./announcement.ts";
import { MAX_CLOSING_DAYS, type DealEpisode, findEpisodes } from "./episodes.ts";
import { filterFilings, type DealDetails, type MergerFilingKind, type MergerFiling } from "./merger-filings.ts";

/** A bid inferred from the form types in EDGAR's indexes. */
export interface LabelledDeal extends Deal {
  company: string;
  status: "completed" | "withdrawn" | "pending" | "unresolved";
  /** The first date on which the filings identify the firm as a target. Undefined if `confidence` is "low". */
  known?: Day;
  /** "low" means that the firm may instead be the acquirer or a seller of assets. */
  confidence: "high" | "medium" | "low";
  evidence: { form: string; filed: Day; accession: string }[];
}

type FilingsByCik = Map<number, MergerFiling[]>;

/**
 * Notices continue until a stock deal closes, so if there is no formal filing, the exit must follow within this period.
 */
const NOTICE_CLOSING_DAYS = 180;
/** Form 15 may be filed ten days after Form 25, and usually is. */
const MAX_DEREGISTRATION_LAG_DAYS = 60;
/** A firm with public shareholders calls an annual meeting within about this period. */
const MAX_MEETING_INTERVAL_DAYS = 450;

const EMPTY_DETAILS: DealDetails = { subjects: new Map(), reports: new Map() };

/** Infers bids from indexes that end on `lastDay`. docs/downloads.md describes the rule. */
export function labelDeals(filingsByCik: FilingsByCik, lastDay: Day, details = EMPTY_DETAILS): LabelledDeal[] {
  return findEpisodes(filingsByCik, details).flatMap(
    (episode) => labelEpisode(episode, filingsByCik, lastDay, details) ?? [],
  );
}

function labelEpisode(
  episode: DealEpisode,
  filingsByCik: FilingsByCik,
  lastDay: Day,
  details: DealDetails,
): LabelledDeal | undefined {
  const findFirst = (kind: MergerFilingKind): MergerFiling | undefined =>
    episode.filings.find((filing) => filing.kind === kind);
  const [offer, response, proxy, stockNotice] = (["offer", "response", "mergerProxy", "stockNotice"] as const).map(
    findFirst,
  );
  const buyout = episode.filings.find((filing) => filing.kind === "goingPrivate" && filing.otherCiks.length > 0);
  const formalFiling = response ?? offer ?? proxy ?? buyout;
  const latest = episode.filings[episode.filings.length - 1];
  const end = Math.min(episode.lastDay, latest.filed + (formalFiling ? MAX_CLOSING_DAYS : NOTICE_CLOSING_DAYS));
  const anchor = formalFiling ?? findFirstJointNotices(episode.filings).at(0);
  if (!anchor) return undefined;

  const announcement = findAnnouncement(episode);
  const exit = findExitFilings(episode.history, anchor.filed, end);
  const termination = exit ? undefined : filterFilings(episode.history, anchor.filed + 1, end, "termination").at(0);
  const issuesShares = filterFilings(episode.history, announcement.filed, latest.filed, "newShares").length > 0;

  // Each evidence set holds filings that together identify the firm as the target.
  const evidenceSets: MergerFiling[][] = [];
  if (offer && response) evidenceSets.push([offer, response]);
  if (offer && details.subjects.has(offer.accession)) evidenceSets.push([offer]);
  if (exit && (formalFiling || !issuesShares)) evidenceSets.push([anchor, ...exit]);
  if (proxy && !issuesShares) {
    evidenceSets.push(
      ...findStockDealEvidence(episode, filingsByCik, details).map((evidenceSet) => [proxy, ...evidenceSet]),
    );
    if (termination && !stockNotice) evidenceSets.push([proxy, termination]);
  }
  if (evidenceSets.length === 0 && (!formalFiling || issuesShares)) return undefined;

  const getLastFilingDay = (evidenceSet: MergerFiling[]): Day => Math.max(...evidenceSet.map((filing) => filing.filed));
  const [earliest] = evidenceSets.sort((a, b) => getLastFilingDay(a) - getLastFilingDay(b));
  const citedFilings = new Set([
    announcement,
    anchor,
    ...(earliest ?? []),
    ...(exit ?? []),
    ...(termination ? [termination] : []),
  ]);
  return {
    cik: anchor.cik,
    company: anchor.company,
    announced: announcement.filed,
    completed: exit?.[0].filed,
    withdrawn: termination?.filed,
    status: exit ? "completed" : termination ? "withdrawn" : lastDay < end ? "pending" : "unresolved",
    known: earliest && getLastFilingDay(earliest),
    confidence: !earliest ? "low" : exit && formalFiling ? "high" : "medium",
    evidence: [...citedFilings]
      .map(({ form, filed, accession }) => ({ form, filed, accession }))
      .sort((a, b) => a.filed - b.filed),
  };
}

/**
 * Returns the filings by which a firm leaves the market, earliest first. Form 25 alone does not count, because it
 * usually concerns a bond or a change of exchange.
 */
function findExitFilings(history: MergerFiling[], from: Day, to: Day): MergerFiling[] | undefined {
  const last = filterFilings(history, from, to, "closing", "deregistration").find(
    ({ filed }) => filterFilings(history, filed, filed + MAX_MEETING_INTERVAL_DAYS, "annualMeeting").length === 0,
  );
  if (!last) return undefined;
  if (last.kind === "closing") return [last];
  return [
    ...filterFilings(history, Math.max(from, last.filed - MAX_DEREGISTRATION_LAG_DAYS), last.filed, "delisting").slice(
      0,
      1,
    ),
    last,
  ];
}

/** In a stock deal, both parties file notices and both may hold a vote, but only the acquirer registers shares. */
function findStockDealEvidence(
  { filings }: DealEpisode,
  filingsByCik: FilingsByCik,
  { subjects }: DealDetails,
): MergerFiling[][] {
  const [from, to] = [filings[0].filed, filings[filings.length - 1].filed];
  return findFirstJointNotices(filings).flatMap((notice) => {
    if (subjects.get(notice.accession) === notice.cik) return [[notice]];
    const registrations = notice.otherCiks.flatMap((party) =>
      filterFilings(filingsByCik.get(party) ?? [], from, to, "newShares"),
    );
    return registrations.map((registration) => [notice, registration]);
  });
}

/** Returns the first stock-deal notice that the firm shares with each counterparty. */
export function findFirstJointNotices(filings: MergerFiling[]): MergerFiling[] {
  const seenParties = new Set<number>();
  return filings.filter(
    ({ kind, otherCiks: [party] }) =>
      kind === "stockNotice" && party && !seenParties.has(party) && seenParties.add(party),
  );
}
