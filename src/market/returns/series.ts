// Reads time series from a table with a date column: factors, portfolios, an index or a strategy's returns.
import type { Month } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import { MonthlyPanel } from "./monthly-panel.ts";
import { auditDailyGaps, isDaily, aggregateToMonthly } from "./daily.ts";
import { DATE_FIELD, VALUE_FIELDS } from "./fields.ts";
import { detectReturnsSchema } from "./schema.ts";
import { toPriceLevels, validateReturns } from "./price-levels.ts";
import { convertWideToLong, type LongPanel } from "./panel.ts";
import { validateValueHeading } from "./headings.ts";
import { clearMissingCodes } from "./missing-codes.ts";
import { auditOutliers } from "./outliers.ts";
import { auditSeriesUnit } from "./series-units.ts";
import { isPercent, convertToDecimals, estimateMedianMagnitude } from "./units.ts";
import type { TableSource } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import { isDate } from "../../io/table/dates.ts";
import type { RawTable } from "../../io/table/raw-table.ts";
import {
  type FieldDefinitions,
  type HeaderFinder,
  toHeadingKey,
  createMissingColumnError,
} from "../../io/table/header.ts";
import { type ReadPlan, createReadPlan, readTable } from "../../io/table/read-table.ts";
import type { InputTable } from "../../io/table/input-table.ts";

/** Decimal returns by month. */
export type Series = Map<Month, number>;

export interface SeriesSpec {
  role: string;
  fields: FieldDefinitions;
  /**
   * Selects the value columns. Each series is named after its field or, if dates repeat, after the cells of
   * `keyFields`.
   */
  selectColumns(plan: ReadPlan, grid: RawTable): ReadPlan & { arePrices?: boolean; keyFields?: string[] };
  /** Whether the scale of these series is well enough known to infer percent or decimals from their magnitude. */
  infersUnitFromMagnitude?: boolean;
  /** Returns the divisor for a series whose unit or period differs from the table's. */
  getDivisor?(name: string, isInPercent: boolean, isDaily: boolean): number;
}

/** A portfolio's median absolute return is far below these thresholds as a decimal, and far above them in percent. */
const [MONTHLY_PERCENT_THRESHOLD, DAILY_PERCENT_THRESHOLD] = [0.15, 0.05];
/** Even a volatile stock's median absolute return, as a decimal, is below this multiple of the threshold. */
const MAX_DECIMAL_THRESHOLD_RATIO = 3;
/** The magnitudes of two risky series in the same unit differ by less than this factor. */
const MAX_MAGNITUDE_RATIO = 25;
/** In Kenneth French's files, annual rows follow the monthly ones. */
const ANNUAL_ROW_LABEL = /^\d{4}$/;

/**
 * If no heading matches the date field, uses the first column, and takes the row above its first date as the header.
 */
function addDateColumn(
  defaultPlan: ReadPlan,
  { head, name, hasKeyRow }: RawTable,
  finder: HeaderFinder,
  fields: FieldDefinitions,
): ReadPlan {
  if (defaultPlan.header.columnsByField.has("date")) return defaultPlan;
  const start = head.findIndex((cells) => cells.length > 1 && isDate(cells[0]));
  const row = hasKeyRow ? 0 : head.findLastIndex((cells, rowIndex) => rowIndex < start && cells.slice(1).some(Boolean));
  if (start < 0 || row < 0) throw createMissingColumnError(name, defaultPlan.header.headings, ["date"]);
  const { header, selections } = createReadPlan(finder.matchRow(head, row), fields);
  return { header, selections: [{ field: "date", index: 0, type: "label" }, ...selections] };
}

/** Rejects a table that mixes percent and decimals, as one merged from several sources may. */
function validateConsistentUnits(
  table: InputTable,
  riskyNames: string[],
  magnitudes: number[],
  threshold: number,
  canOverride: boolean,
): void {
  const percentIndex = magnitudes.findIndex((magnitude) => magnitude > threshold);
  const decimalIndex = magnitudes.findIndex(
    (magnitude) => magnitude < threshold && magnitude * MAX_MAGNITUDE_RATIO < magnitudes[percentIndex],
  );
  if (decimalIndex < 0) return;
  throw new TenkayError(
    `${table.name}: "${table.getHeading(riskyNames[percentIndex])}" seems to be in percent, and "${table.getHeading(riskyNames[decimalIndex])}" in decimals. ` +
      `Use one unit for all columns.${canOverride ? " If they already have one unit, set `units: percent` or `units: decimal`." : ""}`,
  );
}

/**
 * Returns a function that joins a row's labels into a series name. Names that differ only in case or Unicode
 * normalisation map to the first one seen.
 */
function createSeriesNamer(labels: string[][]): (row: number) => string {
  if (labels.length === 0) return () => "";
  const canonicalNames = new Map<string, string>();
  return (row) => {
    const name = labels.flatMap((texts) => texts[row] || []).join(" ");
    const key = name.normalize("NFKC").toLowerCase();
    if (!canonicalNames.has(key)) canonicalNames.set(key, name);
    return canonicalNames.get(key)!;
  };
}

