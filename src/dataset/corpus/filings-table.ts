// Reads a table with a row per filing or section. The text is in a file, in one column, or in a column per item.
import type { Day } from "../../util/calendar.ts";
import { resolveRelativePath } from "../../util/files.ts";
import { FORM_10K } from "../../filings/forms/form-10k.ts";
import { findForm } from "../../filings/forms/registry.ts";
import { isStandardSection, type Section, SECTIONS } from "../../filings/section.ts";
import { isValidLabel, LABEL_REQUIREMENT, toLabelSlug, toSectionName } from "../section-label.ts";
import { parseIsoDay } from "../../filings/edgar/iso-day.ts";
import type { Filing } from "../filing.ts";
import type { TextSource } from "../../io/text-source.ts";
import { createCikResolver } from "../../market/identifiers/cik-resolver.ts";
import { type Id, ID_COLUMNS, listIdColumns, createIdReader, expandWithIssuer } from "../../market/identifiers/ids.ts";
import type { LinkGraph } from "../../market/identifiers/links.ts";
import { readSicCodes } from "../../market/returns/codes.ts";
import type { SourceOptions, TableSource } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import {
  type FieldDefinitions,
  createLabelField,
  createMissingColumnError,
  createMissingHeadingError,
  createNumericField,
} from "../../io/table/header.ts";
import { isMissing } from "../../io/table/missing.ts";
import { type ReadPlan, readTable } from "../../io/table/read-table.ts";
import { NO_DAY, type InputTable } from "../../io/table/input-table.ts";
import {
  extractAccession,
  FILING_FIELDS,
  hasItemColumns,
  listItemKeys,
  MAIN_ITEM_KEYS,
  parseFiscalYearEnd,
} from "./metadata.ts";

export interface CorpusContext {
  links: LinkGraph;
  studyPath: string;
  /** The sections that the study uses. Only these are read from a corpus with a column per item. */
  sections?: readonly Section[];
  /** The headings of the two columns of the filings table that populate `Filing.outcome`. */
  outcomeColumn?: { column: string; known: string };
  /** Whether the table may lack text and paths, because the study reads no documents. */
  isTextOptional?: boolean;
  /** Returns each row's filing date, for a table that has only fiscal years or accession numbers. */
  lookUpFilingDates(
    table: InputTable,
    getText: (row: number) => TextSource,
    yearType: SourceOptions["yearType"],
  ): Promise<Int32Array>;
}

/** The identifiers other than the CIK that a filing's row gives. */
export interface FilingAlias {
  cik: number;
  filed: Day;
  ids: Id[];
  origin: string;
}

export interface CorpusPart {
  filings: Filing[];
  record: InputFile;
  listAliases?: () => FilingAlias[];
}

const EMPTY_TEXT: TextSource = { kind: "inline", text: "" };
const isItem = (field: string): boolean => /^(item|part)_/.test(field);
const MAX_LISTED_LABELS = 5;

/**
 * Keeps one source of text. In order of priority: the column mapped in `columns:`, item columns, a text column, a path
 * column.
 */
function selectTextColumns(
  { header, selections }: ReadPlan,
  name: string,
  { options }: TableSource,
  requestedItems: string[],
  isTextOptional = false,
): ReadPlan {
  const has = (field: string): boolean => header.columnsByField.has(field);
  const explicitField = ["path", "text"].find((field) => options?.columns?.[field] !== undefined);
  const textLocation = explicitField ?? (MAIN_ITEM_KEYS.some(has) ? "items" : has("text") ? "text" : "path");
  if (!has("filed") && !has("year") && !has("accession"))
    throw createMissingColumnError(name, header.headings, ["filed"]);
  if (textLocation === "path" && !has("path") && !isTextOptional)
    throw createMissingColumnError(name, header.headings, ["path", "text"]);
  const isUsed = (field: string): boolean =>
    isItem(field)
      ? textLocation === "items" && requestedItems.includes(field)
      : field === "text"
        ? textLocation === "text"
        : field !== "path" || textLocation === "path";
  return { header, selections: selections.filter(({ field }) => isUsed(field)) };
}

function joinTextSources(parts: TextSource[]): TextSource {
  if (parts.length < 2) return parts[0] ?? EMPTY_TEXT;
  const keys = parts.flatMap((part) => (part.kind === "json" ? part.keys : []));
  return parts[0].kind === "json" ? { ...parts[0], keys } : { kind: "joined", parts };
}

