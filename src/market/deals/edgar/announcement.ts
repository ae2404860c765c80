import type { DealEpisode } from "./episodes.ts";
import { filterFilings, type MergerFiling } from "./merger-filings.ts";

/** A merger proxy is filed weeks after the agreement, and rarely later than this. */
const MAX_PROXY_LAG_DAYS = 120;
/** An 8-K is due within four business days. */
const FORM_8K_DEADLINE_DAYS = 6;
/** Notices of an annual meeting are filed with its proxy statement, and reminders follow until the meeting. */
const PROXY_MAILING_DAYS = 3;
const MEETING_NOTICE_DAYS = 60;

/**
 * Returns the earliest filing that concerns the episode's bid. Formal filings lag the announcement and its price jump.
 */
export function findAnnouncement({ filings: [first], history }: DealEpisode): MergerFiling {
  const findNearbyAgreements = ({ filed }: MergerFiling): MergerFiling[] =>
    filterFilings(history, filed - FORM_8K_DEADLINE_DAYS, filed + FORM_8K_DEADLINE_DAYS, "agreement");
  const agreements = filterFilings(
    history,
    first.filed - MAX_PROXY_LAG_DAYS,
    first.filed + FORM_8K_DEADLINE_DAYS,
    "agreement",
  );

  // An ambiguous notice is attributed to the bid: a late date would let a study select a firm whose bid is already
  // public.
  const isAnnualMeetingNotice = (notice: MergerFiling): boolean => {
    const meetings = filterFilings(
      history,
      notice.filed - MEETING_NOTICE_DAYS,
      notice.filed + PROXY_MAILING_DAYS,
      "annualMeeting",
    );
    if (meetings.length === 0 || findNearbyAgreements(notice).length > 0) return false;
    return agreements.length > 0 || meetings.some((meeting) => notice.filed - meeting.filed <= PROXY_MAILING_DAYS);
  };

  // These three kinds of notice must be filed on the day of the announcement.
  const isSameDayNotice =
    first.kind === "stockNotice" || first.kind === "offerNotice" || first.kind === "responseNotice";
  const notices = filterFilings(
    history,
    first.filed - (isSameDayNotice ? FORM_8K_DEADLINE_DAYS : MAX_PROXY_LAG_DAYS),
    first.filed,
    "proxyNotice",
  );
  const notice =
    notices.find((candidate) => !isAnnualMeetingNotice(candidate)) ?? (isSameDayNotice ? first : undefined);
  const candidates = notice ? [notice, ...findNearbyAgreements(notice)] : agreements.slice(-1);
  return candidates.reduce((earliest, filing) => (filing.filed < earliest.filed ? filing : earliest), first);
}
