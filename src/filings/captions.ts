import { LineFlag } from "../wasm/markup.ts";
import type { LineRange, TextDocument } from "./document.ts";
import { parseItemLabel } from "./item-label.ts";
import { toTitleKey } from "./items.ts";
import { findAuditorsLetterStart } from "./opening-sentences.ts";
import { measureHeadingLength } from "./heading-length.ts";

/** A line that looks like a heading of any kind, numbered or not. */
export interface Caption {
  line: number;
  key: string;
  /** True for the start of an auditor's letter, which has a caption even if no title is printed. */
  isAuditorsLetter?: boolean;
}

const MAX_CAPTION_LENGTH = 150;
const MIN_WRAPPED_LENGTH = 55;
/** A heading in capitals that runs into its paragraph. */
const RUN_IN_HEADING = /^[A-Z][A-Z\s'’&,()-]{6,120}(?=[.:]\s)/;
const TITLE_PREFIX = /^(?:\(?[\dA-Z]{1,3}[.)]\s+|(?:appendix|annex|exhibit) \S{1,5}[\s:–—-]+)/i;
/** Dashes stand for a row's empty cells. */
const TRAILING_NUMBER = /(?:\D\d{1,3}|[%$])\)?(?:\s[\s$–—-]*)?$/;
const CONTENTS_ROW = /([a-z][ .]*\t|\. ?\. ?)([A-Z]{1,2}-)?\d{1,3}$/i;
/** A row that starts with an abbreviation or has an amount belongs to a glossary or a table. */
const TABLE_ROW_START = /^(\S{1,5}[A-Z]|.*\$.*)\t/;
/** A bullet, a quotation mark or an unmatched closing parenthesis indicates part of a sentence. */
const SENTENCE_FRAGMENT = /^(?:•|\*+ ?[A-Z][a-z]+ [a-z]|- [A-Z][a-z]|[^“"]*[“"]|[^(]{5,}\))/;
const TRAILING_FUNCTION_WORD = / (the|our|of|to|in|and|see)$/;
/** As in "(Item 7)", "(“MD&A”)" and "(dollars in millions)". */
const PARENTHESIZED_NOTE = / \((?:(?:items?|pages?) |[“"]|(?:\S+ ){0,3}in (?:millions|thousands))[^()]*\)$/i;
const FULLY_QUOTED = /^[“"]([^“”"]*)[”"]$/;
/** The first line of a title that is stacked over two lines. */
const STACKED_TITLE_START = /^(management\W?s?|financial|risk|legal|selected|quantitative( and)?)$/i;
const MAX_STACKED_LENGTH = 17;
const AUDITORS_LETTER_KEY = "independentauditorsreport";
const MAX_BOILERPLATE_LINES = 6;
const LOWER_CASE_WORD = / (?!and|for|the|about|with|from)[a-z]{3}/g;
const MIN_SENTENCE_WORD_COUNT = 5;

/** A row of a table of contents has a page number, is a link, lies between such rows, or wraps onto one. */
function isContentsRow({ lines, flags }: TextDocument, line: number): boolean {
  const isLink = (lineIndex: number): boolean =>
    (flags[lineIndex] & (LineFlag.link | LineFlag.boilerplate)) === LineFlag.link;
  if (/^\d{1,3}\s/.test(lines[line])) return true;
  if (isLink(line)) return !(flags[line] & LineFlag.paragraph && flags[line] & LineFlag.emphasis);
  const isRow = (lineIndex: number): boolean => CONTENTS_ROW.test(lines[lineIndex]?.slice(-24) ?? "");
  if (isRow(line - 1)) return isRow(line + 1) || isRow(line + 2);
  const isWrapped = !(flags[line] & LineFlag.emphasis) && !(flags[line + 1] & LineFlag.paragraph);
  return (isWrapped && isRow(line + 1)) || (isLink(line + 1) && isLink(line - 1));
}

/** Whether `line` is a full line of a paragraph that ends in the middle of a sentence. */
export function isUnfinishedLine({ lines, flags }: TextDocument, line: number): boolean {
  const isFullWidth = flags[line] & LineFlag.prose || lines[line].length > MIN_WRAPPED_LENGTH;
  return (
    Boolean(isFullWidth) &&
    !(flags[line] & (LineFlag.numeric | LineFlag.boilerplate)) &&
    /[a-z,]$/.test(lines[line].slice(-1))
  );
}

/** Whether the preceding text, possibly on the previous page, ends with a word that cannot end a sentence. */
export function isAfterFunctionWord({ lines, flags }: TextDocument, line: number): boolean {
  let previousLine = line - 1;
  while (previousLine > line - MAX_BOILERPLATE_LINES && flags[previousLine] & LineFlag.boilerplate) previousLine--;
  return (flags[previousLine] & LineFlag.prose) !== 0 && TRAILING_FUNCTION_WORD.test(lines[previousLine].slice(-4));
}

function isSentence(text: string): boolean {
  if (/^[a-z]/.test(text) || (text.endsWith(".") && / [a-z]{4}/.test(text))) return true;
  return (text.match(LOWER_CASE_WORD)?.length ?? 0) >= MIN_SENTENCE_WORD_COUNT;
}

function stripNoteAndQuotes(text: string): string {
  const title = text.endsWith(")") ? text.replace(PARENTHESIZED_NOTE, "") : text;
  return FULLY_QUOTED.exec(title)?.[1] ?? title;
}

function getCaptionText(document: TextDocument, line: number): string | undefined {
  const { lines, flags } = document;
  const startsParagraph = (flags[line] & LineFlag.paragraph) !== 0;
  const isProminent = (flags[line] & (LineFlag.emphasis | LineFlag.page)) !== 0;
  const runInHeading =
    startsParagraph && flags[line] & LineFlag.prose ? RUN_IN_HEADING.exec(lines[line])?.[0] : undefined;
  if (runInHeading) return runInHeading;
  if (lines[line].length > 2 * MAX_CAPTION_LENGTH) return undefined;
  const text = startsParagraph ? stripNoteAndQuotes(lines[line]) : lines[line];
  if (text.length > MAX_CAPTION_LENGTH || TRAILING_NUMBER.test(text.slice(-20))) return undefined;
  if (!(flags[line] & LineFlag.emphasis) && isAfterFunctionWord(document, line)) return undefined;
  if (!isProminent && !startsParagraph && (isUnfinishedLine(document, line - 1) || TABLE_ROW_START.test(text)))
    return undefined;
  // Some filers capitalise only a title's first word.
  const isItemTitle = (): boolean =>
    startsParagraph && /^[A-Z]/.test(text) && measureHeadingLength(document.form, text.replace(/ (and|of)$/, "")) > 0;
  if (!isProminent && isSentence(text) && !isItemTitle()) return undefined;
  return SENTENCE_FRAGMENT.test(text) || isContentsRow(document, line) ? undefined : text;
}

const captionCache = new WeakMap<TextDocument, Caption[]>();

function scanCaptions(document: TextDocument): Caption[] {
  const captions: Caption[] = [];
  for (let line = 0; line < document.lines.length; line++) {
    const letterStart = findAuditorsLetterStart(document, line);
    if (letterStart !== undefined) {
      while ((captions.at(-1)?.line ?? -1) >= letterStart) captions.pop();
      captions.push({ line: letterStart, key: AUDITORS_LETTER_KEY, isAuditorsLetter: true });
      continue;
    }
    let title = getCaptionText(document, line);
    if (
      title &&
      title.length < MAX_STACKED_LENGTH &&
      STACKED_TITLE_START.test(title) &&
      line + 1 < document.lines.length
    )
      title += ` ${getCaptionText(document, line + 1) ?? ""}`;
    if (title)
      captions.push({ line, key: toTitleKey(title.slice(parseItemLabel(title)?.length).replace(TITLE_PREFIX, "")) });
  }
  captionCache.set(document, captions);
  return captions;
}

/** Returns the index of the first caption at or after `line`, by binary search. */
function findCaptionIndex(captions: Caption[], line: number): number {
  let [low, high] = [0, captions.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (captions[middle].line < line) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function getCaptions({ document, start, end }: LineRange): Caption[] {
  const captions = captionCache.get(document) ?? scanCaptions(document);
  return captions.slice(findCaptionIndex(captions, start), findCaptionIndex(captions, end));
}

/** Whether prose occurs within `lineCount` lines after `line`, which is not the case in a list. */
export function isFollowedByProse(lineRange: LineRange, line: number, lineCount: number): boolean {
  return measureProseLength({ ...lineRange, start: line + 1, end: Math.min(lineRange.end, line + 1 + lineCount) }) > 0;
}

/** Returns the number of characters on the prose lines of the range. */
export function measureProseLength({ document: { lines, flags }, start, end }: LineRange): number {
  let length = 0;
  for (let line = start; line < end; line++) if (flags[line] & LineFlag.prose) length += lines[line].length;
  return length;
}
