import { LineFlag } from "../wasm/markup.ts";
import type { TextDocument } from "./document.ts";
import { isMention } from "./heading-candidates.ts";
import { parseItemLabel } from "./item-label.ts";
import type { Form, Item } from "./forms/registry.ts";
import { findItemByTitle, toTitleKey } from "./items.ts";
import { measureHeadingLength, MAX_TITLE_LENGTH } from "./heading-length.ts";

/** Matches "Item" after the end of a sentence, a page number, a table row or a part title, and "ITEM" anywhere. */
const INLINE_HEADING = /Item\s?\d(?<=(?:[.\d%)]|Contents|PART I+V?) ?Item\s?\d)|ITEM\s?\d/g;
const MENTION_PREFIX = /\b(see|in|under|and|to|of)\W{0,3}$|[“",(]\s?$/i;

function isHeadingStart(form: Form, text: string, offset: number, requestedItems: Item[]): boolean {
  const rest = text.slice(offset, offset + MAX_TITLE_LENGTH);
  const label = parseItemLabel(rest);
  if (offset === 0 || !label || MENTION_PREFIX.test(text.slice(Math.max(0, offset - 12), offset))) return false;
  const title = rest.slice(label.length, label.length + 120);
  const item = findItemByTitle(form, toTitleKey(title));
  const length = measureHeadingLength(form, rest);
  const isSentenceContinued = /^[a-z,]/.test(rest.slice(length)) || isMention(rest.slice(label.length, length + 12));
  return item !== undefined && requestedItems.includes(item) && !isSentenceContinued;
}

/**
 * Returns a copy of `document` with a line break before each heading of `requestedItems` that is in the middle of a
 * line, as happens when a tag is missing or another program stripped the markup. Returns undefined if there is none.
 */
export function splitInlineHeadings(document: TextDocument, requestedItems: Item[]): TextDocument | undefined {
  const lines: string[] = [];
  const flags: number[] = [];
  const newLineIndices = document.lines.map((text, line) => {
    const firstLine = lines.length;
    const splitOffsets = [0];
    if (text.includes("Item") || text.includes("ITEM")) {
      for (const { index } of text.matchAll(INLINE_HEADING))
        if (isHeadingStart(document.form, text, index, requestedItems)) splitOffsets.push(index);
    }
    splitOffsets.forEach((splitOffset, index) => {
      lines.push(text.slice(splitOffset, splitOffsets[index + 1]).trimEnd());
      flags.push(index === 0 ? document.flags[line] : LineFlag.paragraph | (document.flags[line] & LineFlag.prose));
    });
    return firstLine;
  });
  if (lines.length === document.lines.length) return undefined;
  const pages = document.pages.map(({ label, start, end }) => ({
    label,
    start: newLineIndices[start],
    end: newLineIndices[end] ?? lines.length,
  }));
  return { ...document, lines, flags: Uint16Array.from(flags), pages };
}
