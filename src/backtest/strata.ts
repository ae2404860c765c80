import type { Month } from "../util/calendar.ts";
import { range } from "../util/collections.ts";
import { type Market, getReturn } from "../market/market.ts";
import type { Observation } from "../sample/observation.ts";
import { POOL_MONTHS } from "../sample/schedule.ts";

/** A stock that could be bought at the end of a month. */
export type Stock = Pick<Observation, "security" | "entry" | "mcap" | "sic">;

/** Percentiles of market cap: deciles, subdivided in the tails, where returns vary most with size. */
const SIZE_BREAKPOINTS = [2.5, 5, 7.5, 10, 15, 20, 30, 40, 50, 60, 70, 80, 90, 95, 100];
/** In a smaller group, a placebo portfolio would mostly redraw the selected firms. */
const MIN_GROUP_SIZE = 5;
const SIZE_GROUP_SIZE = 10;
/** In a month with fewer entries, the smallest entrants have no close match in size, so control stocks are added. */
const MIN_ENTRIES_WITHOUT_CONTROLS = 200;

/**
 * Sorts `stocks` by market cap and splits them at the given indices. Stocks without a market cap form a separate group.
 */
function splitByMarketCap<T extends Stock>(stocks: T[], computeEndIndices: (stockCount: number) => number[]): T[][] {
  const sortedStocks = stocks.filter(({ mcap }) => mcap > 0).sort((a, b) => a.mcap - b.mcap);
  const groups = [stocks.filter(({ mcap }) => !(mcap > 0))];
  let start = 0;
  for (const end of computeEndIndices(sortedStocks.length)) {
    if (end - start < MIN_GROUP_SIZE || sortedStocks.length - end < MIN_GROUP_SIZE) continue;
    groups.push(sortedStocks.slice(start, end));
    start = end;
  }
  return [...groups, sortedStocks.slice(start)].filter((group) => group.length > 0);
}

function splitIntoSizeBands(stocks: Stock[]): Stock[][] {
  return splitByMarketCap(stocks, (stockCount) => SIZE_BREAKPOINTS.map((end) => Math.floor((end * stockCount) / 100)));
}

/** Splits `stocks` into groups of about `SIZE_GROUP_SIZE` that are adjacent in market cap. */
export function splitIntoSizeGroups<T extends Stock>(stocks: T[]): T[][] {
  return splitByMarketCap(stocks, (stockCount) => {
    const groupCount = Math.floor(stockCount / SIZE_GROUP_SIZE);
    return range(1, groupCount).map((groupIndex) => Math.floor((groupIndex * stockCount) / groupCount));
  });
}

/**
 * Groups by two-digit SIC code, then the stocks of undersized groups by one-digit code, then the remainder together.
 */
function splitByIndustry(stocks: Stock[]): Stock[][] {
  const groups: Stock[][] = [];
  let remaining = stocks;
  for (const sicDivisor of [100, 1000]) {
    const industryGroups = [...Map.groupBy(remaining, ({ sic }) => Math.floor(sic / sicDivisor)).values()];
    groups.push(...industryGroups.filter((group) => group.length >= MIN_GROUP_SIZE));
    remaining = industryGroups.filter((group) => group.length < MIN_GROUP_SIZE).flat();
  }
  return remaining.length > 0 ? [...groups, remaining] : groups;
}

/**
 * Finds the other stocks that were eligible in the 11 months before `entry` and still trade, with `entry` as their
 * entry month.
 */
function findControlStocks(
  eligibleByEntry: Map<Month, Observation[]>,
  market: Market,
  entry: Month,
  entrants: Stock[],
): Stock[] {
  const seenSecurities = new Set(entrants.map(({ security }) => security));
  const stocks: Stock[] = [];
  for (let lagMonths = 1; lagMonths < POOL_MONTHS; lagMonths++) {
    for (const { security, mcap, sic } of eligibleByEntry.get(entry - lagMonths) ?? []) {
      if (seenSecurities.has(security) || Number.isNaN(getReturn(market, security, entry))) continue;
      seenSecurities.add(security);
      stocks.push({ security, entry, mcap: market.mcap?.[market.getCellIndex(security, entry)] || mcap, sic });
    }
  }
  return stocks;
}

/**
 * Groups `testObservations` by entry month, size and industry. In a month with few entries, recently eligible firms are
 * added to the groups as controls.
 */
export function buildMatchingStrata(
  testObservations: Observation[],
  eligible: Observation[],
  market: Market,
): Stock[][] {
  const byEntry = Map.groupBy(eligible, ({ entry }) => entry);
  return [...Map.groupBy<Month, Stock>(testObservations, ({ entry }) => entry)].flatMap(([entry, entrants]) => {
    const entrantSet = new Set(entrants);
    const hasEntrant = (group: Stock[]): boolean => group.some((stock) => entrantSet.has(stock));
    const controlStocks =
      entrants.length < MIN_ENTRIES_WITHOUT_CONTROLS ? findControlStocks(byEntry, market, entry, entrants) : [];
    return splitIntoSizeBands([...entrants, ...controlStocks])
      .flatMap(splitByIndustry)
      .filter(hasEntrant)
      .flatMap(splitIntoSizeGroups)
      .filter(hasEntrant);
  });
}
