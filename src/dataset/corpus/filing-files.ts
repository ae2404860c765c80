// Reads corpora with one file per filing: EDGAR submissions, edgar-crawler's JSON, and Loughran and McDonald's 10-X
// files.
import { TenkayError } from "../../util/errors.ts";
import { type FileSource, isGzip } from "../../util/files.ts";
import { parseFilingHeader } from "../../filings/header.ts";
import { isStandardSection, type Section } from "../../filings/section.ts";
import { decompressFile } from "../documents.ts";
import { findOriginalForm } from "../../filings/edgar/form-types.ts";
import { parseIsoDay } from "../../filings/edgar/iso-day.ts";
import type { Filing } from "../filing.ts";
import { getCik } from "../../market/identifiers/cik-resolver.ts";
import { parseId } from "../../market/identifiers/ids.ts";
import { parseSic } from "../../market/returns/codes.ts";
import { isMissing } from "../../io/table/missing.ts";
import { parseJsonObject } from "../../io/table/json.ts";
import { formatCellValue } from "../../io/table/values.ts";
import { extractAccession, listItemKeys, parseFiscalYearEnd } from "./metadata.ts";

/** The `readAs` label of each format. */
export const CORPUS_FORMATS = {
  submissions: "EDGAR submissions",
  crawler: "edgar-crawler JSON",
  tenX: "Loughran-McDonald 10-X",
};

export const TEN_X_FILE_NAME = /(?:^|\/)(\d{8})_([\w-]+?)_edgar_data_(\d+)_(\d{10}-\d\d-\d{6})(?:_\d+)?\.txt(?:\.gz)?$/;
/** Enough for the metadata, which precedes the text. */
const HEAD_BYTES = 4096;

async function readHead(files: FileSource, path: string): Promise<string> {
  const stored = await (files.readPart?.(path, 0, HEAD_BYTES) ?? files.read(path));
  const bytes = isGzip(stored) ? await decompressFile(files, path, await files.read(path)) : stored;
  return new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES));
}

const SUBMISSION_START = /^\s*(-----BEGIN PRIVACY|<(SEC|IMS)-(DOCUMENT|HEADER)>|<SUBMISSION>)/;

/** Reads the metadata in a full submission's header. Returns undefined if the file is not a submission. */
export async function readSubmissionFiling(files: FileSource, path: string): Promise<Filing | undefined> {
  const head = /\.(txt|nc|sgml)(\.gz)?$/i.test(path) ? await readHead(files, path) : "";
  if (!SUBMISSION_START.test(head)) return undefined;
  const { cik, filed, form, accession, company, sic, fiscalYearEnd } = parseFilingHeader(head);
  if (!cik || !filed) return undefined;
  return { cik, filed, text: { kind: "file", path }, form, accession, company, sic, fiscalYearEnd, origin: path };
}

/** Takes the CIK, date, form and accession number from the file name, and the other metadata from the header. */
export async function readTenXFiling(files: FileSource, path: string): Promise<Filing> {
  const [, date, type, cik, accession] = TEN_X_FILE_NAME.exec(path) ?? [];
  const filed = parseIsoDay(date);
  if (filed === undefined) throw new TenkayError(`The name of ${path} does not start with a date. Restore its name.`);
  const form = type.replace(/-A$/, "/A");
  const head = findOriginalForm(form) ? await readHead(files, path) : "";
  const { period, accepted } = parseFilingHeader(head);
  const yearEnd = /FISCAL YEAR END:\s*((?:0[1-9]|1[0-2])\d\d)/.exec(head)?.[1] ?? "";
  return {
    cik: Number(cik),
    filed,
    text: { kind: "file", path },
    form,
    accession,
    period,
    accepted,
    company: /COMPANY CONFORMED NAME:[ \t]*(.*\S)/.exec(head)?.[1],
    sic: Number(/INDUSTRIAL CLASSIFICATION:.*?(\d{4})\]?\s*$/m.exec(head)?.[1]) || undefined,
    fiscalYearEnd: parseFiscalYearEnd(yearEnd, createRejecter(path, "FISCAL YEAR END", yearEnd)) || undefined,
    origin: path,
  };
}

const createRejecter =
  (path: string, key: string, text: string) =>
  (problem: string): never => {
    throw new TenkayError(`${path}: ${JSON.stringify(text.slice(0, 60))} under "${key}" ${problem}`);
  };

/** Reads the metadata of an edgar-crawler file without parsing its items. Returns undefined for any other file. */
export async function readCrawlerMetadata(
  files: FileSource,
  path: string,
): Promise<Record<string, unknown> | undefined> {
  if (!/\.json(\.gz)?$/i.test(path)) return undefined;
  const [, metadata] = /^\s*(\{[^{]*?),\s*"(?:item|part|section)_[\w.]+"\s*:/.exec(await readHead(files, path)) ?? [];
  if (!metadata?.includes('"filing_type"') || !metadata.includes('"filing_date"')) return undefined;
  return parseJsonObject(new TextEncoder().encode(`${metadata}}`), path);
}

export function buildCrawlerFilings(
  path: string,
  metadata: Record<string, unknown>,
  sections: readonly Section[],
): Filing[] {
  const getText = (key: string): string =>
    isMissing(formatCellValue(metadata[key])) ? "" : formatCellValue(metadata[key]);
  const rejectKey = (key: string): ((problem: string) => never) => createRejecter(path, key, getText(key));
  const filing = {
    cik: getCik({ id: parseId("cik", getText("cik")) ?? rejectKey("cik")("is not a CIK. Correct the value.") }),
    filed: parseIsoDay(getText("filing_date")) ?? rejectKey("filing_date")("is not a date. Write it as YYYY-MM-DD."),
    form: getText("filing_type") || undefined,
    accession: extractAccession(getText("filename")),
    period: parseIsoDay(getText("period_of_report")),
    company: getText("company") || undefined,
    sic: parseSic(getText("sic"), rejectKey("sic")) || undefined,
    fiscalYearEnd: parseFiscalYearEnd(getText("fiscal_year_end"), rejectKey("fiscal_year_end")) || undefined,
    origin: path,
  };
  return sections.filter(isStandardSection).map((section) => ({
    ...filing,
    section,
    text: { kind: "json", path, keys: listItemKeys(section) },
  }));
}
