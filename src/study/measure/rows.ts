// Plans the rows of the panel, and fills in their text measures.
import { splitIntoChunks } from "../../util/collections.ts";
import { TenkayError } from "../../util/errors.ts";
import { normalizeFormType } from "../../filings/edgar/form-types.ts";
import { isWholeReport, type Section, SECTIONS } from "../../filings/section.ts";
import type { Filing } from "../../dataset/filing.ts";
import { findPreviousFilings } from "../../dataset/previous-filing.ts";
import type { DocumentRef } from "../../execution/tasks/documents.ts";
import type { DocumentMeasures, MeasureTask } from "../../execution/tasks/measure.ts";
import { getMaxBatchSize } from "../plan/corpus.ts";
import { extractRawFilings, type SectionIndex } from "../plan/sections.ts";
import type { StageRunner } from "../stage-runner.ts";

/** In filings. Groups hold whole firms, so that a shard needs no other shard's documents. */
const MAX_GROUP_SIZE = 128;

/** One filing and section. It has either `text` or `problem`. */
export interface PanelRow {
  filing: Filing;
  section: Section;
  previous?: PanelRow;
  text?: DocumentMeasures;
  /** Why the section has no measures. */
  problem?: string;
}

interface PlannedRow extends PanelRow {
  previous?: PlannedRow;
  document?: DocumentRef;
}

/** @throws If no filing can have one of the `requested` sections. */
export function selectSections(filings: Filing[], requested?: readonly Section[]): readonly Section[] {
  const labels = new Set(filings.map(({ section }) => section));
  const labelledSections = [...labels].filter((section) => section !== undefined).sort();
  if (!requested)
    return labels.has(undefined)
      ? [...new Set([...SECTIONS.filter(isWholeReport), ...labelledSections])]
      : labelledSections;
  const availableSections = labels.has(undefined) ? [...new Set([...SECTIONS, ...labelledSections])] : labelledSections;
  const missingSection = requested.find((section) => !availableSections.includes(section));
  if (missingSection === undefined) return requested;
  throw new TenkayError(
    `The filings have no "${missingSection}" section; they have ${availableSections.join(", ")}. Change the sections.`,
  );
}

/** Splits `filings`, which are sorted by firm, into groups of whole firms. */
function groupFirms(filings: Filing[]): Filing[][] {
  const groups: Filing[][] = [];
  for (const firmFilings of Map.groupBy(filings, ({ cik }) => cik).values()) {
    const last = groups.at(-1);
    if (last && last.length + firmFilings.length <= MAX_GROUP_SIZE) last.push(...firmFilings);
    else groups.push(firmFilings);
  }
  return groups;
}

/** Returns a row for each filing and section. In `filings`, each section of a filing can be an element of its own. */
function planRows(filings: Filing[], sections: readonly Section[], sectionIndex: SectionIndex): PlannedRow[] {
  const getKey = ({ cik, filed, form = "", accession }: Filing): string =>
    [cik, filed, normalizeFormType(form), accession].join();
  const rowsByFiling = [...Map.groupBy(filings, getKey).values()].flatMap((parts) => {
    // Two raw filings of one day that lack an accession number are separate filings.
    const rawParts = parts.filter(({ section }) => !section);
    return (rawParts.length > 0 ? rawParts : [undefined]).map((rawPart) =>
      sections.map((section): PlannedRow => {
        const filing = parts.find((part) => part.section === section) ?? rawPart;
        if (!filing) return { filing: parts[0], section, problem: "not in the filings table" };
        const location = sectionIndex.locateSection(filing, section);
        return { filing, section, ...("problem" in location ? location : { document: location }) };
      }),
    );
  });
  const dated = rowsByFiling.map((rows) => ({ ...rows[0].filing, rows }));
  for (const [current, previous] of findPreviousFilings(dated))
    current.rows.forEach((row, index) => (row.previous = previous.rows[index]));
  return rowsByFiling.flat();
}

function splitIntoBatches(rows: PlannedRow[]): PlannedRow[][] {
  const rowsBySection = Map.groupBy(
    rows.filter(({ document }) => document),
    ({ section }) => section,
  );
  return [...rowsBySection].flatMap(([section, sectionRows]) => {
    const batchCount = Math.ceil(sectionRows.length / getMaxBatchSize(section));
    return splitIntoChunks(sectionRows, Math.ceil(sectionRows.length / batchCount));
  });
}

/**
 * Extracts and measures `sections` of `filings`, or of the current shard's share of the firms.
 * @param filings Sorted by firm and filing date.
 */
export async function measureRows(
  stages: StageRunner,
  filings: Filing[],
  sections: readonly Section[],
  settings: Pick<MeasureTask, "lists" | "complexSyllables">,
): Promise<PanelRow[]> {
  const { shard } = stages.options;
  const groups = groupFirms(filings).filter((_, index) => !shard || index % shard.count === shard.index);
  const shardFilings = groups.flat();
  const rawFilings = shardFilings.filter(({ section }) => !section);
  const sectionIndex = await extractRawFilings(stages, shardFilings, rawFilings, [...sections]);
  let offset = 0;
  const rowGroups = groups.map(({ length }) =>
    planRows(sectionIndex.filings.slice(offset, (offset += length)), sections, sectionIndex),
  );

  await stages.runEach("Measuring text", rowGroups.flatMap(splitIntoBatches), async (rows) => {
    const previousRows = rows.flatMap(({ previous }) => (previous?.document ? previous : []));
    const taskRows = [...new Set([...rows, ...previousRows])];
    const results = await stages.executor.run("measure", {
      ...settings,
      documents: taskRows.map(({ document }) => document!),
      previousIndices: taskRows.map(({ previous }) => (previous ? taskRows.indexOf(previous) : -1)),
    });
    rows.forEach((row, index) => {
      if (results[index].wordCount > 0) row.text = results[index];
      else row.problem = results[index].defect ?? "no text";
    });
  });
  return rowGroups.flat();
}
