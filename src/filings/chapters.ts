// Finds an item that has no numbered heading, from its title and from the captions and pages cited for it.
import { LineFlag } from "../wasm/markup.ts";
import {
  findChapterEnd,
  findItemByCaption,
  NOTES_START,
  STATEMENTS_START,
  findStatementsStart,
  findTrailingReport,
} from "./chapter-ends.ts";
import type { LineRange } from "./document.ts";
import type { Topic } from "./forms/definition.ts";
import type { Form, Item } from "./forms/registry.ts";
import { findItemByTitle, getTopic, toTitleKey } from "./items.ts";
import { type Caption, getCaptions, isFollowedByProse, measureProseLength } from "./captions.ts";
import { findSubsection, getSubsectionRules } from "./subsections.ts";
import { isMdaOpening } from "./opening-sentences.ts";
import { type PageRange, type PageSpan, findPageSpan } from "./page-ranges.ts";

export interface SearchHints {
  item: Item;
  ranges: PageRange[];
  /** The title keys of the captions that a cross-reference quotes. */
  quotedKeys: string[];
}

/** What marks the start of an item. */
export type Evidence =
  "number and title" | "number" | "title" | "similar title" | "opening sentence" | "pages" | "position";

export interface Chapter extends LineRange {
  evidence: Evidence;
}

/** A range of lines in which to search for a chapter. */
export interface SearchRegion extends LineRange {
  /** True in a 10-K whose chapters are its items; false in a report to shareholders. */
  isInMainDocument: boolean;
  /** True if no cross-reference names this region, so that only the item's standard title is accepted. */
  requiresTitle: boolean;
}

const ALTERNATIVE_TITLES: Partial<Record<Topic, RegExp[]>> = {
  riskFactors: [/^[a-z]{0,24}(factors(that|which)(may|could|might)|factorsaffectingfuture|risksanduncertainties$)/],
  mda: [
    /^(?!and|see|refer|mda)[a-z]{0,60}managements?discussion(and)?analysis/,
    /^[a-z]{0,12}(financial(review|discussion|commentary|analysis)|managements(review|commentary))[a-z]{0,12}$/,
    /^[a-z]{0,12}(discussion|analysis|review)of(operations|results|financial(condition|results))/,
    /^(consolidated)?(resultsofoperations|operatingresults$)/,
  ],
  statements: [STATEMENTS_START],
};

/** A chapter's title can precede the first page cited for it by this many lines. */
const MAX_TITLE_LEAD_LINES = 70;
/** A true heading is followed by prose within this many lines, which allows for the chapter's own table of contents. */
const MAX_LINES_BEFORE_PROSE = 80;
const TITLE_LINES = 5;
/** Charts and summary tables can lie between a divider page and the chapter that it announces. */
const MAX_DIVIDER_LINES = 600;
const MAX_DIVIDER_PROSE_LENGTH = 3000;
const MIN_PROSE_LENGTH: Partial<Record<Topic, number>> = { riskFactors: 500, mda: 500, statements: 8000 };
const MDA_KEYWORD =
  /\b(increase|decrease|compared|decline|grew|liquidity|net (income|loss)|expenses|working capital)/gi;
const LETTER_OPENING = /\b(dear|fellow|letter|to our s\w+(holder|owner)s)\b/i;
const OPENING_LINES = 60;
const OPENING_LENGTH = 3000;
const KEYWORDS: Partial<Record<Topic, RegExp>> = {
  riskFactors: /\b(could|may|might|adverse)/gi,
  mda: MDA_KEYWORD,
};
const MIN_KEYWORD_COUNT = 4;
/** Each candidate can be scanned to the end of the document, so this limit keeps the running time linear. */
const MAX_CANDIDATES = 40;
/** A schedule of parent-only accounts also has statements and notes. */
const PARENT_ONLY = /condensed(non)?(consolidated)?(statement|financialinformation)/;

/** Rejects an exhibit list or a table of contents that only names the chapter. */
export function isPlausibleContent(item: Item, lineRange: LineRange): boolean {
  const { document } = lineRange;
  const topic = getTopic(document.form, item);
  if (measureProseLength(lineRange) < ((topic && MIN_PROSE_LENGTH[topic]) ?? 1) && topic !== "selectedData")
    return false;
  if (topic === "statements") {
    const captions = getCaptions(lineRange);
    const notesIndex = captions.findIndex(
      ({ key, line }) => NOTES_START.test(key) && isFollowedByProse(lineRange, line, 12),
    );
    return (
      notesIndex >= 0 &&
      (document.form.hasCondensedStatements || !captions.slice(0, notesIndex).some(({ key }) => PARENT_ONLY.test(key)))
    );
  }
  return hasTopicKeywords(topic, lineRange);
}

