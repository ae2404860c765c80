// A workbook stores a date as a number, which only its cell's number format distinguishes from a quantity.
import { parseAttributes, tokenizeXml } from "./xml.ts";

/** The inclusive ranges of the built-in date and time formats, in ECMA-376, part 1, section 18.8.30. */
const DATE_FORMAT_RANGES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
];
/** Escaped and quoted text, padding, colours, locales and conditions, and fractions of a second. */
const NON_FIELDS = /[\\_*].|"[^"]*"|\[(?![hms]+\])[^[\]]*\]|(?<=s\]?)[.,]0+/g;

function isDateFormatCode(formatCode: string): boolean {
  const sections = formatCode.toLowerCase().replace(NON_FIELDS, " ").split(";");
  return sections.some((section) => /[ymdhs]/.test(section) && !/[0#?%]|(?![ymdhsaept])[a-z]/.test(section));
}

/** Returns whether each cell style displays a date, given the XML of the styles part. */
export function findDateStyles(xml: string): boolean[] {
  const formatCodeById = new Map<number, string>();
  const isDateFormat = (id: number): boolean =>
    DATE_FORMAT_RANGES.some(([first, last]) => id >= first && id <= last) ||
    isDateFormatCode(formatCodeById.get(id) ?? "");
  const stylesByList: Record<string, boolean[]> = { cellStyleXfs: [], cellXfs: [] };
  let styles: boolean[] | undefined;
  for (const token of tokenizeXml(xml)) {
    const { start = "", end = "" } = token;
    const { numFmtId, formatCode = "", xfId } = parseAttributes(token);
    if (Object.hasOwn(stylesByList, start || end)) styles = end ? undefined : stylesByList[start];
    if (start === "numFmt") formatCodeById.set(Number(numFmtId), formatCode);
    if (start === "xf")
      styles?.push(numFmtId ? isDateFormat(Number(numFmtId)) : (stylesByList.cellStyleXfs[Number(xfId)] ?? false));
  }
  return stylesByList.cellXfs;
}
