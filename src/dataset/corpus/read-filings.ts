// Merges all sources of filings into one deduplicated list.
import { formatDay } from "../../util/calendar.ts";
import { computeSha256 } from "../../util/digest.ts";
import { TenkayError } from "../../util/errors.ts";
import type { FileSource } from "../../util/files.ts";
import { SECTIONS } from "../../filings/section.ts";
import { readDocument } from "../documents.ts";
import { normalizeFormType } from "../../filings/edgar/form-types.ts";
import { type Filing, findFirstFilingDays } from "../filing.ts";
import { getIdKind } from "../../market/identifiers/ids.ts";
import type { FirstFilingDays } from "../../market/identifiers/cik-resolver.ts";
import type { IdLink } from "../../market/identifiers/links.ts";
import { createConflictError, readSequentially, mergeDirectoryRecords, type TableSource } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import { getInputName } from "../../io/table/open.ts";
import {
  CORPUS_FORMATS,
  readCrawlerMetadata,
  buildCrawlerFilings,
  readSubmissionFiling,
  TEN_X_FILE_NAME,
  readTenXFiling,
} from "./filing-files.ts";
import { type FilingAlias, type CorpusContext, type CorpusPart, readFilingsTable } from "./filings-table.ts";
import type { FilingDateLookup } from "./index-dates.ts";

/**
 * A filing can precede its portfolio entry by a year, and is then held for another. Bids in the year before the filing
 * also need the link.
 */
const [ALIAS_DAYS_AFTER_FILING, ALIAS_DAYS_BEFORE_FILING] = [762, 366];

type ReadFilingsContext = Omit<CorpusContext, "lookUpFilingDates"> & { files: FileSource };

/**
 * A filing's ticker or other identifier is valid until a later filing gives the firm a different one, or gives it to
 * another firm.
 */
function buildAliasLinks(aliases: FilingAlias[], firstFilingDays: FirstFilingDays): IdLink[] {
  const links = aliases
    .toSorted((a, b) => a.filed - b.filed)
    .map(({ cik, filed, ids, origin }) => {
      return {
        ids: [`cik:${cik}` as const, ...ids],
        filed,
        // Otherwise the link would reach back to an earlier filing, at whose entry it was not known.
        from: filed === firstFilingDays.get(cik) ? filed - ALIAS_DAYS_BEFORE_FILING : filed,
        to: filed + ALIAS_DAYS_AFTER_FILING,
        origin,
        isImplied: true,
      };
    });
  const byFirm = Map.groupBy(links, ({ ids }) => `${ids[0]} ${getIdKind(ids[1])}`);
  for (const group of [...byFirm.values(), ...Map.groupBy(links, ({ ids }) => ids[1]).values()]) {
    const days = [...Map.groupBy(group, ({ filed }) => filed)];
    days.forEach(([filed, sameDayLinks], index) => {
      for (const link of sameDayLinks) {
        link.to = Math.min(link.to, (days[index + 1]?.[0] ?? Infinity) - 1);
        if (index > 0) link.from = filed;
      }
    });
  }
  return links;
}

async function readCorpusPart(source: TableSource, context: CorpusContext & ReadFilingsContext): Promise<CorpusPart> {
  const { files, sections = SECTIONS } = context;
  const path = getInputName(source.input);
  const createPart = async (readAs: string, filings: Filing[]): Promise<CorpusPart> => {
    if (context.outcomeColumn)
      throw new TenkayError(`${path} cannot have an outcome column. List the filings in a table.`);
    // The documents themselves are hashed when they are read.
    const sha256 = await computeSha256(JSON.stringify(filings.map((filing) => ({ ...filing, text: 0, origin: 0 }))));
    return { filings, record: { role: "filings", path, readAs, rows: 1, sha256, notes: [], warnings: [] } };
  };
  if ("rows" in source.input) return readFilingsTable(source, context);
  if (TEN_X_FILE_NAME.test(path)) return createPart(CORPUS_FORMATS.tenX, [await readTenXFiling(files, path)]);
  const submission = await readSubmissionFiling(files, path);
  if (submission) return createPart(CORPUS_FORMATS.submissions, [submission]);
  const metadata = await readCrawlerMetadata(files, path);
  if (metadata) return createPart(CORPUS_FORMATS.crawler, buildCrawlerFilings(path, metadata, sections));
  if (source.directory && /\.(txt|html?)(\.gz)?$/i.test(path)) {
    throw new TenkayError(
      `${source.directory} contains documents without a CIK or filing date, such as ${path}. ` +
        "Set data.filings to a table with the columns cik, filed and path, or create one with `tenkay extract`.",
    );
  }
  return readFilingsTable(source, context);
}

