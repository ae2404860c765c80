// Reads one file of returns or prices as a monthly panel.
import { TenkayError } from "../../util/errors.ts";
import {
  type Id,
  ID_COLUMNS,
  type IdColumn,
  createIdParser,
  createIdReader,
  formatIdKind,
  parseId,
  formatId,
} from "../identifiers/ids.ts";
import type { TableSource, SourceOptions } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { RawTable } from "../../io/table/raw-table.ts";
import { toHeadingKey, createMissingColumnError } from "../../io/table/header.ts";
import { type ReadPlan, readTable } from "../../io/table/read-table.ts";
import type { InputTable } from "../../io/table/input-table.ts";
import { readExchanges, readSicCodes, readShareClasses } from "./codes.ts";
import { auditDailyGaps, isDaily, aggregateToMonthly } from "./daily.ts";
import { type Delisting, type DelistingPolicy, extractDelistings, readDelistingExclusionFlags } from "./delistings.ts";
import { RETURN_FIELDS } from "./fields.ts";
import { inferIdColumn, type ReturnsSchema, detectReturnsSchema } from "./schema.ts";
import { validateValueHeading } from "./headings.ts";
import { clearMissingCodes, isAllNines } from "./missing-codes.ts";
import { KeyInterner, type LongPanel, convertWideToLong } from "./panel.ts";
import { toPriceLevels, validateReturns } from "./price-levels.ts";
import { CAP_UNITS, isPercent, MISSING_LETTER_CODES, parseUnitFromHeading, convertToDecimals } from "./units.ts";

export interface ReturnsFile {
  panel: LongPanel<Id>;
  /** The rows before resampling, if they are daily and were requested. */
  dailyPanel?: LongPanel<Id>;
  key: IdColumn;
  delistings: Delisting[];
  policy: DelistingPolicy;
  /** Whether the market caps were assumed to be in dollars because no heading or setting gives their unit. */
  hasUnknownCapUnit: boolean;
  /** Whether the file has one of CRSP's layouts. */
  isCrsp: boolean;
  record: InputFile;
}

export interface AliasCollector {
  /** Whether to read the identifier columns other than `key`, which is slow and seldom necessary. */
  isRequired(key: IdColumn): boolean;
  /** An alias column stores each identifier's index in this interner plus 1, and 0 for a missing value. */
  ids: KeyInterner<Id>;
}

/**
 * A stock's median absolute return is below a fifth of these thresholds as a decimal, and above five times them in
 * percent.
 */
const [MONTHLY_PERCENT_THRESHOLD, DAILY_PERCENT_THRESHOLD] = [0.45, 0.12];
const SHUMWAY_DELISTING_RETURN = -0.3;

type PanelWithValues = LongPanel<Id> & { values: Float64Array };

/** Returns the security label in a file name such as AAPL.csv, aapl.us.txt or BRK-B_daily.csv. */
function getFileLabel(path: string): string {
  const stem = path.slice(path.lastIndexOf("/") + 1).replace(/(\.(csv|tsv|txt|xlsx|parquet|jsonl?|gz|zip))+$/i, "");
  return stem.replace(/(_\w\w| ).*$/, "");
}

function parseLabelId(name: string, key: IdColumn, label: string): Id {
  const id = parseId(key, label);
  if (id) return id;
  throw new TenkayError(`${name}: "${label}" is not a ${formatIdKind(key)}. Rename it, or change \`security:\`.`);
}

function readLongPanel(table: InputTable, key: IdColumn): PanelWithValues {
  const { name, rowCount, getLocation } = table;
  const interner = new KeyInterner<Id>();
  const keyIndices = new Int32Array(rowCount);
  if (table.has(key)) {
    const parseCell = createIdParser(table, key);
    const getKeyIndex = (text: string, row: number): number =>
      interner.intern(
        parseCell(text, row) ??
          table.throwCellError(row, key, text, `needs a ${formatIdKind(key)}. Fill it in, or remove the row.`),
      );
    // NA and NAN are real tickers.
    table.decode(key, keyIndices, getKeyIndex, key === "ticker");
  } else if (rowCount > 0) interner.intern(parseLabelId(name, key, getFileLabel(name)));
  const days = table.readDays("date", { required: true, months: true });
  return {
    name,
    keys: interner.keys,
    keyIndices,
    days,
    getLocation,
    columns: {},
    values: table.readNumbers("value", MISSING_LETTER_CODES).values,
  };
}

