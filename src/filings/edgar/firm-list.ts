import { TenkayError } from "../../util/errors.ts";
import type { RawTable } from "../../io/table/raw-table.ts";
import { type TableHeader, createLabelField } from "../../io/table/header.ts";
import { isMissing, normalizeCellText } from "../../io/table/missing.ts";
import type { TableInput } from "../../io/table/open.ts";
import { type ReadPlan, readTable } from "../../io/table/read-table.ts";
import { normalizeTicker } from "./tickers.ts";

export interface FirmIdentifier {
  cik?: number;
  ticker?: string;
}

const FIELDS = {
  cik: createLabelField("cik", "central index key", "cik_str"),
  ticker: createLabelField("ticker", "symbol", "tic"),
};
/** A spreadsheet may group the digits, or add a decimal zero. */
const CIK = /^(?:CIK ?)?(\d{1,10}|\d{1,3}(?:[,. ]\d{3}){1,2})(?:[.,]00?)?$/i;

/** A single column needs no heading. */
function buildFirmListPlan(defaultPlan: ReadPlan, { name, head }: RawTable): ReadPlan {
  const start = head.findIndex((cells) => cells.some(Boolean));
  const [firstCell = ""] = head[start] ?? [];
  // CIK and TIC are also tickers, so they are not headings when they follow other tickers.
  const hasHeading =
    defaultPlan.selections.length > 0 &&
    (defaultPlan.header.rowIndex === start || normalizeTicker(firstCell) !== firstCell);
  const isSingleColumn = head.every((cells) => !cells.slice(1).some(Boolean));
  if (isSingleColumn && !hasHeading) {
    const header: TableHeader = { rowIndex: start, headings: [""], columnsByField: new Map() };
    return { header, start, selections: [{ field: CIK.test(firstCell) ? "cik" : "ticker", index: 0, type: "label" }] };
  }
  if (defaultPlan.selections.length > 0) return defaultPlan;
  throw new TenkayError(`${name} has no column called "cik" or "ticker". Add that heading, or give one firm a line.`);
}

/** Reads a table with a column of CIKs or tickers, or a plain list of either. */
export async function readFirmList(input: TableInput): Promise<FirmIdentifier[]> {
  const table = await readTable(input, { fields: FIELDS, plan: buildFirmListPlan });
  const parseCikCell = (text: string, row: number): number | undefined => {
    if (isMissing(text)) return undefined;
    return (
      Number(CIK.exec(text)?.[1].replace(/\D/g, "")) ||
      table.throwCellError(row, "cik", text, "is not a CIK, which has up to ten digits.")
    );
  };
  const parseTickerCell = (text: string, row: number): string | undefined => {
    // NA and NAN are valid tickers, but next to a CIK they mean a missing value, and would assign another firm's
    // prices.
    if (isMissing(text) && (table.has("cik") || !/^[A-Z]+$/.test(text))) return undefined;
    return normalizeTicker(text) ?? table.throwCellError(row, "ticker", text, "is not a ticker, such as BRK-B.");
  };
  const [ciks, tickers] = ["cik", "ticker"].map((field) => table.readTexts(field).map(normalizeCellText));
  const firms = ciks
    .map((cik, row) => ({ cik: parseCikCell(cik, row), ticker: parseTickerCell(tickers[row], row) }))
    .filter(({ cik, ticker }) => cik ?? ticker);
  if (firms.length === 0) throw new TenkayError(`${table.name} names no firms.`);
  return firms;
}
