// The sections of a filing that a study can use. To add one, append an entry to SECTION_DEFINITIONS.
import { DEFAULT_FORMS, findOriginalForm, isAnnualReport } from "./edgar/form-types.ts";
import type { FormName, Item } from "./forms/registry.ts";

export interface SectionDefinition<Name extends string = StandardSection> {
  /** The value used in study files, on the command line and in output files. */
  name: Name;
  /** The display name in reports. */
  label: string;
  /** Completes "tf-idf of the …". The default is `label`. */
  shortLabel?: string;
  /** The section's item in each form that has it. Undefined if the section is the whole report. */
  items?: Partial<Record<FormName, Item>>;
  /** Matches the section's spellings in a filings table's `section` column, after `toHeadingKey`. */
  namePattern: RegExp;
  /** Headings of a filings-table column that holds the section's text, besides "item N" and "section N". */
  columnAliases?: readonly string[];
  /** Whether `tenkay fetch filings` stores the section when `--sections` is omitted. */
  isFetchedByDefault?: boolean;
}

const SECTION_DEFINITIONS = [
  {
    name: "whole",
    label: "The whole report",
    shortLabel: "whole report",
    namePattern: /^(whole|full|fulltext|all|10k|10q)$/,
  },
  {
    name: "mda",
    label: "Management's Discussion and Analysis",
    shortLabel: "MD&A",
    items: { "10-K": "7", "10-Q": "I-2" },
    namePattern: /^((item|section)?7|(part(1|i)item|i)2|mda|mdanda|(item7)?managements?discussion.*)$/,
    columnAliases: ["mda"],
    isFetchedByDefault: true,
  },
  {
    name: "risk-factors",
    label: "Risk Factors",
    items: { "10-K": "1A", "10-Q": "II-1A" },
    namePattern: /^((item|section)?1a|(part(2|ii)item|ii)1a|(item1a)?riskfactors?|rf)$/,
    columnAliases: ["risk factors"],
    isFetchedByDefault: true,
  },
  {
    name: "business",
    label: "Business",
    shortLabel: "Business section",
    items: { "10-K": "1" },
    namePattern: /^((item|section)?1|(item1)?business)$/,
  },
  {
    name: "legal-proceedings",
    label: "Legal Proceedings",
    items: { "10-K": "3", "10-Q": "II-1" },
    namePattern: /^((item|section)?3|(part(2|ii)item|ii)1|(item3)?legalproceedings?)$/,
    columnAliases: ["legal proceedings"],
  },
  {
    name: "market-risk",
    label: "Quantitative and Qualitative Disclosures About Market Risk",
    shortLabel: "market risk disclosures",
    items: { "10-K": "7A", "10-Q": "I-3" },
    namePattern: /^((item|section)?7a|(part(1|i)item|i)3|(item7a)?(quantitativeandqualitative.*|marketrisks?))$/,
    columnAliases: ["market risk"],
  },
] as const satisfies readonly SectionDefinition<string>[];

export type StandardSection = (typeof SECTION_DEFINITIONS)[number]["name"];

/** A standard section, or a custom label from a filings table's `section` column, such as "earnings-call". */
export type Section = StandardSection | (string & {});

/** The standard section names, in definition order. */
export const SECTIONS: readonly StandardSection[] = SECTION_DEFINITIONS.map(({ name }) => name);

export const DEFAULT_FETCH_SECTIONS = SECTIONS.filter((name) => getSectionDefinition(name).isFetchedByDefault);

export const DEFAULT_EXTRACT_SECTIONS = SECTIONS.filter(
  (name) => isWholeReport(name) || DEFAULT_FETCH_SECTIONS.includes(name),
);

export function isStandardSection(section: Section): section is StandardSection {
  return SECTIONS.some((name) => name === section);
}

export function getSectionDefinition(section: StandardSection): SectionDefinition {
  return SECTION_DEFINITIONS[SECTIONS.indexOf(section)];
}

export function isWholeReport(section: Section): boolean {
  return isStandardSection(section) && getSectionDefinition(section).items === undefined;
}

/** Returns undefined if `section` is the whole report, or if `form` has no such section. */
export function getSectionItem(section: Section, form: FormName = "10-K"): Item | undefined {
  return isStandardSection(section) ? getSectionDefinition(section).items?.[form] : undefined;
}

/** False if `section` is an item that filings of `form` never contain, such as Business in a 10-Q. */
export function isSectionInForm(section: Section, form: string): boolean {
  const formName = findOriginalForm(form);
  return !formName || !getSectionItem(section) || getSectionItem(section, formName) !== undefined;
}

/** Returns a noun phrase without an article, such as "MD&A" or "earnings-call text". */
export function formatSectionLabel(section: Section): string {
  if (!isStandardSection(section)) return `${section} text`;
  const { label, shortLabel = label } = getSectionDefinition(section);
  return shortLabel;
}

/** Returns a sentence for the report, such as "Item 1A, Risk Factors." The item number is the 10-K's. */
export function describeSection(section: Section, forms = DEFAULT_FORMS): string {
  if (!isStandardSection(section)) return "The texts with this label in the filings table.";
  const item = forms.every(isAnnualReport) && getSectionItem(section);
  return `${item ? `Item ${item}, ` : ""}${getSectionDefinition(section).label}.`;
}