function readWidePanel(table: InputTable, { shape, labels }: ReturnsSchema, key: IdColumn): PanelWithValues {
  const columns = labels.map((_, index) => table.readNumbers(`${index}`, MISSING_LETTER_CODES).values);
  if (shape === "by-date") {
    const [readId, days] = [createIdReader(table, key), table.parseHeadingDays(labels)];
    const getKey = (row: number): Id =>
      readId(row) ?? table.throwCellError(row, key, "", `needs a ${formatIdKind(key)}. Fill it in.`);
    return convertWideToLong(table, columns, getKey, (_, column) => days[column]);
  }
  const ids = labels.map((label) => parseLabelId(table.name, key, label));
  const days = table.readDays("date", { required: true, months: true });
  return convertWideToLong(
    table,
    columns,
    (_, column) => ids[column],
    (row) => days[row],
  );
}

/** Returns absolute values times `unit`, with 0 and codes such as -999 as NaN. CRSP negates a price that is a bid-ask average. */
function readAbsoluteValues(table: InputTable, field: string, unit = 1): Float64Array | undefined {
  if (!table.has(field)) return undefined;
  const { values } = table.readNumbers(field, MISSING_LETTER_CODES);
  // -99 is a valid bid-ask average.
  const maxCode = field === "price" ? -999 : -99;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    values[row] = value <= maxCode && isAllNines(value) ? NaN : Math.abs(value) * unit || NaN;
  }
  return values;
}

/** Adds the columns that filters and weights use. Returns whether the unit of the market caps is unknown. */
function addCharacteristics(table: InputTable, { columns }: LongPanel, { capUnits }: SourceOptions): boolean {
  const price = (columns.price = readAbsoluteValues(table, "price"));
  const field = table.has("mcap") || !price ? "mcap" : "shares";
  const isCrspShares = toHeadingKey(table.getHeading(field)) === "sharesoutstanding" && table.has("permno");
  const unit = capUnits
    ? CAP_UNITS[capUnits]
    : isCrspShares
      ? CAP_UNITS.thousands
      : parseUnitFromHeading(table.getHeading(field));
  const mcap = (columns.mcap = readAbsoluteValues(table, field, unit));
  if (mcap && price && field === "shares") for (let row = 0; row < mcap.length; row++) mcap[row] *= price[row];
  if (table.has("exchange")) columns.exchange = readExchanges(table);
  if (table.has("sic")) columns.sic = readSicCodes(table);
  columns.shareClass = readShareClasses(table);
  return mcap !== undefined && unit === undefined;
}

function addAliases(table: InputTable, { columns }: LongPanel, key: IdColumn, { ids }: AliasCollector): void {
  for (const column of ID_COLUMNS.filter((column) => column !== key && table.has(column))) {
    const parseCell = createIdParser(table, column);
    columns[column] = table.decode(column, new Int32Array(table.rowCount), (text, row) => {
      const id = parseCell(text, row);
      return id ? ids.intern(id) + 1 : 0;
    });
  }
}

function buildDelistingPolicy(
  table: InputTable,
  { keys, keyIndices }: LongPanel<Id>,
  options: SourceOptions,
): DelistingPolicy {
  const heading = toHeadingKey(table.getHeading("value"));
  const defaultTreatment = /^(mth|dly)ret$/.test(heading)
    ? "included"
    : /^ret(urns)?$/.test(heading)
      ? "legacy"
      : undefined;
  const {
    delistingReturns: treatment = defaultTreatment,
    missingDelistingReturn: imputedReturn = SHUMWAY_DELISTING_RETURN,
  } = options;
  const separateIds = new Set<Id>();
  const flags = options.delistingReturns ? undefined : readDelistingExclusionFlags(table);
  for (let row = -1; flags && (row = flags.indexOf(1, row + 1)) >= 0;) separateIds.add(keys[keyIndices[row]]);
  const lacksFlags = heading === "mthret" && !options.delistingReturns && !flags;
  return { name: table.name, treatment, lacksFlags, separateIds, imputedReturn };
}

