// Finds every line that could be an item heading and scores it in isolation. heading-selection.ts chooses among them.
import { LineFlag } from "../wasm/markup.ts";
import type { CoverInfo } from "./cover.ts";
import type { TextDocument } from "./document.ts";
import { type ItemLabel, parseItemLabel, hasLabelPrefix } from "./item-label.ts";
import type { Form, Item } from "./forms/registry.ts";
import {
  findItemByNumber,
  findItemByTitle,
  getItemDefinition,
  getItemIndex,
  getItemNumber,
  getPartIndex,
  toTitleKey,
} from "./items.ts";
import { isUnfinishedLine } from "./captions.ts";
import { parsePartIndex } from "./parts.ts";
import { measureHeadingLength } from "./heading-length.ts";

export interface HeadingCandidate {
  line: number;
  /** In form order. There are several if they share the heading. */
  items: Item[];
  score: number;
  /** Whether the heading has the item's title and not only its number. */
  isTitled: boolean;
  /** Whether a page number follows the title. */
  citesPage: boolean;
  /** True for a number and a title without the word "Item". Notes to the financial statements have the same format. */
  lacksItemWord?: boolean;
}

/** The score of a heading that has the item's title and no penalty. */
export const TITLED_HEADING_SCORE = 10;

const SCORES = {
  untitled: 4,
  emphasis: 2,
  capitals: 1,
  link: -2,
  citesPage: -5,
  continued: -6,
  mention: -7,
  misnumbered: -2,
};
const MAX_EXAMINED_LENGTH = 260;
const MAX_NONSTANDARD_TITLE_LENGTH = 160;

const CITES_PAGE =
  /(\t|\.\s?\.\s?|\s{2}|[a-z)] )(pages? )?([A-Z]{1,3}-)?\d{1,3}([\s,–-]+([A-Z]-)?\d{1,3})*\**$|\. ?\. ?\. ?\.$/i;
