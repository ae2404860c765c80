import { existsSync, readFileSync } from "node:fs";
import { type Day, createDay, dayToMonth, monthToYear } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import { isTenkayError, TenkayError } from "../../util/errors.ts";
import { isGzip } from "../../util/files.ts";
import { type IndexRow, parseIndex } from "../../filings/edgar/index-file.ts";
import { parseSubmissions, type SubmissionEntry, buildSubmissionPath } from "../../filings/edgar/responses.ts";
import { parseTickerMap, type TickerMap } from "../../filings/edgar/tickers.ts";
import { diskFiles } from "../disk-files.ts";
import { writeAtomically } from "../write-atomically.ts";
import { type ServiceClient, readPrefix, DownloadError, type BodyReader } from "./client.ts";
import { type DownloadSession, getCurrentDay } from "./download.ts";
import { checkSecRate, getSecUrl, getSecDataUrl, createSecService } from "./services.ts";

/** The number of quarters since the start of year 0. */
export type Quarter = number;

export const FIRST_YEAR = 1993;
const MAX_INDEX_BYTES = 256 * 2 ** 20;
/** EDGAR rebuilds its indexes overnight. This many days after a quarter ends, its index is final and can be cached. */
const INDEX_DELAY_DAYS = 3;
const SUBMISSION_PREFIX_BYTES = 16_384;

export const toQuarter = (day: Day): Quarter => Math.floor(dayToMonth(day) / 3);
export const formatQuarter = (quarter: Quarter): string => `${monthToYear(quarter * 3)}Q${(quarter % 4) + 1}`;
const getQuarterStart = (quarter: Quarter): Day => createDay(monthToYear(quarter * 3), (quarter % 4) * 3 + 1, 1);

/** Matches the start of a submission in any of EDGAR's formats. */
const SUBMISSION_START_PATTERN = /<(SEC|IMS)-(DOCUMENT|HEADER)>|<SUBMISSION>|<DOCUMENT>/;

/**
 * Parses an index file, which may be gzipped, and returns the rows that pass `filterRow`. `name` is for error messages.
 */
export async function readIndexRows(
  bytes: Uint8Array,
  name: string,
  filterRow: (row: IndexRow) => boolean,
): Promise<IndexRow[]> {
  const text = isGzip(bytes) ? await diskFiles.gunzip(bytes, MAX_INDEX_BYTES, name) : bytes;
  // The rows' strings are slices that would keep the whole index text in memory, so they are copied.
  return structuredClone(parseIndex(text, name).filter(filterRow));
}

/** The client of the SEC's archives and submissions API, which share one rate limiter. */
export class EdgarClient {
  private cachedClient?: ServiceClient;
  private tickerMapPromise?: Promise<TickerMap>;
  private readonly archivesUrl = getSecUrl();
  private readonly dataUrl = getSecDataUrl();
  private readonly download: DownloadSession;

  constructor(download: DownloadSession) {
    this.download = download;
    for (const url of [this.archivesUrl, this.dataUrl]) checkSecRate(download.options.rate, url.hostname);
  }

  /** Created lazily, so that a run that makes no request to the SEC needs no User-Agent. */
  private get client(): ServiceClient {
    return (this.cachedClient ??= this.download.createClient(createSecService(this.download.options.userAgent)));
  }

  /**
   * Fetches the index rows that pass `filterRow`, skipping quarters that have not started. A missing index is a failure
   * only for `requiredQuarters`.
   */
  async fetchIndexRows(
    quarters: Quarter[],
    filterRow: (row: IndexRow) => boolean,
    requiredQuarters = quarters,
  ): Promise<IndexRow[]> {
    const startedQuarters = quarters.filter(
      (quarter) => quarter >= FIRST_YEAR * 4 && getQuarterStart(quarter) <= getCurrentDay(),
    );
    const rowsByQuarter = new Map<Quarter, IndexRow[]>();
    const describeQuarter = (quarter: Quarter): string => `the index of ${formatQuarter(quarter)}`;
    await this.download.runJobs("Reading indexes", startedQuarters, describeQuarter, async (quarter) => {
      try {
        rowsByQuarter.set(quarter, await this.fetchQuarterIndex(quarter, filterRow));
      } catch (error) {
        const isOptional =
          !requiredQuarters.includes(quarter) || getCurrentDay() < getQuarterStart(quarter) + 2 * INDEX_DELAY_DAYS;
        if (!(error instanceof DownloadError && error.isNotFound && isOptional)) throw error;
        this.download.recordFailure(describeQuarter(quarter), error.message, true);
      }
    });
    return startedQuarters.flatMap((quarter) => rowsByQuarter.get(quarter) ?? []);
  }

