// Locates the line range of each item in a report.
import { range } from "../util/collections.ts";
import { type ItemStart, addUnnumberedHeadings } from "./unnumbered-headings.ts";
import { splitInlineHeadings } from "./inline-headings.ts";
import { findStatementsStart, findTrailingReport, hasAuditorsLetters } from "./chapter-ends.ts";
import { type Chapter, findChapter } from "./chapters.ts";
import { findContentsRows, parseListedPages } from "./table-of-contents.ts";
import type { CoverInfo } from "./cover.ts";
import { forceIncludeLine, type LineRange, type TextDocument } from "./document.ts";
import { findHeadingCandidates } from "./heading-candidates.ts";
import type { Item } from "./forms/registry.ts";
import { getPartIndex, getTopic, listItems } from "./items.ts";
import { getCaptions, isFollowedByProse, measureProseLength } from "./captions.ts";
import { findNextPartStart } from "./parts.ts";
import type { PageRange } from "./page-ranges.ts";
import { selectHeadings } from "./heading-selection.ts";

export interface LocatedItem extends Chapter {
  method: "heading" | "shared heading" | "title" | "cross-reference index";
}

export interface FilingStructure {
  report: TextDocument;
  locatedItems: Map<Item, LocatedItem>;
  /** The report split at every heading, without the cover and the table of contents. */
  parts: LineRange[];
  /** The expected items that were not found, with any pages that the report's index lists for them. */
  missingItemPages: Map<Item, PageRange[]>;
}

/** The result of scanning a report's numbered headings and table of contents. */
interface HeadingScan {
  report: TextDocument;
  numberedStarts: ItemStart[];
  listedPages: Map<Item, PageRange[]>;
  /** The expected items that have no numbered heading. */
  missingItems: Item[];
  /** Whether the report is organised under the form's headings and not in chapters of its own. */
  followsForm: boolean;
}

const MIN_NUMBERED_ITEM_COUNT = 3;
const MAX_UNCERTAIN_SCORE = 7;
const PART_LINE = /^part\s+[ivx]+\b[\s.:–—-]*(other information|financial information)?$/i;

function scanHeadings(report: TextDocument, cover: CoverInfo): HeadingScan {
  const { form } = report;
  const { requiredItems } = form;
  const candidates = findHeadingCandidates(report, cover);
  const contentsRows = findContentsRows(report, candidates);
  const listedPages = parseListedPages(report, [...contentsRows]);
  const selected = selectHeadings(
    report,
    candidates.filter((heading) => !contentsRows.has(heading) && !heading.lacksItemWord),
  );
  const items = selected.flatMap((heading) => heading.items);
  const followsForm = requiredItems.filter((item) => items.includes(item)).length >= form.minNumberedItemCount;
  // A heading with a low score is accepted only as part of a sequence.
  const numberedStarts =
    followsForm || selected.length > MIN_NUMBERED_ITEM_COUNT
      ? selected
      : selected.filter((heading) => heading.score > MAX_UNCERTAIN_SCORE);
  const hasRiskItem = cover.hasRiskItem || items.includes("1B") || listedPages.has("1B");
  const missingItems = listItems(report.form)
    .filter(
      (item) =>
        requiredItems.includes(item) ||
        listedPages.has(item) ||
        (item === form.requiredRiskItem && hasRiskItem) ||
        (!followsForm && getTopic(form, item) === "marketRisk"),
    )
    .filter((item) => !numberedStarts.some((heading) => heading.items.includes(item)));
  return { report, numberedStarts, listedPages, missingItems, followsForm };
}

/** An item ends before the next heading if signatures, statements without a heading, or a part title come first. */
function findItemEnd(part: LineRange, items: Item[]): number {
  const signatures = getCaptions(part).find(
    ({ key, line }) => /^signatures?$/.test(key) && isFollowedByProse(part, line, 3),
  );
  let end = signatures?.line ?? part.end;
  end = findNextPartStart({ ...part, start: part.start + 1, end }, getPartIndex(part.document.form, items[0])) ?? end;
  const topics = items.map((item) => getTopic(part.document.form, item));
  if (!topics.includes("statements") && !topics.includes("exhibits"))
    end = findStatementsStart({ ...part, end }) ?? end;
  if (!topics.some(hasAuditorsLetters))
    end =
      findTrailingReport(
        { ...part, end },
        topics.every((topic) => topic === "marketRisk"),
      ) ?? end;
  const isPartLine = (line: number): boolean => PART_LINE.test(part.document.lines[line].slice(0, 60));
  const partLine = range(Math.max(part.start + 1, end - 4), end).find(isPartLine);
  return partLine !== undefined && measureProseLength({ ...part, start: partLine + 1, end }) === 0 ? partLine : end;
}