/** Reads the columns that `spec` selects as monthly decimal returns, by series name. Daily rows are compounded. */
export async function readSeries(
  { input, options = {} }: TableSource,
  spec: SeriesSpec,
): Promise<{ series: Map<string, Series>; record: InputFile; isDailyInput: boolean; dailyPanel?: LongPanel }> {
  const fields = { date: DATE_FIELD, ...spec.fields };
  let arePrices: boolean | undefined;
  let keyFields: string[] = [];
  const buildPlan = (defaultPlan: ReadPlan, grid: RawTable, finder: HeaderFinder): ReadPlan => {
    const selected = spec.selectColumns(addDateColumn(defaultPlan, grid, finder, fields), grid);
    ({ arePrices, keyFields = [] } = selected);
    return selected;
  };
  const table = await readTable(
    input,
    { fields, required: [["date"]], plan: buildPlan, firstBlockOnly: true },
    options,
  );
  const names = table.fields.filter((field) => !["date", ...keyFields].includes(field) && table.hasNumbers(field));
  const days = table.readDays("date", { required: true, months: true, missing: ANNUAL_ROW_LABEL });
  const columns = names.map((field) => {
    validateValueHeading(table.name, table.getHeading(field), options, { isSeries: true, arePrices });
    table.notes.push(...clearMissingCodes(table.readNumbers(field), options.missingCodes));
    return table.readNumbers(field).values;
  });
  const labels = new Set(days).size < days.length ? keyFields.map((field) => table.readTexts(field)) : [];
  const getSeriesName = createSeriesNamer(labels);
  const { values, ...panel } = convertWideToLong(
    table,
    columns,
    (row, column) => getSeriesName(row) || names[column],
    (row) => days[row],
  );
  if (values.length === 0) throw new TenkayError(`${table.name} has no monthly or daily values. Export it again.`);

  const isDailyInput = isDaily(panel);
  const vintage = /(\d{6}) CRSP database/.exec(table.preamble)?.[1];
  const isFrench =
    vintage !== undefined || (!table.getHeading("date") && /^\d{6}(\d\d)?$/.test(table.readTexts("date")[0]));
  const heading = table.getHeading(names[0]);
  const column = {
    name: table.name,
    heading,
    getLocation: panel.getLocation,
    values,
    hasPercentSigns: table.hasPercentSigns(names),
  };
  if (arePrices) panel.columns.level = toPriceLevels(column);
  else {
    // The risk-free rate is too small to reveal its unit, so a table with only RF requires `units`.
    const riskyNames = names.filter((name) => name !== "RF");
    const magnitudes = riskyNames.map((name) => estimateMedianMagnitude(table.readNumbers(name).values));
    if (riskyNames.length > 0 && !options.values) validateReturns(column);
    if (riskyNames.length === 0 && !options.units && !column.hasPercentSigns) {
      throw new TenkayError(
        `${table.name} has only RF, whose unit cannot be inferred from its magnitude. Set \`units: percent\` or \`units: decimal\`.`,
      );
    }
    const threshold = isDailyInput ? DAILY_PERCENT_THRESHOLD : MONTHLY_PERCENT_THRESHOLD;
    if (!options.units || spec.infersUnitFromMagnitude)
      validateConsistentUnits(table, riskyNames, magnitudes, threshold, !spec.infersUnitFromMagnitude);
    const hasKnownScale = spec.infersUnitFromMagnitude || isFrench;
    const isInPercent = isPercent(column, {
      explicitUnits: options.units,
      threshold,
      infersUnitFromMagnitude: hasKnownScale,
      minPercentMagnitude: hasKnownScale && riskyNames.length > 0 ? threshold : 0,
      maxDecimalMagnitude: (hasKnownScale ? 1 : MAX_DECIMAL_THRESHOLD_RATIO) * threshold,
      magnitude: Math.max(0, ...magnitudes.filter((magnitude) => magnitude > 0)),
    });
    // A study's own monthly.csv is in decimals.
    const isStudyOutput = keyFields.includes("owner cut");
    if (!hasKnownScale && !isStudyOutput)
      auditSeriesUnit(table, panel, column, { units: options.units, isDaily: isDailyInput });
    const minReturn = spec.infersUnitFromMagnitude ? -1 : -Infinity;
    table.notes.push(...convertToDecimals(column, { ...options, isInPercent, minReturn }));
    const divisors = panel.keys.map(
      (name) => spec.getDivisor?.(name, isInPercent || column.hasPercentSigns, isDailyInput) ?? 1,
    );
    for (let row = 0; row < values.length; row++) values[row] /= divisors[panel.keyIndices[row]];
    panel.columns.ret = values;
    if (isDailyInput) auditDailyGaps(table, panel);
  }

  const formatKey = (name: string): string => `"${name}"`;
  const monthlyPanel = new MonthlyPanel([isDailyInput ? aggregateToMonthly(panel, formatKey) : panel], { formatKey });
  // Factors have their own, tighter bounds.
  if (!spec.infersUnitFromMagnitude) table.warnings.push(...auditOutliers(monthlyPanel, { policy: options.outliers }));
  const { keys, firstMonths, lastMonths, getCellIndex, columns: monthlyColumns, notes } = monthlyPanel;
  const series = panel.keys.map((name): [string, Series] => {
    const seriesIndex = keys.indexOf(name);
    const values: Series = new Map();
    for (
      let month = firstMonths[seriesIndex], cell = getCellIndex(seriesIndex, month);
      month <= lastMonths[seriesIndex];
      month++, cell++
    ) {
      if (!Number.isNaN(monthlyColumns.ret[cell])) values.set(month, monthlyColumns.ret[cell]);
    }
    return [name, values];
  });
  table.notes.push(...notes, ...(vintage ? [`The file was created from the ${vintage} CRSP database.`] : []));
  const description = `${isFrench ? "Kenneth French's layout" : arePrices ? "prices" : "returns"}, ${isDailyInput ? "daily" : "monthly"}`;
  return {
    series: new Map(series),
    record: table.describe(spec.role, description),
    isDailyInput,
    dailyPanel: isDailyInput ? panel : undefined,
  };
}

