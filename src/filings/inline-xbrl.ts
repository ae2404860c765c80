import { createValidDay } from "../util/calendar.ts";
import type { WasmArray } from "../wasm/wasm-array.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import { findOccurrences, filterLines, loadBytes, scanMarkup } from "../wasm/markup.ts";
import { isAnnualReport } from "./edgar/form-types.ts";
import { getFiscalYearEndMonth } from "./fiscal-year-end.ts";
import { type FilingHeader, omitEmptyFields } from "./header.ts";

const MAX_FACT_BYTES = 4096;
/** Inline XBRL declares its namespace in the first tag. */
const PROLOGUE_BYTES = 16_384;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const decoder = new TextDecoder();

/** Returns the text of the first element that reports the cover-page fact `name`. These elements can be nested. */
function readFact(core: WasmRuntime, document: WasmArray<Uint8Array>, name: string): string {
  const [offset] = findOccurrences(core, document, `dei:${name}`, 1);
  if (offset === undefined) return "";
  const source = decoder.decode(document.view.slice(offset, offset + MAX_FACT_BYTES));
  let depth = 1;
  const closingTag = [...source.matchAll(/<(\/?)ix:nonNumeric/gi)].find((tag) => (depth += tag[1] ? -1 : 1) === 0);
  const content = new TextEncoder().encode(source.slice(source.indexOf(">") + 1, closingTag?.index ?? 0));
  const text = core.scope(() => filterLines(core, scanMarkup(core, loadBytes(core, [content]), true), 0));
  return decoder.decode(text).replace(/\s+/g, " ").trim();
}

/** Reads "2023-12-31", "--12-31", "12/31/2023", "December 31, 2023" and "31 Dec 2023". */
function parseDateParts(text: string): { year: number; month: number; date: number } {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const monthOrDayNumbers = numbers.filter((number) => number <= 31);
  const namedMonth = MONTHS.findIndex((month) => text.toLowerCase().includes(month)) + 1;
  const [month, date] = namedMonth ? [namedMonth, monthOrDayNumbers[0]] : monthOrDayNumbers;
  return { year: numbers.find((number) => number > 31) ?? NaN, month: month <= 12 ? month : NaN, date };
}

/** Reads the header fields of an inline XBRL report, which has no filing date, accession number or SIC code. */
export function readInlineXbrlHeader(core: WasmRuntime, document: WasmArray<Uint8Array>): FilingHeader {
  const prologue = document.subarray(0, Math.min(document.length, PROLOGUE_BYTES));
  if (findOccurrences(core, prologue, "inlineXBRL", 1).length === 0) return {};
  const readField = (name: string): string => readFact(core, document, name);
  const period = parseDateParts(readField("DocumentPeriodEndDate"));
  const yearEnd = parseDateParts(readField("CurrentFiscalYearEndDate"));
  const form = readField("DocumentType");
  return omitEmptyFields({
    cik: Number(readField("EntityCentralIndexKey")),
    company: readField("EntityRegistrantName"),
    form,
    period: createValidDay(period.year, period.month, period.date),
    fiscalYearEnd:
      getFiscalYearEndMonth(yearEnd.month, yearEnd.date) ||
      (isAnnualReport(form.replace("/A", "")) ? getFiscalYearEndMonth(period.month, period.date) : undefined),
  });
}
