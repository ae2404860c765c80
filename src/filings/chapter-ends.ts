// Finds the end of a chapter that no item heading follows: the caption of the next standard chapter of an annual
// report.
import { LineFlag } from "../wasm/markup.ts";
import type { LineRange } from "./document.ts";
import type { Topic } from "./forms/definition.ts";
import type { Form, Item } from "./forms/registry.ts";
import { findItemByTitle, getItemDefinition, getTopic } from "./items.ts";
import { type Caption, getCaptions, isFollowedByProse, measureProseLength } from "./captions.ts";

const joinAlternatives = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => `(?:${source})`).join("|"));

const AUDITORS_REPORT =
  /^(reports?of(the)?[a-z]{0,60}(independent|llp$)|independent[a-z]{0,36}(report|opinion)$|(auditors?|accountants?)report$)/;
const NOTES = /^notesto[a-z]{0,33}statements/;
const MANAGEMENTS_REPORT =
  /^(managements?(annual)?(report|statement)($|on|to|of)|(report|statement)(of|by|from)management|[a-z]{0,30}responsibilit(y|ies)for[a-z]{0,20}financial|[a-z]{0,30}financial(reporting)?responsibility$|managementandauditors|companys?report$)/;
const STATEMENTS_INDEX =
  /^(index(to|of)[a-z]{0,24}financialstatements|(consolidated)?financialstatements(andsupplement[a-z]+|andnotes)?$)/;
const STATEMENT =
  /^(?![a-z]*(summar|average|selected|supplemental|impact|(information|analysis|review)$))[a-z]{0,50}?(statements?of(consolidated)?(income|earnings|operations|financial|condition|cashflow|comprehensive|changes|s[a-z]+holders)|balancesheets?(?!s?(arrang|inform|analys|review|manage|overview|discuss))|(income|cashflows?)statements?)/;
const SUMMARY =
  /^(selected[a-z]{0,24}(financial|quarterly)|[a-z]{0,12}(five|six|ten|eleven)year|(unaudited|supplementa[a-z]+)?quarterly|financial(summary|highlights)|(common)?stock(price|data|information)|market(for|price)|pricerange)/;
const STOCK_PRICES = /^(pricerangeof|market(price|for)[a-z]{0,24})commonstock/;
const BACK_MATTER =
  /^((corporate|investors?|s[a-z]+(holder|owner)s?)(information|directory|data)|boardofdirectors|(directors|officers)and[a-z]{0,12}(officers|directors)|signatures?|exhibitindex|indextoexhibits)$/;
/** The first line of another document that is printed in the same file. */
const OTHER_DOCUMENT =
  /^((unitedstates)?securitiesandexchangecommission(washington[a-z]*)?$|proxy((statement|card)?$|(statement)?for[a-z]{0,12}meeting)|noticeof[a-z]{0,12}meeting)/;
const DIRECTORY = /^(directors|(corporate)?officers|annualmeeting|transferagents?(andregistrar)?)$/;
/** Subsections that can follow a discussion of risks inside another item. */
const SUBSECTION =
  /^(criticalaccounting|resultsofoperations|liquidityandcapital|(recent|new)[a-z]{0,16}accounting|availableinformation|employees$|offbalancesheet|contractualobligations$)/;

const LATE_SUBSECTION = /inflation|forwardlooking|cautionary|safeharbor|marketrisk|outlook|seasonality|nongaap/;

export const STATEMENTS_START = joinAlternatives(AUDITORS_REPORT, STATEMENTS_INDEX, MANAGEMENTS_REPORT, STATEMENT);
export const NOTES_START = joinAlternatives(NOTES, /^note[a-z]{0,60}accountingpolicies/);
const POLICIES = /^(?![a-z]*critical)[a-z]{0,60}accountingpolicies$/;
const AUDITED_CONTENT = joinAlternatives(AUDITORS_REPORT, NOTES);
const ENDS_NARRATIVE = joinAlternatives(
  AUDITED_CONTENT,
  MANAGEMENTS_REPORT,
  BACK_MATTER,
  DIRECTORY,
  OTHER_DOCUMENT,
  /^financialstatementsandsupplement/,
);
/** These captions can also be subsections of MD&A, so they end it only when little prose follows. */
const MAY_END_NARRATIVE = joinAlternatives(STATEMENTS_INDEX, MANAGEMENTS_REPORT, STATEMENT, SUMMARY);

const MAX_TRAILING_PROSE_LENGTH = 2500;
const MAX_REPORT_LENGTH = 25_000;
const MAX_LETTER_TITLE_LINES = 6;
const MAX_LINES_BEFORE_AMOUNTS = 30;
const MIN_STATEMENT_ROWS = 4;
/** The search window is large because the row labels of a statement are also detected as captions. */
const MAX_STATEMENT_CAPTIONS = 60;

