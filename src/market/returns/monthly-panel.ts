// Merges panels into dense columns with one cell for each key and month.
import { formatMonth, getLastDayOfMonth, type Month, dayToMonth } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import { getLastTradingDay } from "../../util/last-trading-day.ts";
import { MAX_SECURITY_MONTHS } from "../../io/table/limits.ts";
import { type DiagnosticLocation, formatLocation } from "../../io/diagnostic.ts";
import { createConflictError } from "../../io/source.ts";
import { toMonths } from "./daily.ts";
import {
  createMissingColumn,
  type PanelColumnName,
  type PanelColumns,
  listColumns,
  type LongPanel,
  type ColumnValues,
} from "./panel.ts";

/** After a weekend and a holiday, a month's first trading day can be as late as the 4th. */
const MAX_FIRST_TRADING_DATE = 4;

const COLUMN_LABELS: Partial<Record<PanelColumnName, string>> = {
  ret: "return",
  level: "adjusted price",
  mcap: "market cap",
  shareClass: "share code",
};

/**
 * Writes each row's value to its cell in `target`. Returns the first row whose cell already has a different value, or
 * -1.
 */
function scatterNumbers(values: ColumnValues, cellIndices: Int32Array, target: ColumnValues): number {
  for (let row = 0; row < cellIndices.length; row++) {
    const value = values[row];
    const existing = target[cellIndices[row]];
    if (Number.isNaN(existing)) target[cellIndices[row]] = value;
    else if (existing !== value && !Number.isNaN(value)) return row;
  }
  return -1;
}

/** Like `scatterNumbers`, for columns in which 0 is the missing value. */
function scatterCodes(values: ColumnValues, cellIndices: Int32Array, target: ColumnValues): number {
  for (let row = 0; row < cellIndices.length; row++) {
    const value = values[row];
    const existing = target[cellIndices[row]];
    if (existing === 0) target[cellIndices[row]] = value;
    else if (existing !== value && value !== 0) return row;
  }
  return -1;
}

/** Copying shorter runs in bulk is slower than scattering their rows. */
const MIN_MEAN_RUN_LENGTH = 16;

/**
 * Splits the rows into runs that fill consecutive cells, as those of a table sorted by security do. Returns the first
 * row of each run and then the row count, or undefined if the runs are short or two rows share a cell.
 */
function findDisjointRuns(cellIndices: Int32Array): number[] | undefined {
  const maxRunCount = cellIndices.length / MIN_MEAN_RUN_LENGTH;
  const starts = [0];
  for (let row = 1; row < cellIndices.length; row++) {
    if (cellIndices[row] !== cellIndices[row - 1] + 1 && starts.push(row) > maxRunCount) return undefined;
  }
  const bounds = [...starts, cellIndices.length];
  const firstCells = Int32Array.from(starts, (row) => cellIndices[row]).sort();
  const lastCells = Int32Array.from(starts, (_, run) => cellIndices[bounds[run + 1] - 1]).sort();
  return firstCells.every((cell, run) => run === 0 || cell > lastCells[run - 1]) ? bounds : undefined;
}

function copyRuns(values: ColumnValues, cellIndices: Int32Array, runBounds: number[], target: ColumnValues): void {
  for (let run = 1; run < runBounds.length; run++)
    target.set(values.subarray(runBounds[run - 1], runBounds[run]), cellIndices[runBounds[run - 1]]);
}

export interface ConflictFormat<Key> {
  formatKey: (key: Key) => string;
  /** Appended to the error for two conflicting rows. */
  hint?: string;
}

/** The constructor takes panels with monthly rows, and throws if two rows give different values for one cell. */
export class MonthlyPanel<Key extends string> {
  /** Sorted, so that sums over securities do not depend on the order of rows. */
  readonly keys: Key[];
  readonly firstMonths: Int32Array;
  readonly lastMonths: Int32Array;
  readonly columns: PanelColumns & { ret: Float64Array };
  readonly notes: string[] = [];
  /** Returns -1 outside the key's months. Each key has an extra cell after its last month, for a delisting return. */
  readonly getCellIndex: (keyIndex: number, month: Month) => number;
  readonly formatKey: (keyIndex: number) => string;
  /** Returns the input row of a key's month. It scans the rows, so it is for messages only. */
  readonly findLocation: (keyIndex: number, month: Month) => DiagnosticLocation;

