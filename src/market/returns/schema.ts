// Detects the schema of a table of returns or prices from its first rows.
import { TenkayError } from "../../util/errors.ts";
import { type IdColumn, parseId } from "../identifiers/ids.ts";
import type { SourceOptions } from "../../io/source.ts";
import { isDate } from "../../io/table/dates.ts";
import type { RawTable } from "../../io/table/raw-table.ts";
import { toHeadingKey, createMissingColumnError } from "../../io/table/header.ts";
import type { ColumnSelection, ReadPlan } from "../../io/table/read-table.ts";
import { COMMON_STOCK_FLAGS } from "./fields.ts";

export interface ReturnsSchema {
  /** Display name, such as "CRSP, legacy layout". */
  name: string;
  /** "long" has a row for each security and date. The wide shapes have a column for each security or for each date. */
  shape: "long" | "by-security" | "by-date";
  /** The identifier column that distinguishes securities; undefined if the file name identifies the security. */
  key?: IdColumn;
  /** Undefined if the headings do not determine whether the values are returns or prices. */
  values?: SourceOptions["values"];
  /**
   * The value field is "value" in the long shape. In a wide shape, each value field is named by its index in `labels`.
   */
  plan: ReadPlan;
  /** The security or date of each column of values. */
  labels: string[];
}

const SECURITY_ID_PRIORITY: IdColumn[] = ["permno", "cik", "gvkey", "cusip", "ticker"];
const PERMNO_PATTERN = /^[1-9]\d{4}$/;

const pickValueColumns = (indices: number[]): ColumnSelection[] =>
  indices.map((index, position) => ({ field: `${position}`, index, type: "number" }));
const pickDateColumn = (index: number): ColumnSelection => ({ field: "date", index, type: "label" });
const findIndices = (cells: string[], predicate: (cell: string, index: number) => unknown): number[] =>
  [...cells.keys()].filter((index) => predicate(cells[index], index));

/** yfinance writes two header rows, the price type and the ticker, in either order. */
function detectYfinanceSchema({ head }: RawTable): ReturnsSchema | undefined {
  const hasCloseHeading = (cells: string[] = []): boolean => cells.some((cell) => /^(adj ?)?close$/i.test(cell));
  const nonEmptyRows = [...head.keys()].filter((row) => head[row].some(Boolean));
  const headerPosition = nonEmptyRows.findIndex((row, position) => {
    const firstCells = [row, nonEmptyRows[position + 1], nonEmptyRows[position + 2]].map((next) =>
      head[next]?.[0].toLowerCase(),
    );
    return (
      /^(price,ticker,|ticker,price,|,,date)/.test(firstCells.join()) &&
      (hasCloseHeading(head[row]) || hasCloseHeading(head[nonEmptyRows[position + 1]]))
    );
  });
  if (headerPosition < 0) return undefined;
  const [upper, lower, third] = nonEmptyRows.slice(headerPosition);
  const [rowIndex, tickers] = hasCloseHeading(head[upper]) ? [upper, head[lower]] : [lower, head[upper]];
  const adjustedIndices = findIndices(head[rowIndex], (cell) => toHeadingKey(cell) === "adjclose");
  // If there is no "Adj Close" column, yfinance has already adjusted "Close".
  const indices =
    adjustedIndices.length > 0
      ? adjustedIndices
      : findIndices(head[rowIndex], (cell) => toHeadingKey(cell) === "close");
  return {
    name: "yfinance prices",
    shape: "by-security",
    key: "ticker",
    values: "adjusted-prices",
    labels: indices.map((index) => tickers[index]),
    plan: {
      header: { rowIndex, headings: head[rowIndex], columnsByField: new Map() },
      start: (/^date/i.test(head[third]?.[0] ?? "") ? third : lower) + 1,
      selections: [pickDateColumn(0), ...pickValueColumns(indices)],
    },
  };
}

/**
 * Infers the kind of identifier in headings or file names when `security` is not set.
 * @throws If the labels are valid both as CIKs and as PERMNOs.
 */
export function inferIdColumn(name: string, labels: string[]): IdColumn {
  if (!labels.every((label) => parseId("cik", label))) return "ticker";
  if (!labels.every((label) => PERMNO_PATTERN.test(label))) return "cik";
  throw new TenkayError(
    `${name}: ${labels[0]} may be a CIK or a PERMNO. Set \`security: cik\` or \`security: permno\`.`,
  );
}

