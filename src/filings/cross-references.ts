// Detects and resolves items that only refer to their content: in Exhibit 13, on later pages, or in another item.
import { getCaptions } from "./captions.ts";
import { findStatementsStart } from "./chapter-ends.ts";
import {
  type Chapter,
  findMdaAtStart,
  type SearchHints,
  findChapter,
  type SearchRegion,
  isPlausibleContent,
} from "./chapters.ts";
import type { LineRange, TextDocument } from "./document.ts";
import type { Form, Item } from "./forms/registry.ts";
import { getTopic, toTitleKey } from "./items.ts";
import { findCitedPageRanges, parsePageRanges } from "./page-ranges.ts";
import { getSubsectionRules } from "./subsections.ts";

/**
 * A cross-reference is one or two sentences. An unambiguous one can be followed by a few paragraphs of cautionary
 * statements.
 */
const MAX_REFERENCE_LENGTH = 1500;
export const MAX_PADDED_REFERENCE_LENGTH = 9000;
const LEADING_SENTENCE_COUNT = 2;
/** A text of at most this length only supplements the document that any of its sentences incorporates. */
const MAX_SUPPLEMENT_LENGTH = 4000;

const INCORPORATION_PHRASE =
  /incorporated\b.{0,80}\breference|reference is (hereby )?made|incorporates? .{0,40}by reference/i;
const REFERENCE_VERB =
  /\b(see|refer|appear|set (forth|out)|included|contained|found|reported|presented|shown|filed|furnished|submitted|begin|located|provided|attached|follow(s|ing the)|(is|are) on pages?|made a part)/i;
const REFERENCE_TARGET =
  /\bpages?\s+[A-Z-]{0,4}\d|\b(on|at) [A-Z]{1,3}-\d|\bpp?\. ?\d|annual report|exhibit|appendix|proxy statement|caption|heading|section(?! \d)|\bitems? \d\d?[A-C]?\b|\bnotes? \d|part [IV]+\b|elsewhere|\bindex\b|financial (review|supplement)/i;
const ITEM_MENTION =
  /(required|called for) (by|under|in) (this )?item|response to this item|discussion and analysis|financial review|risk factors/i;
/** Sections with content also contain references. These phrases identify them. */
const INCIDENTAL_REFERENCE =
  /in conjunction with|together with|in addition to|(this|following) discussion|forward.looking|carefully|(prior|previous) (year|annual)|our (annual report on )?form 10-k for/i;
/** A text of at most this length that names pages or an exhibit is a cross-reference even without a verb. */
const MAX_CITATION_LENGTH = 400;
const CITATION = /\bpages?\s+[A-Z-]{0,4}\d|\bpp?\. ?\d|annual report to|exhibit 13/i;
/** What follows the title in a row of an index: dot leaders, page numbers or a footnote mark. */
const INDEX_ENTRY = /^[\s.]*(?:(?:\*+|\(\w\)|(?:[A-Z]{1,3}-)?\d{1,3}\b|and\b|to\b|through\b)[\s.,;–—-]*){1,20}$/;
const NO_CHANGE =
  /\bno (material|significant) changes?|not (materially |significantly )?changed|not differ materially/i;
const LAST_ANNUAL_REPORT = /10\W?K|annual report/i;
const OTHER_DOCUMENT =
  /exhibit|annual report to|report to (share|stock)|annual report(?! on form)|form 8-k|current report/i;
const SENTENCE_BOUNDARY = / (?=[A-Z])(?<=[a-z\d)”"]{2}\.[”"]? )(?<!(?:[Ii]tem|Note) \d+[AB]?\. )/;
/** Reports to shareholders are Exhibit 13 or 19, though some were filed under these other types. */
const USUAL_EXHIBIT_TYPE = /^EX-(13|19|20|99)(?!\d)|^ARS/;
const SAME_DOCUMENT =
  /\bitems? \d|\bnotes? \w{1,2}\b|this (annual )?(report|form)|\b[A-Z]{1,3}-\d|below|follow|elsewhere/i;
