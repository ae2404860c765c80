// Daily returns by security or series, for measures that monthly returns cannot give.
import { type Day, formatDay } from "../../util/calendar.ts";
import { sum } from "../../util/collections.ts";
import { type DiagnosticLocation, formatLocation } from "../../io/diagnostic.ts";
import { createConflictError } from "../../io/source.ts";
import { sortRowsByKeyAndDay } from "./daily.ts";
import type { LongPanel } from "./panel.ts";

/** Decimal returns in ascending order of day. A day without a return has no element. */
export interface DailySeries {
  days: Int32Array;
  values: Float64Array;
}

export interface DailyReturns {
  /** Every day on which any series has a return, in ascending order. */
  tradingDays: Int32Array;
  /** Indexed by security, like `Market`. Delisting returns are included only if the input's returns include them. */
  series: DailySeries[];
}

export const TRADING_DAYS_PER_YEAR = 252;
/** CRSP computes a return across at most ten trading days without a price. */
const MAX_PRICE_GAP_DAYS = 16;

/** Returns the index of the first of the ascending `days` that is on or after `day`, or `days.length`. */
export function findDayIndex(days: Int32Array, day: Day): number {
  let [low, high] = [0, days.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (days[middle] < day) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns a view of the returns from `firstDay` to `lastDay`, inclusive. */
export function selectReturns({ days, values }: DailySeries, firstDay: Day, lastDay: Day): Float64Array {
  return values.subarray(findDayIndex(days, firstDay), findDayIndex(days, lastDay + 1));
}

/** Returns the sample standard deviation of daily returns, times the square root of 252. */
export function computeAnnualizedVolatility(returns: Float64Array): number {
  let [total, squares] = [0, 0];
  for (let index = 0; index < returns.length; index++) total += returns[index];
  const average = total / returns.length;
  for (let index = 0; index < returns.length; index++)
    squares += (returns[index] - average) * (returns[index] - average);
  return Math.sqrt((TRADING_DAYS_PER_YEAR * squares) / (returns.length - 1));
}

/** Concatenates the returns and prices of `panels`, with key indices into `keys`. */
function concatPanels<Key extends string>(panels: LongPanel<Key>[], keys: readonly Key[]): LongPanel<Key> {
  const indexByKey = new Map(keys.map((key, index) => [key, index]));
  let rowCount = 0;
  const offsets = panels.map(({ days }) => (rowCount += days.length) - days.length);
  const [keyIndices, days] = [new Int32Array(rowCount), new Int32Array(rowCount)];
  const columns: LongPanel["columns"] = {};
  panels.forEach((panel, panelIndex) => {
    const [offset, mapping] = [offsets[panelIndex], Int32Array.from(panel.keys, (key) => indexByKey.get(key)!)];
    for (let row = 0; row < panel.days.length; row++) keyIndices[offset + row] = mapping[panel.keyIndices[row]];
    days.set(panel.days, offset);
    for (const name of ["ret", "level"] as const) {
      const values = panel.columns[name];
      if (values) (columns[name] ??= new Float64Array(rowCount).fill(NaN)).set(values, offset);
    }
  });
  const getLocation = (row: number): DiagnosticLocation => {
    const panelIndex = offsets.findLastIndex((offset) => offset <= row);
    return panels[panelIndex].getLocation(row - offsets[panelIndex]);
  };
  return { name: panels[0].name, keys: [...keys], keyIndices, days, columns, getLocation };
}

/** Returns the union of the days of `series`, in ascending order. */
function collectTradingDays(series: DailySeries[]): Int32Array {
  const bounds = series.flatMap(({ days }) => (days.length > 0 ? [days[0], days[days.length - 1]] : []));
  const sortedBounds = Int32Array.from(bounds).sort();
  const firstDay = sortedBounds[0] ?? 0;
  const isTradingDay = new Uint8Array((sortedBounds.at(-1) ?? 0) - firstDay + 1);
  for (const { days } of series)
    for (let index = 0; index < days.length; index++) isTradingDay[days[index] - firstDay] = 1;
  const tradingDays = new Int32Array(sum(isTradingDay));
  for (let offset = 0, count = 0; offset < isTradingDay.length; offset++)
    if (isTradingDay[offset]) tradingDays[count++] = firstDay + offset;
  return tradingDays;
}

/**
 * Merges panels of daily returns or adjusted prices into one series for each of `keys`.
 * @throws If two rows give different returns for one key and day.
 */
export function buildDailyReturns<Key extends string>(
  panels: LongPanel<Key>[],
  keys: readonly Key[],
  formatKey: (key: Key) => string,
): DailyReturns {
  const panel = concatPanels(panels, keys);
  const { keyIndices, days, getLocation } = panel;
  const formatOrigin = (row: number): string => formatLocation(getLocation(row));
  const { ret, level } = panel.columns;
  const order = sortRowsByKeyAndDay(panel);
  const [sortedDays, values] = [new Int32Array(order.length), new Float64Array(order.length)];
  let [index, count] = [0, 0];
  const series = keys.map((key, keyIndex) => {
    const start = count;
    let [returnRow, priceRow] = [-1, -1];
    for (; index < order.length && keyIndices[order[index]] === keyIndex; index++) {
      const row = order[index];
      let value = ret ? ret[row] : NaN;
      if (level && !Number.isNaN(level[row])) {
        const gapDays = priceRow < 0 ? 0 : days[row] - days[priceRow];
        if (gapDays > 0 && gapDays <= MAX_PRICE_GAP_DAYS) value = level[row] / level[priceRow] - 1;
        priceRow = row;
      }
      if (Number.isNaN(value)) continue;
      if (returnRow < 0 || days[returnRow] !== days[row]) {
        sortedDays[count] = days[row];
        values[count++] = value;
        returnRow = row;
      } else if (values[count - 1] !== value) {
        throw createConflictError(
          formatOrigin(returnRow),
          formatOrigin(row),
          `${formatKey(key)} on ${formatDay(days[row])}`,
        );
      }
    }
    return { days: sortedDays.subarray(start, count), values: values.subarray(start, count) };
  });
  return { tradingDays: collectTradingDays(series), series };
}
