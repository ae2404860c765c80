// Reads size decile returns, such as Kenneth French's, and the breakpoints that assign firms to the deciles.
import { formatMonth, type Month, dayToMonth } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { readSeries, type Series, type SeriesSpec, listValueColumns, selectValueColumns } from "../returns/series.ts";
import { createConflictError, readSequentially, type TableSource } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import { isDate } from "../../io/table/dates.ts";
import type { RawTable } from "../../io/table/raw-table.ts";
import { toHeadingKey } from "../../io/table/header.ts";
import { type ReadPlan, readTable } from "../../io/table/read-table.ts";

/** Size decile portfolios supplied by the user, smallest first. */
export interface SizePortfolios {
  returns: Series[];
  /** The nine market caps, in dollars, that separate the deciles in each month. */
  breakpoints: Map<Month, number[]>;
}

const DECILE_FIELDS = range(1, 11).map((decile) => `decile ${decile}`);
/** A row has the month, the firm count, and the 5th to 100th percentiles in steps of 5. */
const BREAKPOINT_COLUMN_COUNT = 22;
const BREAKPOINT_FIELDS = DECILE_FIELDS.slice(0, -1);

/**
 * Returns the indices of the ten decile columns. Only the first and last headings are matched, because spreadsheets
 * convert "Dec 2" to a date.
 */
export function findDecileColumns(headings: string[]): number[] | undefined {
  const keys = headings.map(toHeadingKey);
  const first = keys.findIndex((key) => /^(lo10|(d|dec|decile|size)?0?1)$/.test(key));
  const hasTopDecile = /^(hi10|(d|dec|decile|size)?10)$/.test(keys[first + 9] ?? "");
  return first >= 0 && hasTopDecile ? range(first, first + 10) : undefined;
}

const DECILE_SERIES_SPEC: SeriesSpec = {
  role: "sizePortfolios",
  fields: {},
  selectColumns(plan, { name, head }) {
    const indices = findDecileColumns(plan.header.headings)?.filter((index) => listValueColumns(plan).includes(index));
    const preamble = head.slice(0, plan.header.rowIndex).flat().join(" ");
    if (indices && !/created by CMPT_(?!ME_RETS)/.test(preamble))
      return selectValueColumns(plan, indices, DECILE_FIELDS);
    throw new TenkayError(
      `${name} does not hold size deciles. Give Kenneth French's Portfolios_Formed_on_ME, or dates and columns D1 to D10, smallest first.`,
    );
  },
};

/** Returns the index of the first row of breakpoints, or -1. The file has no header row. */
export function findFirstBreakpointRow(head: string[][]): number {
  return head.findIndex((cells) => isDate(cells[0] ?? "") && cells.filter(Boolean).length === BREAKPOINT_COLUMN_COUNT);
}

function buildBreakpointPlan(_: ReadPlan, { name, head }: RawTable): ReadPlan {
  const start = findFirstBreakpointRow(head);
  const preamble = head.slice(0, start).flat().join(" ");
  if (start < 0 || (/percentile/.test(preamble) && !/NYSE ME /.test(preamble))) {
    throw new TenkayError(
      `${name} is not laid out as Kenneth French's ME_Breakpoints: a month, a count, then every fifth percentile in millions.`,
    );
  }
  return {
    header: { rowIndex: start, headings: head[start].map((_, index) => `${index + 1}`), columnsByField: new Map() },
    start,
    selections: [
      { field: "date", index: 0, type: "label" },
      ...BREAKPOINT_FIELDS.map((field, index) => ({ field, index: 3 + 2 * index, type: "number" as const })),
    ],
  };
}

async function readBreakpoints({ input, options }: TableSource, breakpoints: Map<Month, number[]>): Promise<InputFile> {
  const table = await readTable(input, { fields: {}, required: [], plan: buildBreakpointPlan }, options);
  const days = table.readDays("date", { required: true, months: true });
  const columns = BREAKPOINT_FIELDS.map((field) => table.readNumbers(field).values);
  days.forEach((day, row) => {
    const [month, caps] = [dayToMonth(day), columns.map((millions) => millions[row] * 1e6)];
    if (!caps.every((cap, index) => cap > 0 && cap >= (caps[index - 1] ?? 0))) {
      throw new TenkayError(
        `${table.formatOrigin(row)}: the breakpoints must be positive and in ascending order. Download the file again.`,
      );
    }
    if (breakpoints.get(month)?.some((cap, index) => cap !== caps[index]))
      throw createConflictError(table.formatOrigin(row), "an earlier row", formatMonth(month));
    breakpoints.set(month, caps);
  });
  return table.describe("breakpoints", "NYSE size breakpoints in millions");
}

export async function readSizePortfolios(
  portfolioSources: TableSource[],
  breakpointSources: TableSource[],
): Promise<{ sizePortfolios?: SizePortfolios; inputs: InputFile[] }> {
  if (portfolioSources.length + breakpointSources.length === 0) return { inputs: [] };
  if (portfolioSources.length !== 1 || breakpointSources.length === 0) {
    throw new TenkayError(
      `Size benchmarks require one file in data.sizePortfolios (got ${portfolioSources.length}) and at least one in data.breakpoints (got ${breakpointSources.length}).`,
    );
  }
  const { series, record } = await readSeries(portfolioSources[0], DECILE_SERIES_SPEC);
  const breakpoints = new Map<Month, number[]>();
  const records = await readSequentially(breakpointSources, (source) => readBreakpoints(source, breakpoints));
  const returns = DECILE_FIELDS.map((name) => series.get(name) ?? new Map<Month, number>());
  return { sizePortfolios: { returns, breakpoints }, inputs: [record, ...records] };
}
