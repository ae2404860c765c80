// Finds an item whose text is a subsection of another: market risk in the MD&A, or legal proceedings in a note.
import { LineFlag } from "../wasm/markup.ts";
import { type Caption, getCaptions, isFollowedByProse, measureProseLength } from "./captions.ts";
import { findChapterEnd, findItemByCaption, isSubsectionOrChapterTitle, NOTES_START } from "./chapter-ends.ts";
import type { Chapter, SearchHints, SearchRegion } from "./chapters.ts";
import type { LineRange } from "./document.ts";
import type { Topic } from "./forms/definition.ts";
import type { Form, Item } from "./forms/registry.ts";
import { getTopic } from "./items.ts";
import { findPageSpan, type PageSpan } from "./page-ranges.ts";

export interface SubsectionRules {
  /** Matches the key of the subsection's title. */
  title: RegExp;
  /** A caption that a cross-reference quotes is the title if its key matches this. */
  quotedTitle: RegExp;
  /** Whether a heading with `key` is on another subject. */
  isOtherSubject(key: string): boolean;
  keyword: RegExp;
  /** Whether the subsection is in a numbered note to the statements, and so ends at the next note at the latest. */
  isInNote: boolean;
}

const MARKET_RISK_SUBHEADING =
  /risk|interest|currenc|exchange|foreign|commodit|price|derivativ|hedg|sensitiv|trading|swap|forwardcontract|instrument|exposure|stress|^var|simulation|gap|securities|investments|debt|^(general|overview|other|summary)$/;
const LEGAL_TITLE = /legal[a-z]{0,30}(proceeding|matter|action|contingenc|claim)|litigation/;
/** The subheadings of legal proceedings are the names of cases, so the other subjects of the note are listed. */
const OTHER_CONTINGENCY =
  /^(?![a-z]*(litigation|lawsuit|action))[a-z]{0,24}(guarantee|indemnifi|leases?$|warrant(y|ies)|commitments$|obligations$|lettersofcredit|concentration|segment|subsequentevent|taxes$|taxmatters|suppliers$|schedule)/;

const SUBSECTION_RULES: Partial<Record<Topic, SubsectionRules>> = {
  marketRisk: {
    title: /^[a-z]{0,30}marketrisk[a-z]{0,36}$/,
    quotedTitle: /risk|market|derivativ|sensitiv/,
    isOtherSubject: (key) => !MARKET_RISK_SUBHEADING.test(key),
    keyword:
      /\b(market risk|interest[- ]rate|exchange rate|currenc|commodit|hedg|derivative|sensitivity|value.at.risk)/gi,
    isInNote: false,
  },
  legalProceedings: {
    title: new RegExp(`^(note)?[a-z]{0,24}(${LEGAL_TITLE.source})[a-z]{0,30}$`),
    quotedTitle: LEGAL_TITLE,
    isOtherSubject: (key) => OTHER_CONTINGENCY.test(key),
    keyword: /\b(legal|litigat|lawsuit|court|plaintiff|defendant|complaint|proceeding|alleg|claim)/gi,
    isInNote: true,
  },
};

/** Returns undefined unless `item` is normally found as a subsection when it has no text under its own heading. */
export function getSubsectionRules(form: Form, item: Item): SubsectionRules | undefined {
  const topic = getTopic(form, item);
  return topic && SUBSECTION_RULES[topic];
}

const NOTE_HEADING = /^(note\s?(\d{1,2}|[A-Z])\b|\(?\d{1,2}[.)]\s?[A-Z][a-z ])/i;
/** Other chapters on the cited pages use the keywords less often. */
const MAX_CHARACTERS_PER_KEYWORD = 700;
const MIN_PROSE_LENGTH = 200;
const MAX_PROSE_LENGTH = 80_000;
const MAX_LINES_BEFORE_PROSE = 6;
/** Each candidate can be scanned to the end of its region, so this limit keeps the running time linear. */
const MAX_CANDIDATES = 12;

function isOnSubject(lineRange: LineRange, { keyword }: SubsectionRules): boolean {
  const proseLength = measureProseLength(lineRange);
  if (proseLength < MIN_PROSE_LENGTH || proseLength > MAX_PROSE_LENGTH) return false;
  const text = lineRange.document.lines.slice(lineRange.start, lineRange.end).join(" ");
  return (text.match(keyword)?.length ?? 0) * MAX_CHARACTERS_PER_KEYWORD >= proseLength;
}

const isNoteHeading = ({ document: { lines, flags } }: LineRange, line: number): boolean =>
  (flags[line] & (LineFlag.paragraph | LineFlag.boilerplate)) === LineFlag.paragraph &&
  NOTE_HEADING.test(lines[line]) &&
  !/continued|^\(\d+\).{60}/i.test(lines[line].slice(0, 200)) &&
  (lines[line].length < 100 || (flags[line] & LineFlag.emphasis) !== 0);