export function hasTopicKeywords(topic: Topic | undefined, { document, start, end }: LineRange): boolean {
  const keywords = topic && KEYWORDS[topic];
  let keywordCount = 0;
  for (let line = start; keywords && line < end && keywordCount < MIN_KEYWORD_COUNT; line++)
    keywordCount += document.lines[line].match(keywords)?.length ?? 0;
  return !keywords || keywordCount >= MIN_KEYWORD_COUNT;
}

function isEndedMidSentence({ document: { lines, flags }, start, end }: LineRange): boolean {
  let line = end - 1;
  while (line > start && flags[line] & LineFlag.boilerplate) line--;
  return (flags[line] & LineFlag.prose) !== 0 && /[a-z,]$/.test(lines[line].slice(-1));
}

/** For a long item, "page 20" in a table of contents or a cross-reference is only the first of many pages. */
function isOpenEnded({ first, last }: PageRange, topic?: Topic): boolean {
  return first === last && topic !== undefined && (topic === "business" || topic in MIN_PROSE_LENGTH);
}

/** Extends `pages` over the following pages whose running header or footer still names `item`. */
function extendOverTitledPages({ document, end }: PageSpan, item: Item): number {
  const isRunningTitle = (text: string, line: number): boolean =>
    (document.flags[line] & LineFlag.boilerplate) !== 0 && findItemByTitle(document.form, toTitleKey(text)) === item;
  for (const page of document.pages) {
    if (
      page.start === end &&
      document.lines.slice(end, page.end).some((text, offset) => isRunningTitle(text, page.start + offset))
    )
      end = page.end;
  }
  return end;
}

/** One range may be cited for a discussion together with the statements or the auditor's letter. */
function trimCitedPages(pages: LineRange): LineRange {
  return { ...pages, end: findStatementsStart(pages) ?? findTrailingReport(pages, false) ?? pages.end };
}

/**
 * Cited pages take precedence over captions as the chapter's end. Returns undefined unless the chapter starts on the
 * first page of a cited range.
 */
function fitToCitedPages(
  chapter: LineRange,
  region: SearchRegion,
  { item, ranges }: SearchHints,
): LineRange | undefined {
  const topic = getTopic(chapter.document.form, item);
  for (const range of ranges) {
    const pages = findPageSpan(chapter.document, range);
    if (!pages || chapter.start < pages.start - MAX_TITLE_LEAD_LINES || chapter.start >= pages.firstPageEnd) continue;
    const endsOnLastPage = chapter.end > pages.lastPageStart && chapter.end <= pages.end;
    if (endsOnLastPage || isOpenEnded(range, topic) || (chapter.end > pages.end && isEndedMidSentence(pages)))
      return chapter;
    const citedRange = {
      ...chapter,
      end: Math.min(
        Math.max(pages.end, topic === "mda" ? Math.min(chapter.end, extendOverTitledPages(pages, item)) : 0),
        region.end,
      ),
    };
    const extendsPastChapter = topic !== "statements" && chapter.end > chapter.start && citedRange.end > chapter.end;
    return extendsPastChapter ? trimCitedPages(citedRange) : citedRange;
  }
  return undefined;
}

function* iterateFrom<T>(list: T[], start: number): Iterable<T> {
  for (let index = start; index < list.length; index++) yield list[index];
}

/** Whether the title at the start of `lineRange` has no prose on its page and little in the rest of the range. */
function isDividerPage(lineRange: LineRange): boolean {
  const { document, start, end } = lineRange;
  if (end - start > MAX_DIVIDER_LINES) return false;
  const firstFlag =
    document.flags.subarray(start + 1, end).find((flag) => (flag & (LineFlag.page | LineFlag.prose)) !== 0) ?? 0;
  return (firstFlag & LineFlag.page) !== 0 && measureProseLength(lineRange) < MAX_DIVIDER_PROSE_LENGTH;
}

function findChapterCandidates(
  isTitle: (caption: Caption, form: Form) => boolean,
  region: SearchRegion,
  hints: SearchHints,
): [LineRange, boolean][] {
  const { document } = region;
  const captions = getCaptions(region);
  const candidates: [chapter: LineRange, isCited: boolean][] = [];
  let chapterEndLine = 0;
  captions.forEach((caption, index) => {
    const start = caption.line;
    if (candidates.length === MAX_CANDIDATES) return;
    if (
      !isTitle(caption, document.form) ||
      !(document.flags[start] & LineFlag.prose || isFollowedByProse(region, start, MAX_LINES_BEFORE_PROSE))
    )
      return;
    const isOnCitedPage = (): boolean => fitToCitedPages({ document, start, end: start }, region, hints) !== undefined;
    if (start < chapterEndLine) {
      const [previous, isPreviousCited] = candidates[candidates.length - 1];
      // A title inside the previous candidate is a running header, unless that candidate starts on a divider page.
      if (isDividerPage({ ...previous, end: start }) && isFollowedByProse(region, start, TITLE_LINES)) candidates.pop();
      else if (isPreviousCited || !isOnCitedPage()) return;
    }
    chapterEndLine = findChapterEnd(
      { document, start, end: region.end },
      iterateFrom(captions, index + 1),
      hints.item,
      region.isInMainDocument,
    );
    const citedRange = fitToCitedPages({ document, start, end: chapterEndLine }, region, hints);
    candidates.push([citedRange ?? { document, start, end: chapterEndLine }, citedRange !== undefined]);
  });
  return candidates;
}

