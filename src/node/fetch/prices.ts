import { existsSync } from "node:fs";
import {
  type Day,
  createDay,
  formatDay,
  formatMonth,
  getLastDayOfMonth,
  type Month,
  dayToMonth,
  monthToYear,
} from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import type { Cell } from "../../util/table.ts";
import type { TickerMap } from "../../filings/edgar/tickers.ts";
import { getLastTradingDay } from "../../util/last-trading-day.ts";
import { formatCsvRows } from "../format-csv-rows.ts";
import { DownloadSession, type DownloadOptions, getCurrentDay } from "./download.ts";
import { EdgarClient, FIRST_YEAR } from "./edgar.ts";
import { openFilingsJournal } from "./filings.ts";
import { resolveFirms, type FirmOptions, type FirmSelection } from "./firms.ts";
import { fetchFormerTicker } from "./former-tickers.ts";
import { type MonthlyClose, TiingoClient } from "./tiingo.ts";
import { selectCommonTickers } from "../../filings/edgar/common-stock.ts";
import { findCommonTicker } from "./common-ticker.ts";

export interface PriceOptions extends DownloadOptions, FirmOptions {
  from?: number;
}

/** A journal entry with one firm's closes for completed months. The keys are stored in `.fetch/prices.jsonl`. */
interface PriceHistory {
  cik: number;
  ticker?: string;
  from: Day;
  /** The month in which the prices were last requested. */
  checked: Month;
  closes: MonthlyClose[];
  /** The reason why `closes` is empty. */
  gap?: string;
}

type PriceLookup = Pick<PriceHistory, "ticker" | "closes" | "gap"> & { nonCommonTickers?: string[] };

const RETURNS_TABLE = "returns.csv";
/** Prices that continue longer than this after a firm's last filing belong to a later holder of its ticker. */
const MAX_DAYS_AFTER_LAST_FILING = 365;

export function fetchPrices(options: PriceOptions): Promise<void> {
  return DownloadSession.run("prices", options, async (download) => {
    download.assertReplaceable(RETURNS_TABLE);
    const tiingo = new TiingoClient(download);
    const edgar = new EdgarClient(download);
    const filings = openFilingsJournal(download).values();
    const firms: FirmSelection =
      (await resolveFirms(options, edgar)) ?? new Map(filings.map(({ cik }) => [cik, undefined]));
    if (firms.size === 0) {
      const filingsPath = download.resolvePath("filings.csv");
      const hint = existsSync(filingsPath)
        ? `Add --firms ${filingsPath}`
        : "Run tenkay fetch filings first, or pass --tickers, --ciks or --firms";
      throw new TenkayError(
        `No filings have been fetched into ${options.out}, so there are no firms to price. ${hint}.`,
      );
    }
    const firstFiled = filings.reduce((first, { filed }) => Math.min(first, filed), Infinity);
    const from = createDay(
      options.from ?? (filings.length > 0 ? monthToYear(dayToMonth(firstFiled)) - 1 : FIRST_YEAR),
      1,
      1,
    );
    const currentMonth = dayToMonth(getCurrentDay());

    const journal = download.openJournal<PriceHistory>("prices");
    const needsDownload = (cik: number): boolean => {
      const saved = journal.get(cik);
      if (!saved || saved.from > from || (firms.get(cik) ?? saved.ticker) !== saved.ticker) return true;
      const hasEnded =
        saved.closes.length > 0 && dayToMonth(saved.closes[saved.closes.length - 1][0]) < saved.checked - 2;
      return saved.checked < currentMonth && !hasEnded;
    };
    // Spends the Tiingo plan's monthly quota on new firms first, then on the least recently checked.
    const getLastCheckedMonth = (cik: number): Month => journal.get(cik)?.checked ?? 0;
    const pendingCiks = [...firms.keys()]
      .filter(needsDownload)
      .sort((a, b) => getLastCheckedMonth(a) - getLastCheckedMonth(b));
    const tickerMap = pendingCiks.some((cik) => !firms.get(cik)) ? await edgar.fetchTickerMap() : undefined;

    await download.runJobs(
      "Downloading prices",
      pendingCiks,
      (cik) => `prices for CIK ${cik}`,
      async (cik) => {
        const saved = journal.get(cik);
        const start = Math.min(from, saved?.from ?? from);
        const lookup = await lookUpPrices(cik, firms.get(cik), tickerMap, edgar, (ticker) =>
          tiingo.fetchMonthlyCloses(ticker, start),
        );
        // Tiingo deletes a stock's prices when its ticker is reused, but the saved prices are still valid.
        const isSavedValid = saved?.closes.length && !lookup.nonCommonTickers?.includes(saved.ticker ?? "");
        const result = lookup.gap && isSavedValid && !firms.get(cik) ? saved : lookup;
        const closes = result.closes.filter(([day]) => dayToMonth(day) < currentMonth);
        journal.set(cik, { cik, ticker: result.ticker, from: start, checked: currentMonth, closes, gap: result.gap });
      },
    );

    const hasAnyPrices = [...firms.keys()].some((cik) => journal.get(cik)?.closes.length);
    for (const cik of firms.keys()) {
      const reason = journal.get(cik)?.gap;
      if (reason) download.recordFailure(`prices for CIK ${cik}`, reason, hasAnyPrices);
    }
    return writeReturns(
      download,
      journal.values().sort((a, b) => a.cik - b.cik),
    );
  });
}