/** Searches the whole of a report that is organised in chapters, using its cross-reference index if it has one. */
function locateChapter(
  { report, listedPages, followsForm }: HeadingScan,
  item: Item,
  cover: CoverInfo,
): LocatedItem | undefined {
  const ranges = listedPages.get(item) ?? [];
  // An amendment omits items deliberately, and an ordinary table of contents cites only each item's first page.
  if (cover.isAmendment && !listedPages.has(item)) return undefined;
  const topic = getTopic(report.form, item);
  if (followsForm && topic !== "mda" && topic !== "statements" && !ranges.some(({ first, last }) => last > first))
    return undefined;
  const wholeReport = {
    document: report,
    start: 0,
    end: report.lines.length,
    isInMainDocument: true,
    requiresTitle: ranges.length === 0,
  };
  const chapter = findChapter([wholeReport], { item, ranges, quotedKeys: [] });
  // The pages listed for these items are usually those of the proxy statement.
  if (chapter?.evidence === "pages" && report.form.incorporatedPart?.items.includes(item)) return undefined;
  return chapter && { ...chapter, method: listedPages.has(item) ? "cross-reference index" : "title" };
}

/** Under a heading such as "Items 1, 1A and 2", risk factors and MD&A may have titles of their own. */
function narrowSharedRange(item: Item, shared: LocatedItem, items: Item[]): LocatedItem {
  const [topic, ...topics] = [item, ...items].map((id) => getTopic(shared.document.form, id));
  const isMixed =
    topic === "riskFactors" || (topic === "mda" && topics.some((other) => other !== "mda" && other !== "marketRisk"));
  const region = { ...shared, start: shared.start + 1, isInMainDocument: true, requiresTitle: true };
  const chapter = isMixed && items.length > 1 && findChapter([region], { item, ranges: [], quotedKeys: [] });
  return chapter ? { ...chapter, method: "title" } : shared;
}

export function analyzeStructure(document: TextDocument, cover: CoverInfo): FilingStructure {
  let scan = scanHeadings(document, cover);
  const splitDocument =
    scan.missingItems.length > 0 &&
    splitInlineHeadings(document, scan.followsForm ? scan.missingItems : listItems(document.form));
  // If one heading is in mid-line, those of optional items can be too.
  if (splitDocument) {
    const numberedItems = scan.numberedStarts.flatMap(({ items }) => items);
    const otherItems = listItems(document.form).filter((item) => !numberedItems.includes(item));
    scan = scanHeadings(splitInlineHeadings(splitDocument, otherItems) ?? splitDocument, cover);
  }
  const { report, numberedStarts, missingItems, followsForm, listedPages } = scan;
  const itemStarts = followsForm
    ? addUnnumberedHeadings(report, numberedStarts, [...missingItems, ...report.form.uniquelyTitledItems])
    : numberedStarts;

  const locatedItems = new Map<Item, LocatedItem>();
  const parts = itemStarts.map((itemStart, index): LineRange => {
    const { line, items } = itemStart;
    const part = { document: report, start: line, end: itemStarts[index + 1]?.line ?? report.lines.length };
    const method = !numberedStarts.includes(itemStart) ? "title" : items.length > 1 ? "shared heading" : "heading";
    const evidence = method === "title" ? "title" : itemStart.isTitled ? "number and title" : "number";
    const end = findItemEnd(part, items);
    for (const item of items)
      if (!locatedItems.has(item) || item === items[0])
        locatedItems.set(item, narrowSharedRange(item, { ...part, end, method, evidence }, items));
    return part;
  });
  for (const item of missingItems.filter((item) => !locatedItems.has(item))) {
    const chapter = locateChapter(scan, item, cover);
    if (chapter) locatedItems.set(item, chapter);
  }
  for (const { start } of locatedItems.values()) forceIncludeLine(report, start);
  const missingItemPages = new Map(
    missingItems.filter((item) => !locatedItems.has(item)).map((item) => [item, listedPages.get(item) ?? []]),
  );
  return { report, locatedItems, parts, missingItemPages };
}
