import { monthToYear } from "../../util/calendar.ts";
import { splitIntoChunks } from "../../util/collections.ts";
import { createFormPredicate, DEFAULT_FORMS } from "../../filings/edgar/form-types.ts";
import { findForm } from "../../filings/forms/registry.ts";
import type { Filing } from "../../dataset/filing.ts";
import { isStandardSection, type Section } from "../../filings/section.ts";
import type { SampleDesign } from "../../sample/design.ts";
import { getEntryMonth, getEntryYearRange } from "../../sample/schedule.ts";
import type { DocumentRef } from "../../execution/tasks/documents.ts";
import type { Extraction } from "../../execution/tasks/extract.ts";
import type { StageRunner } from "../stage-runner.ts";

const FILINGS_PER_TASK = 8;
/** Earlier filings are needed for `sample.minDaysSinceLast` and as the reference text of change scores. */
const LOOKBACK_YEARS = 2;

/** The filings, with missing fields filled in from their headers, and the location of each one's sections. */
export interface SectionIndex {
  filings: Filing[];
  locateSection(filing: Filing, section: Section): DocumentRef | { problem: string };
}

export const toDocumentRef = ({ text, origin }: Filing): DocumentRef & { origin: string } => ({ source: text, origin });

/** Extracts `sections` from the raw filings in the study's years. */
export function buildSectionIndex(
  stages: StageRunner,
  filings: Filing[],
  sections: Section[],
  design: SampleDesign,
): Promise<SectionIndex> {
  const [firstYear, lastYear] = getEntryYearRange(design);
  const isStudiedForm = createFormPredicate(design.sample.forms ?? DEFAULT_FORMS);
  const standardSections = sections.filter(isStandardSection);
  const rawFilings = filings.filter(({ section, form, filed }) => {
    const year = monthToYear(getEntryMonth(filed, design));
    return !section && (!form || isStudiedForm(form)) && year >= firstYear - LOOKBACK_YEARS && year <= lastYear;
  });
  return extractRawFilings(stages, filings, standardSections.length > 0 ? rawFilings : [], standardSections);
}

/** Extracts `sections` from `rawFilings`, a subset of `filings`. Fields of the filings table override the header's. */
export async function extractRawFilings(
  stages: StageRunner,
  filings: Filing[],
  rawFilings: Filing[],
  sections: Section[],
): Promise<SectionIndex> {
  const extractions = await stages.runEach(
    "Extracting sections",
    splitIntoChunks(rawFilings, FILINGS_PER_TASK),
    (chunk) => stages.executor.run("extract", { filings: chunk.map(toDocumentRef), sections }),
  );

  const filingsWithHeaders = new Map<Filing, Filing>();
  const sectionsByFiling = new Map<Filing, Extraction["sections"]>();
  extractions.flat().forEach(({ header, sections }, index) => {
    const filing = { ...rawFilings[index] };
    // A quarterly report that the table calls a 10-K must not be studied as one.
    const actualForm = findForm(header.form ?? "");
    if (!filing.form || (actualForm && actualForm !== findForm(filing.form))) filing.form = header.form;
    filing.company ??= header.company;
    filing.accession ??= header.accession;
    filing.period ??= header.period;
    filing.accepted ??= header.accepted;
    filing.sic ??= header.sic;
    filing.fiscalYearEnd ??= header.fiscalYearEnd;
    filingsWithHeaders.set(rawFilings[index], filing);
    sectionsByFiling.set(filing, sections);
  });
  return {
    filings: filings.map((filing) => filingsWithHeaders.get(filing) ?? filing),
    locateSection: (filing, section) =>
      filing.section ? toDocumentRef(filing) : (sectionsByFiling.get(filing)?.[section] ?? { problem: "not read" }),
  };
}
