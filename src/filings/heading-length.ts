import { parseItemLabel } from "./item-label.ts";
import { type Form, FORM_NAMES, getForm, type Item } from "./forms/registry.ts";
import { findItemByNumber, findItemByTitle, getItemDefinition, toTitleKey } from "./items.ts";

/** The maximum number of characters in a title and the lines above it. */
export const MAX_TITLE_LENGTH = 600;

const TITLE_PREFIX =
  /^(?:\s*(?:table of contents|index|part\s+[ivx]+\b\.?|\d{1,3}|exhibit 13\S*)[ \t]*\r?\n){0,4}\s*(?:\((?=item))?/i;
const WORD = /[\s,;–—-]*([a-z]+(?:['’`\ufffd]s?)?|&)/iy;
const TITLE_SUFFIX = /(?:\s*\([^()\n]{0,80}\))?[ \t.:”"–—-]*/y;
const CONNECTIVES = new Set(["and", "of", "or", "on", "the", "for", "with", "about", ""]);
/** Additional words in the titles of older filings and of smaller companies. */
const VARIANT_WORDS =
  "consolidated combined description plan narrative position submission matters to a vote security holders";

function stemWord(word: string): string {
  const key = /^[a-z]+$/i.test(word) ? word.toLowerCase() : toTitleKey(word);
  return key.endsWith("s") ? key.slice(0, -1) : key;
}

const STEMS_BY_TITLE = new Map(
  FORM_NAMES.flatMap((name) => getForm(name).items).map(({ title }) => [
    title,
    `${title} ${VARIANT_WORDS}`.split(/[\s-]/).map(stemWord),
  ]),
);
const TITLE_STEMS = new Set([...CONNECTIVES, ...[...STEMS_BY_TITLE.values()].flat()]);

/** Rejects most sentences by their first word, which is faster than matching every title. */
function isTitleStartPossible(text: string, start: number): boolean {
  WORD.lastIndex = start;
  const word = WORD.exec(text)?.[1];
  return word === undefined || TITLE_STEMS.has(stemWord(word));
}

/**
 * Consumes each word of the item's title at most once, so that the title can wrap, vary slightly, or run into the text.
 */
function findTitleEnd(text: string, start: number, itemTitle: string): number {
  const unusedStems = STEMS_BY_TITLE.get(itemTitle)?.slice() ?? [];
  let end = start;
  let lastCompleteLineEnd = start;
  for (WORD.lastIndex = start; ;) {
    const match = WORD.exec(text);
    if (!match) break;
    // A line that ends with "of" or "and" continues on the next one.
    if (match[0].includes("\n") && end === match.index && end > start) lastCompleteLineEnd = end;
    const stem = stemWord(match[1]);
    if (CONNECTIVES.has(stem)) continue;
    if (!unusedStems.includes(stem)) break;
    unusedStems.splice(unusedStems.indexOf(stem), 1);
    end = WORD.lastIndex;
  }
  // Title words at the start of a longer line belong to the first sentence, unless the title has no complete line.
  return lastCompleteLineEnd === start || /^\s*?([.:(\r\n]|$)/.test(text.slice(end)) ? end : lastCompleteLineEnd;
}

/** Returns the item and the character count of the section heading at the start of `text`, if there is one. */
export function parseHeading(form: Form, text: string): { item: Item; length: number } | undefined {
  const prefix = text.slice(0, MAX_TITLE_LENGTH);
  const labelStart = TITLE_PREFIX.exec(prefix)?.[0].length ?? 0;
  const label = parseItemLabel(prefix.slice(labelStart));
  const start = labelStart + (label?.length ?? 0);
  if (!label && !isTitleStartPossible(prefix, start)) return undefined;
  const titledItem = findItemByTitle(form, toTitleKey(prefix.slice(start, start + 80)));
  const item = titledItem ?? (label && findItemByNumber(form, label.numbers[0], false));
  if (!item) return undefined;

  let end = findTitleEnd(prefix, start, getItemDefinition(form, item).title);
  TITLE_SUFFIX.lastIndex = end;
  const suffix = TITLE_SUFFIX.exec(prefix)?.[0] ?? "";
  end += suffix.length;
  const rest = /^[^\r\n]*/.exec(prefix.slice(end))?.[0] ?? "";
  // Without a number, "Risk factors include…" and "Management's discussion and analysis is…" are sentences.
  if (!label && rest !== "" && !(/[.:]/.test(suffix) && /^[^a-z]/.test(rest))) return undefined;
  return { item, length: end + (/^\s*/.exec(prefix.slice(end))?.[0].length ?? 0) };
}

/** Returns the number of characters in the section heading at the start of `text`, or 0 if there is none. */
export function measureHeadingLength(form: Form, text: string): number {
  return parseHeading(form, text)?.length ?? 0;
}
