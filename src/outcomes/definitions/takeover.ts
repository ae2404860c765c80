import type { Day, Month } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import type { Deal } from "../../market/deals/deal.ts";
import type { StudyData } from "../../dataset/study-data.ts";
import type { Candidate } from "../candidate.ts";
import type { OutcomeCalculator, OutcomeDefinition, OutcomeOptions, OutcomeValue } from "../definition.ts";
import { createEventCoverage } from "../event-coverage.ts";
import { computeEventOutcome, getDisclosureMonth, selectEventsAfter } from "../event-window.ts";
import { getNewsMonth } from "../trading-days.ts";

/** Calendar days. The thesis uses 251 trading days, which cannot be counted from monthly data. */
const AS_PUBLISHED_DAYS_PER_YEAR = 365;
/** An earlier bid that was never withdrawn no longer counts as pending. */
const PENDING_BID_MONTHS = 12;

const toMonthOrInfinity = (day?: Day): Month => (day === undefined ? Infinity : getNewsMonth(day));

/** Whether a bid of the 12 months up to `entry` was known at entry, and not known to be withdrawn. */
function hasPendingBid(firmDeals: Deal[], entry: Month): boolean {
  return selectEventsAfter(firmDeals, entry - PENDING_BID_MONTHS, PENDING_BID_MONTHS).some(
    (deal) => getDisclosureMonth(deal) <= entry && toMonthOrInfinity(deal.withdrawn) > entry,
  );
}

/** With `completedOnly`, the outcome is unavailable until one bid is completed or all are withdrawn. */
function evaluateCompletion(bids: Deal[], exitMonth: Month): OutcomeValue {
  const completionMonth = Math.min(...bids.map((deal) => toMonthOrInfinity(deal.completed)));
  const withdrawalMonth = Math.max(...bids.map((deal) => toMonthOrInfinity(deal.withdrawn)));
  return {
    value: completionMonth < Infinity ? 1 : withdrawalMonth < Infinity ? 0 : NaN,
    availableMonth: Math.max(exitMonth, Math.min(completionMonth, withdrawalMonth)),
  };
}

/** The thesis's label: a successful deal was announced within `holdMonths` of the filing date. */
function computePublishedOutcome(
  firmDeals: Deal[],
  { filing, entry }: Candidate,
  holdMonths: number,
  hasCompletionDates: boolean,
): OutcomeValue {
  const lastDay = filing.filed + (AS_PUBLISHED_DAYS_PER_YEAR * holdMonths) / 12;
  const isTarget = firmDeals.some(({ announced, completed, withdrawn }) => {
    const hasSucceeded = hasCompletionDates ? completed !== undefined : withdrawn === undefined;
    return hasSucceeded && announced >= filing.filed && announced <= lastDay;
  });
  return { value: isTarget ? 1 : 0, availableMonth: entry + holdMonths };
}

function createCalculator({ deals = [], market }: StudyData, options: OutcomeOptions): OutcomeCalculator {
  const { timing, completedOnly } = options;
  const { holdMonths } = options.schedule;
  // A table without any completion date cannot distinguish a completed deal from a pending one.
  const hasCompletionDates = deals.some(({ completed }) => completed !== undefined);
  if (completedOnly && !hasCompletionDates) {
    throw new TenkayError('completedOnly needs the dates of completion. Add a "completed" column to the deals table.');
  }
  const dealsByFirm = Map.groupBy(deals, ({ cik }) => cik);
  const getFirmDeals = ({ filing }: Candidate): Deal[] => dealsByFirm.get(filing.cik) ?? [];
  return {
    ...createEventCoverage(
      { events: deals, noun: "deal", targetLabel: "takeover targets", throughKey: "dealsThrough" },
      market,
      options,
    ),
    compute: (candidate) =>
      timing === "strict"
        ? computeEventOutcome(
            getFirmDeals(candidate),
            candidate.entry,
            holdMonths,
            completedOnly ? evaluateCompletion : undefined,
          )
        : computePublishedOutcome(getFirmDeals(candidate), candidate, holdMonths, hasCompletionDates),
    eligibilityFilter:
      timing === "strict"
        ? {
            label: "No bid pending at entry",
            isEligible: (candidate) => !hasPendingBid(getFirmDeals(candidate), candidate.entry),
          }
        : undefined,
  };
}

export const takeover: OutcomeDefinition<"takeover"> = {
  name: "takeover",
  kind: "binary",
  label: "takeover target",
  unit: "fraction",
  positiveNoun: "target",
  titleSubject: "takeovers",
  describe: ({ timing, completedOnly, schedule }) =>
    `Whether the firm became the target of a bid in the ${schedule.holdMonths}-month holding period.` +
    (completedOnly || timing === "as-published" ? " Only completed deals count." : ""),
  requiredInputs: [
    {
      label: "deals",
      dataKey: "deals",
      isPresent: ({ deals = [] }) => deals.length > 0,
      errorMessage: 'A takeover study needs deals. Name a table of them as "deals" under "data".',
    },
  ],
  unknownReason: "the bid is still pending",
  settingsGroup: { title: "Takeovers", keys: ["dealsThrough", "completedOnly"] },
  defaults: { trainYears: 3, model: "logistic", side: "long" },
  createCalculator,
};
