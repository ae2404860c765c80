// A corpus is a directory of section texts and a filings.csv that lists them, which a study can read directly.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { formatDay } from "../../util/calendar.ts";
import { type ExtractedFiling, type ItemStatus, getSection } from "../../filings/extract.ts";
import type { Section } from "../../filings/section.ts";
import { writeAtomically } from "../write-atomically.ts";

/** A row of filings.csv. `path` is relative to the corpus. */
export type CorpusRow = {
  cik?: number;
  filed?: string;
  form?: string;
  company?: string;
  sic?: number;
  fiscal_year_end?: number;
  accession?: string;
  section: Section;
  path: string;
};

export interface CorpusEntry {
  rows: CorpusRow[];
  /** The sections that a study cannot use. One of low confidence has a `warning`, and its text is at `path`. */
  missing: { section: Section; status: ItemStatus; reason: string; warning?: string; path?: string }[];
}

export const FILINGS_COLUMNS = [
  "cik",
  "filed",
  "form",
  "company",
  "sic",
  "fiscal_year_end",
  "accession",
  "section",
  "path",
];

/** The columns of review.csv, which lists the sections of low confidence. */
export const REVIEW_COLUMNS = ["file", "section", "warning", "path"];

/** Without an accession number, the stem is the source file's name plus a content hash, which keeps it unique. */
function buildFileStem({ header, text }: ExtractedFiling, source: string): string {
  const stem = /([^/\\]*?)(\.\w+)?(\.gz)?$/.exec(source)?.[1].slice(0, 80);
  const name = header.accession ?? `${stem}_${createHash("sha256").update(text).digest("hex").slice(0, 12)}`;
  return name.replace(/[^\w-]/g, "_");
}

/**
 * Writes the texts of a filing's sections under `directory` and returns their rows.
 * @param source The path that the filing was read from, used to name texts that have no accession number.
 */
export function writeSections(
  directory: string,
  filing: ExtractedFiling,
  sections: readonly Section[],
  source = "",
): CorpusEntry {
  const { cik, filed, form, company, sic, fiscalYearEnd, accession } = filing.header;
  const headerFields = {
    cik,
    filed: filed === undefined ? undefined : formatDay(filed),
    form,
    company,
    sic,
    accession,
  };
  const name = buildFileStem(filing, source);
  const entry: CorpusEntry = { rows: [], missing: [] };
  const files: [string, string][] = [];
  for (const section of sections) {
    const { text, status, reason, warning, rejectedText } = getSection(filing, section);
    const path = `text/${cik ?? "unknown"}/${name}_${section}.txt`;
    if (text || rejectedText) files.push([join(directory, path), `${rejectedText ?? text}\n`]);
    if (text) entry.rows.push({ ...headerFields, fiscal_year_end: fiscalYearEnd, section, path });
    else entry.missing.push({ section, status, reason, ...(warning && { warning, path }) });
  }
  writeAtomically(files);
  return entry;
}