/** The subsection ends at the first heading on another subject. Labels of tables and running headers are skipped. */
function findSubsectionEnd(lineRange: LineRange, rules: SubsectionRules): number {
  const { document } = lineRange;
  const isEnd = (caption: Caption): boolean => {
    const { line, key } = caption;
    const flags = document.flags[line];
    if (flags & LineFlag.boilerplate || key === "" || rules.title.test(key) || NOTES_START.test(key)) return false;
    if (isSubsectionOrChapterTitle(document.form, caption)) return true;
    const isHeading = (flags & (LineFlag.paragraph | LineFlag.numeric)) === LineFlag.paragraph;
    return (
      isHeading &&
      rules.isOtherSubject(key) &&
      !document.lines[line].includes("\t") &&
      isFollowedByProse(lineRange, line, 1)
    );
  };
  let start = lineRange.start;
  while (start < lineRange.end && !(document.flags[start] & LineFlag.prose)) start++;
  const end = getCaptions({ ...lineRange, start: start + 1 }).find(isEnd)?.line ?? lineRange.end;
  for (let line = start + 1; rules.isInNote && line < end; line++) if (isNoteHeading(lineRange, line)) return line;
  return end;
}

/** Returns the subsection under the title on `line`. `span` is the cited range of pages that contains `line`. */
function readSubsection(region: SearchRegion, line: number, rules: SubsectionRules, span?: PageSpan): LineRange {
  const { document } = region;
  // A cited range of several pages includes subheadings on any subject, up to its last page.
  const searchStart =
    span && line < span.firstPageEnd ? Math.max(line, Math.min(span.lastPageStart, region.end)) : line;
  const end = findSubsectionEnd({ document, start: searchStart, end: region.end }, rules);
  return {
    document,
    start: line,
    end: span && span.lastPageStart >= span.firstPageEnd ? Math.min(end, span.end) : end,
  };
}

function findInRegion(
  region: SearchRegion,
  { item, ranges, quotedKeys }: SearchHints,
  rules: SubsectionRules,
): Chapter[] {
  const { document } = region;
  const spans = ranges
    .flatMap((range) => findPageSpan(document, range) ?? [])
    .filter(({ start, end }) => start < region.end && end > region.start);
  const findSpan = (line: number): PageSpan | undefined => spans.find(({ start, end }) => start <= line && line < end);
  const allCaptions = getCaptions(region);
  const captions = allCaptions.filter(({ line }) => spans.length === 0 || findSpan(line));
  const isStandardTitle = (caption: Caption): boolean => findItemByCaption(document.form, caption) === item;

  // In a report that is organised in chapters, the item can be a chapter of its own.
  const title =
    region.isInMainDocument &&
    captions.find(
      (caption) => isStandardTitle(caption) && isFollowedByProse(region, caption.line, MAX_LINES_BEFORE_PROSE),
    );
  if (title) {
    const chapter = { document, start: title.line, end: region.end };
    const end = findChapterEnd(chapter, allCaptions.slice(allCaptions.indexOf(title) + 1), item, true);
    // An ordinary table of contents cites only the first page.
    const span = ranges.some(({ first, last }) => last > first) ? findSpan(title.line) : undefined;
    const isConsistent = !span || (end > span.lastPageStart && end <= span.end);
    return [{ ...chapter, end: isConsistent ? end : Math.min(span.end, region.end), evidence: "title" }];
  }
  if (region.isInMainDocument && spans.length === 0) return [];

  const notesLine =
    rules.isInNote && spans.length === 0 ? (allCaptions.find(({ key }) => NOTES_START.test(key))?.line ?? Infinity) : 0;
  const isQuoted = ({ key }: Caption): boolean =>
    rules.quotedTitle.test(key) && quotedKeys.some((quote) => quote.endsWith(key));
  const isTitle = (caption: Caption): boolean => rules.title.test(caption.key) || isStandardTitle(caption);
  for (const isCandidate of [isQuoted, isTitle]) {
    const subsections = captions
      .filter((caption) => caption.line > notesLine && isCandidate(caption))
      .slice(0, MAX_CANDIDATES)
      .map(({ line }) => readSubsection(region, line, rules, findSpan(line)))
      .filter(
        (subsection) =>
          isFollowedByProse(subsection, subsection.start, MAX_LINES_BEFORE_PROSE) && isOnSubject(subsection, rules),
      );
    // A note has many similar subheadings, and only the note's own title or a quoted one marks the start.
    const isExact = ({ start }: LineRange): boolean =>
      !rules.isInNote || isCandidate === isQuoted || isNoteHeading(region, start);
    if (subsections.length > 0)
      return subsections.map((subsection) => ({
        ...subsection,
        evidence: isExact(subsection) ? "title" : "similar title",
      }));
  }
  const pages = region.requiresTitle ? [] : spans.filter((span) => isOnSubject(span, rules)).slice(0, 1);
  return pages.map(({ start, end }) => ({ document, start, end, evidence: "pages" }));
}

/** Returns the longest candidate of the first region that has one. If the cited pages exist, it starts on them. */
export function findSubsection(
  regions: SearchRegion[],
  hints: SearchHints,
  rules: SubsectionRules,
): Chapter | undefined {
  for (const region of regions) {
    const candidates = findInRegion(region, hints, rules);
    if (candidates.length > 0) return candidates.sort((a, b) => measureProseLength(b) - measureProseLength(a))[0];
  }
  return undefined;
}
