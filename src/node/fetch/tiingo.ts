import * as z from "zod";
import { type Day, formatDay, type Month, dayToMonth } from "../../util/calendar.ts";
import { daySchema, parseJsonResponse } from "../../filings/edgar/responses.ts";
import { type ServiceClient, createNotFoundHandler } from "./client.ts";
import type { DownloadSession } from "./download.ts";
import { getTiingoUrl, createTiingoService } from "./services.ts";

/** A stock's last trading day in a month, with its close as quoted and as adjusted for splits and dividends. */
export type MonthlyClose = [day: Day, price: number, adjusted: number];

const barsSchema = z.array(
  z.object({
    date: daySchema,
    close: z.number().nullable(),
    adjClose: z.number().nullable(),
    volume: z.number().nullish(),
  }),
);

export class TiingoClient {
  private readonly client: ServiceClient;
  private readonly baseUrl = getTiingoUrl();

  constructor(download: DownloadSession) {
    this.client = download.createClient(createTiingoService());
  }

  /** Requests daily prices, because only they show the day on which a stock stopped trading. */
  async fetchMonthlyCloses(ticker: string, from: Day): Promise<MonthlyClose[]> {
    const url = new URL(`tiingo/daily/${ticker}/prices?startDate=${formatDay(from)}`, this.baseUrl);
    const bars = await this.client
      .getParsed(url, (bytes) => parseJsonResponse(bytes, barsSchema, "a list of prices"))
      .catch(createNotFoundHandler(() => []));
    bars.sort((a, b) => a.date - b.date);
    // Tiingo repeats a delisted stock's last price for some time, with zero volume.
    const lastTradeIndex = bars.findLastIndex(({ volume }) => volume !== 0);
    const closesByMonth = new Map<Month, MonthlyClose>();
    for (const { date, close, adjClose } of bars.slice(0, lastTradeIndex + 1)) {
      if (close && adjClose && close > 0 && adjClose > 0) closesByMonth.set(dayToMonth(date), [date, close, adjClose]);
    }
    return [...closesByMonth.values()];
  }
}
