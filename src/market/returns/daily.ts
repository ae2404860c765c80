// Detects the frequency of a panel, and resamples daily rows to monthly.
import { formatLocation } from "../../io/diagnostic.ts";
import { type Day, formatDay, dayToMonth } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import { createConflictError } from "../../io/source.ts";
import type { InputTable } from "../../io/table/input-table.ts";
import { createMissingColumn, type PanelColumns, listColumns, type LongPanel } from "./panel.ts";

function findDayRange(days: Int32Array): [first: Day, last: Day] {
  let [first, last] = [days[0] ?? 0, days[0] ?? 0];
  for (let row = 0; row < days.length; row++) {
    if (days[row] < first) first = days[row];
    if (days[row] > last) last = days[row];
  }
  return [first, last];
}

export function toMonths(days: Int32Array): Int32Array {
  const [first, last] = findDayRange(days);
  const monthCache = new Int32Array(last - first + 1);
  const months = new Int32Array(days.length);
  for (let row = 0; row < days.length; row++) months[row] = monthCache[days[row] - first] ||= dayToMonth(days[row]);
  return months;
}

/**
 * Tests the median gap between the dates of the key with the most rows.
 * @throws If the rows are neither daily nor monthly, for example weekly or quarterly.
 */
export function isDaily({ name, keys, keyIndices, days }: LongPanel): boolean {
  const rowCounts = new Int32Array(keys.length);
  for (let row = 0; row < keyIndices.length; row++) rowCounts[keyIndices[row]]++;
  const longestKeyIndex = rowCounts.reduce((best, count, keyIndex) => (count > rowCounts[best] ? keyIndex : best), 0);
  const distinctDays = new Set<Day>();
  for (let row = -1; (row = keyIndices.indexOf(longestKeyIndex, row + 1)) >= 0;) distinctDays.add(days[row]);
  const dates = Int32Array.from(distinctDays).sort();
  const gaps = dates.slice(1).map((day, index) => day - dates[index]);
  const medianGap = gaps.sort()[gaps.length >> 1];
  if (gaps.length < 4 || medianGap <= 4 || (medianGap > 20 && medianGap <= 45)) return medianGap <= 4;
  throw new TenkayError(`The rows of ${name} are about ${medianGap} days apart. Export daily or monthly rows.`);
}

/** Since 1933, the exchanges have closed for at most a week. */
const MAX_CLOSURE_DAYS = 12;

/** Warns about the first period in which a table of daily returns has no row, since compounding skips it. */
export function auditDailyGaps(table: InputTable, { days }: LongPanel): void {
  const [first, last] = findDayRange(days);
  const hasRow = new Uint8Array(last - first + 1);
  for (let row = 0; row < days.length; row++) hasRow[days[row] - first] = 1;
  for (let offset = 0, next; (next = hasRow.indexOf(1, offset + 1)) >= 0; offset = next) {
    if (next - offset <= MAX_CLOSURE_DAYS) continue;
    const message = `There is no row between ${formatDay(first + offset)} and ${formatDay(first + next)}, so the monthly returns lack those days.`;
    return table.addWarning("missing-days", message, { hint: "Export every trading day." });
  }
}

/** Stable counting sort of `rows` by `keys[row]`, which ranges from `minKey` to `maxKey`, inclusive. */
function sortRowsByKey(rows: Int32Array, keys: Int32Array, minKey: number, maxKey: number): Int32Array {
  const starts = new Int32Array(maxKey - minKey + 2);
  for (let index = 0; index < keys.length; index++) starts[keys[index] - minKey + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  const sorted = new Int32Array(rows.length);
  for (let index = 0; index < rows.length; index++) sorted[starts[keys[rows[index]] - minKey]++] = rows[index];
  return sorted;
}

/** Returns the row indices in ascending order of key index, then day. The sort is stable. */
export function sortRowsByKeyAndDay({ keys, keyIndices, days }: LongPanel): Int32Array {
  const rows = new Int32Array(days.length);
  let isSorted = true;
  for (let row = 1; row < rows.length; row++) {
    rows[row] = row;
    isSorted &&= (keyIndices[row] - keyIndices[row - 1] || days[row] - days[row - 1]) >= 0;
  }
  if (isSorted) return rows;
  return sortRowsByKey(sortRowsByKey(rows, days, ...findDayRange(days)), keyIndices, 0, keys.length - 1);
}

/**
 * Compounds returns within each month, and keeps the month's last value of every other column.
 * @throws If two rows for the same key and day have different values.
 */
export function aggregateToMonthly<Key extends string>(
  panel: LongPanel<Key>,
  formatKey: (key: Key) => string,
): LongPanel<Key> {
  const { keys, keyIndices, days, getLocation } = panel;
  const [dayRange, months] = [findDayRange(days), toMonths(days)];
  const order = sortRowsByKeyAndDay(panel);
  const monthEndRows = order.filter(
    (row, index) => keyIndices[order[index + 1]] !== keyIndices[row] || months[order[index + 1]] !== months[row],
  );

  const columns: PanelColumns = {};
  for (const [name, daily] of listColumns(panel.columns)) {
    const monthly = createMissingColumn(daily, monthEndRows.length);
    const isCode = !(daily instanceof Float64Array);
    for (let outputRow = 0, index = 0; outputRow < monthEndRows.length; outputRow++) {
      let [lastRow, growth, row] = [-1, 1, -1];
      while (row !== monthEndRows[outputRow]) {
        row = order[index++];
        const value = daily[row];
        if (isCode ? value === 0 : Number.isNaN(value)) continue;
        if (lastRow < 0 || days[lastRow] !== days[row]) growth *= 1 + value;
        else if (daily[lastRow] !== value) {
          throw createConflictError(
            formatLocation(getLocation(lastRow)),
            formatLocation(getLocation(row)),
            `${formatKey(keys[keyIndices[row]])} on ${formatDay(days[row])}`,
          );
        }
        lastRow = row;
      }
      if (lastRow >= 0) monthly[outputRow] = name === "ret" ? growth - 1 : daily[lastRow];
    }
    Object.assign(columns, { [name]: monthly });
  }
  return {
    name: panel.name,
    keys,
    keyIndices: monthEndRows.map((row) => keyIndices[row]),
    days: monthEndRows.map((row) => days[row]),
    columns,
    getLocation: (row) => getLocation(monthEndRows[row]),
    dailySpan: dayRange,
  };
}
