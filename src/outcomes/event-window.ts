// Assigns deals and other dated events to holding periods.
import type { Month } from "../util/calendar.ts";
import type { FirmEvent } from "../market/events.ts";
import type { OutcomeValue } from "./definition.ts";
import { getFirstTradableMonth, getNewsMonth } from "./trading-days.ts";

/** An event that was identified from later filings is known only from the date of those filings. */
export function getDisclosureMonth({ announced, known = announced }: FirmEvent): Month {
  return known > announced ? getFirstTradableMonth(known) : getNewsMonth(announced);
}

/** Returns the `events` announced in the `monthCount` months after `month`. */
export function selectEventsAfter<T extends FirmEvent>(events: T[], month: Month, monthCount: number): T[] {
  return events.filter(({ announced }) => {
    const elapsedMonths = getNewsMonth(announced) - month;
    return elapsedMonths > 0 && elapsedMonths <= monthCount;
  });
}

/**
 * Returns 1 if one of `firmEvents` falls in the holding period. Even then it is available only when the period ends,
 * because training on the known positives of open windows would overstate their rate.
 * @param evaluateEvents Replaces that rule. It receives at least one event of the holding period.
 */
export function computeEventOutcome<T extends FirmEvent>(
  firmEvents: T[],
  entry: Month,
  holdMonths: number,
  evaluateEvents: (events: T[], exitMonth: Month) => OutcomeValue = (_, exitMonth) => ({
    value: 1,
    availableMonth: exitMonth,
  }),
): OutcomeValue {
  const exitMonth = entry + holdMonths;
  const events = selectEventsAfter(firmEvents, entry, holdMonths);
  const evaluateBefore = (month: Month): OutcomeValue => {
    const disclosedEvents = events.filter((event) => getDisclosureMonth(event) < month);
    return disclosedEvents.length > 0
      ? evaluateEvents(disclosedEvents, exitMonth)
      : { value: 0, availableMonth: exitMonth };
  };
  const vintages = events
    .map(getDisclosureMonth)
    .sort((a, b) => a - b)
    .map((revisionMonth) => ({ ...evaluateBefore(revisionMonth), revisionMonth }));
  return { ...evaluateBefore(Infinity), vintages };
}
