// Recognises the titles of the parts in a form whose item numbers restart in each part.
import { LineFlag } from "../wasm/markup.ts";
import { isAfterFunctionWord } from "./captions.ts";
import type { LineRange, TextDocument } from "./document.ts";

/** "PART II. OTHER INFORMATION", alone or before an item's label. "Part II, Item 7 of" continues a sentence. */
const PART_TITLE =
  /^p\s?a\s?r\s?t\s*(I\s?I|I|[1l]{1,2}|2|one|two)\b[\s.,:–—-]*(?:$|other\s|financial\s|\(?cont|item\s*\d\w?\s*[.:–—-])/i;

/** Returns the index in `form.parts` of the part whose title is on `line`, if any. */
export function parsePartIndex({ form, lines }: TextDocument, line: number): number | undefined {
  const numeral = form.parts && PART_TITLE.exec(lines[line])?.[1];
  return numeral ? Number(!/^([il1]|one)$/i.test(numeral)) : undefined;
}

/** Returns the line of the title of the part after the one at `partIndex`, if it is in `lineRange`. */
export function findNextPartStart({ document, start, end }: LineRange, partIndex: number): number | undefined {
  const { form, flags } = document;
  if (!form.parts?.[partIndex + 1]) return undefined;
  for (let line = start; line < end; line++) {
    const isHeading = flags[line] & (LineFlag.paragraph | LineFlag.page) && !(flags[line] & LineFlag.link);
    if (isHeading && parsePartIndex(document, line) === partIndex + 1 && !isAfterFunctionWord(document, line))
      return line;
  }
  return undefined;
}
