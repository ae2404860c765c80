// Reads delisting returns, and applies each exactly once.
import { formatMonth, type Month, dayToMonth } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import { type Id, ID_FIELDS, type IdColumn, createIdReader, formatId } from "../identifiers/ids.ts";
import { DiagnosticError } from "../../io/diagnostic.ts";
import { createConflictError, type SourceOptions, type TableSource } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import { toHeadingKey, createLabelField } from "../../io/table/header.ts";
import { readTable } from "../../io/table/read-table.ts";
import { NO_DAY, type InputTable } from "../../io/table/input-table.ts";
import type { MonthlyPanel } from "./monthly-panel.ts";
import { stripZeroFraction } from "./codes.ts";
import { DELISTING_FIELDS } from "./fields.ts";
import { clearMissingCodes } from "./missing-codes.ts";
import { isPercent, MISSING_LETTER_CODES, convertToDecimals } from "./units.ts";

export interface Delisting {
  id: Id;
  month: Month;
  /** NaN if it is missing. */
  ret: number;
  isPerformance: boolean;
  /** Whether the source table has the headings of CRSP's legacy layout. */
  isLegacy: boolean;
  file: string;
  origin: string;
}

export const DELISTING_TABLE_FIELDS = {
  ...ID_FIELDS,
  date: createLabelField("dlstdt", "delistingdt", "delisting date", "date"),
  ...DELISTING_FIELDS,
};

const DelistingReason = {
  None: 0,
  Performance: 1,
  Other: 2,
} as const;
type DelistingReason = (typeof DelistingReason)[keyof typeof DelistingReason];

/**
 * Performance delistings have CRSP's legacy codes 500 and 520 to 584, or the CIZ action GDR. Codes below 200 mean that
 * the security is active.
 */
function parseDelistingReason(text: string): DelistingReason {
  const code = Number(stripZeroFraction(text));
  if (code < 200) return DelistingReason.None;
  return code === 500 || (code >= 520 && code <= 584) || /^GDR$/i.test(text)
    ? DelistingReason.Performance
    : DelistingReason.Other;
}

/** The CIZ reasons for a move to another exchange or to a mutual fund. MVOT, to over the counter, is for performance. */
const MOVE_REASON = /^MV(?!OT)/i;

/** Returns 1 for each row with the CIZ flag M or G, which marks a final return that excludes the delisting return. */
export function readDelistingExclusionFlags(table: InputTable): Uint8Array | undefined {
  if (!table.has("delistingFlag")) return undefined;
  return table.decode("delistingFlag", new Uint8Array(table.rowCount), (text) => Number(/^[MG]$/i.test(text)));
}

/** Returns the delistings in a table's rows. `readId` and `days` give each row's security and date. */
export function extractDelistings(
  table: InputTable,
  { isInPercent, missingCodes, outliers }: SourceOptions & { isInPercent: boolean },
  readId: (row: number) => Id | undefined,
  days: Int32Array,
): Delisting[] {
  const { name, formatOrigin, getLocation, rowCount } = table;
  const reasons = table.has("delistingCode")
    ? table.decode("delistingCode", new Uint8Array(rowCount), parseDelistingReason)
    : undefined;
  const returns = table.has("delistingReturn") ? table.readNumbers("delistingReturn", MISSING_LETTER_CODES) : undefined;
  if (!reasons && !returns) return [];
  if (returns) {
    clearMissingCodes(returns, missingCodes);
    convertToDecimals(
      { ...returns, name, heading: "", getLocation },
      { isInPercent: isInPercent && !returns.hasPercentSigns, outliers },
    );
  }
  const moveFlags = table.has("delistingReason")
    ? table.decode("delistingReason", new Uint8Array(rowCount), (text) => Number(MOVE_REASON.test(text)))
    : undefined;
  const headings = ["delistingReturn", "delistingCode"].map((field) => toHeadingKey(table.getHeading(field)));
  // CIZ stock files may repeat the delisting action in every row of a security.
  const exclusionFlags = readDelistingExclusionFlags(table);
  if (!exclusionFlags && table.has("value") && headings[1] === "delactiontype" && !returns) return [];
  const isLegacy = headings.includes("dlret") || headings.includes("dlstcd");

  const delistings: Delisting[] = [];
  for (let row = 0; row < rowCount; row++) {
    const ret = returns ? returns.values[row] : NaN;
    const reason = reasons ? reasons[row] : DelistingReason.None;
    if ((!ret && reason === DelistingReason.None) || (exclusionFlags && !exclusionFlags[row]) || days[row] === NO_DAY)
      continue;
    const [id, isPerformance] = [readId(row), reason === DelistingReason.Performance && !moveFlags?.[row]];
    if (id)
      delistings.push({
        id,
        month: dayToMonth(days[row]),
        ret,
        isPerformance,
        isLegacy,
        file: name,
        origin: formatOrigin(row),
      });
  }
  return delistings;
}