  private async fetchQuarterIndex(quarter: Quarter, filterRow: (row: IndexRow) => boolean): Promise<IndexRow[]> {
    const cachePath = this.download.resolveStatePath("indexes", `${formatQuarter(quarter)}.gz`);
    if (existsSync(cachePath)) {
      try {
        return await readIndexRows(readFileSync(cachePath), cachePath, filterRow);
      } catch (error) {
        if (!isTenkayError(error)) throw error;
      }
    }
    const path = `Archives/edgar/full-index/${formatQuarter(quarter).replace("Q", "/QTR")}/master.gz`;
    const { bytes, rows } = await this.client.getParsed(new URL(path, this.archivesUrl), async (bytes) => ({
      bytes,
      rows: await readIndexRows(bytes, "the reply", filterRow),
    }));
    if (getCurrentDay() >= getQuarterStart(quarter + 1) + INDEX_DELAY_DAYS) writeAtomically([[cachePath, bytes]]);
    return rows;
  }

  /** Fetches every page of a firm's filing list, sorted by descending filing date. */
  async fetchSubmissionList(cik: number): Promise<SubmissionEntry[]> {
    const fetchPage = (name: string): Promise<ReturnType<typeof parseSubmissions>> =>
      this.client.getParsed(new URL(`submissions/${name}`, this.dataUrl), (bytes) => parseSubmissions(bytes, cik));
    const { company, filings, olderPages } = await fetchPage(`CIK${String(cik).padStart(10, "0")}.json`);
    const pages = [filings];
    for (const name of olderPages) {
      // The firm exists, so a missing continuation page is a failure rather than "not found".
      const olderPage = await fetchPage(name).catch((error: unknown) => {
        throw error instanceof DownloadError ? new DownloadError(`${name}: ${error.message}`) : error;
      });
      pages.push(olderPage.filings.map((filing) => ({ ...filing, company })));
    }
    return pages.flat().sort((a, b) => b.filed - a.filed);
  }

  fetchTickerMap(): Promise<TickerMap> {
    this.tickerMapPromise ??= this.client
      .getParsed(new URL("files/company_tickers.json", this.archivesUrl), parseTickerMap)
      .catch((error: unknown) => {
        throw error instanceof DownloadError
          ? new TenkayError(`Could not fetch the SEC's ticker map: ${error.message}.`)
          : error;
      });
    return this.tickerMapPromise;
  }

  /** Builds the URL from the CIK and accession number only, never from the path in an index file. */
  fetchSubmission<T>({ cik, accession }: Pick<IndexRow, "cik" | "accession">, readBody: BodyReader<T>): Promise<T> {
    return this.client.get(new URL(`Archives/${buildSubmissionPath(cik, accession)}`, this.archivesUrl), readBody);
  }

  /** Fetches only the first `byteCount` bytes or so of a submission. The default includes its header. */
  fetchSubmissionPrefix(
    filing: Pick<IndexRow, "cik" | "accession">,
    byteCount = SUBMISSION_PREFIX_BYTES,
  ): Promise<string> {
    return this.fetchSubmission(filing, async (body) => {
      const text = (await readPrefix(body, byteCount)).toString("latin1");
      if (!SUBMISSION_START_PATTERN.test(text)) throw new TenkayError("the reply is not a filing");
      return text;
    });
  }
}

export function listQuarters(years: number[]): Quarter[] {
  return [...new Set(years)].sort((a, b) => a - b).flatMap((year) => range(year * 4, year * 4 + 4));
}
