// Selects a firm's primary security in a month, using only information available at that month's end.
import { formatMonth, getLastDayOfMonth, type Month } from "../../util/calendar.ts";
import { sum } from "../../util/collections.ts";
import { getLastTradingDay } from "../../util/last-trading-day.ts";
import type { MonthlyPanel } from "../returns/monthly-panel.ts";
import { type FirstFilingDays, getCik } from "./cik-resolver.ts";
import { type Id, getIdKind } from "./ids.ts";
import { createAmbiguousLinkError, selectBestMatches, type LinkGraph } from "./links.ts";

/**
 * Returns a function that gives the index in `keys` of a firm's security in a month, or -1. That function throws if
 * the links are ambiguous.
 * @param firstFilingDays Two firms that have filed by the end of a month cannot share a security in it.
 */
export function createSecurityFinder(
  { keys: ids, getCellIndex, columns: { ret, mcap } }: MonthlyPanel<Id>,
  isCommonStock: Uint8Array | undefined,
  links: LinkGraph,
  firstFilingDays: FirstFilingDays,
): (cik: number, month: Month) => number {
  const indexById = new Map(ids.map((id, security) => [id, security]));
  const kind = getIdKind(ids[0]);
  if (kind === "cik") return (cik) => indexById.get(`cik:${cik}`) ?? -1;

  return (cik: number, month: Month) => {
    const days = [getLastDayOfMonth(month - 1) + 1, getLastDayOfMonth(month)] as const;
    const period = `in ${formatMonth(month)}`;
    let candidates = links.follow(`cik:${cik}`, kind, ...days).flatMap((match) => {
      const security = indexById.get(match.id) ?? -1;
      const cell = security < 0 ? -1 : getCellIndex(security, month);
      return cell < 0 || Number.isNaN(ret[cell]) ? [] : { ...match, security, cell };
    });
    if (candidates.length === 0) return -1;
    candidates = selectBestMatches(candidates, ({ to }) => to);
    candidates = selectBestMatches(candidates, ({ cell }) => isCommonStock?.[cell] ?? 1);
    candidates = selectBestMatches(candidates, ({ path }) => Number(path.some((link) => link.isPrimary)));
    candidates = selectBestMatches(candidates, ({ path }) => -sum(path.map(({ rank = 0 }) => rank)));
    // Two securities marked as primary are an error in the links, so market cap must not break the tie.
    if (!candidates[0].path.some((link) => link.isPrimary))
      candidates = selectBestMatches(candidates, ({ cell }) => mcap?.[cell] || 0);
    if (candidates.length > 1) throw createAmbiguousLinkError(`cik:${cik}`, period, candidates);

    const [{ id, security }] = candidates;
    const hasFiled = (owner: number): boolean =>
      owner === cik || (firstFilingDays.get(owner) ?? Infinity) <= getLastTradingDay(month);
    const reverseMatches = links.follow(id, "cik", ...days).filter((match) => hasFiled(getCik(match)));
    const owners = selectBestMatches(reverseMatches, ({ to }) => to);
    if (owners.length > 1) throw createAmbiguousLinkError(id, period, owners);
    return owners.length === 1 && getCik(owners[0]) !== cik ? -1 : security;
  };
}