const EXHIBIT_PART = /exhibit (13\.\d+)/i;
const EXHIBIT_LABEL = /^(\[\w+\] )?exhibit\s\(?13(\.\d)?\)?( to .{0,30})?$/i;
const QUOTED = /[“"]([^“”"]{6,160})[”"]/g;
const NOT_APPLICABLE =
  /^\W*(none|n\/?a|omitted|reserved|inapplicable)\b|not (be )?(applicable|required)|no (response|disclosure) is required|smaller reporting/i;

const splitSentences = (text: string): string[] => text.replace(/\s+/g, " ").split(SENTENCE_BOUNDARY);

const hasOtherDocumentMention = (text: string): boolean =>
  OTHER_DOCUMENT.test(text.replace(/this annual report/gi, ""));

function isReferenceSentence(sentence: string): boolean {
  return (
    INCORPORATION_PHRASE.test(sentence) ||
    (REFERENCE_VERB.test(sentence) && REFERENCE_TARGET.test(sentence) && !INCIDENTAL_REFERENCE.test(sentence))
  );
}

/** `body` is an item's text after its heading. */
export function isCrossReference(form: Form, body: string, item: Item): boolean {
  if (body.length > MAX_PADDED_REFERENCE_LENGTH) return false;
  if (body.length <= MAX_CITATION_LENGTH && INDEX_ENTRY.test(body)) return true;
  // For an item that is normally long, a short text is much more likely to be a cross-reference.
  const isLongItem = form.resolvableItems.includes(item) && !getSubsectionRules(form, item);
  if (!isLongItem && (body.length > MAX_REFERENCE_LENGTH || NO_CHANGE.test(body))) return false;
  if (form.updateItems?.includes(item) && LAST_ANNUAL_REPORT.test(body)) return false;
  const sentences = splitSentences(isLongItem ? body : body.replace(/this\sannual\sreport/gi, "it"));
  if (body.length <= MAX_CITATION_LENGTH && CITATION.test(sentences[0])) return true;
  if (
    isLongItem &&
    body.length <= MAX_CITATION_LENGTH &&
    hasOtherDocumentMention(sentences[0]) &&
    !INCIDENTAL_REFERENCE.test(sentences[0])
  )
    return true;
  const referenceSentences = sentences.filter(isReferenceSentence);
  const minFraction = isLongItem || referenceSentences[0] === sentences[0] ? 0.4 : 0.7;
  if (body.length <= MAX_REFERENCE_LENGTH && referenceSentences.join(" ").length >= minFraction * body.length)
    return true;
  const isIncorporation = (sentence: string): boolean =>
    INCORPORATION_PHRASE.test(sentence) &&
    ITEM_MENTION.test(sentence) &&
    hasOtherDocumentMention(sentence) &&
    !INCIDENTAL_REFERENCE.test(sentence);
  if (
    form.requiredItems.includes(item) &&
    isLongItem &&
    body.length <= MAX_SUPPLEMENT_LENGTH &&
    sentences.some(isIncorporation)
  )
    return true;
  return (
    isLongItem &&
    getTopic(form, item) !== "statements" &&
    sentences
      .slice(0, LEADING_SENTENCE_COUNT)
      .some(
        (sentence) =>
          referenceSentences.includes(sentence) &&
          !INCIDENTAL_REFERENCE.test(sentence) &&
          ITEM_MENTION.test(sentence) &&
          (INCORPORATION_PHRASE.test(sentence) || body.length <= MAX_REFERENCE_LENGTH),
      )
  );
}

/** Whether a quarterly report's `body` refers to the last annual report, which is not in the file. */
export function isReferenceToEarlierReport(form: Form, body: string): boolean {
  return form.updateItems !== undefined && LAST_ANNUAL_REPORT.test(body);
}

/** Detects a short answer such as "Not required for smaller reporting companies". */
export function isNotApplicable(body: string): boolean {
  return body.length < 400 && NOT_APPLICABLE.test(body.replace(/\s+/g, " "));
}

/** Extracts the cited pages and quoted captions, ignoring those that are cited only for additional information. */
export function parseSearchHints(referenceText: string, item: Item): SearchHints {
  const text = splitSentences(referenceText.slice(0, MAX_SUPPLEMENT_LENGTH))
    .filter(
      (sentence, index) =>
        index === 0 ||
        (INCORPORATION_PHRASE.test(sentence) && ITEM_MENTION.test(sentence)) ||
        !/\balso\b|for (additional|further) information/i.test(sentence),
    )
    .map((sentence) => sentence.split(/read (?:in conjunction|together) with/)[0])
    .join(" ");
  return {
    item,
    ranges: INDEX_ENTRY.test(text.slice(0, MAX_CITATION_LENGTH))
      ? parsePageRanges(text.replace(/\.\s?\./g, " "))
      : findCitedPageRanges(text),
    quotedKeys: [...text.matchAll(QUOTED)].map(([, caption]) => toTitleKey(caption)),
  };
}

/** Some filers append the annual report after the signatures, with or without a label, and not as a separate document. */
function findAppendedExhibit(lastPart?: LineRange): SearchRegion[] {
  if (!lastPart) return [];
  const { lines } = lastPart.document;
  const label = lines.findIndex((text, line) => line >= lastPart.start && EXHIBIT_LABEL.test(text));
  const start = label < 0 ? getCaptions(lastPart).find(({ key }) => /^signatures?$/.test(key))?.line : label;
  if (start === undefined) return [];
  const region = { ...lastPart, start, isInMainDocument: false, requiresTitle: false };
  return label >= 0 || findStatementsStart(region) !== undefined ? [region] : [];
}

/** Another document of the submission. It is parsed only if a cross-reference can lead to it. */
export interface Exhibit {
  type: string;
  read: () => TextDocument;
}

function toSearchRegion({ type, read }: Exhibit): SearchRegion {
  const document = read();
  const requiresTitle = !/^EX-(13|19)|^ARS/.test(type);
  return { document, start: 0, end: document.lines.length, isInMainDocument: false, requiresTitle };
}

/**
 * Finds the chapter that `referenceText` refers to, in `exhibits` or in `otherParts` of the report.
 * @param requiresTitle Whether to accept only the item's standard title, because the text may not be a reference.
 */
export function resolveCrossReference(
  form: Form,
  referenceText: string,
  hints: SearchHints,
  otherParts: LineRange[],
  exhibits: Exhibit[],
  requiresTitle = false,
): Chapter | undefined {
  const text = referenceText.slice(0, MAX_SUPPLEMENT_LENGTH).replace(/\s+/g, " ");
  const isExternal = hasOtherDocumentMention(text) || /proxy statement/i.test(text);
  const searchReport = (): Chapter | undefined =>
    findChapter(
      otherParts.map((part) => ({ ...part, isInMainDocument: false, requiresTitle: requiresTitle || isExternal })),
      hints,
    );
  const listRegions = (isUsualType: boolean): SearchRegion[] =>
    exhibits.filter(({ type }) => USUAL_EXHIBIT_TYPE.test(type) === isUsualType).map(toSearchRegion);
  const searchExhibits = (): Chapter | undefined =>
    findChapter(
      listRegions(true).map((region) => (requiresTitle ? { ...region, requiresTitle } : region)),
      hints,
    );
  const hasAnnualReport = exhibits.some(({ type }) => type.startsWith("EX-13"));
  const isExhibitFirst = isExternal || (hasAnnualReport && !SAME_DOCUMENT.test(text));
  const chapter = isExhibitFirst ? (searchExhibits() ?? searchReport()) : (searchReport() ?? searchExhibits());
  if (chapter || requiresTitle || getSubsectionRules(form, hints.item)) return chapter;

  const annualReportParts = listRegions(true).filter((region) => !region.requiresTitle);
  // An exhibit that is cited by its own number, as in "Exhibit 13.3", needs no title.
  const citedType = `EX-${EXHIBIT_PART.exec(text)?.[1]}`;
  const citedPart = annualReportParts.find(
    (region) => region.document.type === citedType && isPlausibleContent(hints.item, region),
  );
  const isMistypedExhibitPossible = !hasAnnualReport && (isExternal || otherParts.length === 0);
  const isMdaInExhibit = isExternal && annualReportParts.length > 0 && getTopic(form, hints.item) === "mda";
  return (
    findChapter(findAppendedExhibit(otherParts.at(-1)), hints) ??
    (citedPart && annualReportParts.length > 1 ? { ...citedPart, evidence: "number" } : undefined) ??
    (isMistypedExhibitPossible ? findChapter(listRegions(false), hints) : undefined) ??
    (isMdaInExhibit ? findMdaAtStart(annualReportParts[0], hints.item) : undefined)
  );
}
