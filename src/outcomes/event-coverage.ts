import { formatMonth } from "../util/calendar.ts";
import { TenkayError } from "../util/errors.ts";
import type { FirmEvent } from "../market/events.ts";
import type { Market } from "../market/market.ts";
import { type Candidate, getValueAtEntry } from "./candidate.ts";
import type { OutcomeCalculator, OutcomeOptions } from "./definition.ts";
import { getNewsMonth } from "./trading-days.ts";

/** If the returns continue for longer than this after the last event, its table is probably truncated. */
const MAX_MONTHS_AFTER_LAST_EVENT = 12;

/** A table of deals or other events, and the terms that messages use for it. */
interface EventSource {
  events: FirmEvent[];
  noun: string;
  /** The firms that have an event, as a plural noun. */
  targetLabel: string;
  /** The setting for the last month for which the table is complete. */
  throughKey: "dealsThrough" | "eventsThrough";
}

/**
 * Returns a sentence that says how many targets and other firms have a return at the entry of any of their filings.
 * @throws TenkayError if fewer than half of the targets have one, which indicates survivorship bias.
 */
function checkPriceCoverage(
  candidates: Candidate[],
  market: Market,
  targetCiks: Set<number>,
  targetLabel: string,
): string {
  const targets = { firmCount: 0, pricedCount: 0 };
  const others = { firmCount: 0, pricedCount: 0 };
  const candidatesInRange = candidates.filter(({ entry }) => entry >= market.firstMonth && entry <= market.lastMonth);
  for (const [cik, firmCandidates] of Map.groupBy(candidatesInRange, ({ filing }) => filing.cik)) {
    const group = targetCiks.has(cik) ? targets : others;
    group.firmCount++;
    if (firmCandidates.some((candidate) => !Number.isNaN(getValueAtEntry(market, market.ret, candidate))))
      group.pricedCount++;
  }
  const { firmCount, pricedCount } = targets;
  const summary = `Prices cover ${pricedCount} of ${firmCount} targets and ${others.pricedCount} of ${others.firmCount} other firms.`;
  if (2 * pricedCount >= firmCount) return summary;
  throw new TenkayError(
    `${firmCount - pricedCount} of the ${firmCount} ${targetLabel} have no prices, so the study could not hold them. ` +
      `${summary} Use a returns file that includes delisted firms, such as CRSP's.`,
  );
}

/** @throws TenkayError if `events` appears truncated, since the later months would count as months without events. */
function assertEventsCoverSample(
  { events, noun, throughKey }: EventSource,
  market: Market,
  candidates: Candidate[],
  holdMonths: number,
): void {
  const lastMonth = events.reduce((latest, { announced }) => Math.max(latest, getNewsMonth(announced)), -Infinity);
  const isHeldAfterLastEvent = ({ entry }: Candidate): boolean =>
    entry + holdMonths > lastMonth && entry + holdMonths <= market.lastMonth;
  if (market.lastMonth - lastMonth <= MAX_MONTHS_AFTER_LAST_EVENT || !candidates.some(isHeldAfterLastEvent)) return;
  throw new TenkayError(
    `The last ${noun} was announced in ${formatMonth(lastMonth)}, but the returns end in ${formatMonth(market.lastMonth)}. ` +
      `Set the last month for which the ${noun}s are complete, for example "${throughKey}: ${formatMonth(lastMonth)}".`,
  );
}

/** Returns the members of a calculator that limit it to the months and firms that `source` and `market` cover. */
export function createEventCoverage(
  source: EventSource,
  market: Market,
  options: OutcomeOptions,
): Omit<OutcomeCalculator, "compute"> {
  const { events, noun, throughKey, targetLabel } = source;
  const throughMonth = options[throughKey] ?? Infinity;
  const targetCiks = new Set(events.map(({ cik }) => cik));
  return {
    lastCoveredMonth: Math.min(market.lastMonth, throughMonth),
    limitingInput: throughMonth < market.lastMonth ? `${noun}s (${throughKey})` : undefined,
    checkCoverage: (candidates) => checkPriceCoverage(candidates, market, targetCiks, targetLabel),
    validateSample(candidates) {
      if (throughMonth === Infinity) assertEventsCoverSample(source, market, candidates, options.schedule.holdMonths);
    },
  };
}
