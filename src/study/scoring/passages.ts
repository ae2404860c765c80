import { splitIntoChunks } from "../../util/collections.ts";

/** Offsets into a text, in UTF-16 code units. */
export interface TextSpan {
  start: number;
  end: number;
}

/** A full stop ends a sentence after a word or a bracket, but not after an initial as in "U.S.". */
const SENTENCE_BOUNDARY = /(?<=[\p{Ll}\d%)"”][.?!]["”)]?)\s+(?=[\p{Lu}"“(])|\n[^\S\n]*\n\s*/gu;

export function splitSentences(text: string): TextSpan[] {
  const sentences: TextSpan[] = [];
  let start = 0;
  for (const { 0: separator, index } of text.matchAll(SENTENCE_BOUNDARY)) {
    if (index > start) sentences.push({ start, end: index });
    start = index + separator.length;
  }
  return start < text.length ? [...sentences, { start, end: text.length }] : sentences;
}

/** Merges adjacent spans into at most `maxCount` spans. */
export function mergeAdjacentSpans(spans: TextSpan[], maxCount: number): TextSpan[] {
  return splitIntoChunks(spans, Math.ceil(spans.length / maxCount) || 1).map((group) => ({
    start: group[0].start,
    end: group[group.length - 1].end,
  }));
}
