// Reads covariates: numeric columns by firm, with the date on which each row became public.
import { type Day, formatDay } from "../util/calendar.ts";
import { TenkayError } from "../util/errors.ts";
import { createCikResolver, type FirstFilingDays } from "./identifiers/cik-resolver.ts";
import { ID_COLUMNS, ID_FIELDS } from "./identifiers/ids.ts";
import type { LinkGraph } from "./identifiers/links.ts";
import { MISSING_LETTER_CODES } from "./returns/units.ts";
import { clearMissingCodes, isAllNines } from "./returns/missing-codes.ts";
import { AVAILABILITY_FIELDS, readAvailability } from "./covariate-dates.ts";
import { isForwardLookingColumn } from "./event-columns.ts";
import { DiagnosticError } from "../io/diagnostic.ts";
import { createConflictError, type SourceOptions, type TableSource } from "../io/source.ts";
import type { InputFile } from "../io/input-file.ts";
import { toHeadingKey, createLabelField, createMissingHeadingError } from "../io/table/header.ts";
import { type ReadPlan, readTable } from "../io/table/read-table.ts";
import { type InputTable, NO_DAY } from "../io/table/input-table.ts";

export interface Covariates {
  names: string[];
  /** Returns the firm's latest values known before `day`, in the order of `names`, with NaN for missing ones. */
  getValuesBefore(cik: number, day: Day): number[];
}

export const COVARIATE_FIELDS = {
  ...ID_FIELDS,
  ...AVAILABILITY_FIELDS,
  industryFormat: createLabelField("indfmt"),
  dataFormat: createLabelField("datafmt"),
  section: createLabelField("section"),
  accession: createLabelField("accession"),
};

export interface CovariateTable {
  table: InputTable;
  options: SourceOptions;
}

/** Compustat repeats today's value of these fields in every row, so they reveal later events. */
const HEADER_FIELD_HEADING =
  /^(dlrsn|dldte|costat|exchg|ipodate|fyrc|stko|idbflag|pri(usa|can|row)|spc(indcd|seccd|src)|g(group|ind|sector|subind)|ein|phone|fax|addzip)$/;
/** Matches the headings of numeric columns that hold dates or codes. */
export const NON_COVARIATE_HEADING =
  /date[qy]?$|^date|^(f|fiscal)?(year|yr|qtr|quarter)q?$|^(sich?|naicsh?|l?permco|l?iid|index|unnamed\d*|data[cf]qtr|rdq|link(end)?dt|(upd|src)q?)$/;
const FIELD_PREFIX = "column ";

export async function readCovariateTable({ input, options = {} }: TableSource): Promise<CovariateTable> {
  let forwardHeadings: string[] = [];
  const selectColumns = ({ header, selections }: ReadPlan, { name }: { name: string }): ReadPlan => {
    const keys = header.headings.map(toHeadingKey);
    const isUnassigned = (index: number): boolean => !selections.some((pick) => pick.index === index);
    forwardHeadings = header.headings.filter(isForwardLookingColumn);
    const indices =
      options.use?.map((heading) => {
        if (forwardHeadings.map(toHeadingKey).includes(toHeadingKey(heading))) {
          const message = `"${heading}" is measured after the filing date, so it would leak the outcome.`;
          throw new DiagnosticError("look-ahead", message, { file: name, hint: "Remove it from `use`." });
        }
        if (HEADER_FIELD_HEADING.test(toHeadingKey(heading))) {
          throw new DiagnosticError(
            "look-ahead",
            `Compustat's "${heading}" holds today's value in every row, so it reveals later events.`,
            {
              file: name,
              hint: "Remove it from `use`.",
            },
          );
        }
        if (keys.includes(toHeadingKey(heading))) return keys.indexOf(toHeadingKey(heading));
        throw createMissingHeadingError(name, heading, header.headings, "a covariate");
      }) ??
      [...keys.keys()].filter(
        (index) =>
          keys[index] &&
          isUnassigned(index) &&
          !forwardHeadings.includes(header.headings[index]) &&
          !NON_COVARIATE_HEADING.test(keys[index]) &&
          !HEADER_FIELD_HEADING.test(keys[index]),
      );
    const columnIndices = new Map(header.columnsByField);
    const covariatePicks = indices.map((index) => {
      const field = FIELD_PREFIX + keys[index];
      columnIndices.set(field, [...(columnIndices.get(field) ?? []), index]);
      return { field, index, type: "number" as const };
    });
    return { header: { ...header, columnsByField: columnIndices }, selections: [...selections, ...covariatePicks] };
  };
  const required = [ID_COLUMNS, Object.keys(AVAILABILITY_FIELDS)];
  const table = await readTable(input, { fields: COVARIATE_FIELDS, required, plan: selectColumns }, options);
  if (forwardHeadings.length > 0 && !options.use) {
    const message = `These columns are measured after the filing date, so they were rejected as covariates: ${forwardHeadings.join(", ")}.`;
    table.addWarning("look-ahead", message);
  }
  return { table, options };
}

