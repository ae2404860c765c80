// Resolves the rows of a table to CIKs, whichever identifier the table uses.
import { type Day, formatDay } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import type { InputTable } from "../../io/table/input-table.ts";
import {
  getIdCode,
  type Id,
  listIdColumns,
  type IdKind,
  createIdReader,
  formatIdKind,
  expandWithIssuer,
} from "./ids.ts";
import { createAmbiguousLinkError, selectBestMatches, type LinkGraph, type LinkMatch } from "./links.ts";

/** A link that ended within this period still applies, because monthly tables record a change only at the month end. */
const LINK_GRACE_DAYS = 31;

/** The date of each firm's first filing, by CIK. */
export type FirstFilingDays = ReadonlyMap<number, Day>;

export const getCik = ({ id }: Pick<LinkMatch, "id">): number => Number(getIdCode(id));

const LINK_HINTS: Partial<Record<IdKind, string>> = {
  ticker: "the SEC's company_tickers.json, or add a ticker column to the filings",
  permno: "the CRSP/Compustat link table with its cik column",
};

export function createMissingLinkError(fileName: string, kind: IdKind): TenkayError {
  return new TenkayError(
    `${fileName} identifies firms by ${formatIdKind(kind)}, and no link maps that to a CIK. ` +
      `Set data.links to a link table, such as ${LINK_HINTS[kind] ?? "Compustat's company table"}.`,
  );
}

/**
 * Returns a function that gives the CIK of a row on a date, or undefined if no link applies. It uses the row's most
 * reliable identifier among those that are linked to CIKs.
 * @param firstFilingDays If given, links to other firms are ignored. A firm that had filed by the date takes precedence,
 * and then the next to file, so that later filings cannot change the result.
 * @throws If no identifier column is linked to CIKs. The returned function throws if the links are ambiguous.
 */
export function createCikResolver(
  table: InputTable,
  links: LinkGraph,
  firstFilingDays?: FirstFilingDays,
): (row: number, day: Day) => number | undefined {
  const columns = listIdColumns(table);
  const linkedColumns = columns.filter((column) => links.hasRoute(column === "cusip" ? "issuer" : column, "cik"));
  if (linkedColumns.length === 0) throw createMissingLinkError(table.name, columns[0]);
  const readers = linkedColumns.map((column) => createIdReader(table, column));
  return (row, day) => {
    const rowId = readers.reduce<Id | undefined>((found, readId) => found ?? readId(row), undefined);
    if (!rowId) {
      return columns.length > 1 || columns[0] !== "cik"
        ? undefined
        : table.throwCellError(row, "cik", "", "needs a CIK. Fill it in, or remove the row.");
    }
    if (rowId.startsWith("cik:")) return getCik({ id: rowId });
    const id = expandWithIssuer(rowId).at(-1) as Id;
    const matches = links
      .follow(id, "cik", day - LINK_GRACE_DAYS, day)
      .filter((match) => firstFilingDays?.has(getCik(match)) ?? true);
    const getFilerDay = (match: LinkMatch): Day => Math.max(day, firstFilingDays?.get(getCik(match)) ?? day);
    const earliestFilerDay = Math.min(...matches.map(getFilerDay));
    const latest = selectBestMatches(
      matches.filter((match) => getFilerDay(match) === earliestFilerDay),
      ({ to }) => to,
    );
    if (latest.length > 1) throw createAmbiguousLinkError(id, `on ${formatDay(day)}`, latest);
    return latest[0] && getCik(latest[0]);
  };
}
