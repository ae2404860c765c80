import { LineFlag } from "../wasm/markup.ts";
import type { TextDocument } from "./document.ts";
import type { HeadingCandidate } from "./heading-candidates.ts";
import { parseItemLabel } from "./item-label.ts";
import type { Item } from "./forms/registry.ts";
import { getItemIndex } from "./items.ts";
import { parsePageRanges, type PageRange } from "./page-ranges.ts";
import { measureHeadingLength } from "./heading-length.ts";

/** The minimum number of consecutive headings without text that form a list. Fewer suffice if they cite pages. */
const MIN_ROWS = 6;
const MIN_CITING_ROWS = 3;
/** A row of the table of contents can have this many lines of subheadings under it. */
const MAX_LINES_PER_ROW = 60;
const MAX_ROW_LENGTH = 250;
const DOT_LEADER = /\. ?\.$/;
const SHORT_ANSWER = /\b(none|not applicable|n\/a|omitted|not required)\b|[a-z]\.$/im;

/** Whether anything but the rest of a title, sub-headings and page numbers lies between two headings. */
function hasBodyText({ lines, flags }: TextDocument, start: number, end: number): boolean {
  if (end - start > MAX_LINES_PER_ROW || lines[start].length > MAX_ROW_LENGTH) return true;
  for (let line = start + 1; line < end; line++) {
    const isSentence =
      flags[line] & LineFlag.prose &&
      !(flags[line] & LineFlag.link) &&
      /[a-z]{3}[^A-Z]*\.\W?$/.test(lines[line].slice(-16)) &&
      !DOT_LEADER.test(lines[line].slice(-4));
    if (isSentence || lines[line].length > MAX_ROW_LENGTH) return true;
  }
  return false;
}

/** Returns the headings that are rows of a table of contents or of a cross-reference index. */
export function findContentsRows(document: TextDocument, headings: HeadingCandidate[]): Set<HeadingCandidate> {
  const { form } = document;
  const runs: HeadingCandidate[][] = [];
  headings.forEach((heading, index) => {
    const previous = headings[index - 1] as HeadingCandidate | undefined;
    const isInOrder = previous && getItemIndex(form, heading.items[0]) >= getItemIndex(form, previous.items[0]) - 1;
    if (isInOrder && !hasBodyText(document, previous.line, heading.line)) runs[runs.length - 1].push(heading);
    else runs.push([heading]);
  });
  // A shell company answers consecutive items in a word or two each, and the headings of Part III often share one
  // sentence.
  const incorporatedPartStart = form.incorporatedPart ? getItemIndex(form, form.incorporatedPart.items[0]) : Infinity;
  const isUnanswered = (row: HeadingCandidate, index: number, run: HeadingCandidate[]): boolean => {
    const text = document.lines.slice(row.line, run[index + 1]?.line ?? row.line + 1).join("\n");
    return (
      getItemIndex(form, row.items[0]) < incorporatedPartStart &&
      !SHORT_ANSWER.test(text.slice(measureHeadingLength(form, text)))
    );
  };
  const isList = (run: HeadingCandidate[]): boolean =>
    run.filter((row) => row.citesPage).length >= MIN_CITING_ROWS ||
    new Set(run.filter(isUnanswered).map((row) => row.items[0])).size >= MIN_ROWS;
  // The contents of a report with few required items can have only one or two rows that cite a page.
  const selectShortList = (run: HeadingCandidate[]): HeadingCandidate[] => {
    if (form.requiredItems.length >= MIN_ROWS) return [];
    const isRow = (row: HeadingCandidate): boolean =>
      row.citesPage &&
      form.requiredItems.includes(row.items[0]) &&
      (row !== run.at(-1) || Boolean(document.flags[row.line] & LineFlag.numeric));
    return run.slice(0, run.findLastIndex(isRow) + 1);
  };
  return new Set(runs.flatMap((run) => (isList(run) ? run : selectShortList(run))));
}

/** Returns the page ranges that `rows` give for each item. Items answered with "None" are omitted. */
export function parseListedPages({ lines }: TextDocument, rows: HeadingCandidate[]): Map<Item, PageRange[]> {
  const pagesByItem = new Map<Item, PageRange[]>();
  rows.forEach(({ line, items, lacksItemWord }, index) => {
    const end = Math.min(rows[index + 1]?.line ?? line + 1, line + MAX_LINES_PER_ROW / 2);
    const text = lines
      .slice(line, end)
      .map((row) => row.slice(0, MAX_ROW_LENGTH))
      .join("\n");
    const ranges = parsePageRanges(text.slice(lacksItemWord ? text.search(/\s/) : parseItemLabel(text)?.length));
    if (ranges.length > 0 || !/\b(none|not applicable|n\/a)\b/i.test(text))
      for (const item of items) pagesByItem.set(item, ranges);
  });
  return pagesByItem;
}
