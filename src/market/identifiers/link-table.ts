// Reads link tables: CRSP/Compustat links, Compustat's company header, CRSP's names, the SEC's ticker map, or a custom
// table.
import { TenkayError } from "../../util/errors.ts";
import { stripZeroFraction } from "../returns/codes.ts";
import type { TableSource } from "../../io/source.ts";
import type { InputFile } from "../../io/input-file.ts";
import { toHeadingKey, createLabelField } from "../../io/table/header.ts";
import { readTable } from "../../io/table/read-table.ts";
import { NO_DAY, type InputTable } from "../../io/table/input-table.ts";
import { type Id, ID_COLUMNS, ID_FIELDS, listIdColumns, createIdReader, expandWithIssuer } from "./ids.ts";
import type { IdLink } from "./links.ts";

export const LINK_FIELDS = {
  ...ID_FIELDS,
  // Sharadar gives the CIK inside the URL of the firm's filings.
  cik: createLabelField(...ID_FIELDS.cik.names, "secfilings"),
  from: createLabelField(
    ...["from", "linkdt", "first effective date of link", "namedt", "secinfostartdt", "start", "start date"],
    ...["valid from", "from date", "link start", "link start date", "begin", "begdate", "sdate", "firstpricedate"],
  ),
  to: createLabelField(
    ...["to", "linkenddt", "last effective date of link", "nameendt", "nameenddt", "secinfoenddt", "end", "end date"],
    ...["valid to", "to date", "link end", "link end date", "thru", "through", "edate", "lastpricedate"],
  ),
  linkType: createLabelField("linktype", "link type code"),
  primary: createLabelField("linkprim", "primary link marker", "primary", "is primary"),
};

/** SAS writes an open end as .E and an open start as .B. */
const OPEN_ENDED_DATE = /^\.?[BE]$/i;

const LinkFlag = {
  Missing: 0,
  Yes: 1,
  No: 2,
} as const;
type LinkFlag = (typeof LinkFlag)[keyof typeof LinkFlag];

const FLAG_PATTERNS = {
  linkType: { yes: /^l[uc]$/, no: /^[ln][a-z]$/, problem: "is not a link type, such as LU or LC. Correct the value." },
  primary: {
    yes: /^([pcy1]|yes|true)$/,
    no: /^([jn0]|no|false)$/,
    problem: "is not P, C, J, N, yes or no. Correct the value.",
  },
};

function readFlags(table: InputTable, field: keyof typeof FLAG_PATTERNS): Uint8Array {
  const [flags, { yes, no, problem }] = [new Uint8Array(table.rowCount), FLAG_PATTERNS[field]];
  if (!table.has(field)) return flags;
  return table.decode(field, flags, (text, row) => {
    const key = toHeadingKey(stripZeroFraction(text));
    if (!text) return LinkFlag.Missing;
    return yes.test(key) ? LinkFlag.Yes : no.test(key) ? LinkFlag.No : table.throwCellError(row, field, text, problem);
  });
}

function readBoundDays(table: InputTable, field: string, defaultDay: number): number[] {
  if (!table.has(field)) return new Array<number>(table.rowCount).fill(defaultDay);
  return Array.from(table.readDays(field, { missing: OPEN_ENDED_DATE }), (day) => (day === NO_DAY ? defaultDay : day));
}

export async function readLinks({ input, options }: TableSource): Promise<{ links: IdLink[]; record: InputFile }> {
  const table = await readTable(input, { fields: LINK_FIELDS, required: [ID_COLUMNS] }, options);
  const readers = listIdColumns(table).map((column) => createIdReader(table, column));
  if (readers.length < 2) {
    throw new TenkayError(
      `${table.name} has one identifier column, and a link table requires two of ${ID_COLUMNS.join(", ")}. Map its headings under \`columns:\`.`,
    );
  }
  const [from, to] = [readBoundDays(table, "from", -Infinity), readBoundDays(table, "to", Infinity)];
  const [typeFlags, primaryFlags] = [readFlags(table, "linkType"), readFlags(table, "primary")];
  // The SEC lists a firm's main share class first.
  const isSecMap = table.getHeading("cik") === "cik_str";
  const links: IdLink[] = [];
  let excludedCount = 0;
  for (let row = 0; row < table.rowCount; row++) {
    const [typeFlag, primaryFlag] = [typeFlags[row], primaryFlags[row]];
    if (typeFlag === LinkFlag.No || primaryFlag === LinkFlag.No) {
      excludedCount++;
      continue;
    }
    if (to[row] < from[row])
      table.throwCellError(
        row,
        "to",
        table.readTexts("to")[row],
        "is before the link's start date. Correct one of the dates.",
      );
    const ids = readers.flatMap((readId): Id | [] => readId(row) ?? []).flatMap(expandWithIssuer);
    const origin = table.formatOrigin(row);
    links.push({
      ids,
      from: from[row],
      to: to[row],
      origin,
      isPrimary: primaryFlag === LinkFlag.Yes,
      rank: isSecMap ? row : 0,
    });
  }
  if (excludedCount > 0)
    table.notes.push(`${excludedCount} links that are secondary, or not of type LU or LC, were excluded.`);
  if (isSecMap)
    table.addWarning(
      "current-tickers",
      "The file has only current tickers, and omits firms that were acquired or delisted.",
    );
  const datedLabel = table.has("from") || table.has("to") ? "dated" : "undated";
  return { links, record: table.describe("links", `${datedLabel} links of ${listIdColumns(table).join(", ")}`) };
}