/** Returns a plan that reads the date column, and the numeric columns at `indices` as the fields `names`. */
export function selectValueColumns(
  { header, selections }: ReadPlan,
  indices: number[],
  names = indices.map((index) => header.headings[index]),
): ReadPlan {
  const values = indices.map((index, position) => ({ field: names[position], index, type: "number" as const }));
  const columnIndices = new Map(names.map((name) => [name, indices.filter((_, position) => names[position] === name)]));
  return {
    header: { ...header, columnsByField: columnIndices },
    selections: [...selections.filter(({ field }) => field === "date"), ...values],
  };
}

/** Returns the indices of the columns that have a heading, except the date column. */
export function listValueColumns({ header, selections }: ReadPlan): number[] {
  const dateIndex = selections.find(({ field }) => field === "date")?.index;
  return [...header.headings.keys()].filter((index) => header.headings[index] && index !== dateIndex);
}

const SERIES_ID_HEADINGS = [
  "permno",
  "cik",
  "gvkey",
  "ticker",
  "symbol",
  "fund",
  "portfolio",
  "strategy",
  "series",
  "name",
];
const STUDY_OUTPUT_KEYS = ["section", "vectors", "model", "cut"];

/**
 * Picks the columns that distinguish the series of a long table: its most reliable identifier, and the key columns of a
 * study's monthly.csv.
 */
function pickKeyColumns({ header, selections }: ReadPlan): ReadPlan["selections"] {
  const keys = header.headings.map((heading, position) =>
    selections.some(({ index }) => index === position) ? "" : toHeadingKey(heading),
  );
  return [SERIES_ID_HEADINGS, ...STUDY_OUTPUT_KEYS.map((key) => [key])].flatMap((names) => {
    const name = names.find((candidate) => keys.includes(candidate));
    return name ? { field: `owner ${name}`, index: keys.indexOf(name), type: "label" as const } : [];
  });
}

/**
 * Reads monthly decimal returns by heading, from the return or adjusted price column if there is one, and otherwise
 * from every numeric column. Set `closeIsAdjusted` for an index, whose closing level is not affected by splits.
 */
export async function readReturnSeries(
  source: TableSource,
  { role = "returns", closeIsAdjusted = false } = {},
): Promise<{ series: Map<string, Series>; inputs: InputFile[]; dailyPanel?: LongPanel }> {
  const options = source.options ?? {};
  const selectColumns: SeriesSpec["selectColumns"] = (plan, grid) => {
    const has = (field: string): boolean => plan.header.columnsByField.has(field);
    const expectsPrices = options.values === "adjusted-prices";
    if (!Object.keys(VALUE_FIELDS).some(has))
      return { ...selectValueColumns(plan, listValueColumns(plan)), arePrices: expectsPrices };
    const schema = detectReturnsSchema(
      plan,
      grid,
      closeIsAdjusted && !has("ret") ? { ...options, values: "adjusted-prices" } : options,
    );
    const indices = schema.plan.selections.filter(({ type }) => type === "number").map(({ index }) => index);
    const selected = selectValueColumns(schema.plan, indices, schema.shape === "long" ? undefined : schema.labels);
    const keyPicks = schema.shape === "long" ? pickKeyColumns(plan) : [];
    const keyFields = keyPicks.map(({ field }) => field);
    return {
      ...selected,
      selections: [...selected.selections, ...keyPicks],
      keyFields,
      start: schema.plan.start,
      arePrices: schema.values === "adjusted-prices",
    };
  };
  const { series, record, dailyPanel } = await readSeries(source, { role, fields: VALUE_FIELDS, selectColumns });
  return { series, inputs: [record], dailyPanel };
}