export async function readDelistings(
  { input, options }: TableSource,
  key: IdColumn,
): Promise<{ delistings: Delisting[]; record: InputFile }> {
  const required = [[key], ["date"], ["delistingReturn"]];
  const table = await readTable(input, { fields: DELISTING_TABLE_FIELDS, required }, options);
  const { name, getLocation } = table;
  const column = {
    ...table.readNumbers("delistingReturn", MISSING_LETTER_CODES),
    name,
    getLocation,
    heading: table.getHeading("delistingReturn"),
  };
  const isInPercent = isPercent(column, { explicitUnits: options?.units, threshold: 1 });
  const days = table.readDays("date", { required: true, months: true });
  if (table.rowCount === 0) table.addWarning("no-delisting-returns", "The table has no rows.");
  return {
    delistings: extractDelistings(table, { ...options, isInPercent }, createIdReader(table, key), days),
    record: table.describe("delistings", "delistings"),
  };
}

/** How to apply delisting returns to the securities of one returns file. */
export interface DelistingPolicy {
  name: string;
  /**
   * Whether the returns include delisting returns. "legacy" means "separate" if the delistings also have CRSP's legacy
   * headings.
   */
  treatment?: "included" | "separate" | "legacy";
  /** Whether the file is in CRSP's monthly CIZ layout without MthDelFlg, so that `treatment` is only the usual case. */
  lacksFlags: boolean;
  /** Securities whose delisting return is separate, regardless of `treatment`. */
  separateIds: ReadonlySet<Id>;
  /** The decimal return that replaces a missing one after a performance delisting. */
  imputedReturn: number;
}

/**
 * Merges the records of one delisting, which may be in two files, dated a month apart, or in two rows for the same
 * month.
 */
function deduplicateDelistings(securityDelistings: Delisting[], isIncluded: boolean): Delisting[] {
  const events: Delisting[] = [];
  for (const next of securityDelistings.sort((a, b) => a.month - b.month)) {
    const last = events.at(-1);
    if (!last || next.month - last.month > 1) events.push(next);
    else if (last.file === next.file && last.month !== next.month) {
      if (isIncluded) last.month = next.month;
      else
        throw createConflictError(
          last.origin,
          next.origin,
          `when ${formatId(next.id)} was delisted`,
          "Give its delisting in that month's row only.",
        );
    } else if (Math.abs(last.ret - next.ret) > 0) {
      throw createConflictError(
        last.origin,
        next.origin,
        `the delisting return of ${formatId(next.id)} in ${formatMonth(next.month)}`,
      );
    } else {
      if (Number.isNaN(last.ret)) last.ret = next.ret;
      last.isPerformance ||= next.isPerformance;
    }
  }
  return events;
}

/**
 * Compounds delisting returns into `panel` in place. Returns the counts of reported and of imputed returns that it
 * applied.
 * @throws If the policy does not say whether the returns already include a reported delisting return.
 */
export function applyDelistings(
  panel: MonthlyPanel<Id>,
  delistings: Delisting[],
  getPolicy: (id: Id) => DelistingPolicy,
): { addedCount: number; imputedCount: number } {
  const { ret } = panel.columns;
  const lastMonth = panel.lastMonths.reduce((latest, month) => Math.max(latest, month), 0);
  const bySecurity = Map.groupBy(delistings, ({ id }) => id);
  const counts = { addedCount: 0, imputedCount: 0 };
  panel.keys.forEach((id, security) => {
    const securityDelistings = bySecurity.get(id);
    if (!securityDelistings) return;
    const { name, imputedReturn, separateIds, lacksFlags, treatment: defaultTreatment } = getPolicy(id);
    const treatment = separateIds.has(id) ? "separate" : defaultTreatment;
    for (const { month, ret: reportedReturn, isPerformance, isLegacy, origin } of deduplicateDelistings(
      securityDelistings,
      treatment === "included",
    )) {
      const [cell, isMissing] = [
        month > lastMonth ? -1 : panel.getCellIndex(security, month),
        Number.isNaN(reportedReturn),
      ];
      if (cell >= 0 && reportedReturn && lacksFlags) {
        throw new DiagnosticError(
          "missing-delisting-flag",
          `MthRet includes only some delisting returns, and without MthDelFlg it is unknown whether it includes that of ${origin}.`,
          {
            file: name,
            hint: "Export MthDelFlg too, or set `delistingReturns: included` or `delistingReturns: separate` for the returns.",
          },
        );
      }
      if (cell < 0 || (isMissing ? !isPerformance : treatment === "included")) continue;
      if (!isMissing && treatment !== "separate" && !(treatment && isLegacy)) {
        throw new TenkayError(
          `${origin} gives a delisting return, and the returns of ${name} may already include it. ` +
            "Set `delistingReturns: included` or `delistingReturns: separate` for the returns.",
        );
      }
      const delistingReturn = isMissing ? imputedReturn : reportedReturn;
      if (delistingReturn !== 0 || Number.isNaN(ret[cell]))
        ret[cell] = Number.isNaN(ret[cell]) ? delistingReturn : (1 + ret[cell]) * (1 + delistingReturn) - 1;
      counts[isMissing ? "imputedCount" : "addedCount"]++;
    }
  });
  return counts;
}
