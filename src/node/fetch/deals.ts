import { type Day, formatDay, formatMonth, createMonth, dayToMonth, monthToYear } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import type { Cell } from "../../util/table.ts";
import { type LabelledDeal, labelDeals } from "../../market/deals/edgar/label-deals.ts";
import type { IndexRow } from "../../filings/edgar/index-file.ts";
import { classifyForm, groupMergerFilings } from "../../market/deals/edgar/merger-filings.ts";
import { isUserFile, isZip, unzip } from "../../io/zip.ts";
import { diskFiles } from "../disk-files.ts";
import { fetchDealDetails } from "./deal-details.ts";
import { formatCsvRows } from "../format-csv-rows.ts";
import { DownloadSession, type DownloadOptions } from "./download.ts";
import { EdgarClient, type Quarter, formatQuarter, toQuarter, listQuarters, readIndexRows } from "./edgar.ts";
import { resolveFirms, type FirmOptions } from "./firms.ts";

export interface DealOptions extends DownloadOptions, FirmOptions {
  years?: number[];
  index?: string[];
  details: boolean;
}

const DEALS_TABLE = "deals.csv";
const DOUBTFUL_TABLE = "deals-doubtful.csv";
const DEAL_COLUMNS = [
  "cik",
  "announced",
  "completed",
  "withdrawn",
  "status",
  "known",
  "confidence",
  "evidence",
  "company",
];

const isDealRelated = (row: IndexRow): boolean => classifyForm(row.form) !== undefined;
const getYear = (day: Day): number => monthToYear(dayToMonth(day));

export function fetchDeals(options: DealOptions): Promise<void> {
  const { years, index } = options;
  if (!years && !index)
    throw new TenkayError("Either --years (such as 2018-2023) or --index (EDGAR index files) is required.");
  return DownloadSession.run("deals", options, async (download) => {
    download.assertReplaceable(DEALS_TABLE, DOUBTFUL_TABLE);
    const edgar = index ? undefined : new EdgarClient(download);
    const selectedFirms = await resolveFirms(options, edgar);
    const rows = edgar ? await fetchIndexRows(years ?? [], edgar) : await readLocalIndexRows(index ?? []);
    const days = [...new Set(rows.map((row) => row.filed))];
    const [firstDay, lastDay] = [Math.min(...days), Math.max(...days)];
    const isSelectedFirm = (cik: number): boolean => selectedFirms?.has(cik) ?? true;
    const isRequested = ({ cik, announced }: LabelledDeal): boolean =>
      isSelectedFirm(cik) &&
      announced >= firstDay &&
      announced <= lastDay &&
      (years?.includes(getYear(announced)) ?? true);

    const filingsByCik = groupMergerFilings(rows);
    const details =
      edgar && options.details && !download.isIncomplete
        ? await fetchDealDetails(download, edgar, filingsByCik, { isSelectedFirm, years: years ?? [], lastDay })
        : undefined;
    // An incomplete table would label some targets as non-targets.
    if (download.isIncomplete)
      return `${download.resolvePath(DEALS_TABLE)} was not updated, because some downloads failed.`;

    const deals = mergeWithSavedDeals(
      download,
      labelDeals(filingsByCik, lastDay, details).filter(isRequested),
      isRequested,
    );
    const bids = deals.filter((deal) => deal.confidence !== "low");
    const doubtfulBids = deals.filter((deal) => deal.confidence === "low");
    download.writeTable(DEALS_TABLE, formatCsvRows(DEAL_COLUMNS, bids.map(toDealRow)));
    download.writeTable(DOUBTFUL_TABLE, formatCsvRows(DEAL_COLUMNS, doubtfulBids.map(toDealRow)));
    warnAboutLateDates(bids);
    const lastMonth = Math.min(dayToMonth(lastDay), years ? createMonth(Math.max(...years), 12) : Infinity);
    return (
      `${download.resolvePath(DEALS_TABLE)}: ${bids.length} bids.\n` +
      `${download.resolvePath(DOUBTFUL_TABLE)}: ${doubtfulBids.length} more, for firms that could be either targets or buyers.\n` +
      `This search ends in ${formatMonth(lastMonth)}, so a study of it needs "dealsThrough: ${formatMonth(lastMonth)}" or earlier.`
    );
  });
}