interface CovariateRow {
  cik: number;
  known: Day;
  periodEnd: Day;
  /** Whether the row is in Compustat's financial services format, which repeats a firm's industrial row. */
  isSecondary: boolean;
  /** Distinguishes a firm's filings of one day. It is empty if the table has no such column. */
  accession: string;
  values: number[];
  origin: string;
}

/**
 * Merges rows with the same `known` date, and forward-fills each missing value. If one date discloses several periods,
 * the latest is used. Sorts `rows` in place.
 */
function buildHistory(rows: CovariateRow[], names: string[]): CovariateRow[] {
  const history: CovariateRow[] = [];
  const comparePriority = (a: CovariateRow, b: CovariateRow): number =>
    b.periodEnd - a.periodEnd ||
    Number(a.isSecondary) - Number(b.isSecondary) ||
    b.accession.localeCompare(a.accession, "en");
  rows.sort((a, b) => a.known - b.known || comparePriority(a, b));
  for (const [known, sameDayRows] of Map.groupBy(rows, (row) => row.known)) {
    const values = names.map((name, columnIndex) => {
      const [first, ...rest] = sameDayRows.filter(({ values }) => !Number.isNaN(values[columnIndex]));
      const conflicting = rest.find(
        (row) => comparePriority(row, first) === 0 && row.values[columnIndex] !== first.values[columnIndex],
      );
      if (conflicting)
        throw createConflictError(
          first.origin,
          conflicting.origin,
          `"${name}" of CIK ${first.cik} on ${formatDay(known)}`,
        );
      return (first ?? history.at(-1))?.values[columnIndex] ?? NaN;
    });
    history.push({ ...sameDayRows[0], values });
  }
  return history;
}

/** Returns a column's values, and warns if its minimum or maximum is a repeated number such as -999. */
function readCovariateColumn({ table, options }: CovariateTable, field: string): Float64Array {
  const column = table.readNumbers(field, MISSING_LETTER_CODES);
  clearMissingCodes(column, options.missingCodes);
  const { values } = column;
  for (const sign of [-1, 1]) {
    const extreme = sign * values.reduce((max, value) => (sign * value > max ? sign * value : max), -Infinity);
    const row = values.indexOf(extreme);
    // 99 is the highest percentile rank.
    if (!isAllNines(extreme) || extreme === 99 || row === values.lastIndexOf(extreme)) continue;
    table.addWarning(
      "undeclared-missing-code",
      `${extreme} in column "${table.getHeading(field)}" may be a code for a missing value.`,
      {
        row,
        hint: `If it is, set \`missingCodes: [${extreme}]\`.`,
      },
    );
  }
  return values;
}

/** Returns each row's section if the table has several, as a panel of `tenkay measure` may, and otherwise "". */
function readSections(table: InputTable): string[] {
  const sections = table.readTexts("section");
  return new Set(sections).size > 1 ? sections : sections.map(() => "");
}

