// Reads takeover bids from a plain table or an SDC export.
import { createDay, formatDay } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import type { Deal } from "./deal.ts";
import { createCikResolver, type FirstFilingDays } from "../identifiers/cik-resolver.ts";
import { ID_COLUMNS, ID_FIELDS } from "../identifiers/ids.ts";
import type { LinkGraph } from "../identifiers/links.ts";
import { createConflictError, type TableSource } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import { type FieldDefinition, toHeadingKey, createLabelField, createNumericField } from "../../io/table/header.ts";
import { readTable } from "../../io/table/read-table.ts";
import { NO_DAY, type InputTable } from "../../io/table/input-table.ts";

const createTargetField = ({ names }: FieldDefinition, ...extraAliases: string[]): FieldDefinition =>
  createLabelField(...extraAliases, ...names.map((name) => `target ${name}`), ...names);

export const DEAL_FIELDS = {
  cik: createTargetField(ID_FIELDS.cik),
  permno: createTargetField(ID_FIELDS.permno),
  gvkey: createTargetField(ID_FIELDS.gvkey, "tgvkey"),
  cusip: createTargetField(ID_FIELDS.cusip, "target 6-digit cusip", "tcu", "tcusip", "master_cusip"),
  ticker: createTargetField(ID_FIELDS.ticker, "target primary ticker symbol", "tticker", "ttic"),
  announced: createLabelField(
    "announced",
    "date announced",
    "announcement date",
    "announced date",
    "announce date",
    "dateann",
    "da",
  ),
  completed: createLabelField(
    "completed",
    "date effective",
    "effective date",
    "completion date",
    "date completed",
    "dateeff",
    "de",
  ),
  withdrawn: createLabelField("withdrawn", "date withdrawn", "withdrawn date", "withdrawal date", "datewith", "dw"),
  known: createLabelField("known", "known at", "date known"),
  status: createLabelField("status", "deal status", "statc", "status code"),
  form: createLabelField(
    "form of the deal",
    "form of the transaction",
    "form of transaction",
    "deal form",
    "form",
    "formc",
    "form code",
  ),
  sought: createNumericField(
    "psought",
    "% sought",
    "percentage of shares acquiror is seeking to purchase in transaction",
  ),
  held: createNumericField("phda", "% held at announcement", "percentage of shares held by acquiror at announcement"),
  bidder: createLabelField(
    ...[
      "deal number",
      "sdc deal no",
      "master_deal_no",
      "deal_no",
      "deal id",
      "acquiror 6-digit cusip",
      "acu",
      "acusip",
    ],
    ...["acquiror full name", "acquiror name", "acquiror", "acquirer", "bidder"],
  ),
};

/**
 * SDC deal forms that do not transfer control, and statuses that are not bids, as names or as codes. They match lower
 * case, without spaces or punctuation.
 */
const NON_CONTROL_FORM =
  /buyback|repurchase|recapitali|exchangeoffer|^acq.*(part|rem).*int|^acq.*cert|spinoff|splitoff|^(b|r|eo|ap|ar|ac)$/;
const NON_BID_STATUS = /rumou?r|^s(eeking)?buyer|seekingtarget|^(d?r|sw?)$/;
/** SDC's name for a spin-off or split-off. In other tables it means a bid. */
const SDC_SPIN_OFF_FORM = /^a(cquisition)?$/;
const WITHDRAWN_STATUS = /^i?w$|withdr|^intent w|^(terminated|cancel|abandon|lapsed|failed)/i;
/** Sentinel for a withdrawn bid without a date: the bid never succeeds, and its withdrawal is never observable. */
const UNKNOWN_WITHDRAWAL_DAY = createDay(9999, 1, 1);

export function readDealTable({ input, options }: TableSource): Promise<InputTable> {
  return readTable(input, { fields: DEAL_FIELDS, required: [ID_COLUMNS, ["announced"]] }, options);
}

const isSdcExport = (table: InputTable): boolean =>
  /^(dateannounced|dateann|da)$/.test(toHeadingKey(table.getHeading("announced")));

/**
 * Returns a predicate for rows that are bids for control. It uses the stake sought, which is known at the announcement.
 */
