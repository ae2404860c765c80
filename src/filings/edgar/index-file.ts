import type { Day } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import { parseIsoDay } from "./iso-day.ts";

/** One party to one filing. A filing with two parties, such as a tender offer, has two rows. */
export interface IndexRow {
  cik: number;
  company: string;
  form: string;
  filed: Day;
  /** Relative to /Archives/, as in the index. */
  path: string;
  /** Always digits and dashes, as in 0000320193-23-000106. */
  accession: string;
}

type IndexFields = [cik: string, company: string, form: string, filed: string, path: string];

const HEADER_LINE = /^\s*(CIK\s*\||Form Type\s+Company Name|Company Name\s+Form Type)/i;
/** Blank lines, the separator line, and the continuation of a wrapped header. */
const IGNORED_LINE = /^[\s|-]*$|^\s*Date Filed/i;
const ACCESSION = /(\d{10}-\d\d-\d{6})\.txt$/;
const MAX_LINE_LENGTH = 1000;

/**
 * Parses an EDGAR index: master, form or company; quarterly or daily.
 * @param bytes The decompressed file.
 * @param name Used in error messages.
 * @throws TenkayError if the header line is missing or a row is malformed.
 */
export function parseIndex(bytes: Uint8Array, name: string): IndexRow[] {
  const lines = new TextDecoder("latin1").decode(bytes).split(/\r\n?|\n/);
  // A byte order mark, read as Latin-1.
  lines[0] = lines[0].replace(/^ï»¿/, "");
  const headerIndex = lines.findIndex((line) => HEADER_LINE.test(line));
  if (headerIndex < 0) {
    throw new TenkayError(
      `${name} is not an EDGAR index: it has no heading such as "CIK|Company Name|Form Type|Date Filed|Filename". ` +
        "Give a master, form or company index.",
    );
  }
  const splitLine = lines[headerIndex].includes("|") ? splitMasterLine : createFixedWidthSplitter(lines, headerIndex);
  const dayCache = new Map<string, Day | undefined>();
  const rows: IndexRow[] = [];
  for (let lineIndex = headerIndex + 1; lineIndex < lines.length; lineIndex++) {
    const line = lines[lineIndex];
    const [cik = "", company = "", form = "", date = "", path = ""] =
      line.length > MAX_LINE_LENGTH ? [] : splitLine(line);
    if (!dayCache.has(date)) dayCache.set(date, parseIsoDay(date));
    const filed = dayCache.get(date);
    const accession = ACCESSION.exec(path)?.[1];
    if (filed !== undefined && accession && /^\d{1,10}$/.test(cik)) {
      rows.push({ cik: Number(cik), company, form, filed, path, accession });
    } else if (!IGNORED_LINE.test(line) && !isPreamble(line)) {
      throw new TenkayError(
        `${name}, line ${lineIndex + 1}: "${line.slice(0, 160).trim()}" lacks a CIK, a date as YYYY-MM-DD or a file name. ` +
          "If the index was truncated or edited, download it again.",
      );
    }
  }
  return rows;
}

/** Concatenated index files repeat the preamble. */
function isPreamble(line: string): boolean {
  return HEADER_LINE.test(line) || /^(Description|Last Data Received|Comments|Anonymous FTP|Cloud HTTP):/.test(line);
}

function splitMasterLine(line: string): IndexFields | [] {
  const cells = line.split("|");
  if (cells.length < 5) return [];
  const [form, filed, path] = cells.splice(-3);
  return [cells[0].trim(), cells.slice(1).join("|").trim(), form.trim(), filed.trim(), path.trim()];
}

/**
 * Form types and names both contain spaces, and headers can be misaligned, so the column widths are inferred from the
 * rows.
 */
function createFixedWidthSplitter(lines: string[], headerIndex: number): (line: string) => IndexFields | [] {
  const isFormFirst = /^\s*Form/i.test(lines[headerIndex]);
  const sample = lines.slice(headerIndex + 1, headerIndex + 1000).filter((line) => !IGNORED_LINE.test(line));
  const linesByColumnStart = Map.groupBy(sample, (line) => line.search(/(?<=\S {2,99})\S/));
  const [secondColumnStart] = [...linesByColumnStart].sort((a, b) => b[1].length - a[1].length)[0] ?? [0];
  return (line) => {
    const [, leadingFields, filed, path] = /^(.*\d)\s+([\d-]{8,10})\s+(\S+)\s*$/.exec(line) ?? [];
    if (!leadingFields) return [];
    // A long name can run into the CIK, which the path repeats.
    const pathCik = /\/(\d+)\//.exec(path)?.[1];
    const cik =
      pathCik && leadingFields.endsWith(pathCik) ? pathCik : leadingFields.slice(leadingFields.lastIndexOf(" ") + 1);
    const [left, right] = [
      leadingFields.slice(0, secondColumnStart).trim(),
      leadingFields.slice(secondColumnStart, -cik.length).trim(),
    ];
    return isFormFirst ? [cik, right, left, filed, path] : [cik, left, right, filed, path];
  };
}