/** Returns the item whose title is the caption, if any. */
export function findItemByCaption(form: Form, { key }: Caption): Item | undefined {
  const item = findItemByTitle(form, key);
  const topic = getTopic(form, item);
  const isSubheading =
    (topic === "business" || topic === "properties") && !/(business|properties|ofproperty)$/.test(key);
  return item && !isSubheading && key.length <= (getItemDefinition(form, item).maxTitleKeyLength ?? Infinity)
    ? item
    : undefined;
}

/**
 * Whether a table follows `line` immediately, so that the caption starts a statement or summary and not a discussion of
 * one.
 */
function isFollowedByTable({ document: { flags } }: LineRange, line: number): boolean {
  const followingFlags = [...flags.subarray(line + 1, line + 16)];
  const proseIndex = followingFlags.findIndex((flag, index) => flag & LineFlag.prose && index > 2);
  return (
    followingFlags.slice(0, proseIndex < 0 ? undefined : proseIndex).filter((flag) => flag & LineFlag.numeric).length >=
    MIN_STATEMENT_ROWS
  );
}

/** Returns the line of the first financial statement in `lineRange`, if any. */
export function findFirstStatement(lineRange: LineRange): number | undefined {
  // A table of contents also has numeric rows, but no amounts.
  const hasAmounts = (line: number): boolean => {
    const rows = lineRange.document.lines
      .slice(line + 1, line + MAX_LINES_BEFORE_AMOUNTS)
      .map((text) => text.slice(-40));
    return !/\.\.\s*\d\d?$/.test(rows[0]) && rows.some((text) => /\$|\d,\d{3}/.test(text));
  };
  return getCaptions(lineRange).find(
    ({ key, line }) => STATEMENT.test(key) && isFollowedByTable(lineRange, line) && hasAmounts(line),
  )?.line;
}

/** Returns the end of `lineRange` after excluding the statements and summaries that it ends with. */
function trimTrailingStatements(lineRange: LineRange, captions: Caption[]): number {
  const { form } = lineRange.document;
  let { end } = lineRange;
  for (const { line, key } of captions.toReversed()) {
    if (line >= end || lineRange.document.flags[line] & LineFlag.boilerplate) continue;
    if (SUBSECTION.test(key) || LATE_SUBSECTION.test(key) || getTopic(form, findItemByTitle(form, key)) === "mda")
      break;
    if (!MAY_END_NARRATIVE.test(key)) continue;
    const proseLength = measureProseLength({ ...lineRange, start: line, end });
    if (proseLength > MAX_TRAILING_PROSE_LENGTH * (MANAGEMENTS_REPORT.test(key) ? 3 : 1)) break;
    const isSeparate = STATEMENTS_INDEX.test(key)
      ? proseLength < MAX_TRAILING_PROSE_LENGTH / 4
      : proseLength === 0 || STOCK_PRICES.test(key) || isFollowedByTable(lineRange, line);
    if (isSeparate || MANAGEMENTS_REPORT.test(key)) end = line;
  }
  return end;
}

const AFTER_STATEMENTS: readonly (Topic | undefined)[] = ["mda", "disagreements", "controls"];

function isChapterEnd(form: Form, caption: Caption, item: Item, isInMainDocument: boolean): boolean {
  const captionItem = findItemByCaption(form, caption);
  if (captionItem === item) return false;
  const topic = getTopic(form, item);
  if (topic === "statements")
    return (
      BACK_MATTER.test(caption.key) ||
      OTHER_DOCUMENT.test(caption.key) ||
      AFTER_STATEMENTS.includes(getTopic(form, captionItem))
    );
  if (ENDS_NARRATIVE.test(caption.key)) return true;
  if (topic === "mda")
    return (
      captionItem !== undefined &&
      !form.mdaSubsectionItems[isInMainDocument ? "inReport" : "inExhibit"].includes(captionItem)
    );
  return captionItem !== undefined || (topic !== "business" && SUBSECTION.test(caption.key));
}

/** Notes that have no title start with the accounting policies, immediately after a statement. */
function isUntitledNotesStart(lineRange: LineRange, { key, line }: Caption, earlierCaptions: Caption[]): boolean {
  if (!POLICIES.test(key)) return false;
  const statement = earlierCaptions.slice(-MAX_STATEMENT_CAPTIONS).findLast((caption) => STATEMENT.test(caption.key));
  if (!statement?.key.includes("consolidated") || !isFollowedByTable(lineRange, statement.line)) return false;
  return measureProseLength({ ...lineRange, start: statement.line, end: line }) < MAX_TRAILING_PROSE_LENGTH / 4;
}

/** Whether `caption` starts a standard subsection of the MD&A, an item or another chapter. */
export function isSubsectionOrChapterTitle(form: Form, caption: Caption): boolean {
  const { key } = caption;
  const topic = getTopic(form, findItemByCaption(form, caption));
  return (
    SUBSECTION.test(key) ||
    ENDS_NARRATIVE.test(key) ||
    /^(forwardlooking|cautionary)/.test(key) ||
    topic === "controls" ||
    topic === "riskFactors"
  );
}

