import { type Day, createValidDay } from "../util/calendar.ts";
import { getFiscalYearEndMonth } from "./fiscal-year-end.ts";

/** The metadata of a filing. If several companies file together, it describes the first. */
export interface FilingHeader {
  cik?: number;
  company?: string;
  form?: string;
  filed?: Day;
  /** When EDGAR accepted the filing, in New York time, as in "2016-03-01T16:30:12". */
  accepted?: string;
  /** As in "0000320193-94-000016". */
  accession?: string;
  /** The last day of the fiscal year or quarter reported on. */
  period?: Day;
  sic?: number;
  /** 1 to 12. */
  fiscalYearEnd?: number;
}

export function omitEmptyFields(header: FilingHeader): FilingHeader {
  return Object.fromEntries(Object.entries(header).filter(([, value]) => value));
}

function parseCompactDay(text = ""): Day | undefined {
  const match = /^(\d{4}|\d\d)(\d\d)(\d\d)$/.exec(text);
  if (!match) return undefined;
  const [year, month, date] = match.slice(1).map(Number);
  return createValidDay(year < 100 ? 1900 + year : year, month, date);
}

/** Parses both formats of EDGAR's header: "FILED AS OF DATE: 19940321" and "<FILING-DATE>19940321". */
export function parseFilingHeader(headerText: string): FilingHeader {
  if (!/ACCESSION[ -]NUMBER[:>]|CENTRAL INDEX KEY:|<SUBMISSION>/.test(headerText)) return {};
  const readField = (label: string, tag: string): string | undefined =>
    new RegExp(`(?:${label}:|<${tag}>)[ \\t]*([^\\r\\n<]*)`).exec(headerText)?.[1].trim();
  const yearEnd = /^(0[1-9]|1[0-2])(\d\d)$/.exec(readField("FISCAL YEAR END", "FISCAL-YEAR-END") ?? "");
  return omitEmptyFields({
    cik: Number(readField("CENTRAL INDEX KEY", "CIK")),
    company: readField("COMPANY CONFORMED NAME", "CONFORMED-NAME"),
    form: readField("CONFORMED SUBMISSION TYPE", "TYPE"),
    filed: parseCompactDay(readField("FILED AS OF DATE", "FILING-DATE")),
    accepted: /<ACCEPTANCE-DATETIME>\s*(\d{14})/
      .exec(headerText)?.[1]
      .replace(/(....)(..)(..)(..)(..)(..)/, "$1-$2-$3T$4:$5:$6"),
    accession: /^\d{10}-\d\d-\d{6}$/.exec(readField("ACCESSION NUMBER", "ACCESSION-NUMBER") ?? "")?.[0],
    period: parseCompactDay(readField("CONFORMED PERIOD OF REPORT", "PERIOD")),
    sic: Number(/(\d{3,4})\]?$/.exec(readField("STANDARD INDUSTRIAL CLASSIFICATION", "ASSIGNED-SIC") ?? "")?.[1]),
    fiscalYearEnd: getFiscalYearEndMonth(Number(yearEnd?.[1]), Number(yearEnd?.[2])),
  });
}
