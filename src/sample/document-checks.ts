// Removes documents that are not a firm's own report. No check depends on a filing with a later entry month.
import type { Filing } from "../dataset/filing.ts";
import { DEFECTS, type DocumentDefect, MAX_STUB_WORDS } from "../filings/defects.ts";
import { createWarning, DiagnosticError } from "../io/diagnostic.ts";
import type { Candidate } from "../outcomes/candidate.ts";
import type { SampleDesign } from "./design.ts";
import type { Funnel } from "./funnel.ts";
import type { SectionStats } from "./sample.ts";
import type { Screening } from "./screen.ts";

export interface DocumentStats extends SectionStats {
  defect?: DocumentDefect;
  /** Equal for equal texts. */
  fingerprint?: string;
}

type DocumentStatsLookup = (filing: Filing) => DocumentStats;

/** More invalid documents than both of these limits indicate a failed download or extraction. */
const MAX_INVALID_SHARE = 0.05;
const MAX_INVALID_COUNT = 2;
/** A text is a stub, whatever its words, if it is shorter than this share of the mean length so far. */
const MIN_RELATIVE_LENGTH = 0.02;
/** The limit for firms that file one text on one day without a common accession number. */
const MAX_CO_REGISTRANT_COUNT = 3;
const REPEATED_TEXT = "a copy of another firm's text";

/** A funnel step that removes invalid documents. */
interface DocumentCheck {
  step: string;
  hint: string;
  /** Why each document is invalid. */
  reasons: Map<Filing, string>;
}

function formatReasonCounts(reasons: string[]): string {
  return [...Map.groupBy(reasons, String)].map(([reason, group]) => `${reason}: ${group.length}`).join("; ");
}

function findUnreadableDocuments(items: Candidate[], getStats: DocumentStatsLookup): DocumentCheck {
  const reasons = new Map<Filing, string>();
  for (const { filing } of items) {
    const { defect } = getStats(filing);
    if (defect && defect !== DEFECTS.stub) reasons.set(filing, defect);
  }
  return { step: "Readable text", hint: "Replace each with the report's UTF-8 text, or remove its row.", reasons };
}

/** `items` must be sorted by entry. */
function findStubs(items: Candidate[], getStats: DocumentStatsLookup): DocumentCheck {
  const reasons = new Map<Filing, string>();
  let [totalWordCount, documentCount] = [0, 0];
  for (const cohort of Map.groupBy(items, ({ entry }) => entry).values()) {
    for (const { filing } of cohort) totalWordCount += getStats(filing).wordCount;
    documentCount += cohort.length;
    const minWordCount = Math.min(MAX_STUB_WORDS, (MIN_RELATIVE_LENGTH * totalWordCount) / documentCount);
    for (const { filing } of cohort) {
      const { defect, wordCount } = getStats(filing);
      if (defect === DEFECTS.stub || wordCount < minWordCount) reasons.set(filing, DEFECTS.stub);
    }
  }
  const hint = "Extract them again, or set `sample: { minWords: 100 }` to leave out all short sections.";
  return { step: "Not a stub", hint, reasons };
}

/** A text belongs to the firm, or the co-registrants, that filed it first. */
function findRepeatedTexts(items: Candidate[], getStats: DocumentStatsLookup): DocumentCheck {
  const reasons = new Map<Filing, string>();
  const filings = items.map(({ filing }) => filing).sort((a, b) => a.filed - b.filed);
  for (const [fingerprint, copies] of Map.groupBy(filings, (filing) => getStats(filing).fingerprint)) {
    if (fingerprint === undefined || copies.length === 1) continue;
    const [{ filed, accession }] = copies;
    const originals = copies.filter((filing) => filing.filed === filed);
    const isOneReport =
      originals.length <= MAX_CO_REGISTRANT_COUNT ||
      (accession !== undefined && originals.every((filing) => filing.accession === accession));
    const ownerCiks = new Set(isOneReport ? originals.map(({ cik }) => cik) : []);
    for (const filing of copies) if (!ownerCiks.has(filing.cik)) reasons.set(filing, REPEATED_TEXT);
  }
  const hint = "Check that each row names its own firm's document, or remove the row.";
  return { step: "Not another firm's text", hint, reasons };
}

function applyDocumentCheck(funnel: Funnel<Candidate>, check: DocumentCheck): DocumentCheck {
  const { step, reasons } = check;
  if (reasons.size > 0)
    funnel.applyFilter(step, ({ filing }) => !reasons.has(filing), formatReasonCounts([...reasons.values()]));
  return check;
}

/** Adds one warning for each check that removed documents, or throws if together they removed too many. */
function reportInvalidDocuments(
  funnel: Funnel<Candidate>,
  section: string,
  checks: DocumentCheck[],
  documentCount: number,
): void {
  const failedChecks = checks.filter(({ reasons }) => reasons.size > 0).sort((a, b) => b.reasons.size - a.reasons.size);
  const describe = (entries: [Filing, string][]): string => {
    const [[{ origin, text }, reason]] = entries;
    const path = text.kind === "file" && text.path !== origin ? ` (${text.path})` : "";
    const counts = formatReasonCounts(entries.map((entry) => entry[1]));
    return `${origin}${path}: The document is ${reason}. Invalid ${section} documents: ${entries.length} of ${documentCount} (${counts}).`;
  };
  const entries = failedChecks.flatMap(({ reasons }) => [...reasons]);
  if (entries.length > Math.max(MAX_INVALID_COUNT, MAX_INVALID_SHARE * documentCount)) {
    const message = `${describe(entries)} The limit is ${100 * MAX_INVALID_SHARE}%.`;
    throw new DiagnosticError("invalid-documents", message, { hint: failedChecks[0].hint });
  }
  for (const { reasons, hint } of failedChecks)
    funnel.warnings.push(createWarning("invalid-documents", `${describe([...reasons])} They were left out.`, { hint }));
}

/** @throws DiagnosticError if too many documents are invalid. */
export function applyDocumentChecks(
  { funnel, section }: Screening,
  { sample: { minWords } }: SampleDesign,
  getStats: DocumentStatsLookup,
): void {
  const documentCount = funnel.items.length;
  const checks = [applyDocumentCheck(funnel, findUnreadableDocuments(funnel.items, getStats))];
  // Later filters remove missing sections and those below `minWords`, so these do not count as invalid.
  const isRetained = ({ filing }: Candidate): boolean => getStats(filing).wordCount >= (minWords || 1);
  for (const findInvalid of [findStubs, findRepeatedTexts])
    checks.push(applyDocumentCheck(funnel, findInvalid(funnel.items.filter(isRetained), getStats)));
  reportInvalidDocuments(funnel, section, checks, documentCount);
}
