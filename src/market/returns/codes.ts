// Decodes the categorical columns of a returns table: exchange, industry and share class.
import { Exchange } from "../market.ts";
import { toHeadingKey } from "../../io/table/header.ts";
import { normalizeCellText } from "../../io/table/missing.ts";
import type { InputTable } from "../../io/table/input-table.ts";
import { COMMON_STOCK_FLAGS } from "./fields.ts";

/** CRSP's numbers and letters, names, market identifier codes and Yahoo's abbreviations. */
const EXCHANGE_PATTERNS: [RegExp, Exchange][] = [
  [/^(3?1|n|nyse|newyork(stockexchange)?|xnys|nyq|nys)$/, Exchange.Nyse],
  [/^(3?2|a|amex|nyse(american|amex|mkt)|american(stockexchange)?|xase|ase)$/, Exchange.Amex],
  [/^(3?3|q|nasdaq.*|nasd?|xnas|nms|ngm|ncm)$/, Exchange.Nasdaq],
];

/** Removes the ".0" that pandas appends to integers in a column with missing values. */
export const stripZeroFraction = (text: string): string => text.replace(/[.,]0+$/, "");

export function readExchanges(table: InputTable): Uint8Array {
  const unrecognizedNames = new Set<string>();
  const codes = table.decode("exchange", new Uint8Array(table.rowCount), (text) => {
    const key = text.startsWith("-") ? text : toHeadingKey(stripZeroFraction(text));
    const exchange = EXCHANGE_PATTERNS.find(([pattern]) => pattern.test(key))?.[1];
    if (text && !exchange) unrecognizedNames.add(text);
    return exchange ?? (text ? Exchange.Other : Exchange.Unknown);
  });
  if (unrecognizedNames.size > 0) {
    table.notes.push(
      `These exchange codes were not recognised as NYSE, AMEX or Nasdaq: ${[...unrecognizedNames].sort().slice(0, 8).join(", ")}.`,
    );
  }
  return codes;
}

/** Returns 0 if the industry is unknown. Also accepts EDGAR's form, "PHARMACEUTICAL PREPARATIONS [2834]". */
export function parseSic(text: string, reject: (problem: string) => never): number {
  if (/^Z?$|\[\]$/i.test(text)) return 0;
  const digits = /^\d{1,4}$|(?<=\[)\d{3,4}(?=\]$)|^\d{4}(?= \D)|^\d[,. ]\d{3}$/.exec(
    stripZeroFraction(normalizeCellText(text)),
  )?.[0];
  return digits
    ? Number(digits.replace(/\D/, ""))
    : reject("is not a SIC code of up to four digits. Correct or clear the value.");
}

export function readSicCodes(table: InputTable): Uint16Array {
  return table.decode("sic", new Uint16Array(table.rowCount), (text, row) =>
    parseSic(text, (problem) => table.throwCellError(row, "sic", text, problem)),
  );
}

export const ShareClass = {
  Common: 1,
  Other: 2,
} as const;
export type ShareClass = (typeof ShareClass)[keyof typeof ShareClass];

/** Returns 1 for each share class that is common or missing, and 0 for any other. */
export function toCommonStockFlags(shareClasses: Uint8Array): Uint8Array {
  const flags = new Uint8Array(shareClasses.length);
  const { Other } = ShareClass;
  for (let cell = 0; cell < flags.length; cell++) flags[cell] = shareClasses[cell] === Other ? 0 : 1;
  return flags;
}

/** Returns each row's `ShareClass`, or undefined if the table has no share code or share type column. */
export function readShareClasses(table: InputTable): Uint8Array | undefined {
  const patterns = Object.entries({ shareCode: /^1[01]$/, ...COMMON_STOCK_FLAGS }).filter(([field]) =>
    table.has(field),
  );
  if (patterns.length === 0) return undefined;
  const [classes, ...otherColumns] = patterns.map(([field, pattern]) =>
    table.decode(field, new Uint8Array(table.rowCount), (text) =>
      pattern.test(stripZeroFraction(text)) ? ShareClass.Common : ShareClass.Other,
    ),
  );
  for (const other of otherColumns)
    for (let row = 0; row < table.rowCount; row++) classes[row] = Math.max(classes[row], other[row]);
  return classes;
}
