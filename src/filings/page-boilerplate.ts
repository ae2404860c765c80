import { LineFlag } from "../wasm/markup.ts";

/** A printed page number, as in "12" or "F-12", and the lines of its page. */
export interface Page {
  label: string;
  start: number;
  end: number;
}

/** Running headers and footers lie within this many lines of a page break. */
const MARGIN_LINES = 4;
const MAX_BOILERPLATE_LENGTH = 160;
const MIN_REPEAT_COUNT = 3;
const SENTENCE_END = /(?<!\b(inc|corp|co|ltd|plc|llc|[a-z]\.[a-z]))[.:;]\W?$/i;
const SHORT_ANSWER = /^(none|not applicable|n\/a)$/i;
const PAGE_NUMBER = /^(?:page|[-–—\s])*((?:[a-z]{1,3}-)?\d{1,3})[-–—\s]*$/i;
const NUMBER_IN_FOOTER = /^((?:[A-Z]-)?\d{1,3})\s|\s((?:[A-Z]-)?\d{1,3})$/;

/** Returns the first line of each page: after a page break, or after a page number that has no break nearby. */
function findPageStarts(lines: string[], flags: Uint16Array): number[] {
  const starts: number[] = [];
  for (let line = 1; line < lines.length; line++) {
    const followsBoilerplate = (flags[line - 1] & (LineFlag.boilerplate | LineFlag.numeric)) === LineFlag.boilerplate;
    if (flags[line] & LineFlag.page) starts.push(line);
    else if (followsBoilerplate && PAGE_NUMBER.test(lines[line - 1])) {
      const nearbyFlags = flags.subarray(Math.max(0, line - MARGIN_LINES), line + MARGIN_LINES);
      if (!nearbyFlags.some((flag) => flag & LineFlag.page)) starts.push(line);
    }
  }
  return [...starts, lines.length];
}

/** Returns the short lines between each page break and the body text on either side. */
function findMarginLines(lines: string[], flags: Uint16Array, starts: number[]): Set<number> {
  const margin = new Set<number>();
  const collectLines = (firstLine: number, step: number): void => {
    for (
      let line = firstLine;
      line >= 0 && line < lines.length && Math.abs(line - firstLine) < MARGIN_LINES;
      line += step
    ) {
      const text = lines[line];
      const isSentence = flags[line] & LineFlag.prose && SENTENCE_END.test(text.slice(-8));
      if (text.length > MAX_BOILERPLATE_LENGTH || isSentence || SHORT_ANSWER.test(text)) return;
      margin.add(line);
    }
  };
  for (const start of starts) {
    collectLines(start - 1, -1);
    collectLines(start, 1);
  }
  return margin;
}

function findPageLabel(lines: string[], flags: Uint16Array, start: number, end: number): string | undefined {
  const footer = [1, 2, 3]
    .map((distance) => end - distance)
    .filter((line) => line >= start && flags[line] & LineFlag.boilerplate);
  for (const pattern of [PAGE_NUMBER, NUMBER_IN_FOOTER]) {
    const match = footer.map((line) => pattern.exec(lines[line])).find(Boolean);
    if (match) return (match[1] ?? match[2]).toUpperCase();
  }
  return undefined;
}

/**
 * Flags the lines that repeat around page breaks, ignoring their digits, and returns the numbered pages. Mutates
 * `flags`.
 */
export function markPageBoilerplate(lines: string[], flags: Uint16Array): Page[] {
  const starts = findPageStarts(lines, flags);
  const margin = findMarginLines(lines, flags, starts);
  for (const repeatedLines of Map.groupBy(margin, (line) => lines[line].replace(/[\d\s]+/g, "")).values()) {
    if (repeatedLines.length >= MIN_REPEAT_COUNT) for (const line of repeatedLines) flags[line] |= LineFlag.boilerplate;
  }
  return starts.flatMap((end, index) => {
    const start = starts[index - 1] ?? 0;
    const label = findPageLabel(lines, flags, start, end);
    return label ? [{ label, start, end }] : [];
  });
}