type SectionTexts = { section?: Section; text: TextSource }[];

function createItemTextReader(table: InputTable, sections: readonly Section[]): (row: number) => SectionTexts {
  const availableSections = sections.filter((section) => hasItemColumns(section, (field) => table.has(field)));
  const columns = availableSections.map((section) =>
    listItemKeys(section)
      .filter((item) => table.has(item))
      .map((item) => table.readDocuments(item)),
  );
  return (row) =>
    availableSections.map((section, index) => ({
      section,
      text: joinTextSources(columns[index].flatMap((cells) => cells[row] ?? [])),
    }));
}

/** In a 10-K these numbers are Business and Legal Proceedings, but other forms number their items differently. */
const FORM_SPECIFIC_ITEM = /^((item|section)-?)?[13]$/;

/** The returned function gives undefined for a row without a section. */
export function createSectionReader(table: InputTable, { options }: TableSource): (row: number) => Section | undefined {
  const [labels, forms] = [table.readTexts("section"), table.readTexts("form")];
  const defaultSection = options?.section === undefined ? undefined : toSectionName(options.section);
  const parseLabel = (row: number): Section | undefined => {
    const [label, form] = [labels[row], forms[row]];
    if (isMissing(label)) return defaultSection;
    if (!isValidLabel(label)) table.throwCellError(row, "section", label, `is invalid: ${LABEL_REQUIREMENT}.`);
    const slug = toLabelSlug(label);
    const isOtherForm = !isMissing(form) && findForm(form) !== FORM_10K;
    return isOtherForm && FORM_SPECIFIC_ITEM.test(slug) ? slug : toSectionName(label);
  };
  const sectionCache = new Map<string, Section | undefined>();
  return (row) => sectionCache.getOrInsertComputed(`${forms[row]}\n${labels[row]}`, () => parseLabel(row));
}

/** Custom labels that the study does not use may be misspellings of one that it does. */
function reportUnusedLabels(table: InputTable, filings: Filing[], sections: readonly Section[]): void {
  const labels = filings.flatMap(({ section }) =>
    section === undefined || isStandardSection(section) || sections.includes(section) ? [] : section,
  );
  if (labels.length === 0) return;
  const examples = [...new Set(labels)].slice(0, MAX_LISTED_LABELS).join(", ");
  table.addWarning(
    "unused-labels",
    `${labels.length} rows have a section label that is not used, such as ${examples}.`,
    {
      hint: "Add the label to the sections, or correct it.",
    },
  );
}

function createSingleTextReader(
  table: InputTable,
  source: TableSource,
  studyPath: string,
): (row: number) => SectionTexts {
  const [readSection, paths] = [createSectionReader(table, source), table.readTexts("path")];
  const cells = table.has("text") ? table.readDocuments("text") : table.has("path") ? undefined : [];
  const basePath = "path" in source.input ? source.input.path : studyPath;
  return (row) => {
    const section = readSection(row);
    if (cells) return [{ section, text: cells[row] ?? EMPTY_TEXT }];
    if (isMissing(paths[row]))
      table.throwCellError(row, "path", paths[row], "needs a file. Fill it in, or remove the row.");
    return [{ section, text: { kind: "file", path: resolveRelativePath(basePath, paths[row]) } }];
  };
}

function createOutcomeReader(table: InputTable): (row: number) => Filing["outcome"] {
  if (!table.has("outcome")) return () => undefined;
  const [{ values }, days] = [
    table.readNumbers("outcome", { booleans: true }),
    table.readDays("outcomeKnown", { months: true }),
  ];
  return (row) => {
    if (Number.isNaN(values[row])) return undefined;
    if (days[row] === NO_DAY)
      table.throwCellError(row, "outcomeKnown", "", "needs the date on which the outcome became known.");
    return { value: values[row], known: days[row] };
  };
}