  constructor(panels: LongPanel<Key>[], conflictFormat: ConflictFormat<Key>) {
    this.keys = [...new Set(panels.flatMap(({ keys }) => keys))].sort(
      (a, b) => a.length - b.length || (a < b ? -1 : 1),
    );
    const indexByKey = new Map(this.keys.map((key, keyIndex) => [key, keyIndex]));
    const keyMappings = panels.map(({ keys }) => Int32Array.from(keys, (key) => indexByKey.get(key) as number));
    const firstMonths = (this.firstMonths = new Int32Array(indexByKey.size).fill(2 ** 31 - 1));
    const lastMonths = (this.lastMonths = new Int32Array(indexByKey.size));
    const months = panels.map(({ days }) => toMonths(days));
    panels.forEach((panel, panelIndex) =>
      extendMonthRanges(firstMonths, lastMonths, months[panelIndex], panel.keyIndices, keyMappings[panelIndex]),
    );

    // The cell index is the key's offset plus the month.
    let cellCount = 0;
    const offsets = firstMonths.map(
      (start, keyIndex) => (cellCount += lastMonths[keyIndex] - start + 2) - lastMonths[keyIndex] - 2,
    );
    if (cellCount > MAX_SECURITY_MONTHS) {
      const limit = `${MAX_SECURITY_MONTHS / 1e6} million security-months`;
      throw new TenkayError(`${panels[0].name} spans more than ${limit}. Check its dates, or keep fewer securities.`);
    }
    this.getCellIndex = (keyIndex, month) =>
      month >= firstMonths[keyIndex] && month <= lastMonths[keyIndex] + 1 ? offsets[keyIndex] + month : -1;
    const cellIndices = panels.map((panel, panelIndex) =>
      addOffsets(
        months[panelIndex],
        panel.keyIndices,
        keyMappings[panelIndex].map((keyIndex) => offsets[keyIndex]),
      ),
    );
    this.formatKey = (keyIndex) => conflictFormat.formatKey(this.keys[keyIndex]);
    this.findLocation = (keyIndex, month) => {
      const cell = this.getCellIndex(keyIndex, month);
      const panelIndex = cellIndices.findIndex((cells) => cells.includes(cell));
      return panels[panelIndex].getLocation(cellIndices[panelIndex].indexOf(cell));
    };

    this.columns = { ret: new Float64Array(cellCount).fill(NaN) };
    panels.forEach((panel, panelIndex) => {
      // Only the first panel cannot conflict with an earlier one.
      const runBounds = panelIndex === 0 ? findDisjointRuns(cellIndices[0]) : undefined;
      for (const [name, values] of listColumns(panel.columns)) {
        const target = this.columns[name] ?? createMissingColumn(values, cellCount);
        Object.assign(this.columns, { [name]: target });
        if (runBounds) {
          copyRuns(values, cellIndices[0], runBounds, target);
          continue;
        }
        const row = (values instanceof Float64Array ? scatterNumbers : scatterCodes)(
          values,
          cellIndices[panelIndex],
          target,
        );
        if (row >= 0) throw createCellConflictError(panels, cellIndices, panelIndex, row, name, conflictFormat);
      }
    });
    this.computeReturnsFromLevels();
    this.dropPartialMonths(panels);
  }

  /** Returns the cells of a key's first and last month. */
  getCellRange(keyIndex: number): [first: number, last: number] {
    return [
      this.getCellIndex(keyIndex, this.firstMonths[keyIndex]),
      this.getCellIndex(keyIndex, this.lastMonths[keyIndex]),
    ];
  }

  private computeReturnsFromLevels(): void {
    const { level, ret } = this.columns;
    if (!level) return;
    // The NaN in each key's extra cell separates its last price from the next key's first price.
    for (let cell = 1; cell < ret.length; cell++) {
      if (Number.isNaN(ret[cell])) ret[cell] = level[cell] / level[cell - 1] - 1;
    }
    delete this.columns.level;
  }

  /**
   * Clears the first or last month if daily rows cover only part of it. One security may start or stop in mid-month,
   * but if all do, the export is truncated.
   */
  private dropPartialMonths(panels: LongPanel[]): void {
    const days = Int32Array.from(panels.flatMap(({ dailySpan }) => dailySpan ?? [])).sort();
    if (days.length === 0) return;
    const [start, end] = [days[0], days[days.length - 1]];
    const [startMonth, endMonth] = [dayToMonth(start), dayToMonth(end)];
    const startsLate =
      start - getLastDayOfMonth(startMonth - 1) > MAX_FIRST_TRADING_DATE &&
      this.firstMonths.every((month) => month >= startMonth);
    const endsEarly = end < getLastTradingDay(endMonth) && this.lastMonths.every((month) => month <= endMonth);
    for (const month of new Set([...(startsLate ? [startMonth] : []), ...(endsEarly ? [endMonth] : [])])) {
      for (const keyIndex of this.keys.keys()) {
        if (this.getCellIndex(keyIndex, month) >= 0) this.columns.ret[this.getCellIndex(keyIndex, month)] = NaN;
      }
      this.notes.push(`The daily rows cover only part of ${formatMonth(month)}, so that month has no return.`);
    }
  }
}

function extendMonthRanges(
  firstMonths: Int32Array,
  lastMonths: Int32Array,
  months: Int32Array,
  keyIndices: Int32Array,
  keyMapping: Int32Array,
): void {
  for (let row = 0; row < months.length; row++) {
    const keyIndex = keyMapping[keyIndices[row]];
    if (months[row] < firstMonths[keyIndex]) firstMonths[keyIndex] = months[row];
    if (months[row] > lastMonths[keyIndex]) lastMonths[keyIndex] = months[row];
  }
}

function addOffsets(months: Int32Array, keyIndices: Int32Array, offsets: Int32Array): Int32Array {
  for (let row = 0; row < months.length; row++) months[row] += offsets[keyIndices[row]];
  return months;
}

function createCellConflictError<Key extends string>(
  panels: LongPanel<Key>[],
  cellIndices: Int32Array[],
  panelIndex: number,
  row: number,
  name: PanelColumnName,
  { formatKey, hint }: ConflictFormat<Key>,
): TenkayError {
  const { keys, keyIndices, days, getLocation } = panels[panelIndex];
  const [earlierOrigin] = panels.flatMap(({ columns: { [name]: values }, getLocation }, otherPanelIndex) => {
    const isFilled = (value?: number): boolean => Boolean(value) || (value === 0 && values instanceof Float64Array);
    const matchingRow = cellIndices[otherPanelIndex].findIndex(
      (cell, otherRow) => cell === cellIndices[panelIndex][row] && isFilled(values?.[otherRow]),
    );
    return matchingRow < 0 ? [] : formatLocation(getLocation(matchingRow));
  });
  const subject = `the ${COLUMN_LABELS[name] ?? name} of ${formatKey(keys[keyIndices[row]])} in ${formatMonth(dayToMonth(days[row]))}`;
  return createConflictError(earlierOrigin, formatLocation(getLocation(row)), subject, hint);
}
