import type { WasmRuntime } from "../wasm/runtime.ts";
import { filterLines, LineFlag, loadBytes, removePlainLines, scanMarkup } from "../wasm/markup.ts";
import { hasUuencodeHeader } from "../wasm/text/attachments.ts";
import { type LoadedText, loadText, padText } from "../wasm/text/raw-tokens.ts";
import { stripAttachments } from "./attachments.ts";
import { DEFAULT_FORM, type Item } from "./forms/registry.ts";
import { isHtml } from "./html.ts";
import { measureHeadingLength, MAX_TITLE_LENGTH, parseHeading } from "./heading-length.ts";

export interface SectionTextOptions {
  /** Removes the section's title, such as "Item 7. Management's Discussion…". */
  removeHeadings: boolean;
  /** Removes numeric tables. */
  removeTables: boolean;
  /** Removes uuencoded files. The default is true. */
  removeAttachments?: boolean;
}

/** Enough to hold the markup that precedes the heading of an HTML fragment. */
export const OPENING_BYTES = 16_384;

const SNIFF_BYTES = 2048;
const LESS_THAN = 0x3c;
const GREATER_THAN = 0x3e;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** An HTML fragment can start in the middle of a tag. */
function skipPartialTag(html: Uint8Array): Uint8Array {
  const prefix = html.subarray(0, SNIFF_BYTES);
  const tagEnd = prefix.indexOf(GREATER_THAN);
  if (tagEnd < 0 || prefix.subarray(0, tagEnd).includes(LESS_THAN)) return html;
  return /^\S*$|["'/]$|=\S*$/.test(decoder.decode(prefix.subarray(0, tagEnd))) ? html.subarray(tagEnd + 1) : html;
}

function stripHeading(text: LoadedText): LoadedText {
  const prefix = decoder.decode(text.view.slice(0, MAX_TITLE_LENGTH));
  const heading = prefix.slice(0, measureHeadingLength(DEFAULT_FORM, prefix));
  // Each U+FFFD replaced one invalid byte, but would encode to three.
  return text.subarray(Math.min(text.length, encoder.encode(heading.replaceAll("\ufffd", "?")).length));
}

function convertHtml(core: WasmRuntime, html: Uint8Array, excludedFlags: number): Uint8Array {
  return core.scope(() =>
    filterLines(
      core,
      scanMarkup(core, loadBytes(core, [skipPartialTag(html)]), true),
      excludedFlags | LineFlag.boilerplate,
    ),
  );
}

/** Loads the text of `section` with its heading. Plain text without attachments is copied only once. */
function loadLines(core: WasmRuntime, section: Uint8Array, tableMask: number, removeAttachments: boolean): LoadedText {
  const plainText = isHtml(section, SNIFF_BYTES) ? undefined : loadText(core, section);
  if (removeAttachments && core.scope(() => hasUuencodeHeader(core, plainText ?? loadText(core, section))))
    return loadLines(core, stripAttachments(section), tableMask, false);
  if (!plainText) return loadText(core, convertHtml(core, section, tableMask));
  return tableMask ? padText(removePlainLines(core, plainText, tableMask)) : plainText;
}

/** Cleans a file that holds one section as plain text or an HTML fragment. The result is in the caller's scope. */
export function loadSectionText(
  core: WasmRuntime,
  section: Uint8Array,
  { removeHeadings, removeTables, removeAttachments = true }: SectionTextOptions,
): LoadedText {
  const text = loadLines(core, section, removeTables ? LineFlag.numeric : 0, removeAttachments);
  // Many sections repeat their title under the numbered heading.
  return removeHeadings ? stripHeading(stripHeading(text)) : text;
}

/** Returns a copy of the result of `loadSectionText`. */
export function cleanSectionText(core: WasmRuntime, section: Uint8Array, options: SectionTextOptions): Uint8Array {
  return core.scope(() => loadSectionText(core, section, options).read());
}

/** Returns the item whose heading is at the start of `document`, which is plain text or HTML. */
export function findOpeningItem(core: WasmRuntime, document: Uint8Array): Item | undefined {
  const prefix = document.subarray(0, OPENING_BYTES);
  const text = isHtml(prefix, SNIFF_BYTES) ? convertHtml(core, prefix, 0) : prefix;
  return parseHeading(DEFAULT_FORM, decoder.decode(text.subarray(0, MAX_TITLE_LENGTH)))?.item;
}
