// Parses firm and security identifiers into a canonical form.
import { createLabelField } from "../../io/table/header.ts";
import { isMissing, normalizeCellText } from "../../io/table/missing.ts";
import type { InputTable } from "../../io/table/input-table.ts";

/** In descending order of reliability. */
export const ID_COLUMNS = ["cik", "permno", "gvkey", "cusip", "ticker"] as const;
export type IdColumn = (typeof ID_COLUMNS)[number];

/** An issuer is the first six characters of a CUSIP. */
export type IdKind = IdColumn | "issuer";
export type Id = `${IdKind}:${string}`;

export const ID_FIELDS = {
  cik: createLabelField("cik", "cik_str", "cik number", "cik code", "central index key", "sec cik", "company cik"),
  permno: createLabelField("permno", "lpermno", "historical crsp permno link to compustat record"),
  gvkey: createLabelField("gvkey", "global company key", "standard and poor's identifier"),
  // In CRSP's legacy layout, NCUSIP is the historical CUSIP and CUSIP is the current one.
  cusip: createLabelField("ncusip", "cusip", "cusip9", "cusip8", "cusip6"),
  ticker: createLabelField("ticker", "symbol", "ticker symbol", "tic", "trading symbol"),
};

export const getIdKind = (id: Id): IdKind => id.slice(0, id.indexOf(":")) as IdKind;
export const getIdCode = (id: Id): string => id.slice(id.indexOf(":") + 1);
export const formatIdKind = (kind: IdKind): string =>
  kind === "issuer" ? "CUSIP" : kind === "ticker" ? kind : kind.toUpperCase();
export const formatId = (id: Id): string => `${formatIdKind(getIdKind(id))} ${getIdCode(id)}`;

/** Returns `id`, followed by its issuer if it is a CUSIP. */
export const expandWithIssuer = (id: Id): Id[] =>
  getIdKind(id) === "cusip" ? [id, `issuer:${getIdCode(id).slice(0, 6)}`] : [id];

/** Whether a number in exponential notation has all its digits, or is a round number such as R's 1e+06. */
function isLosslessExponential(text: string): boolean {
  const [, fraction, exponent] = /^[1-9](?:[.,](\d+))?E\+?(0?\d)$/.exec(text) ?? [];
  return (
    exponent !== undefined &&
    (!fraction || fraction.length >= +exponent) &&
    !/[1-9]/.test(fraction?.slice(+exponent) ?? "")
  );
}

function parseNumericCode(text: string): string | undefined {
  if (isLosslessExponential(text)) return String(Number(text.replace(",", ".")));
  const isGrouped = /^\d{1,3}([,. ']\d{3})+$/.test(text);
  const digits = isGrouped
    ? text.replace(/\D/g, "")
    : /^(?:CIK ?|HTTP.*[?&]CIK=)?(\d{1,10})(?:[.,]0+)?$/.exec(text)?.[1];
  return digits && String(Number(digits));
}

function parseCusip(text: string, width: number): Id | undefined {
  const cusip = /^\d+(\.0)?$/.test(text) ? text.replace(".0", "").padStart(width, "0") : text.replace(/[ -]/g, "");
  if (!/^[\dA-Z*@#]{6}([\dA-Z*@#]{2}\d?)?$/.test(cusip)) return undefined;
  return cusip.length === 6 ? `issuer:${cusip}` : `cusip:${cusip.slice(0, 8)}`;
}

/**
 * Returns undefined if `cell` is not a valid identifier. CUSIPs that lost their leading zeros are padded to
 * `cusipWidth`.
 */
export function parseId(column: IdColumn, cell: string, cusipWidth = 0): Id | undefined {
  const text = normalizeCellText(cell).replace(/^'/, "").toUpperCase();
  if (column === "cusip") return parseCusip(text, cusipWidth);
  const code = column === "ticker" ? text.replace(/\.US$/, "").replace(/[./_ ]/g, "-") : parseNumericCode(text);
  return code ? `${column}:${code}` : undefined;
}

/** Compustat gives a firm without a CUSIP one that has X for its check digit. Other vendors use zeros or nines. */
const PLACEHOLDER_CUSIP = /^([\dA-Z]{8}X|0+|9{6,})$/i;

export type IdParser = (text: string, row: number) => Id | undefined;

/**
 * Returns a parser for the cells of an identifier column. It returns undefined for an empty cell, and throws for an
 * invalid one.
 */
export function createIdParser(table: InputTable, column: IdColumn): IdParser {
  const lengths =
    column === "cusip" ? table.listDistinctTexts(column).map((text) => /^\w*$/.exec(text)?.[0].length ?? 0) : [];
  const maxLength = lengths.reduce((max, length) => Math.max(max, length), 0);
  const cusipWidth = maxLength > 8 ? 9 : maxLength > 6 ? 8 : 6;
  return (text, row) => {
    if (!text || (column === "cusip" && PLACEHOLDER_CUSIP.test(text))) return undefined;
    const id = parseId(column, text, cusipWidth);
    if (id) return getIdCode(id) === "0" ? undefined : id;
    const problem = /\dE\+\d/i.test(text)
      ? "was rounded by a spreadsheet. Export the table again, with that column as text."
      : `is not a ${formatIdKind(column)}. Correct the value.`;
    return table.throwCellError(row, column, text, problem);
  };
}

export const listIdColumns = (table: InputTable): IdColumn[] => ID_COLUMNS.filter((column) => table.has(column));

/** Returns a function that reads the identifier in a row of `column`. Cells are validated lazily. */
export function createIdReader(table: InputTable, column: IdColumn): (row: number) => Id | undefined {
  const [texts, parseCell] = [table.readTexts(column), createIdParser(table, column)];
  const cache = new Map<string, Id | undefined>();
  return (row) => {
    const text = texts[row];
    if (!cache.has(text)) cache.set(text, parseCell(isMissing(text) ? "" : text, row));
    return cache.get(text);
  };
}
