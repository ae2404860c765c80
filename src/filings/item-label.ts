import { range } from "../util/collections.ts";

/** The start of a heading, such as "PART II, Items 7 and 7A.". */
export interface ItemLabel {
  /** As in "7" and "7A"; several if the heading is shared. */
  numbers: string[];
  /** As in "Item 14(a)", which may be only a part of Item 14. */
  isParenthesized: boolean;
  length: number;
}

const ROMAN_NUMERALS = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv".split(" ");
const NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split(
  " ",
);

const ITEM_WORD = String.raw`(?:[il1]\s?t\s?e\s?[mn]|itme)(?:\s?s(?![a-z]))?`;
const LABEL_PREFIX = new RegExp(
  String.raw`[*_#|[\s]{0,4}(?:(?:\d{1,3}\s+)?table of contents\s+|form 10-[kq]\s+)?(?:part\s*[ivx1-4]{1,3}[^a-z\d]{0,5}(?:(?:other|financial) information\s+)?)?${ITEM_WORD}[\s.:#–—-]{0,40}(?:no\.?\s*)?`,
  "iy",
);
const NUMBER = new RegExp(
  String.raw`(1 [0-6](?=\s?\.)|\d{1,2}(?!\.?\d)|(?:[ivx]{1,4}|l|${NUMBER_WORDS.join("|")})(?=[abc]?\b))` +
    String.raw`(?:\s?\.?\s?\(([a-d])\)|[\s.-]{0,2}([a-d])(?![a-z'’&]| [a-z] )|([abc])(?=risk|unres|cyber|quan|qual|contr|other))?(?:\s?\(T\)|T\b)?`,
  "iy",
);
const NUMBER_SEPARATOR = new RegExp(
  String.raw`\.?\s*(?:(through|thru|to|[–-](?=\s?\d))|,?\s*(?:and|&)|[,/])\s*(?:${ITEM_WORD}\s*)?`,
  "iy",
);
const LABEL_SUFFIX = /[\s.:;)\]*_|–—-]*/y;

function matchAtOffset(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function parseNumeral(numeral: string): number {
  const word = numeral.toLowerCase().replace(/^l$/, "i").replace(" ", "");
  return Number(word) || ROMAN_NUMERALS.indexOf(word) + 1 || NUMBER_WORDS.indexOf(word) + 1;
}

export function hasLabelPrefix(text: string): boolean {
  return matchAtOffset(LABEL_PREFIX, text, 0) !== null;
}

export function parseItemLabel(text: string): ItemLabel | undefined {
  let nextOffset = matchAtOffset(LABEL_PREFIX, text, 0)?.[0].length;
  const numbers: string[] = [];
  let end = 0;
  let isParenthesized = false;
  let isRange = false;
  while (nextOffset !== undefined) {
    const match = matchAtOffset(NUMBER, text, nextOffset);
    if (!match) break;
    const value = parseNumeral(match[1]);
    if (isRange) numbers.push(...range(parseInt(numbers[numbers.length - 1]) + 1, value).map(String));
    numbers.push(value + (match[2] ?? match[3] ?? match[4] ?? "").toUpperCase());
    isParenthesized ||= match[2] !== undefined;
    end = nextOffset + match[0].length;
    const separator = matchAtOffset(NUMBER_SEPARATOR, text, end);
    isRange = separator?.[1] !== undefined;
    nextOffset = separator ? end + separator[0].length : undefined;
  }
  if (numbers.length === 0) return undefined;
  return { numbers, isParenthesized, length: end + (matchAtOffset(LABEL_SUFFIX, text, end)?.[0].length ?? 0) };
}