function detectWideSchema(
  { header, selections }: ReadPlan,
  grid: RawTable,
  options: SourceOptions,
  key?: IdColumn,
): ReturnsSchema | undefined {
  const { headings } = header;
  const createSchema = (
    shape: ReturnsSchema["shape"],
    key: IdColumn,
    indices: number[],
    leadingPicks: ColumnSelection[],
  ): ReturnsSchema => ({
    name: `a column for each ${shape === "by-date" ? "date" : key}`,
    shape,
    key,
    values: options.values,
    labels: indices.map((index) => headings[index]),
    plan: {
      header: { ...header, columnsByField: new Map() },
      selections: [...leadingPicks, ...pickValueColumns(indices)],
    },
  });
  if (key && header.columnsByField.has(key)) {
    const dateIndices = findIndices(headings, isDate);
    return dateIndices.length > 1
      ? createSchema(
          "by-date",
          key,
          dateIndices,
          selections.filter(({ field }) => field === key),
        )
      : undefined;
  }
  const dateIndex =
    header.columnsByField.get("date")?.[0] ?? (isDate(grid.head[header.rowIndex + 1]?.[0] ?? "") ? 0 : -1);
  const indices = findIndices(headings, (heading, index) => heading && index !== dateIndex);
  const labels = indices.map((index) => headings[index]);
  if (dateIndex < 0 || labels.length === 0 || labels.some((label) => !/^[\w.^/ -]{1,13}$/.test(label)))
    return undefined;
  return createSchema("by-security", key ?? inferIdColumn(grid.name, labels), indices, [pickDateColumn(dateIndex)]);
}

/** Returns the schema name if the table comes from a vendor whose "Close" is adjusted. */
function detectAdjustedCloseVendor(name: string, keys: Set<string>): string | undefined {
  if ((keys.has("per") && keys.has("ticker")) || /_us_[dm]\.|\.us\.txt/i.test(name)) return "Stooq prices";
  return keys.has("stocksplits") ? "yfinance prices" : undefined;
}

function detectLongSchema(
  { header, selections }: ReadPlan,
  name: string,
  options: SourceOptions,
  key?: IdColumn,
): ReturnsSchema {
  const keys = new Set(header.headings.map(toHeadingKey));
  const has = (field: string): boolean => header.columnsByField.has(field);
  const isTiingo = keys.has("adjopen") || keys.has("splitfactor");
  const vendor = isTiingo
    ? "Tiingo"
    : keys.has("closeadj")
      ? "Sharadar"
      : keys.has("adjclose") && keys.has("open")
        ? "Yahoo"
        : "adjusted";
  const closeVendor = detectAdjustedCloseVendor(name, keys);
  const expectsPrices = options.values === "adjusted-prices";
  const candidates = [
    ...(expectsPrices || (options.columns?.adjustedPrice && !options.columns.ret) ? [] : ["ret"]),
    "adjustedPrice",
    ...(expectsPrices || closeVendor ? ["close"] : []),
    ...(expectsPrices ? ["price"] : []),
  ];
  const valueField = candidates.find(has);
  if (!valueField && (has("close") || has("price"))) {
    throw new TenkayError(
      `${name} has prices and no returns, and its headings do not show that the prices are adjusted for splits and dividends. ` +
        "If they are, set `values: adjusted-prices`. If it has returns, set `columns: { ret: HEADING }`.",
    );
  }
  if (!valueField) throw createMissingColumnError(name, header.headings, ["ret", "adjustedPrice"]);

  const isCiz = keys.has("mthret") || keys.has("dlyret") || keys.has("usincflg");
  const selectedPicks = selections.flatMap((pick) => {
    if (pick.field === valueField) return { ...pick, field: "value" };
    // Tiingo's close is unadjusted. Yahoo's and Sharadar's are scaled by later splits, which would leak future data
    // into a price filter.
    if (pick.field === "close") return isTiingo && !has("price") ? { ...pick, field: "price" } : [];
    const isUnused = pick.field in COMMON_STOCK_FLAGS ? !isCiz : pick.field === "shares" && has("mcap");
    return isUnused || pick.field === "ret" || pick.field === "adjustedPrice" ? [] : pick;
  });
  const returnsName = isCiz ? "CRSP, CIZ layout" : has("permno") && keys.has("ret") ? "CRSP, legacy layout" : "returns";
  return {
    name: valueField === "ret" ? returnsName : valueField === "close" && closeVendor ? closeVendor : `${vendor} prices`,
    shape: "long",
    key,
    values: valueField === "ret" ? "returns" : "adjusted-prices",
    labels: [],
    plan: { header, selections: selectedPicks },
  };
}

/** @param defaultPlan A plan that reads every field of `RETURN_FIELDS` that the header has. */
export function detectReturnsSchema(defaultPlan: ReadPlan, grid: RawTable, options: SourceOptions): ReturnsSchema {
  const { columnsByField: columnIndices } = defaultPlan.header;
  const key = options.security ?? SECURITY_ID_PRIORITY.find((column) => columnIndices.has(column));
  const hasValues = ["ret", "adjustedPrice", "close", "price"].some((field) => columnIndices.has(field));
  return (
    detectYfinanceSchema(grid) ??
    (hasValues ? undefined : detectWideSchema(defaultPlan, grid, options, key)) ??
    detectLongSchema(defaultPlan, grid.name, options, key)
  );
}
