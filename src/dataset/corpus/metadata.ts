// Parses filing metadata from a filings table or an edgar-crawler file.
import { type Day, dayToMonth, getLastDayOfMonth } from "../../util/calendar.ts";
import { range } from "../../util/collections.ts";
import { getFiscalYearEndMonth } from "../../filings/fiscal-year-end.ts";
import { FORM_10K } from "../../filings/forms/form-10k.ts";
import { FORM_10Q } from "../../filings/forms/form-10q.ts";
import { FORM_NAMES } from "../../filings/forms/registry.ts";
import { getSectionDefinition, getSectionItem, isWholeReport, type Section, SECTIONS } from "../../filings/section.ts";
import { ID_FIELDS } from "../../market/identifiers/ids.ts";
import { SIC_FIELD } from "../../market/returns/fields.ts";
import { MONTH_NAMES, parseDate } from "../../io/table/dates.ts";
import { createDocumentField, createLabelField } from "../../io/table/header.ts";

/** edgar-crawler has no key for Item 4A. */
const ITEM_NUMBERS = FORM_10K.items.map(({ id }) => id).filter((id) => id !== "4A");

/** Returns edgar-crawler's key for an item: "item_7" for a 10-K's 7, and "part_1_item_2" for a 10-Q's I-2. */
function toItemKey(item: string): string {
  const [, part, number] = /^(?:(I+)-)?(.+)$/.exec(item)!;
  return part ? `part_${part.length}_item_${number}` : `item_${number}`;
}

const QUARTERLY_ITEM_KEYS = FORM_10Q.items.map(({ id }) => toItemKey(id));

/** The number of items in each of Form 8-K's nine sections. Item 2.02 is the second item of the second section. */
const CURRENT_REPORT_ITEM_COUNTS = [5, 6, 3, 2, 8, 6, 1, 1, 1];
const CURRENT_REPORT_ITEM_KEYS = CURRENT_REPORT_ITEM_COUNTS.flatMap((count, index) =>
  range(1, count + 1).map((number) => `item_${index + 1}.0${number}`),
);

/** The columns whose presence shows that a table has a column for each item. */
export const MAIN_ITEM_KEYS = [...listItemKeys("mda"), ...listItemKeys("risk-factors")];

/** Returns edgar-crawler's keys for `section` in all forms. A filing has only its own form's keys. */
export function listItemKeys(section: Section): string[] {
  if (isWholeReport(section))
    return [...ITEM_NUMBERS.map(toItemKey), ...QUARTERLY_ITEM_KEYS, ...CURRENT_REPORT_ITEM_KEYS];
  return FORM_NAMES.flatMap((form) => getSectionItem(section, form) ?? []).map(toItemKey);
}

/** Three items or fewer do not count as the whole report. */
export function hasItemColumns(section: Section, hasField: (field: string) => boolean): boolean {
  return listItemKeys(section).filter((key) => hasField(key)).length > (isWholeReport(section) ? 3 : 0);
}

function getColumnAliases(item: string): string[] {
  return SECTIONS.filter((section) => getSectionItem(section) === item).flatMap(
    (section) => getSectionDefinition(section).columnAliases ?? [],
  );
}

// "date" is not an alias of `filed`: it is often the period end, when the report was not yet public.
export const FILING_FIELDS = {
  ...ID_FIELDS,
  filed: createLabelField(
    "filed",
    "filing date",
    "date filed",
    "filed date",
    "file date",
    "fdate",
    "filed at",
    "filed as of date",
    "filed on",
  ),
  path: createLabelField("path", "file path", "text path", "text file", "file", "local path", "filename"),
  text: createDocumentField("text", "content", "body", "section text", "filing text"),
  section: createLabelField("section", "item"),
  form: createLabelField("form", "form type", "filing type"),
  company: createLabelField("company", "company name", "coname", "conm", "name"),
  sic: SIC_FIELD,
  fiscalYearEnd: createLabelField("fiscal_year_end", "fye", "fyr", "period of report", "period end", "report date"),
  period: createLabelField("period", "period of report", "conformed period of report", "period end", "report date"),
  accession: createLabelField("accession", "accession number", "accession no", "adsh"),
  year: createLabelField("year", "fiscal year"),
  ...Object.fromEntries(
    ITEM_NUMBERS.map((item) => [
      `item_${item}`,
      createDocumentField(`item ${item}`, `section ${item}`, ...getColumnAliases(item)),
    ]),
  ),
  ...Object.fromEntries(QUARTERLY_ITEM_KEYS.map((key) => [key, createDocumentField(key)])),
};

type RejectValue = (problem: string) => never;

function getDayYearEndMonth(day: Day): number {
  const month = dayToMonth(day);
  return getFiscalYearEndMonth((month % 12) + 1, day - getLastDayOfMonth(month - 1));
}

/** Parses the month, 1 to 12, from 12, December, 1231, --12-31 or a full date. Returns 0 if it is unknown. */
export function parseFiscalYearEnd(text: string, reject: RejectValue): number {
  const key = text.toLowerCase().replace(/^--|[.,]0$/g, "");
  if (/^0*$/.test(key)) return 0;
  const [, digits, dayDigits] = /^(\d\d?)$/.exec(key) ?? /^(\d\d?)[-/]?(\d\d)$/.exec(key) ?? [];
  const [, name] = /^(?:\d\d?[ -])?([a-z]{3})[a-z]*\.?(?:[ -]\d\d?)?$/.exec(key) ?? [];
  const { "day-first": dayFirst, "month-first": monthFirst } = parseDate(text);
  const months = new Set([dayFirst, monthFirst].flatMap((day) => (day === undefined ? [] : getDayYearEndMonth(day))));
  let [month] = months.size === 1 ? months : [0];
  if (digits)
    month = Number(digits) > 12 || Number(digits) === 0 ? 0 : getFiscalYearEndMonth(Number(digits), Number(dayDigits));
  else if (name) month = MONTH_NAMES.findIndex((monthName) => monthName.startsWith(name)) + 1;
  return month || reject("is not the end of a fiscal year. Write its month, 1 to 12.");
}

/** Finds an accession number, with or without dashes, and returns it in EDGAR's dashed format. */
export function extractAccession(text: string): string | undefined {
  return /(?<!\d)(\d{10})-?(\d\d)-?(\d{6})(?!\d)/.exec(text)?.slice(1).join("-");
}