/** As in "Legal Proceedings (Item 3)". */
const TRAILING_LABEL = /^([A-Z][^()]{3,140})\(((?:part [IV]+\W{1,3})?items? [^()]{1,16})\)\W?$/i;
const MAX_TITLE_LINES = 3;
const CONTINUED = /\bcont(inued|['’]?d|\.)/i;
/** A title that closes a quotation or continues as a sentence is a mention, not a heading. */
const SENTENCE_CONTINUATION =
  /^([io][nf] (this|our)|of the (company|annual|form)|above|below|for (a|an|further|more|additional|information|discussion)|contains|includes|describes|discusses|provides)\b/;
const MENTION = new RegExp(
  String.raw`^,? ?[“"]|^[^“".]*\.?[”"]|^[^.:\t]*[a-z,] ${SENTENCE_CONTINUATION.source.slice(1)}`,
);
const MENTION_PREFIX = /(\b(see|in|under|and|to|of|at|also|within|entitled|captioned)|[,“]|\s")$/;
const NUMBER_WITHOUT_ITEM_WORD = /^(\d{1,2}[A-C]?)\.?\s(?=[A-Z])/;
const POSSIBLE_RISK_TITLE = /risk|factor|caution|^$|^no|^n\/a|^omit|smaller/i;
const OTHER_ITEM = /\b(?:and|&)\s+item\s+(\d{1,2}[ab]?)\b/i;

/** Whether the previous line ends in the middle of a sentence that `line` continues. */
function isSentenceContinuation({ lines, flags }: TextDocument, line: number): boolean {
  if (line === 0 || flags[line - 1] & (LineFlag.numeric | LineFlag.boilerplate)) return false;
  // Two headings above one text can be joined by a line of its own.
  if (line > 1 && /^(and|&)$/i.test(lines[line - 1]) && hasLabelPrefix(lines[line - 2])) return false;
  const previousLineEnd = lines[line - 1].slice(-12);
  if (flags[line] & LineFlag.paragraph)
    return (flags[line - 1] & LineFlag.prose) !== 0 && MENTION_PREFIX.test(previousLineEnd);
  return (
    MENTION_PREFIX.test(previousLineEnd) || ((flags[line - 1] & LineFlag.prose) !== 0 && /[a-z]$/.test(previousLineEnd))
  );
}

function hasWordOfItemTitle(form: Form, title: string, item: Item): boolean {
  const words = getItemDefinition(form, item).title.toLowerCase().split(" ");
  return title.split(/\W+/).some((word) => word.length > 3 && words.includes(word.toLowerCase()));
}

/** Resolves an item number whose title is not one of the form's titles. */
function resolveItemsByNumber(
  form: Form,
  item: Item,
  { isParenthesized }: ItemLabel,
  title: string,
  { hasRiskItem }: CoverInfo,
): Item[] {
  if (isParenthesized && hasWordOfItemTitle(form, title, item)) return [item];
  // Before 2005 there was no Item 1A, and filers used letters for arbitrary subsections of Item 1.
  const isSubsection = isParenthesized || (/^1[A-C]/.test(item) && !hasRiskItem && !POSSIBLE_RISK_TITLE.test(title));
  return !isSubsection ? [item] : item === "1A" ? ["1"] : [];
}

/** The title takes precedence over the number, because filers misnumber items and the form has been renumbered. */
function resolveItems(
  form: Form,
  label: ItemLabel,
  numberedItems: Item[],
  title: string,
  cover: CoverInfo,
  titledItem?: Item,
): Item[] {
  if (numberedItems.length > 1)
    return [...new Set(numberedItems)].sort((a, b) => getItemIndex(form, a) - getItemIndex(form, b));
  if (titledItem) return [titledItem];
  return /^[a-z,]/.test(title)
    ? []
    : numberedItems.flatMap((item) => resolveItemsByNumber(form, item, label, title, cover));
}

/**
 * Whether a sentence continues after the title at the start of `text`. In double-spaced text this is the only sign of a
 * mention.
 */
function isTitleInSentence(document: TextDocument, line: number, text: string): boolean {
  const length = measureHeadingLength(document.form, text);
  const rest = text.slice(length);
  if (SENTENCE_CONTINUATION.test(rest.replaceAll("\n", " "))) return true;
  if (rest === "" || text[length - 1] === "\n" || document.flags[line] & LineFlag.emphasis) return false;
  return (
    /^(\)|, (?!and\b)[a-z])/.test(rest) ||
    /^items? \w+, /i.test(text) ||
    (line > 0 && isUnfinishedLine(document, line - 1))
  );
}

export function isMention(title: string): boolean {
  return MENTION.test(title);
}

/** The position in a form whose item numbers restart in each part. */
interface PartCursor {
  partIndex: number;
  /** The number of the last heading in this part, or 0 directly after the part's title. */
  itemNumber: number;
}

/** A lower number than the last heading's starts the next part or, after a table of contents, the first. */
function inferPartIndex({ parts }: Form, { partIndex, itemNumber }: PartCursor, number: string): number {
  return parts && parseInt(number) < itemNumber ? (partIndex + 1) % parts.length : partIndex;
}

/** Rewrites "Properties (Item 2)" and "(Item 2) Properties" as "Item 2. Properties". */
function moveLabelToFront(text: string): string {
  if (text.length > MAX_EXAMINED_LENGTH || !text.includes("(") || !/\((item|part )/i.test(text)) return text;
  return text
    .replace(TRAILING_LABEL, "$2. $1")
    .replace(/^\((items? \w{1,3})\)(?= *[A-Z])/i, "$1.")
    .trimEnd();
}

/** Before the form had an item on risk factors, that title under another number was part of the other item. */
function findTitledItem(form: Form, title: string, numberedItem: Item | undefined, cover: CoverInfo): Item | undefined {
  const item = findItemByTitle(form, toTitleKey(title), numberedItem);
  return item !== numberedItem && !cover.hasRiskItem && form.updateItems?.some((id) => id === item) ? undefined : item;
}

/** Whether the title on `line` wraps onto a line that ends with a page number in a column of its own. */
function isWrappedContentsRow({ lines, flags, form }: TextDocument, line: number): boolean {
  const text = lines
    .slice(line, line + MAX_TITLE_LINES)
    .map((row) => row.slice(0, MAX_EXAMINED_LENGTH))
    .join("\n");
  if (!(flags[line] & LineFlag.numeric)) return false;
  const length = measureHeadingLength(form, text);
  return (
    length > lines[line].length + 2 &&
    /[\t.] ?$/.test(text.slice(0, length)) &&
    /^[\s.]*\d{1,3}(-\d{1,3})?$/m.exec(text.slice(length))?.index === 0
  );
}

function parseHeading(
  document: TextDocument,
  line: number,
  cover: CoverInfo,
  cursor: PartCursor,
): HeadingCandidate | undefined {
  const { lines, flags, form } = document;
  const [firstLine, ...nextLines] = lines
    .slice(line, line + MAX_TITLE_LINES)
    .map((text) => text.slice(0, MAX_EXAMINED_LENGTH));
  const lineText = moveLabelToFront(firstLine);
  const text = [lineText, ...nextLines].join("\n");
  const label = parseItemLabel(text);
  if (!label || isSentenceContinuation(document, line)) return undefined;
  const hasTitleOnLine = label.length < lineText.length;
  const title = hasTitleOnLine ? lineText.slice(label.length) : "";
  const numbers = [...label.numbers, OTHER_ITEM.exec(title)?.[1].toUpperCase() ?? ""];
  const partIndex = inferPartIndex(form, cursor, numbers[0]);
  const numberedItems = numbers.flatMap(
    (number) => findItemByNumber(form, number, cover.isSmallBusiness, partIndex) ?? [],
  );
  const titledItem = findTitledItem(form, text.slice(label.length, label.length + 80), numberedItems[0], cover);
  if (lineText !== firstLine && titledItem !== numberedItems[0]) return undefined;
  // The last items have been renumbered as the form grew.
  const isMisnumbered =
    titledItem !== undefined &&
    titledItem !== numberedItems[0] &&
    getItemNumber(titledItem) !== numbers[0] &&
    parseInt(numbers[0]) < 14;
  // The line after a running header such as "Item 7" is arbitrary page content, not its title.
  if (isMisnumbered && !hasTitleOnLine && flags[line] & LineFlag.boilerplate) return undefined;
  const items = resolveItems(form, label, numberedItems, title || (nextLines[0] ?? ""), cover, titledItem);
  const isCited =
    isMention(title) ||
    (titledItem ? isTitleInSentence(document, line, text) : title.length > MAX_NONSTANDARD_TITLE_LENGTH);
  if (items.length === 0 || (isCited && !(flags[line] & LineFlag.paragraph))) return undefined;

  const isShort = lines[line].length < MAX_EXAMINED_LENGTH;
  const citesPage = isShort && (CITES_PAGE.test(title.slice(-40)) || isWrappedContentsRow(document, line));
  const score =
    (titledItem ? TITLED_HEADING_SCORE : SCORES.untitled) +
    (flags[line] & LineFlag.emphasis ? SCORES.emphasis : 0) +
    (lineText.includes("ITEM") ? SCORES.capitals : 0) +
    (flags[line] & LineFlag.link ? SCORES.link : 0) +
    (citesPage ? SCORES.citesPage : 0) +
    (isShort && CONTINUED.test(title) ? SCORES.continued : 0) +
    (isCited ? SCORES.mention : 0) +
    (isMisnumbered ? SCORES.misnumbered : 0);
  return { line, items, score, isTitled: titledItem !== undefined, citesPage };
}

function parseHeadingWithoutItemWord({ lines, form }: TextDocument, line: number): HeadingCandidate | undefined {
  const [label, number] = NUMBER_WITHOUT_ITEM_WORD.exec(lines[line]) ?? [];
  const numberedItem = label && findItemByNumber(form, number, false);
  if (!numberedItem) return undefined;
  const item = findItemByTitle(form, toTitleKey(lines[line].slice(0, 80).slice(label.length)), numberedItem);
  if (!item || getItemNumber(item) !== number) return undefined;
  return {
    line,
    items: [item],
    score: 0,
    isTitled: true,
    citesPage: CITES_PAGE.test(lines[line].slice(-40)),
    lacksItemWord: true,
  };
}

export function findHeadingCandidates(document: TextDocument, cover: CoverInfo): HeadingCandidate[] {
  const headings: HeadingCandidate[] = [];
  const { form } = document;
  let cursor: PartCursor = { partIndex: 0, itemNumber: 0 };
  for (let line = 0; line < document.lines.length; line++) {
    const partIndex = parsePartIndex(document, line);
    if (partIndex !== undefined) cursor = { partIndex, itemNumber: 0 };
    const heading = hasLabelPrefix(moveLabelToFront(document.lines[line]))
      ? parseHeading(document, line, cover, cursor)
      : parseHeadingWithoutItemWord(document, line);
    if (!heading) continue;
    headings.push(heading);
    const [item] = heading.items;
    if (heading.score > 0) cursor = { partIndex: getPartIndex(form, item), itemNumber: parseInt(getItemNumber(item)) };
  }
  return headings;
}
