import * as z from "zod";
import type { Day } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import type { IndexRow } from "./index-file.ts";
import { parseIsoDay } from "./iso-day.ts";

/** Parses and validates a JSON response. The error never quotes the response, which can contain a secret. */
export function parseJsonResponse<T>(bytes: Uint8Array, schema: z.ZodType<T>, expectedContent: string): T {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new TenkayError(`the reply is not ${expectedContent}`);
  }
}

/** A date, with or without a time of day. */
export const daySchema = z
  .string()
  .transform((text) => parseIsoDay(text.slice(0, 10)))
  .pipe(z.number());

export interface SubmissionEntry extends IndexRow {
  /** An 8-K's item numbers, such as "1.01". */
  items: string[];
}

export interface SubmissionsPage {
  company: string;
  filings: SubmissionEntry[];
  /** The names of the pages that hold older filings. */
  olderPages: string[];
}

const columnsSchema = z
  .object({
    accessionNumber: z.array(z.string().regex(/^\d{10}-\d\d-\d{6}$/)),
    filingDate: z.array(daySchema),
    form: z.array(z.string()),
    items: z.array(z.string().nullable()).default([]),
  })
  .refine(({ accessionNumber, filingDate, form }) =>
    [filingDate, form].every((column) => column.length === accessionNumber.length),
  );

const pageSchema = z.union([
  z.object({
    name: z.string().nullish(),
    filings: z.object({
      recent: columnsSchema,
      files: z.array(z.object({ name: z.string().regex(/^\w[\w-]*\.json$/) })).default([]),
    }),
  }),
  columnsSchema.transform((recent) => ({ name: "", filings: { recent, files: [] } })),
]);

/** Returns the path of a full submission, relative to /Archives/. */
export function buildSubmissionPath(cik: number, accession: string): string {
  return `edgar/data/${cik}/${accession}.txt`;
}

/** Reads a firm's submissions file, or one of its older pages, which do not name the firm. */
export function parseSubmissions(bytes: Uint8Array, cik: number): SubmissionsPage {
  const page = parseJsonResponse(bytes, pageSchema, "a list of submissions");
  const { recent, files } = page.filings;
  const company = page.name ?? "";
  const filings = recent.accessionNumber.map((accession, index) => {
    const filed: Day = recent.filingDate[index];
    const items = recent.items[index]?.match(/[\d.]+/g) ?? [];
    return {
      cik,
      company,
      form: recent.form[index],
      filed,
      path: buildSubmissionPath(cik, accession),
      accession,
      items,
    };
  });
  return { company, filings, olderPages: files.map((file) => file.name) };
}

/** Returns the CIK of the first SUBJECT COMPANY in a submission's header. */
export function parseSubjectCik(header: string): number | undefined {
  const cik = /^SUBJECT COMPANY:[^]{0,500}?CENTRAL INDEX KEY:\s*(\d+)/m.exec(header)?.[1];
  return cik ? Number(cik) : undefined;
}