/**
 * Sorts filings and removes identical ones. Two filings of one firm and date are both kept if their section, form or
 * accession number differs.
 * @throws If two filings have the same key but different content.
 */
async function deduplicateFilings(files: FileSource, filings: Filing[]): Promise<Filing[]> {
  const getSortKey = ({ section, form = "", accession }: Filing): string =>
    [section, normalizeFormType(form), accession].join();
  const compare = (a: Filing, b: Filing): number =>
    a.cik - b.cik || a.filed - b.filed || Number(getSortKey(a) > getSortKey(b)) - Number(getSortKey(a) < getSortKey(b));
  const computeFingerprint = async ({ text, sic, fiscalYearEnd, outcome }: Filing): Promise<string> =>
    JSON.stringify([sic, fiscalYearEnd, outcome, await computeSha256(await readDocument(files, text))]);
  const distinct: Filing[] = [];
  for (const filing of filings.toSorted(compare)) {
    const previous = distinct.at(-1);
    if (!previous || compare(previous, filing) !== 0) distinct.push(filing);
    else if ((await computeFingerprint(previous)) !== (await computeFingerprint(filing))) {
      const subject = `the filing of CIK ${previous.cik} on ${formatDay(previous.filed)}`;
      throw createConflictError(
        previous.origin,
        filing.origin,
        subject,
        "Remove one row, or distinguish them by section, form or accession.",
      );
    }
  }
  return distinct;
}

/** Reads all `sources`. The result's `buildLinks` creates the links between CIKs and the filings' other identifiers. */
export async function readFilings(
  sources: TableSource[],
  indexSources: TableSource[],
  context: ReadFilingsContext,
): Promise<{ filings: Filing[]; firstFilingDays: FirstFilingDays; buildLinks: () => IdLink[]; inputs: InputFile[] }> {
  let dateLookup: FilingDateLookup | undefined;
  const lookUpFilingDates: CorpusContext["lookUpFilingDates"] = async (table, getText, yearType) => {
    if (indexSources.length === 0) {
      throw new TenkayError(
        `${table.name} has no filing dates, and a fiscal year does not determine when a report became public. ` +
          "Map its date column with `columns: { filed: HEADING }`, or set data.indexes to EDGAR's quarterly indexes.",
      );
    }
    const indexDates = await import("./index-dates.ts");
    dateLookup ??= new indexDates.FilingDateLookup(
      context.files,
      await indexDates.readIndexes(context.files, indexSources),
    );
    return dateLookup.lookUp(table, getText, yearType);
  };
  const parts = await readSequentially(sources, (source) => readCorpusPart(source, { ...context, lookUpFilingDates }));
  dateLookup?.validate();
  const inputs = await mergeDirectoryRecords(
    sources,
    parts.map(({ record }) => record),
  );
  const allFilings = parts.flatMap(({ filings }) => filings);
  if (allFilings.length === 0)
    throw new TenkayError(
      `${inputs[0].path} contains no filings that the study can use. ${[...inputs[0].notes, ...inputs[0].warnings.map(({ message }) => message)].join(" ")}`.trim(),
    );
  const filings = await deduplicateFilings(context.files, allFilings);
  if (filings.length < allFilings.length)
    inputs[0].notes.push(`${allFilings.length - filings.length} duplicate filings were removed.`);
  const firstFilingDays = findFirstFilingDays(filings);
  const buildLinks = (): IdLink[] =>
    buildAliasLinks(
      parts.flatMap(({ listAliases }) => listAliases?.() ?? []),
      firstFilingDays,
    );
  return { filings, firstFilingDays, buildLinks, inputs: [...inputs, ...(dateLookup?.index.inputs ?? [])] };
}