/** Lists a covariate for each distinct field and section. */
function listCovariates(
  tables: InputTable[],
  fieldsByTable: string[][],
): { name: string; field: string; section: string }[] {
  const covariates = tables.flatMap((table, tableIndex) =>
    [...new Set(readSections(table))].flatMap((section) =>
      fieldsByTable[tableIndex].map((field) => ({
        name: table.getHeading(field) + (section && ` (${section})`),
        field,
        section,
      })),
    ),
  );
  return [...Map.groupBy(covariates, ({ field, section }) => `${field} ${section}`).values()].map(([first]) => first);
}

/**
 * Joins the tables from `readCovariateTable` by firm, keeping only the firms in `firstFilingDays`.
 * @throws If a table has no numeric column or no such firm, or if two rows give different values for one date.
 */
export function buildCovariates(
  sources: CovariateTable[],
  links: LinkGraph,
  firstFilingDays: FirstFilingDays,
): { covariates: Covariates; inputs: InputFile[] } {
  const tables = sources.map(({ table }) => table);
  const fieldsByTable = tables.map((table) =>
    table.fields.filter((field) => field.startsWith(FIELD_PREFIX) && table.hasNumbers(field)),
  );
  const covariates = listCovariates(tables, fieldsByTable);
  const names = covariates.map(({ name }) => name);
  const rows = tables.flatMap((table, tableIndex) => {
    if (fieldsByTable[tableIndex].length === 0)
      throw new TenkayError(`${table.name} has no numeric column to use as a covariate.`);
    const { knownDays, periodEnds } = readAvailability(table, sources[tableIndex].options);
    const resolveCik = createCikResolver(table, links, firstFilingDays);
    const [industryFormats, dataFormats] = [table.readTexts("industryFormat"), table.readTexts("dataFormat")];
    const [sections, accessions] = [readSections(table), table.readTexts("accession")];
    const columns = new Map(
      fieldsByTable[tableIndex].map((field) => [field, readCovariateColumn(sources[tableIndex], field)]),
    );
    const tableRows = [...knownDays].flatMap((known, row) => {
      // Compustat's summary rows are restated with later information.
      if (known === NO_DAY || /^summ_std$/i.test(dataFormats[row])) return [];
      const cik = resolveCik(row, known);
      if (cik === undefined || !firstFilingDays.has(cik)) return [];
      return {
        cik,
        known,
        periodEnd: periodEnds[row],
        isSecondary: /^fs$/i.test(industryFormats[row]),
        accession: accessions[row],
        values: covariates.map(
          ({ field, section }) => (section === sections[row] ? columns.get(field)?.[row] : NaN) ?? NaN,
        ),
        origin: table.formatOrigin(row),
      };
    });
    if (tableRows.length === 0)
      throw new TenkayError(`No row of ${table.name} matches a firm with filings. Check its identifier columns.`);
    table.notes.push(
      `${tableRows.length} rows match firms with filings. Columns: ${fieldsByTable[tableIndex].map((field) => table.getHeading(field)).join(", ")}.`,
    );
    return tableRows;
  });
  const histories = new Map(
    [...Map.groupBy(rows, ({ cik }) => cik)].map(([cik, firmRows]) => [cik, buildHistory(firmRows, names)]),
  );
  if (histories.size < firstFilingDays.size)
    tables[0].addWarning(
      "missing-covariates",
      `${firstFilingDays.size - histories.size} of the ${firstFilingDays.size} firms with filings have no covariates.`,
    );
  const missingValues = names.map(() => NaN);
  return {
    covariates: {
      names,
      getValuesBefore: (cik, day) => histories.get(cik)?.findLast(({ known }) => known < day)?.values ?? missingValues,
    },
    inputs: tables.map((table) => table.describe("covariates", "covariates")),
  };
}