async function lookUpPrices(
  cik: number,
  specifiedTicker: string | undefined,
  tickerMap: TickerMap | undefined,
  edgar: EdgarClient,
  fetchCloses: (ticker: string) => Promise<MonthlyClose[]>,
): Promise<PriceLookup> {
  const listedTickers = tickerMap?.tickersByCik.get(cik) ?? [];
  const currentTicker = specifiedTicker ?? (await findCommonTicker(edgar, cik, selectCommonTickers(listedTickers)));
  const former = currentTicker ? undefined : await fetchFormerTicker(edgar, cik);
  // The insiders of a firm without listed stock report the ticker of its bonds or preferred shares.
  const formerTickers = former && !listedTickers.includes(former.ticker) ? [former.ticker] : [];
  const ticker = currentTicker ?? selectCommonTickers(formerTickers).at(0);
  const createEmptyResult = (reason: string): PriceLookup => ({ ticker, closes: [], gap: reason });
  const otherTickers = [...new Set([...listedTickers, ...formerTickers])];
  if (!ticker && otherTickers.length > 0) {
    const reason = `none of its tickers (${otherTickers.join(", ")}) is a common stock; --firms can assign one`;
    return { ...createEmptyResult(reason), nonCommonTickers: otherTickers };
  }
  if (!ticker) return createEmptyResult("neither the SEC's ticker map nor its insiders' reports give a ticker");
  const holderCik = former && tickerMap?.cikByTicker.get(ticker);
  if (holderCik && holderCik !== cik)
    return createEmptyResult(`its ticker, ${ticker}, now belongs to CIK ${holderCik}`);

  const closes = await fetchCloses(ticker);
  if (closes.length === 0) return createEmptyResult(`Tiingo has no prices for ${ticker}`);
  if (
    former &&
    (closes[0][0] > former.lastFiled || closes[closes.length - 1][0] > former.lastFiled + MAX_DAYS_AFTER_LAST_FILING)
  ) {
    return createEmptyResult(`the prices of ${ticker} go on long after the firm's last filing, and may be another's`);
  }
  return { ticker, closes };
}

function writeReturns(download: DownloadSession, histories: PriceHistory[]): string {
  // One stock can stop trading in mid-month, but if all of them do, the last month is incomplete.
  const lastDay = histories.reduce((last, { closes }) => Math.max(last, closes.at(-1)?.[0] ?? last), 0);
  const lastMonth = dayToMonth(lastDay) - Number(lastDay < getLastTradingDay(dayToMonth(lastDay)));
  const rows: Record<string, Cell>[] = [];
  for (const { cik, ticker, closes } of histories) {
    closes.forEach(([day, price, adjusted], index) => {
      const month = dayToMonth(day);
      if (index === 0 || month > lastMonth || dayToMonth(closes[index - 1][0]) !== month - 1) return;
      rows.push({
        cik,
        date: formatDay(getLastDayOfMonth(month)),
        ret: adjusted / closes[index - 1][2] - 1,
        price,
        ticker,
      });
    });
  }
  if (rows.length === 0) return "There are no returns to write.";
  download.writeTable(RETURNS_TABLE, formatCsvRows(["cik", "date", "ret", "price", "ticker"], rows));
  const firmCount = new Set(rows.map(({ cik }) => cik)).size;
  return `${download.resolvePath(RETURNS_TABLE)}: ${rows.length} monthly returns of ${firmCount} firms, through ${formatMonth(lastMonth)}.`;
}
