import { range } from "../util/collections.ts";
import { LineFlag } from "../wasm/markup.ts";
import { measureProseLength } from "./captions.ts";
import type { Chapter, SearchHints } from "./chapters.ts";
import { type Confidence, MAX_STUB_LENGTH, computeRating } from "./confidence.ts";
import { forceIncludeLine, type LineRange, getCleanText } from "./document.ts";
import type { Form, Item } from "./forms/registry.ts";
import { findItemByTopic, getItemDefinition, getItemIndex, getTopic, listItems } from "./items.ts";
import type { FilingStructure, LocatedItem } from "./structure.ts";
import {
  type Exhibit,
  parseSearchHints,
  resolveCrossReference,
  isNotApplicable,
  isCrossReference,
  isReferenceToEarlierReport,
  MAX_PADDED_REFERENCE_LENGTH,
} from "./cross-references.ts";
import { getSubsectionRules } from "./subsections.ts";
import { MAX_TITLE_LENGTH, measureHeadingLength } from "./heading-length.ts";

export type ItemStatus = "present" | "absent" | "by-reference";

export interface ExtractedItem {
  /** The number in the current form, so MD&A is "7" in a 10-KSB too. */
  item: Item;
  title: string;
  status: ItemStatus;
  /** How it was found, or why it was not. */
  reason:
    | LocatedItem["method"]
    | "pointer followed"
    | "pointer not followed"
    | "not applicable"
    | "only tables"
    | "no heading"
    | "heading without text"
    | "file cut short"
    | "not a 10-K or 10-Q"
    | "not in this form"
    | "no text";
  /** False if `text` is empty, or only says that the item is elsewhere or does not apply. */
  hasContent: boolean;
  /** Undefined unless the item has content. */
  confidence?: Confidence;
  /** The evidence against `text`, if `confidence` is low. */
  warning?: string;
  /** Includes the heading. For a resolved cross-reference, this is the referenced text. */
  text: string;
  /** The type of the document that `text` is from, as in "EX-13", where the file states it. */
  document?: string;
}

export function createAbsentItem(form: Form, item: Item, reason: ExtractedItem["reason"]): ExtractedItem {
  return { item, title: getItemDefinition(form, item).title, status: "absent", reason, hasContent: false, text: "" };
}

/** Returns the text after the heading, truncated to a length that is enough to detect a cross-reference. */
function getItemBody(lineRange: LineRange): string {
  const maxLength = MAX_TITLE_LENGTH + MAX_PADDED_REFERENCE_LENGTH + 1;
  // Slicing the full text would copy it, even if the caller never reads the item.
  const text = getCleanText(lineRange, maxLength);
  return text.slice(measureHeadingLength(lineRange.document.form, text), maxLength);
}

const isBlank = (body: string): boolean => !/[a-z]/i.test(body) || /^\W*and\W*$/i.test(body.slice(0, 20));

const isTruncatedRange = ({ document, end }: LineRange): boolean =>
  document.isTruncated && end === document.lines.length;

const REFERENCE_MARK = /(\*|\(\d\)|(?:\. ?\.|\t) *([A-Z]{1,3}-)?\d{1,3}(-\d{1,3})?)$/;
const MAX_HEADING_LINES = 4;

/** Returns the footnote mark or the page numbers after a heading that has no text, which the clean text can omit. */
function findReferenceMark({ document: { lines, flags }, start, end }: LineRange): string | undefined {
  if (end - start > MAX_HEADING_LINES) return undefined;
  const lastLine = range(start, end).findLast(
    (line) => !(flags[line] & LineFlag.boilerplate) && /[\w*]/.test(lines[line]),
  );
  return lastLine === undefined ? undefined : REFERENCE_MARK.exec(lines[lastLine].slice(-24))?.[0];
}

/** Extends an item that has only a heading over the headings that directly follow it and their shared text. */
function extendOverSharedText(item: Item, itemRange: LocatedItem, { locatedItems }: FilingStructure): LocatedItem {
  const { form } = itemRange.document;
  let { end } = itemRange;
  for (const [nextItem, nextRange] of [...locatedItems].sort(([, a], [, b]) => a.start - b.start)) {
    if (nextRange.start !== end || getItemIndex(form, nextItem) < getItemIndex(form, item)) continue;
    const body = getItemBody(nextRange);
    const isSameGroup = form.sharedTextGroups.some((group) => group.includes(item) && group.includes(nextItem));
    if (isBlank(body)) end = nextRange.end;
    else if (isSameGroup || (isCrossReference(form, body, nextItem) && /\bitems\b/i.test(body)))
      return { ...itemRange, end: nextRange.end, method: "shared heading" };
    else break;
  }
  return itemRange;
}

/**
 * Returns the parts of the report in which a cross-reference's target can be. The part that contains `itemRange` starts
 * at its end.
 */
function getOtherParts(itemRange: LineRange, { parts, report }: FilingStructure): LineRange[] {
  // The annual report can be printed before the first item.
  const frontMatter = { document: report, start: 0, end: Math.min(parts[0]?.start ?? 0, itemRange.start) };
  return [
    frontMatter,
    ...parts.map((part) => ({
      ...part,
      start: part.start >= itemRange.start && part.start < itemRange.end ? itemRange.end : part.start + 1,
    })),
  ];
}