export async function readReturnsFile(
  { input, options = {}, directory }: TableSource,
  aliases: AliasCollector,
  needsDailyReturns = false,
): Promise<ReturnsFile> {
  let schema!: ReturnsSchema;
  let key!: IdColumn;
  const buildPlan = (defaultPlan: ReadPlan, grid: RawTable): ReadPlan => {
    schema = detectReturnsSchema(defaultPlan, grid, options);
    const { header, selections } = schema.plan;
    const hasSecurityIds = schema.shape !== "long" || (schema.key && header.columnsByField.has(schema.key));
    if (schema.shape !== "by-date" && !selections.some(({ field }) => field === "date"))
      throw createMissingColumnError(grid.name, header.headings, ["date"]);
    if (!hasSecurityIds && !directory && schema.values === "returns")
      throw createMissingColumnError(grid.name, header.headings, schema.key ? [schema.key] : ID_COLUMNS);
    key = schema.key ?? inferIdColumn(grid.name, [getFileLabel(grid.name)]);
    const isUnusedAlias = (field: string): boolean =>
      field !== key && field !== "cik" && ID_COLUMNS.some((column) => column === field) && !aliases.isRequired(key);
    return { ...schema.plan, selections: selections.filter(({ field }) => !isUnusedAlias(field)) };
  };
  const table = await readTable(input, { fields: RETURN_FIELDS, required: [], plan: buildPlan }, options);
  const { values, ...panel } = schema.shape === "long" ? readLongPanel(table, key) : readWidePanel(table, schema, key);
  const isDailyInput = isDaily(panel);

  const fields = schema.shape === "long" ? ["value"] : [...schema.labels.keys()].map(String);
  const hasPercentSigns = table.hasPercentSigns(fields);
  const column = {
    name: table.name,
    heading: table.getHeading("value"),
    getLocation: panel.getLocation,
    values,
    hasPercentSigns,
  };
  let isInPercent = options.units === "percent";
  const arePrices = schema.values === "adjusted-prices";
  validateValueHeading(table.name, column.heading, options, { arePrices });
  table.notes.push(...clearMissingCodes(column, options.missingCodes));
  if (arePrices) panel.columns.level = toPriceLevels(column);
  else {
    if (!options.values) validateReturns(column);
    const threshold = isDailyInput ? DAILY_PERCENT_THRESHOLD : MONTHLY_PERCENT_THRESHOLD;
    isInPercent = isPercent(column, {
      explicitUnits: options.units,
      threshold,
      // One security in a directory can be as steady as a Treasury bill.
      minPercentMagnitude: directory && panel.keys.length === 1 ? 0 : threshold / 2,
      maxDecimalMagnitude: 2 * threshold,
    });
    table.notes.push(...convertToDecimals(column, { ...options, isInPercent }));
    panel.columns.ret = values;
    if (isDailyInput) auditDailyGaps(table, panel);
  }
  if (schema.name.startsWith("Stooq"))
    table.addWarning("unadjusted-dividends", "Stooq does not document whether its prices are adjusted for dividends.");
  const hasUnknownCapUnit = addCharacteristics(table, panel, options);
  addAliases(table, panel, key, aliases);
  return {
    panel: isDailyInput ? aggregateToMonthly(panel, formatId) : panel,
    dailyPanel: isDailyInput && needsDailyReturns ? panel : undefined,
    key,
    delistings: extractDelistings(
      table,
      { ...options, isInPercent },
      (row) => panel.keys[panel.keyIndices[row]],
      panel.days,
    ),
    policy: buildDelistingPolicy(table, panel, options),
    hasUnknownCapUnit,
    isCrsp: schema.name.startsWith("CRSP"),
    record: table.describe("returns", `${schema.name}, ${isDailyInput ? "daily" : "monthly"}, by ${key}`),
  };
}
