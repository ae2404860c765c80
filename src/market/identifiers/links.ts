// A graph of dated links between identifiers of different kinds.
import type { Day } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import { type Id, type IdKind, getIdKind, formatId } from "./ids.ts";

/** Identifiers that refer to the same firm from `from` to `to`, inclusive. */
export interface IdLink {
  ids: Id[];
  from: Day;
  to: Day;
  origin: string;
  /** Whether the link was inferred from the filings or returns. It applies only where no explicit link does. */
  isImplied?: boolean;
  /** Whether the link table marks this as the firm's primary security. */
  isPrimary?: boolean;
  /** Among a firm's securities, the one with the lowest rank is preferred. */
  rank?: number;
}

/** An identifier reached through `path`, and the date range in which all links of the path are valid. */
export interface LinkMatch {
  id: Id;
  from: Day;
  to: Day;
  path: IdLink[];
}

/** The cost of routing through each kind of identifier. Tickers are reused, so they have the highest. */
const HOP_COSTS: Record<IdKind, number> = { cik: 1, gvkey: 1, permno: 1, cusip: 1.2, issuer: 1.5, ticker: 10 };

export class LinkGraph {
  private readonly linksById = new Map<Id, IdLink[]>();
  private readonly neighbours = new Map<IdKind, Set<IdKind>>();
  private readonly routeCache = new Map<string, IdKind[] | undefined>();

  add(links: Iterable<IdLink>): void {
    this.routeCache.clear();
    for (const link of links) {
      const kinds = link.ids.map(getIdKind);
      link.ids.forEach((id, index) => {
        if (!this.linksById.get(id)?.push(link)) this.linksById.set(id, [link]);
        const adjacentKinds = this.neighbours.get(kinds[index]) ?? new Set();
        for (const kind of kinds) adjacentKinds.add(kind);
        this.neighbours.set(kinds[index], adjacentKinds);
      });
    }
  }

  hasRoute(from: IdKind, to: IdKind): boolean {
    return this.findRoute(from, to) !== undefined;
  }

  /**
   * Returns the identifiers of kind `target` that `id` is linked to on any day from `from` to `to`. Links that start
   * later are ignored.
   */
  follow(id: Id, target: IdKind, from: Day, to: Day): LinkMatch[] {
    const route = this.findRoute(getIdKind(id), target);
    const start: LinkMatch[] = route ? [{ id, from, to, path: [] }] : [];
    return (route ?? []).reduce((matches, kind) => matches.flatMap((match) => this.followHop(match, kind)), start);
  }

  private followHop({ id, from, to, path }: LinkMatch, kind: IdKind): LinkMatch[] {
    const matches = (this.linksById.get(id) ?? []).flatMap((link) => {
      const next = link.from <= to && link.to >= from && link.ids.find((other) => getIdKind(other) === kind);
      return next
        ? { id: next, from: Math.max(from, link.from), to: Math.min(to, link.to), path: [...path, link] }
        : [];
    });
    const explicitMatches = matches.filter((match) => !match.path.at(-1)?.isImplied);
    // Tables such as Compustat's repeat a link in every year's row.
    const distinct = new Map<string, LinkMatch>();
    for (const match of (explicitMatches.length > 0 ? explicitMatches : matches).reverse()) {
      distinct.set(`${match.id} ${match.from} ${match.to}`, match);
    }
    return [...distinct.values()].reverse();
  }

  /** Returns the lowest-cost sequence of identifier kinds, excluding `from` and ending with `to`. */
  private findRoute(from: IdKind, to: IdKind): IdKind[] | undefined {
    const computeCost = (route: IdKind[]): number => route.reduce((total, kind) => total + HOP_COSTS[kind], 0);
    const extendRoute = (route: IdKind[], last: IdKind): IdKind[][] =>
      last === to
        ? [route]
        : [...(this.neighbours.get(last) ?? [])]
            .filter((kind) => kind !== from && !route.includes(kind))
            .flatMap((kind) => extendRoute([...route, kind], kind));
    const key = `${from} ${to}`;
    if (!this.routeCache.has(key))
      this.routeCache.set(key, extendRoute([], from).sort((a, b) => computeCost(a) - computeCost(b))[0]);
    return this.routeCache.get(key);
  }
}

/** Returns the matches with the highest `score`, deduplicated by identifier. */
export function selectBestMatches<T extends LinkMatch>(matches: T[], score: (match: T) => number): T[] {
  const maxScore = Math.max(...matches.map(score));
  const best = matches.filter((match) => score(match) === maxScore);
  return best.filter((match, index) => best.findIndex(({ id }) => id === match.id) === index);
}

export function createAmbiguousLinkError(id: Id, period: string, [a, b]: LinkMatch[]): TenkayError {
  const formatOrigins = (match: LinkMatch, other: LinkMatch): string =>
    match.path
      .filter((link) => !other.path.includes(link))
      .map(({ origin }) => origin)
      .join("; ");
  return new TenkayError(
    `${formatId(id)} is linked to both ${formatId(a.id)} (${formatOrigins(a, b)}) and ${formatId(b.id)} (${formatOrigins(b, a)}) ${period}. ` +
      "Remove one link, or give them dates that do not overlap.",
  );
}
