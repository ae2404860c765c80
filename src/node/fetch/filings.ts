import { existsSync } from "node:fs";
import { type Day, formatDay, dayToMonth, monthToYear } from "../../util/calendar.ts";
import { WasmRuntime } from "../../wasm/runtime.ts";
import { normalizeFormType, isAnnualReport } from "../../filings/edgar/form-types.ts";
import type { IndexRow } from "../../filings/edgar/index-file.ts";
import { DEFAULT_FETCH_SECTIONS, type Section } from "../../filings/section.ts";
import { type CorpusEntry, FILINGS_COLUMNS, REVIEW_COLUMNS, writeSections } from "../extract/corpus.ts";
import { formatCsvRows } from "../format-csv-rows.ts";
import { DownloadSession, type DownloadOptions } from "./download.ts";
import { EdgarClient, listQuarters } from "./edgar.ts";
import { resolveFirms, type FirmOptions } from "./firms.ts";
import type { Journal } from "./journal.ts";
import { fetchAndExtractFiling, getRawSubmissionPath } from "./submission.ts";

export interface FilingOptions extends DownloadOptions, FirmOptions {
  years: number[];
  forms?: string[];
  sections?: Section[];
  keepRaw?: boolean;
  dryRun?: boolean;
}

/**
 * A journal entry for one firm's filing, written only after its texts are on disk. The keys are stored in
 * `.fetch/filings.jsonl`.
 */
interface FilingRecord extends CorpusEntry {
  cik: number;
  filed: Day;
  accession: string;
}

const FILINGS_TABLE = "filings.csv";
const MISSING_TABLE = "missing-sections.csv";
const REVIEW_TABLE = "review.csv";

const buildFilingKey = ({ cik, accession }: IndexRow): string => `${cik}/${accession}`;

export function openFilingsJournal(download: DownloadSession): Journal<FilingRecord> {
  return download.openJournal("filings");
}

export function fetchFilings(options: FilingOptions): Promise<void> {
  const { sections = DEFAULT_FETCH_SECTIONS, keepRaw = false } = options;
  return DownloadSession.run("filings", options, async (download) => {
    download.assertReplaceable(FILINGS_TABLE, MISSING_TABLE, REVIEW_TABLE);
    const edgar = new EdgarClient(download);
    const matchingRows = await listFilings(download, edgar, options);
    const journal = openFilingsJournal(download);

    const listPendingSections = (row: IndexRow): Section[] => {
      const { rows = [], missing = [] } = journal.get(buildFilingKey(row)) ?? {};
      const completedSections = [...rows.filter(({ path }) => existsSync(download.resolvePath(path))), ...missing];
      return sections.filter((section) => !completedSections.some((entry) => entry.section === section));
    };
    const needsDownload = (row: IndexRow): boolean =>
      listPendingSections(row).length > 0 || (keepRaw && !existsSync(getRawSubmissionPath(download, row)));
    // Companies that file together share one submission.
    const pendingSubmissions = [...Map.groupBy(matchingRows.filter(needsDownload), (row) => row.accession).values()];
    if (options.dryRun)
      return `${matchingRows.length} filings match, and ${pendingSubmissions.length} submissions are still to download.`;

    const core = new WasmRuntime();
    const describeSubmission = ([{ form, cik, filed, accession }]: IndexRow[]): string =>
      `${form} ${accession} of CIK ${cik}, filed ${formatDay(filed)}`;
    await download.runJobs("Downloading filings", pendingSubmissions, describeSubmission, async (filerRows) => {
      const report = await fetchAndExtractFiling(download, edgar, core, filerRows[0], keepRaw);
      for (const row of filerRows) {
        const { cik, filed, accession, form, company } = row;
        const header = { ...report.header, cik, filed, accession, form, company };
        const pendingSections = listPendingSections(row);
        const added = writeSections(options.out, { ...report, header }, pendingSections);
        const { rows = [], missing = [] } = journal.get(buildFilingKey(row)) ?? {};
        const retainedRows = rows.filter(({ section }) => !pendingSections.includes(section));
        const mergedRows = [...retainedRows, ...added.rows].sort((a, b) => (a.section < b.section ? -1 : 1));
        journal.set(buildFilingKey(row), {
          cik,
          filed,
          accession,
          rows: mergedRows,
          missing: [...missing, ...added.missing],
        });
      }
    });
    return writeFilingTables(download, journal.values());
  });
}

/**
 * Uses each firm's submission list if firms were selected, which is faster for a few firms, and otherwise the quarterly
 * indexes.
 */
async function listFilings(download: DownloadSession, edgar: EdgarClient, options: FilingOptions): Promise<IndexRow[]> {
  const forms = options.forms?.map(normalizeFormType);
  const isRequested = ({ form, filed }: IndexRow): boolean =>
    (forms ? forms.includes(normalizeFormType(form)) : isAnnualReport(form)) &&
    options.years.includes(monthToYear(dayToMonth(filed)));
  const firms = await resolveFirms(options, edgar);
  const rows = firms ? [] : await edgar.fetchIndexRows(listQuarters(options.years), isRequested);
  const describeFirm = (cik: number): string => `the filings of CIK ${cik}`;
  await download.runJobs("Listing filings", [...(firms?.keys() ?? [])], describeFirm, async (cik) => {
    const firmRows = (await edgar.fetchSubmissionList(cik)).filter(isRequested);
    if (firmRows.length === 0)
      download.recordFailure(describeFirm(cik), "it filed none of these forms in these years", true);
    rows.push(...firmRows);
  });
  if (rows.length === 0 && !download.isIncomplete)
    download.recordFailure("any filing", "none matches the years, forms and firms");
  return [...new Map(rows.map((row) => [buildFilingKey(row), row])).values()].sort(compareFilings);
}

function compareFilings(a: Omit<FilingRecord, keyof CorpusEntry>, b: typeof a): number {
  return a.cik - b.cik || a.filed - b.filed || (a.accession < b.accession ? -1 : 1);
}

function writeFilingTables(download: DownloadSession, records: FilingRecord[]): string {
  if (records.length === 0) return "No filings were fetched.";
  records.sort(compareFilings);
  const rows = records.flatMap((filing) => filing.rows).filter(({ path }) => existsSync(download.resolvePath(path)));
  const missing = records.flatMap(({ cik, filed, accession, missing }) =>
    missing.map((entry) => ({ cik, filed: formatDay(filed), accession, ...entry })),
  );
  download.writeTable(FILINGS_TABLE, formatCsvRows(FILINGS_COLUMNS, rows));
  download.writeTable(
    MISSING_TABLE,
    formatCsvRows(["cik", "filed", "accession", "section", "status", "reason"], missing),
  );
  const review = missing.filter(({ warning }) => warning).map((row) => ({ ...row, file: row.accession }));
  if (review.length > 0) download.writeTable(REVIEW_TABLE, formatCsvRows(REVIEW_COLUMNS, review));
  const firmCount = new Set(records.map(({ cik }) => cik)).size;
  const summary = `${download.resolvePath(FILINGS_TABLE)}: ${rows.length} sections from ${records.length} filings of ${firmCount} firms.`;
  if (missing.length === 0) return summary;
  const reviewSummary =
    review.length > 0
      ? `\n${download.resolvePath(REVIEW_TABLE)}: ${review.length} of them were found with low confidence.`
      : "";
  return `${summary}\n${download.resolvePath(MISSING_TABLE)}: ${missing.length} sections that the filings lack, with reasons.${reviewSummary}`;
}
