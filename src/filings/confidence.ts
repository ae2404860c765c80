// Rates an extracted item by how its boundaries were found, and by signs of foreign text between them.
import { LineFlag } from "../wasm/markup.ts";
import { getCaptions, isFollowedByProse, measureProseLength } from "./captions.ts";
import { findAuditorsLetter, hasAuditorsLetters, NOTES_START } from "./chapter-ends.ts";
import { type Evidence, hasTopicKeywords } from "./chapters.ts";
import type { LineRange } from "./document.ts";
import type { Item } from "./forms/registry.ts";
import { getItemDefinition } from "./items.ts";

export type Confidence = "high" | "medium" | "low";

export interface Rating {
  confidence: Confidence;
  /** The evidence against the text, if `confidence` is low. A short fixed phrase that appears in output files. */
  warning?: string;
}

export const IMPLAUSIBLY_SHORT = "implausibly short";

/** An MD&A below both limits is a stub or a cross-reference that was not recognised. */
export const MAX_STUB_LENGTH = 2500;
const MAX_STUB_FRACTION = 0.01;
const MAX_WORD_LENGTH = 20;
/** Text that long after a title of the notes is the notes themselves. */
const MIN_NOTES_LENGTH = 20_000;
const MAX_MARKET_RISK_LENGTH = 150_000;

function isImplausiblyShort(item: Item, { document }: LineRange, text: string): boolean {
  const { minWordCount = 0, topic } = getItemDefinition(document.form, item);
  if (text.length < minWordCount * MAX_WORD_LENGTH && text.split(/\s+/).length < minWordCount) return true;
  if (topic !== "mda" || text.length > MAX_STUB_LENGTH) return false;
  return text.length < MAX_STUB_FRACTION * measureProseLength({ document, start: 0, end: document.lines.length });
}

function hasNotes(lineRange: LineRange): boolean {
  const notes = getCaptions(lineRange).find(
    ({ key, line }) =>
      NOTES_START.test(key) &&
      !(lineRange.document.flags[line] & LineFlag.numeric) &&
      isFollowedByProse(lineRange, line, 4) &&
      /accounting policies|basis of presentation/i.test(lineRange.document.lines.slice(line, line + 6).join(" ")),
  );
  return notes !== undefined && measureProseLength({ ...lineRange, start: notes.line }) > MIN_NOTES_LENGTH;
}

function findWarning(item: Item, lineRange: LineRange, evidence: Evidence, text: string): string | undefined {
  const { topic, minWordCount } = getItemDefinition(lineRange.document.form, item);
  if (isImplausiblyShort(item, lineRange, text)) return IMPLAUSIBLY_SHORT;
  if (topic === "statements" || topic === "exhibits") return undefined;
  if (evidence === "position") return "no title or page number marks it";
  if (evidence === "similar title") return "only a similar title marks it";
  // A page holds more than a short item, and a page that starts in mid-sentence is not the start of a chapter.
  if (evidence === "pages" && (!minWordCount || /^[a-z•]/.test(text))) return "only page numbers delimit it";
  if (!hasAuditorsLetters(topic) && findAuditorsLetter(lineRange) !== undefined) return "includes an auditor's letter";
  if (text.length > MIN_NOTES_LENGTH && hasNotes(lineRange)) return "includes notes to the statements";
  if (topic === "marketRisk" && text.length > MAX_MARKET_RISK_LENGTH) return "implausibly long";
  return topic === "mda" && evidence !== "number and title" && !hasTopicKeywords(topic, lineRange)
    ? "lacks the usual vocabulary"
    : undefined;
}

/** `text` is the clean text of `lineRange`. */
export function computeRating(item: Item, lineRange: LineRange, evidence: Evidence, text: string): Rating {
  const warning = findWarning(item, lineRange, evidence, text);
  if (warning) return { confidence: "low", warning };
  return { confidence: evidence === "number and title" ? "high" : "medium" };
}