function selectLongest(lineRanges: LineRange[], item: Item): LineRange | undefined {
  const measuredRanges = lineRanges
    .filter((lineRange) => isPlausibleContent(item, lineRange))
    .map((lineRange) => ({ passage: lineRange, proseLength: measureProseLength(lineRange) }));
  return measuredRanges.sort((a, b) => b.proseLength - a.proseLength)[0]?.passage;
}

/** Finds an MD&A that has no title by its first sentence. */
function findUntitledMda(region: SearchRegion, item: Item): LineRange | undefined {
  const { document } = region;
  let start = region.start;
  while (start < region.end && !isMdaOpening(document, start)) start++;
  if (start >= region.end) return undefined;
  const lineRange = { document, start, end: region.end };
  return {
    ...lineRange,
    end: findChapterEnd(lineRange, getCaptions({ ...lineRange, start: start + 1 }), item, region.isInMainDocument),
  };
}

/** An exhibit that reproduces only the financial pages of the annual report can open with an untitled MD&A. */
export function findMdaAtStart(region: SearchRegion, item: Item): Chapter | undefined {
  const { document, start } = region;
  const end = findChapterEnd(region, getCaptions(region), item, false);
  const opening = document.lines
    .slice(start, Math.min(end, start + OPENING_LINES))
    .join(" ")
    .slice(0, OPENING_LENGTH);
  const isMda = (opening.match(MDA_KEYWORD)?.length ?? 0) >= MIN_KEYWORD_COUNT && !LETTER_OPENING.test(opening);
  return isMda ? withEvidence(selectLongest([{ document, start, end }], item), "position") : undefined;
}

const withEvidence = (lineRange: LineRange | undefined, evidence: Evidence): Chapter | undefined =>
  lineRange && { document: lineRange.document, start: lineRange.start, end: lineRange.end, evidence };

export function findChapter(regions: SearchRegion[], hints: SearchHints): Chapter | undefined {
  const { item, quotedKeys, ranges } = hints;
  if (regions.length === 0) return undefined;
  const topic = getTopic(regions[0].document.form, item);
  const subsectionRules = getSubsectionRules(regions[0].document.form, item);
  if (subsectionRules) return findSubsection(regions, hints, subsectionRules);
  const referencedRegions = regions.filter((region) => !region.requiresTitle);
  const findByCaption = (
    isTitle: (caption: Caption, form: Form) => boolean,
    searchedRegions: SearchRegion[],
  ): LineRange | undefined => {
    const candidates = searchedRegions.flatMap((region) => findChapterCandidates(isTitle, region, hints));
    return (
      selectLongest(
        candidates.flatMap(([chapter, isCited]) => (isCited ? [chapter] : [])),
        item,
      ) ??
      selectLongest(
        candidates.map(([chapter]) => chapter),
        item,
      )
    );
  };
  const findByPages = (): LineRange | undefined => {
    const citedRanges = referencedRegions.flatMap((region) =>
      ranges
        .filter((range) => !isOpenEnded(range, topic))
        .flatMap((range) => findPageSpan(region.document, range) ?? [])
        .filter(({ start, end }) => start >= region.start && end <= region.end)
        .map((pages) => (topic === "statements" ? pages : trimCitedPages(pages))),
    );
    return selectLongest(citedRanges, item);
  };
  let chapter = findByCaption((caption, form) => findItemByCaption(form, caption) === item, regions);
  chapter ??= findByCaption(
    ({ key }) => quotedKeys.some((quote) => key === quote || (key.length > 20 && quote.startsWith(key))),
    referencedRegions,
  );
  if (chapter) return withEvidence(chapter, "title");
  for (const title of (topic && ALTERNATIVE_TITLES[topic]) ?? [])
    chapter ??= findByCaption(({ key }) => title.test(key), topic === "statements" ? regions : referencedRegions);
  const untitled =
    topic === "mda" && !chapter
      ? selectLongest(
          regions.flatMap((region) => findUntitledMda(region, item) ?? []),
          item,
        )
      : undefined;
  // An exhibit can restart its page numbers, so cited pages are used only if they contain the chapter found by an
  // alternative title.
  const pages = findByPages();
  const isConsistent =
    chapter && pages?.document === chapter.document && pages.start <= chapter.start && chapter.start < pages.end;
  if (pages && (isConsistent || !chapter || regions.some((region) => region.isInMainDocument)))
    return withEvidence(pages, isConsistent ? "title" : "pages");
  return withEvidence(chapter, "title") ?? withEvidence(untitled, "opening sentence");
}