function createControlBidPredicate(table: InputTable): (row: number) => boolean {
  const [forms, statuses] = [table.readTexts("form").map(toHeadingKey), table.readTexts("status").map(toHeadingKey)];
  const [sought, held] = ["sought", "held"].map((field) =>
    table.has(field) ? table.readNumbers(field).values : undefined,
  );
  const majorityThreshold = sought?.some((share) => share > 1) ? 50 : 0.5;
  const isMinority = (row: number): boolean => (sought?.[row] ?? NaN) + (held?.[row] || 0) <= majorityThreshold;
  const spinOffCount = isSdcExport(table) ? forms.filter((form) => SDC_SPIN_OFF_FORM.test(form)).length : 0;
  if (spinOffCount > 0) {
    table.addWarning(
      "spin-offs",
      `${spinOffCount} deals of the form "Acquisition" were excluded, because SDC uses it for spin-offs.`,
      {
        hint: 'If they are takeover bids, change their form to "Merger".',
      },
    );
  }
  const isControlForm = (form: string): boolean =>
    !NON_CONTROL_FORM.test(form) && !(spinOffCount > 0 && SDC_SPIN_OFF_FORM.test(form));
  return (row) => !NON_BID_STATUS.test(statuses[row]) && (forms[row] ? isControlForm(forms[row]) : !isMinority(row));
}

type BidsByKey = Map<string, { deal: Deal; origin: string }>;

function addBids(table: InputTable, links: LinkGraph, firstFilingDays: FirstFilingDays, bids: BidsByKey): InputFile {
  const announced = table.readDays("announced", { required: true });
  const optionalDates = (["completed", "withdrawn", "known"] as const)
    .filter((field) => table.has(field))
    .map((field) => ({ field, days: table.readDays(field) }));
  const [resolveCik, isControlBid] = [
    createCikResolver(table, links, firstFilingDays),
    createControlBidPredicate(table),
  ];
  const [statuses, bidders] = [table.readTexts("status"), table.readTexts("bidder")];
  const counts = { nonControl: 0, unlinked: 0, undated: 0 };
  for (let row = 0; row < table.rowCount; row++) {
    const cik = isControlBid(row) ? resolveCik(row, announced[row]) : null;
    if (cik === null || cik === undefined) {
      counts[cik === null ? "nonControl" : "unlinked"]++;
      continue;
    }
    const deal: Deal = { cik, announced: announced[row] };
    for (const { field, days } of optionalDates.filter(({ days }) => days[row] !== NO_DAY)) {
      if (days[row] < deal.announced && field !== "known") {
        table.throwCellError(
          row,
          field,
          formatDay(days[row]),
          `is before the announcement, ${formatDay(deal.announced)}. Correct one of the dates.`,
        );
      }
      deal[field] = days[row];
    }
    if (WITHDRAWN_STATUS.test(statuses[row])) deal.withdrawn ??= UNKNOWN_WITHDRAWAL_DAY;
    if (/^c$|^complete/i.test(statuses[row]) && deal.completed === undefined) counts.undated++;

    const [key, origin] = [`${cik} ${deal.announced} ${bidders[row]}`, table.formatOrigin(row)];
    const duplicate = bids.get(key);
    if (duplicate && JSON.stringify(duplicate.deal) !== JSON.stringify(deal)) {
      const hint = 'Remove one row, or add an "acquirer" column if they are rival bids.';
      throw createConflictError(
        duplicate.origin,
        origin,
        `the bid for CIK ${cik} of ${formatDay(deal.announced)}`,
        hint,
      );
    }
    bids.set(key, { deal, origin });
  }
  if (counts.unlinked > 0 && counts.unlinked + counts.nonControl === table.rowCount) {
    throw new TenkayError(
      `No target in ${table.name} is linked to a firm with filings. Check its identifiers and the links' dates.`,
    );
  }
  if (counts.nonControl > 0)
    table.notes.push(`${counts.nonControl} buybacks, spin-offs, minority stakes and rumours were excluded.`);
  if (counts.unlinked > 0)
    table.addWarning(
      "unlinked-bids",
      `${counts.unlinked} bids have a target that is not linked to a firm with filings.`,
    );
  if (counts.undated > 0)
    table.addWarning(
      "undated-bids",
      `${counts.undated} completed bids have no completion date, so they count as pending.`,
    );
  return table.describe("deals", isSdcExport(table) ? "SDC export" : "deals");
}

/**
 * Returns the bids of all `tables`, sorted by CIK and announcement date.
 * @throws If two rows for one bid differ, or if no target in a table is linked to a firm in `firstFilingDays`.
 */
export function buildDeals(
  tables: InputTable[],
  links: LinkGraph,
  firstFilingDays: FirstFilingDays,
): { deals: Deal[]; inputs: InputFile[] } {
  const bids: BidsByKey = new Map();
  const inputs = tables.map((table) => addBids(table, links, firstFilingDays, bids));
  const deals = [...bids.keys()].sort().map((key) => bids.get(key)!.deal);
  return { deals: deals.sort((a, b) => a.cik - b.cik || a.announced - b.announced), inputs };
}