function createFilingBuilder(
  table: InputTable,
  days: Int32Array,
): (row: number, cik: number, text: SectionTexts[number]) => Filing {
  const [forms, companies, accessions] = ["form", "company", "accession"].map((field) => table.readTexts(field));
  const industries = table.has("sic") ? readSicCodes(table) : undefined;
  const yearEnds = table.has("fiscalYearEnd")
    ? table.decode("fiscalYearEnd", new Uint8Array(table.rowCount), (text, row) =>
        parseFiscalYearEnd(text, (problem) => table.throwCellError(row, "fiscalYearEnd", text, problem)),
      )
    : undefined;
  // Nothing depends on the period, so a cell that is not an unambiguous date is left blank.
  const periods = table.readTexts("period").map((text) => parseIsoDay(text.slice(0, "YYYY-MM-DD".length)));
  const readOutcome = createOutcomeReader(table);
  return (row, cik, { section, text }) => ({
    cik,
    filed: days[row],
    section,
    text,
    form: isMissing(forms[row]) ? undefined : forms[row],
    company: companies[row] || undefined,
    accession: extractAccession(accessions[row]),
    period: periods[row],
    sic: industries?.[row] || undefined,
    fiscalYearEnd: yearEnds?.[row] || undefined,
    outcome: readOutcome(row),
    origin: table.formatOrigin(row),
  });
}

export async function readFilingsTable(source: TableSource, context: CorpusContext): Promise<CorpusPart> {
  const { links, outcomeColumn, sections = SECTIONS } = context;
  const fields: FieldDefinitions = {
    ...FILING_FIELDS,
    ...(outcomeColumn && {
      outcome: createNumericField(outcomeColumn.column),
      outcomeKnown: createLabelField(outcomeColumn.known),
    }),
  };
  const buildPlan = (defaultPlan: ReadPlan, { name }: { name: string }): ReadPlan => {
    const missingField = (["outcome", "outcomeKnown"] as const).find(
      (field) => field in fields && !defaultPlan.header.columnsByField.has(field),
    );
    if (missingField)
      throw createMissingHeadingError(name, fields[missingField].names[0], defaultPlan.header.headings, "the outcome");
    return selectTextColumns(
      defaultPlan,
      name,
      source,
      [
        ...sections.flatMap(listItemKeys),
        ...(defaultPlan.header.columnsByField.has("filed") ? [] : listItemKeys("mda")),
      ],
      context.isTextOptional,
    );
  };
  const table = await readTable(source.input, { fields, required: [ID_COLUMNS], plan: buildPlan }, source.options);
  const hasItems = !table.has("path") && !table.has("text") && (!context.isTextOptional || table.fields.some(isItem));
  const readTexts = hasItems
    ? createItemTextReader(table, sections)
    : createSingleTextReader(table, source, context.studyPath);
  const readDatingTexts = hasItems ? createItemTextReader(table, ["mda"]) : readTexts;
  const days = table.has("filed")
    ? table.readDays("filed", { required: true })
    : await context.lookUpFilingDates(
        table,
        (row) => readDatingTexts(row)[0]?.text ?? EMPTY_TEXT,
        source.options?.yearType,
      );

  const [resolveCik, buildFiling] = [createCikResolver(table, links), createFilingBuilder(table, days)];
  const filings: Filing[] = [];
  const retainedRows: [row: number, cik: number][] = [];
  let [unlinkedCount, unusedCount] = [0, 0];
  days.forEach((filed, row) => {
    if (filed === NO_DAY) return;
    const cik = resolveCik(row, filed);
    if (cik === undefined && !table.has("cik")) return unlinkedCount++;
    if (cik === undefined) return table.throwCellError(row, "cik", "", "needs a CIK. Fill it in, or remove the row.");
    const texts = readTexts(row);
    for (const text of texts) filings.push(buildFiling(row, cik, text));
    return texts.length > 0 ? retainedRows.push([row, cik]) : unusedCount++;
  });
  if (unlinkedCount > 0)
    table.addWarning("unlinked-filings", `${unlinkedCount} rows were excluded because no link maps them to a CIK.`);
  if (context.sections) reportUnusedLabels(table, filings, context.sections);
  if (unusedCount > 0) table.notes.push(`${unusedCount} rows contain only items that the study does not use.`);

  const listAliases = (): FilingAlias[] =>
    listIdColumns(table)
      .filter((column) => column !== "cik")
      .flatMap((column) => {
        const readId = createIdReader(table, column);
        return retainedRows.flatMap(([row, cik]) => {
          const id = readId(row);
          return id ? { cik, filed: days[row], ids: expandWithIssuer(id), origin: table.formatOrigin(row) } : [];
        });
      });
  const textDescription = hasItems
    ? "a column for each item"
    : table.has("text")
      ? "a text column"
      : table.has("path")
        ? "paths"
        : "no text";
  return { filings, listAliases, record: table.describe("filings", `filings with ${textDescription}`) };
}
