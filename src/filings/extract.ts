import { TenkayError } from "../util/errors.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import { type Confidence, IMPLAUSIBLY_SHORT } from "./confidence.ts";
import type { Exhibit } from "./cross-references.ts";
import { parseCover } from "./cover.ts";
import { parseDocument, type TextDocument, getCleanText } from "./document.ts";
import { DEFAULT_FORM, findForm, type FormName, getForm, getItemForm, type Item } from "./forms/registry.ts";
import { type FilingHeader, parseFilingHeader } from "./header.ts";
import { getItemIndex, listItems } from "./items.ts";
import { analyzeStructure } from "./structure.ts";
import { createAbsentItem, type ExtractedItem, type ItemStatus, readItems } from "./read-items.ts";
import { getSectionItem, isWholeReport, type Section } from "./section.ts";
import { type RawDocument, readSubmission } from "./submission.ts";

export type { ExtractedItem, FilingHeader, ItemStatus };

/** Plain data, so that a worker can return it. */
export interface ExtractedFiling {
  header: FilingHeader;
  /** The form that `items` belong to. */
  formName: FormName;
  /** The whole report's clean text, with the annual report exhibit that it incorporates. */
  text: string;
  /** Every item of the current form, in order, whether or not the filing has it. */
  items: ExtractedItem[];
}

export interface ExtractedSection {
  /** Empty unless the section has content that a study can use. */
  text: string;
  status: ItemStatus;
  /** How the section was found, or why it was not. A short fixed phrase that appears in output files. */
  reason: string;
  /** Undefined unless the section has content. */
  confidence?: Confidence;
  /** The evidence against `rejectedText`, if `confidence` is low. */
  warning?: string;
  /** The text that was found, if `confidence` is low. */
  rejectedText?: string;
}

/** Selects the longest document of a supported form type, because a cover letter of the same type can come first. */
function selectMainDocument(documents: RawDocument[]): RawDocument | undefined {
  const reports = documents.filter(({ type }) => findForm(type)).sort((a, b) => b.length - a.length);
  return reports[0] ?? documents.find(({ type }) => !type.startsWith("EX-")) ?? documents[0];
}

function getDocumentText(document: TextDocument): string {
  return getCleanText({ document, start: 0, end: document.lines.length });
}

function createFilingWithoutItems(
  header: FilingHeader,
  text: string,
  reason: ExtractedItem["reason"],
): ExtractedFiling {
  const items = listItems(DEFAULT_FORM).map((item) => createAbsentItem(DEFAULT_FORM, item, reason));
  return { header, formName: DEFAULT_FORM.name, text, items };
}

/**
 * Splits a filing into its items.
 * @param source A full submission or a standalone report, already decompressed.
 * @param fileName Used in error messages.
 * @throws TenkayError if the file is binary, exceeds a size limit, or is the SEC's block page.
 */
export async function extractFiling(
  core: WasmRuntime,
  source: Uint8Array | AsyncIterable<Uint8Array>,
  fileName: string,
): Promise<ExtractedFiling> {
  const { headerText, documents } = await readSubmission(core, source, fileName);
  const mainDocument = selectMainDocument(documents);
  if (!mainDocument) return createFilingWithoutItems(parseFilingHeader(headerText), "", "no text");
  const parsed = parseDocument(core, mainDocument, fileName);
  const header: FilingHeader = {
    ...(mainDocument.type && { form: mainDocument.type }),
    ...parsed.inlineHeader,
    ...parseFilingHeader(headerText),
  };
  const cover = parseCover(parsed, header);
  if (cover.isBlockPage)
    throw new TenkayError(`Cannot read ${fileName}: it is the SEC's block page, not a filing. Download it again.`);
  if (cover.formType) header.form = cover.formType;
  const { form = DEFAULT_FORM } = cover;
  const report = { ...parsed, form };
  if (!cover.form) return createFilingWithoutItems(header, getDocumentText(report), "not a 10-K or 10-Q");

  const exhibits = documents
    .filter((document) => document !== mainDocument)
    .map((rawDocument): Exhibit => {
      let document: TextDocument | undefined;
      return {
        type: rawDocument.type,
        read: () => (document ??= { ...parseDocument(core, rawDocument, fileName), form }),
      };
    });
  const structure = analyzeStructure(report, cover);
  const items = readItems(structure, exhibits);
  const includedDocuments = new Set([
    structure.report,
    ...exhibits.filter(({ type }) => type.startsWith("EX-13")).map(({ read }) => read()),
    ...items.flatMap(({ source }) => source?.document ?? []),
  ]);
  return {
    header,
    formName: form.name,
    // Unlike join(), concatenation copies nothing until the text is read.
    text: [...includedDocuments]
      .map(getDocumentText)
      .reduce((text, next) => (text && next ? `${text}\n\n${next}` : text + next)),
    items: items.map(({ result }) => result),
  };
}

/** Returns an absent item if `item` belongs to another form than the filing's. */
export function getItem({ formName, items }: ExtractedFiling, item: Item): ExtractedItem {
  const index = getItemIndex(getForm(formName), item);
  return index < 0 ? createAbsentItem(getItemForm(item), item, "not in this form") : items[index];
}

/**
 * Returns the section's text for a study. It is empty for an unresolved cross-reference, for "Not applicable" and for
 * an item of low confidence.
 */
export function getSection(filing: ExtractedFiling, section: Section): ExtractedSection {
  const result = readSection(filing, section);
  if (!result.warning) return result;
  const reason = result.warning === IMPLAUSIBLY_SHORT ? IMPLAUSIBLY_SHORT : "low confidence";
  return { ...result, text: "", reason, rejectedText: result.text };
}

function readSection({ formName, text, items }: ExtractedFiling, section: Section): ExtractedSection {
  const form = getForm(formName);
  if (isWholeReport(section)) {
    // A file that is truncated after the financial statements still counts as a whole report.
    const isTruncated = items[getItemIndex(form, form.statementsItem)].reason === "file cut short";
    if (text && !isTruncated) return { text, status: "present", reason: "whole report", confidence: "high" };
    return { text: "", status: "absent", reason: isTruncated ? "file cut short" : "no text" };
  }
  const item = getSectionItem(section, formName);
  if (!item) return { text: "", status: "absent", reason: "not in this form" };
  const { status, reason, hasContent, confidence, warning, text: itemText } = items[getItemIndex(form, item)];
  return hasContent ? { text: itemText, status, reason, confidence, warning } : { text: "", status, reason };
}
