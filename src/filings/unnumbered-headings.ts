// Finds headings that lack the word "Item". Each is searched for only between the preceding and the following item.
import { findFirstStatement, findItemByCaption, skipMdaSubsections } from "./chapter-ends.ts";
import { findChapter } from "./chapters.ts";
import type { LineRange, TextDocument } from "./document.ts";
import type { Item } from "./forms/registry.ts";
import { findItemByTopic, getItemIndex, getPartIndex, getTopic, listItems } from "./items.ts";
import { type Caption, getCaptions } from "./captions.ts";
import { findNextPartStart } from "./parts.ts";

/** The line at which one or more items begin. */
export interface ItemStart {
  line: number;
  items: Item[];
  /** Whether a numbered heading has the item's title. */
  isTitled?: boolean;
}

function getGapBetweenNeighbors(document: TextDocument, itemStarts: ItemStart[], item: Item): LineRange {
  const previousIndex = itemStarts.findLastIndex(
    ({ items }) => getItemIndex(document.form, items[0]) < getItemIndex(document.form, item),
  );
  return {
    document,
    start: (itemStarts[previousIndex]?.line ?? -1) + 1,
    end: itemStarts[previousIndex + 1]?.line ?? document.lines.length,
  };
}

function findTitleLine(gap: LineRange, item: Item): number | undefined {
  const { form } = gap.document;
  const topic = getTopic(form, item);
  // A glossary, the contents and running headers also have the MD&A's title, so the text under it must be plausible.
  if (topic === "mda") {
    const region = { ...gap, isInMainDocument: true, requiresTitle: true };
    const chapter = findChapter([region], { item, ranges: [], quotedKeys: [] });
    if (chapter || gap.start === 0) return chapter?.start;
  }
  const firstStatement = topic === "statements" && gap.start === 0 ? findFirstStatement(gap) : undefined;
  if (firstStatement !== undefined) return firstStatement;
  const titles = getCaptions(gap).filter((caption) => findItemByCaption(form, caption) === item);
  // The range before the first heading includes the table of contents, so there the last match is more likely the
  // heading.
  return titles.at(gap.start === 0 ? -1 : 0)?.line;
}

/** Returns the captions that can be titles of the items after an unnumbered MD&A that starts at `mdaLine`. */
function listCaptionsAfterMda(gap: LineRange, item: Item, mdaLine: number): Caption[] {
  const partIndex = getPartIndex(gap.document.form, item);
  if (partIndex === 0) return skipMdaSubsections(getCaptions(gap));
  const partStart = findNextPartStart({ ...gap, start: mdaLine }, partIndex - 1);
  return partStart === undefined ? [] : getCaptions({ ...gap, start: Math.max(gap.start, partStart) });
}

export function addUnnumberedHeadings(
  document: TextDocument,
  numberedStarts: ItemStart[],
  expectedItems: Item[],
): ItemStart[] {
  const itemStarts = [...numberedStarts];
  const hasItem = (item: Item): boolean => itemStarts.some(({ items }) => items.includes(item));
  const addStart = (line: number | undefined, items: Item[]): void => {
    if (line !== undefined) itemStarts.push({ line, items });
    itemStarts.sort((a, b) => a.line - b.line);
  };
  const { form } = document;
  const mdaItem = findItemByTopic(form, "mda");
  // The MD&A is first because it can precede the statements, which then must not limit the search for it.
  const isMdaFirst = (item: Item): number => Number(form.parts !== undefined && item === mdaItem);
  for (const item of expectedItems.toSorted((a, b) => isMdaFirst(b) - isMdaFirst(a)))
    if (!hasItem(item)) addStart(findTitleLine(getGapBetweenNeighbors(document, itemStarts, item), item), [item]);
  // A quarterly report that does not number its MD&A may not number the later items either.
  const mda = itemStarts.find(({ items }) => items[0] === mdaItem);
  if (form.parts && mda && !numberedStarts.includes(mda)) {
    for (const item of listItems(form).slice(getItemIndex(form, mda.items[0]))) {
      if (hasItem(item)) continue;
      const captions = listCaptionsAfterMda(getGapBetweenNeighbors(document, itemStarts, item), item, mda.line);
      addStart(captions.find((caption) => findItemByCaption(form, caption) === item)?.line, [item]);
    }
  }
  // One sentence under a heading such as "Part III" can answer all of its items.
  const part = document.form.incorporatedPart;
  if (part && !part.items.some(hasItem)) {
    const captions = getCaptions(getGapBetweenNeighbors(document, itemStarts, part.items[0]));
    addStart(captions.find(({ key }) => key === part.titleKey)?.line, [...part.items]);
  }
  return itemStarts;
}