/** Returns the captions from the last standard subsection of an MD&A on, among which the next item can start. */
export function skipMdaSubsections(captions: Caption[]): Caption[] {
  return captions.slice(
    Math.max(
      0,
      captions.findLastIndex(({ key }) => SUBSECTION.test(key)),
    ),
  );
}

/** In a 10-K, market risk is a separate chapter unless an MD&A subsection follows it. */
function findMarketRiskStart(form: Form, captions: Caption[]): number | undefined {
  const lastSubsectionIndex = captions.findLastIndex(({ key }) => SUBSECTION.test(key));
  return lastSubsectionIndex < 0
    ? undefined
    : captions
        .slice(lastSubsectionIndex)
        .find((caption) => getTopic(form, findItemByCaption(form, caption)) === "marketRisk")?.line;
}

/**
 * Returns the exclusive end line of `item`'s chapter.
 * @param laterCaptions The captions after the chapter's title.
 * @param isInMainDocument Whether the chapter is in the 10-K itself and not in a report to shareholders.
 */
export function findChapterEnd(
  lineRange: LineRange,
  laterCaptions: Iterable<Caption>,
  item: Item,
  isInMainDocument: boolean,
): number {
  const { form } = lineRange.document;
  const topic = getTopic(form, item);
  const innerCaptions: Caption[] = [];
  let { end } = lineRange;
  let isInOperationalRisk = false;
  for (const caption of laterCaptions) {
    // A bank's chapter on risk discusses cybersecurity as one of its operational risks.
    isInOperationalRisk ||= topic === "marketRisk" && caption.key.startsWith("operationalrisk");
    if (isInOperationalRisk && caption.key.startsWith("cybersecurity")) continue;
    const isEnd =
      isChapterEnd(form, caption, item, isInMainDocument) ||
      (topic === "mda" && isUntitledNotesStart(lineRange, caption, innerCaptions));
    if (isEnd) end = Math.min(end, caption.line);
    if (caption.line >= end) break;
    innerCaptions.push(caption);
  }
  if (topic === "mda" && isInMainDocument) end = findMarketRiskStart(form, innerCaptions) ?? end;
  return topic === "statements" ? end : trimTrailingStatements({ ...lineRange, end }, innerCaptions);
}

/** Returns the first line of financial statements that follow an item without an item heading, if any. */
export function findStatementsStart(lineRange: LineRange): number | undefined {
  const captions = getCaptions({ ...lineRange, start: lineRange.start + 1 });
  // A chapter can start with its own table of contents, which lists the statements that follow it.
  const firstProseOffset = lineRange.document.flags
    .subarray(lineRange.start + 1, lineRange.end)
    .findIndex((flag) => (flag & LineFlag.prose) !== 0);
  const auditedCaption = captions.find(
    ({ key, line }) =>
      AUDITED_CONTENT.test(key) && line > lineRange.start + firstProseOffset && isFollowedByProse(lineRange, line, 12),
  );
  // A report on internal control, or a mention of the notes, is not accompanied by statements.
  return auditedCaption && findFirstStatement({ ...lineRange, start: lineRange.start + 1 }) !== undefined
    ? trimTrailingStatements({ ...lineRange, end: auditedCaption.line }, captions)
    : undefined;
}

/** Whether an auditor's letter is a normal part of an item on `topic`. */
export function hasAuditorsLetters(topic?: Topic): boolean {
  return topic === "statements" || topic === "exhibits" || topic === "controls";
}

/** Returns the first line of the first auditor's letter in `lineRange`, including its title, if any. */
export function findAuditorsLetter(lineRange: LineRange): number | undefined {
  const captions = getCaptions({ ...lineRange, start: lineRange.start + 1 });
  const letter = captions.find(({ isAuditorsLetter }) => isAuditorsLetter);
  return (
    letter &&
    captions.find(({ key, line }) => line >= letter.line - MAX_LETTER_TITLE_LINES && AUDITORS_REPORT.test(key))?.line
  );
}

/**
 * Returns the first line of an auditor's letter that ends `lineRange`, if any.
 * @param includesManagementsReport Whether management's report on the statements or on internal control also counts.
 */
export function findTrailingReport(lineRange: LineRange, includesManagementsReport: boolean): number | undefined {
  const managementsReport = includesManagementsReport
    ? getCaptions({ ...lineRange, start: lineRange.start + 1 }).find(({ key }) => MANAGEMENTS_REPORT.test(key))?.line
    : undefined;
  const isTrailing = (start: number): boolean =>
    measureProseLength({ ...lineRange, start }) < MAX_REPORT_LENGTH &&
    !getCaptions({ ...lineRange, start }).some(({ key }) => SUBSECTION.test(key));
  return [managementsReport, findAuditorsLetter(lineRange)].find((start) => start !== undefined && isTrailing(start));
}
