import { LineFlag } from "../wasm/markup.ts";
import type { TextDocument } from "./document.ts";
import { type HeadingCandidate, TITLED_HEADING_SCORE } from "./heading-candidates.ts";
import type { Form } from "./forms/registry.ts";
import { getItemIndex } from "./items.ts";

const REPEAT_PENALTY = 6;
/** A running header is among the first lines of its page. */
const HEADER_LINES = 4;
const MAX_PAGE_LINES = 80;

interface Chain {
  heading: HeadingCandidate;
  totalScore: number;
  previous?: Chain;
}

/** Returns 0 to 3 for the amount of prose after a heading. A stray row of the table of contents has none. */
function computeTextBonus({ lines, flags }: TextDocument, start: number, end: number): number {
  let length = 0;
  for (let line = start + 1; line < end && length < 3000; line++)
    if (flags[line] & LineFlag.prose) length += lines[line].length;
  return length >= 3000 ? 3 : length >= 300 ? 2 : length > 0 ? 1 : 0;
}

/** A running header can name an item that begins further down its page. */
function isHeaderBeforeHeading({ flags }: TextDocument, heading: HeadingCandidate, next?: HeadingCandidate): boolean {
  if (
    next?.items[0] !== heading.items[0] ||
    next.score < TITLED_HEADING_SCORE ||
    next.line - heading.line > MAX_PAGE_LINES
  )
    return false;
  const hasPageBreak = (afterLine: number, lastLine: number): boolean =>
    flags.subarray(Math.max(0, afterLine + 1), lastLine + 1).some((flag) => flag & LineFlag.page);
  return hasPageBreak(heading.line - HEADER_LINES, heading.line) && !hasPageBreak(heading.line, next.line);
}

/** A heading is not a repeat if it scores clearly higher than the earlier one and is not page boilerplate. */
function isRepeatedHeading({ flags }: TextDocument, heading: HeadingCandidate, earlier?: HeadingCandidate): boolean {
  if (earlier?.items[0] !== heading.items[0]) return false;
  return heading.score < earlier.score + 2 || (flags[heading.line] & LineFlag.boilerplate) !== 0;
}

/**
 * Adjusts each score for its neighbours. Among repeats of an item, the first with TITLED_HEADING_SCORE is the true
 * heading.
 */
function rescoreInContext(document: TextDocument, headings: HeadingCandidate[]): HeadingCandidate[] {
  let lastConfident: HeadingCandidate | undefined;
  return headings.map((heading, index) => {
    const { line, items, score } = heading;
    const next = headings.at(index + 1);
    const isRepeat =
      isRepeatedHeading(document, heading, lastConfident) || isHeaderBeforeHeading(document, heading, next);
    if (!isRepeat && score >= TITLED_HEADING_SCORE) lastConfident = heading;
    const end = next && next.items[0] !== items[0] ? next.line : document.lines.length;
    const bonus = computeTextBonus(document, line, Math.min(end, line + 2 * MAX_PAGE_LINES));
    return { ...heading, score: score + bonus - (isRepeat ? REPEAT_PENALTY : 0) };
  });
}

/** Finds the subsequence in form order with the highest total score, by dynamic programming over the last item. */
function findBestSequence(form: Form, headings: HeadingCandidate[]): HeadingCandidate[] {
  const bestChains: (Chain | undefined)[] = form.items.map(() => undefined);
  const selectBestChain = (chains: (Chain | undefined)[]): Chain | undefined =>
    chains.reduce(
      (bestChain, chain) => (chain && chain.totalScore > (bestChain?.totalScore ?? 0) ? chain : bestChain),
      undefined,
    );
  for (const heading of headings) {
    const itemIndex = getItemIndex(form, heading.items[0]);
    const previous = selectBestChain(bestChains.slice(0, itemIndex));
    if (heading.score > 0)
      bestChains[itemIndex] = selectBestChain([
        bestChains[itemIndex],
        { heading, totalScore: heading.score + (previous?.totalScore ?? 0), previous },
      ]);
  }
  const selected: HeadingCandidate[] = [];
  for (let chain = selectBestChain(bestChains); chain; chain = chain.previous) selected.unshift(chain.heading);
  return selected;
}

/** Selects at most one heading for each item, and returns them in document order. */
export function selectHeadings(document: TextDocument, candidates: HeadingCandidate[]): HeadingCandidate[] {
  const rescored = rescoreInContext(document, candidates);
  const selected = findBestSequence(document.form, rescored);
  // Some filers put an item out of order. Its heading is accepted if it has the title and a high score.
  const confident = rescored.filter((heading) => heading.isTitled && heading.score > TITLED_HEADING_SCORE);
  // An unformatted heading of an optional item in another part is a citation of the annual report.
  const isCitation = ({ items, line }: HeadingCandidate): boolean =>
    Boolean(document.form.updateItems?.includes(items[0])) &&
    !(document.flags[line] & LineFlag.emphasis || document.lines[line].includes("ITEM"));
  for (const heading of confident.filter((candidate) => !isCitation(candidate)).sort((a, b) => b.score - a.score)) {
    if (!selected.some((other) => other.items.includes(heading.items[0]))) selected.push(heading);
  }
  return selected.sort((a, b) => a.line - b.line);
}
