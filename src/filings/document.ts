import { TenkayError } from "../util/errors.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import { findOccurrences, LineFlag, loadBytes, scanMarkup } from "../wasm/markup.ts";
import { isBinary } from "./binary.ts";
import { markPageBoilerplate, type Page } from "./page-boilerplate.ts";
import type { Form } from "./forms/registry.ts";
import type { FilingHeader } from "./header.ts";
import { isHtml } from "./html.ts";
import { readInlineXbrlHeader } from "./inline-xbrl.ts";
import { MAX_DOCUMENT_LINES } from "../io/limits.ts";
import type { RawDocument } from "./submission.ts";

/** A document as lines of text: a paragraph or table row of HTML, or a printed line of plain text. */
export interface ParsedDocument {
  type: string;
  lines: string[];
  /** The `Line` flags of each line. */
  flags: Uint16Array;
  /** The pages that have a printed page number. */
  pages: Page[];
  inlineHeader: FilingHeader;
  isTruncated: boolean;
}

/** A document of a filing whose form has been identified. */
export interface TextDocument extends ParsedDocument {
  form: Form;
}

/** The lines of `document` from `start` (inclusive) to `end` (exclusive). */
export interface LineRange {
  document: TextDocument;
  start: number;
  end: number;
}

const SNIFF_BYTES = 4096;
const decoder = new TextDecoder();

/**
 * Converts a document's markup to lines.
 * @throws TenkayError if the document is binary or has more than MAX_DOCUMENT_LINES lines.
 */
export function parseDocument(
  core: WasmRuntime,
  { type, chunks, isTruncated }: RawDocument,
  fileName: string,
): ParsedDocument {
  return core.scope(() => {
    const input = loadBytes(core, chunks);
    if (isBinary(decoder.decode(input.view.slice(0, SNIFF_BYTES)))) {
      throw new TenkayError(
        `Cannot read ${fileName}: it is not text or HTML in UTF-8. Use the original file from EDGAR.`,
      );
    }
    const { text, flags: flagBlock } = scanMarkup(core, input, isHtml(input.view));
    if (flagBlock.length > MAX_DOCUMENT_LINES) {
      throw new TenkayError(
        `Cannot read ${fileName}: it has more than ${MAX_DOCUMENT_LINES} lines, the limit for one document.`,
      );
    }
    const lines = text.length > 0 ? decoder.decode(text.read()).split("\n") : [];
    const flags = flagBlock.read();
    const hasHtmlStartTag =
      findOccurrences(core, input.subarray(0, Math.min(input.length, SNIFF_BYTES)), "<html", 1).length > 0;
    isTruncated ||= hasHtmlStartTag && !/<\/(html|body)/i.test(decoder.decode(input.view.slice(-SNIFF_BYTES)));
    return {
      type,
      lines,
      flags,
      pages: markPageBoilerplate(lines, flags),
      inlineHeader: readInlineXbrlHeader(core, input),
      isTruncated,
    };
  });
}

/**
 * Returns the text without numeric tables or page boilerplate, with a blank line between paragraphs.
 * @param minLength Stops after the line on which the text reaches this length.
 */
export function getCleanText({ document: { lines, flags }, start, end }: LineRange, minLength = Infinity): string {
  let text = "";
  let startsParagraph = false;
  for (let line = start; line < end && text.length < minLength; line++) {
    startsParagraph ||= (flags[line] & LineFlag.paragraph) !== 0;
    if (flags[line] & (LineFlag.numeric | LineFlag.boilerplate)) continue;
    const lineText = lines[line].includes("\t") ? lines[line].replaceAll("\t", " ") : lines[line];
    text += text === "" ? lineText : (startsParagraph ? "\n\n" : "\n") + lineText;
    startsParagraph = false;
  }
  return text;
}

/**
 * Clears the flags that would exclude a heading from the clean text because it is in a table or repeats on every page.
 */
export function forceIncludeLine({ flags }: TextDocument, line: number): void {
  flags[line] &= ~(LineFlag.numeric | LineFlag.boilerplate);
}