/** Includes the year before `years`, which may hold a bid's first notices, and the two years after, for its closing. */
function fetchIndexRows(years: number[], edgar: EdgarClient): Promise<IndexRow[]> {
  const surroundingYears = years.flatMap((year) => range(year - 1, year + 3));
  return edgar.fetchIndexRows(listQuarters(surroundingYears), isDealRelated, listQuarters(years));
}

async function readLocalIndexRows(paths: string[]): Promise<IndexRow[]> {
  const rowGroups: IndexRow[][] = [];
  const quarters = new Set<Quarter>();
  const days = new Set<Day>();
  const filterRow = (row: IndexRow): boolean => days.add(row.filed) && isDealRelated(row);
  for (const path of paths) {
    for (const file of (await diskFiles.list(path))?.filter(isUserFile) ?? [path]) {
      const bytes = await diskFiles.read(file);
      for (const member of isZip(bytes) ? unzip(bytes, file) : [{ bytes }]) {
        rowGroups.push(await readIndexRows(member.bytes, file, filterRow));
      }
    }
  }
  if (days.size === 0) throw new TenkayError(`There are no index rows in ${paths.join(", ")}.`);
  for (const day of days) quarters.add(toQuarter(day));
  const missingQuarters = range(Math.min(...quarters), Math.max(...quarters)).filter(
    (quarter) => !quarters.has(quarter),
  );
  if (missingQuarters.length > 0)
    console.error(`The indexes lack ${missingQuarters.map(formatQuarter).join(", ")}, so bids will be missed.`);
  return rowGroups.flat();
}

/**
 * `newDeals` replace the saved deals in the requested years and firms, and any saved deals that cite the same filings.
 */
function mergeWithSavedDeals(
  download: DownloadSession,
  newDeals: LabelledDeal[],
  isRequested: (deal: LabelledDeal) => boolean,
): LabelledDeal[] {
  const journal = download.openJournal<LabelledDeal[]>("deals");
  const listCitations = ({ cik, evidence }: LabelledDeal): string[] =>
    evidence.map(({ accession }) => `${cik} ${accession}`);
  const newCitations = new Set(newDeals.flatMap(listCitations));
  const savedDeals = journal.values().flat();
  const retainedDeals = savedDeals.filter(
    (deal) => !isRequested(deal) && !listCitations(deal).some((citation) => newCitations.has(citation)),
  );
  const deals = [...retainedDeals, ...newDeals].sort((a, b) => a.announced - b.announced || a.cik - b.cik);
  const dealsByCik = Map.groupBy(deals, (deal) => deal.cik);
  for (const { cik } of [...savedDeals, ...newDeals]) journal.set(cik, dealsByCik.get(cik) ?? []);
  return deals;
}

function toDealRow(deal: LabelledDeal): Record<string, Cell> {
  const formatOptionalDay = (day?: Day): Cell => (day === undefined ? undefined : formatDay(day));
  return {
    ...deal,
    announced: formatOptionalDay(deal.announced),
    completed: formatOptionalDay(deal.completed),
    withdrawn: formatOptionalDay(deal.withdrawn),
    known: formatOptionalDay(deal.known),
    evidence: deal.evidence.map(({ form, filed, accession }) => `${form} ${formatDay(filed)} ${accession}`).join(" | "),
  };
}

function warnAboutLateDates(deals: LabelledDeal[]): void {
  const lateCount = deals.filter(({ evidence }) => classifyForm(evidence[0].form) === "mergerProxy").length;
  if (lateCount === 0) return;
  console.error(
    `${lateCount} of ${deals.length} bids have no filing before their merger proxy, so their dates may be weeks late. ` +
      "Complete indexes, with forms 425 and DEFA14A, date them better.",
  );
}
