import { LineFlag } from "../wasm/markup.ts";
import type { LineRange, TextDocument } from "./document.ts";
import type { Page } from "./page-boilerplate.ts";

export interface PageRange {
  /** As in "F-", or empty. */
  prefix: string;
  first: number;
  last: number;
}

const RANGE =
  /(?<![\w.-]|(?:section|rule|note) )([A-Z]{1,3}-)?(\d{1,3})(?:\s*(?:[–—-]+|through|thru|to)\s*(?:page\s+)?(?:[A-Z]{1,3}-)?(\d{1,3}))?(?![\w-]|\.\d)/gi;
const CITATION =
  /\b(?:pages?\s+|pp?\.\s*|(?:on|at)\s+(?=[A-Z]{1,3}-\d))((?:(?:[A-Z]{1,3}-)?\d{1,3}\b|[\s,–—-]|and\b|through\b|thru\b|to\b|page\b)+)/gi;
/** Statements and charts interrupt a chapter for up to this many pages. */
const MAX_SKIPPED_PAGES = 2;

/** Parses a list such as "5-6, 21-42, 44", and merges ranges that are at most MAX_SKIPPED_PAGES apart. */
export function parsePageRanges(list: string): PageRange[] {
  const ranges = [...list.matchAll(RANGE)]
    .map(([, prefix = "", first, last = first]) => ({ prefix: prefix.toUpperCase(), first: +first, last: +last }))
    .filter(({ first, last }) => last >= first)
    .sort((a, b) => a.first - b.first);
  const mergedRanges: PageRange[] = [];
  for (const range of ranges) {
    const nearbyRange = mergedRanges.find(
      ({ prefix, last }) => prefix === range.prefix && range.first <= last + 1 + MAX_SKIPPED_PAGES,
    );
    if (nearbyRange) nearbyRange.last = Math.max(nearbyRange.last, range.last);
    else mergedRanges.push(range);
  }
  return mergedRanges;
}

/** The ranges that a sentence cites, as in "on pages 24 to 45". */
export function findCitedPageRanges(text: string): PageRange[] {
  return parsePageRanges([...text.matchAll(CITATION)].map(([, list]) => list).join(","));
}

/** The lines of a page range, with the end of its first page and the start of its last. */
export interface PageSpan extends LineRange {
  firstPageEnd: number;
  lastPageStart: number;
}

function findFirstContentLine({ flags }: TextDocument, { start, end }: Page): number {
  return (
    start +
    Math.max(
      0,
      flags.subarray(start, end).findIndex((flag) => !(flag & LineFlag.boilerplate)),
    )
  );
}

export function findPageSpan(document: TextDocument, { prefix, first, last }: PageRange): PageSpan | undefined {
  // Page numbers can restart in an appendix, so use the last occurrence of the last page and the nearest first page
  // before it.
  const lastPage = document.pages.findLast(({ label }) => label === prefix + last);
  const firstPage = document.pages.findLast(
    ({ label, start }) => label === prefix + first && lastPage && start <= lastPage.start,
  );
  if (!firstPage || !lastPage) return undefined;
  const start = findFirstContentLine(document, firstPage);
  return { document, start, end: lastPage.end, firstPageEnd: firstPage.end, lastPageStart: lastPage.start };
}
