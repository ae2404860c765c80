import type { OutcomeDefinition } from "../definition.ts";
import { createEventCoverage } from "../event-coverage.ts";
import { computeEventOutcome } from "../event-window.ts";

export const event: OutcomeDefinition<"event"> = {
  name: "event",
  kind: "binary",
  label: "event rate",
  unit: "fraction",
  positiveNoun: "event firm",
  titleSubject: "events",
  describe: ({ schedule }) =>
    `Whether one of the firm's events in data.events is dated in the ${schedule.holdMonths}-month holding period.`,
  requiredInputs: [
    {
      label: "events",
      dataKey: "events",
      isPresent: ({ events = [] }) => events.length > 0,
      errorMessage: 'The outcome "event" needs data.events, a table of cik and date with one row for each event.',
    },
  ],
  settingsGroup: { title: "Events", keys: ["eventsThrough"] },
  defaults: { trainYears: 3, model: "logistic", side: "long" },
  createCalculator({ events = [], market }, options) {
    const eventsByFirm = Map.groupBy(events, ({ cik }) => cik);
    return {
      ...createEventCoverage(
        { events, noun: "event", targetLabel: "firms with an event", throughKey: "eventsThrough" },
        market,
        options,
      ),
      compute: ({ filing, entry }) =>
        computeEventOutcome(eventsByFirm.get(filing.cik) ?? [], entry, options.schedule.holdMonths),
    };
  },
};
