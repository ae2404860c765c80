// Reads dated events of any kind, such as bankruptcies or restatements. Each row is one event.
import type { Day } from "../util/calendar.ts";
import { DiagnosticError } from "../io/diagnostic.ts";
import type { InputFile } from "../io/input-file.ts";
import type { TableSource } from "../io/source.ts";
import { createLabelField } from "../io/table/header.ts";
import { type InputTable, NO_DAY } from "../io/table/input-table.ts";
import { readTable } from "../io/table/read-table.ts";
import { createCikResolver, type FirstFilingDays } from "./identifiers/cik-resolver.ts";
import { ID_COLUMNS, ID_FIELDS } from "./identifiers/ids.ts";
import type { LinkGraph } from "./identifiers/links.ts";

export interface FirmEvent {
  cik: number;
  /** The date of the event. */
  announced: Day;
  /** The date on which the event first became observable, if that is after `announced`. */
  known?: Day;
}

export const EVENT_FIELDS = {
  ...ID_FIELDS,
  date: createLabelField("event date", "bankruptcy date", "restatement date", "date", "announced"),
  known: createLabelField("known", "known at", "date known"),
  indicator: createLabelField("event", "bankrupt", "bankruptcy", "restated", "restatement", "default", "flag"),
};

const FALSE_VALUE = /^(0([.,]0+)?|false|no?)$/i;

export function readEventTable({ input, options }: TableSource): Promise<InputTable> {
  return readTable(input, { fields: EVENT_FIELDS, required: [ID_COLUMNS, ["date"]] }, options);
}

/** A panel with a 0/1 column would otherwise give every firm an event in every period. */
function assertOnlyEvents(table: InputTable): void {
  const indicators = table.readTexts("indicator");
  const row = indicators.findIndex((text) => FALSE_VALUE.test(text));
  if (row < 0) return;
  const problem = "marks a row without an event, but every row of data.events counts as one. Remove such rows.";
  table.throwCellError(row, "indicator", indicators[row], problem);
}

function parseEvents(table: InputTable, links: LinkGraph, firstFilingDays: FirstFilingDays): FirmEvent[] {
  assertOnlyEvents(table);
  const days = table.readDays("date", { required: true });
  const knownDays = table.has("known") ? table.readDays("known") : days;
  const resolveCik = createCikResolver(table, links, firstFilingDays);
  const events = [...days].flatMap((announced, row) => {
    const cik = resolveCik(row, announced);
    return cik === undefined ? [] : { cik, announced, known: knownDays[row] === NO_DAY ? undefined : knownDays[row] };
  });
  const unlinkedCount = table.rowCount - events.length;
  if (unlinkedCount > 0)
    table.addWarning("unlinked-events", `${unlinkedCount} events have no link to a firm with filings.`);
  return events;
}

/** @throws DiagnosticError if no event concerns a firm in `firstFilingDays`. */
export function buildEvents(
  tables: InputTable[],
  links: LinkGraph,
  firstFilingDays: FirstFilingDays,
): { events: FirmEvent[]; inputs: InputFile[] } {
  const events = tables.flatMap((table) => parseEvents(table, links, firstFilingDays));
  if (!events.some(({ cik }) => firstFilingDays.has(cik))) {
    const hint = "Check its identifiers and the links' dates.";
    throw new DiagnosticError("unlinked-events", "No event concerns a firm with filings.", {
      file: tables[0]?.name,
      hint,
    });
  }
  return { events, inputs: tables.map((table) => table.describe("events", "dated events")) };
}