/** An item's result, and the lines that its text is from. */
export interface ItemWithSource {
  result: ExtractedItem;
  source?: LineRange;
}

function createItem(
  item: Item,
  status: ItemStatus,
  reason: ExtractedItem["reason"],
  text: string,
  source: Chapter,
): ItemWithSource {
  const { form, type } = source.document;
  const hasContent = !["pointer not followed", "not applicable", "only tables"].includes(reason);
  const rating = hasContent && computeRating(item, source, source.evidence, text);
  const { title } = getItemDefinition(form, item);
  return {
    result: { item, title, status, reason, hasContent, ...rating, text, ...(type && { document: type }) },
    source,
  };
}

/** Returns undefined unless `target` is complete and has more than `minLength` characters. */
function readTarget(item: Item, target: Chapter | undefined, minLength: number): ItemWithSource | undefined {
  if (!target || isTruncatedRange(target)) return undefined;
  forceIncludeLine(target.document, target.start);
  const text = getCleanText(target);
  return text.length > minLength ? createItem(item, "by-reference", "pointer followed", text, target) : undefined;
}

/** The chapter that replaces a stub must be this many times as long. */
const MIN_STUB_RATIO = 4;

function readLocatedItem(
  item: Item,
  located: LocatedItem,
  structure: FilingStructure,
  exhibits: Exhibit[],
): ItemWithSource {
  const { form, flags } = located.document;
  const topic = getTopic(form, item);
  if (isTruncatedRange(located)) return { result: createAbsentItem(form, item, "file cut short") };
  let body = getItemBody(located);
  if (isBlank(body)) {
    const mark = findReferenceMark(located);
    if (!mark) located = extendOverSharedText(item, located, structure);
    body = mark ?? getItemBody(located);
  }
  const text = getCleanText(located);
  const resolve = (hints: SearchHints, requiresTitle: boolean): Chapter | undefined =>
    resolveCrossReference(form, body, hints, getOtherParts(located, structure), exhibits, requiresTitle);

  if (!isBlank(body) && !isCrossReference(form, body, item)) {
    if (isNotApplicable(body)) return createItem(item, "present", "not applicable", text, located);
    // A stub can refer to the MD&A in any wording, or only list its contents.
    const chapter =
      topic === "mda" && body.length < MAX_STUB_LENGTH ? resolve(parseSearchHints("", item), true) : undefined;
    return (
      readTarget(item, chapter, MIN_STUB_RATIO * body.length) ??
      createItem(item, "present", located.method, text, located)
    );
  }
  const isResolvable =
    form.resolvableItems.includes(item) &&
    !(getSubsectionRules(form, item) && (isBlank(body) || isReferenceToEarlierReport(form, body)));
  const target = isResolvable && readTarget(item, resolve(parseSearchHints(body, item), false), body.length);
  if (target) return target;
  const hasTable = flags.subarray(located.start + 2, located.end).some((flag) => flag & LineFlag.numeric);
  // The only table that an MD&A can consist of is a list of page numbers.
  if ((body.trim() !== "" && isCrossReference(form, body, item)) || (hasTable && topic === "mda"))
    return createItem(item, "by-reference", "pointer not followed", text, located);
  return hasTable
    ? createItem(item, "present", "only tables", text, located)
    : { result: createAbsentItem(form, item, "heading without text") };
}

/** Some reports incorporate all of Part II in one sentence, or in an index. */
function readMissingItem(
  item: Item,
  { report, missingItemPages }: FilingStructure,
  exhibits: Exhibit[],
): ItemWithSource {
  const ranges = report.form.resolvableItems.includes(item) ? missingItemPages.get(item) : undefined;
  // Without cited pages, a subsection with a similar title would be a guess.
  const isSearchable = ranges && (ranges.length > 0 || !getSubsectionRules(report.form, item));
  const target = isSearchable && resolveCrossReference(report.form, "", { item, ranges, quotedKeys: [] }, [], exhibits);
  const reason = report.isTruncated ? "file cut short" : "no heading";
  return readTarget(item, target || undefined, 0) ?? { result: createAbsentItem(report.form, item, reason) };
}

/** An item ends where the MD&A starts if the MD&A is printed after it without a numbered heading. */
function excludeMda(item: Item, located: LocatedItem, mda?: LineRange): LocatedItem {
  if (mda?.document !== located.document || mda.start <= located.start || mda.start >= located.end) return located;
  const isShort = (part: Partial<LineRange>): boolean => measureProseLength({ ...located, ...part }) < MAX_STUB_LENGTH;
  const isAfterStub = getTopic(mda.document.form, item) === "marketRisk" && isShort({ end: mda.start });
  return isAfterStub || isShort({ start: mda.end }) ? { ...located, end: mda.start } : located;
}

/** Returns every item of the report's form, in order. */
export function readItems(structure: FilingStructure, exhibits: Exhibit[]): ItemWithSource[] {
  const { form } = structure.report;
  const readItem = (item: Item, mda?: LineRange): ItemWithSource => {
    const located = structure.locatedItems.get(item);
    return located
      ? readLocatedItem(item, excludeMda(item, located, mda), structure, exhibits)
      : readMissingItem(item, structure, exhibits);
  };
  const mdaItem = findItemByTopic(form, "mda");
  const mda = mdaItem && readItem(mdaItem);
  return listItems(form).map((item) => (mda && item === mdaItem ? mda : readItem(item, mda?.source)));
}
