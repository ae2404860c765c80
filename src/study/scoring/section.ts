import { TenkayError } from "../../util/errors.ts";
import type { WasmRuntime } from "../../wasm/runtime.ts";
import { type ExtractedFiling, extractFiling, getSection } from "../../filings/extract.ts";
import { DEFAULT_FORM } from "../../filings/forms/registry.ts";
import type { FilingHeader } from "../../filings/header.ts";
import { concatBytes } from "../../io/table/buffered-reader.ts";
import { MAX_DOCUMENT_BYTES } from "../../io/limits.ts";
import { getSectionItem, type Section } from "../../filings/section.ts";
import { findOpeningItem, OPENING_BYTES } from "../../filings/section-text.ts";
import { requireValidText } from "./score.ts";

/** A complete filing, or a file that contains only the section. */
export type DocumentKind = "filing" | "section";

export interface ScoringInput {
  text: Uint8Array;
  readAs: DocumentKind;
  header: FilingHeader;
}

type DocumentContent = Uint8Array | AsyncIterable<Uint8Array>;

/** A section that another tool extracted may include one or two further items, but not this many. */
const MIN_FILING_ITEM_COUNT = 6;
const COVER_PAGE = /securities\s+and\s+exchange\s+commission\s+washington|^\s*form\s+10-?k\S*\s*$/im;
const COVER_SEARCH_LENGTH = 600;

function isWholeFiling({ header, text, items }: ExtractedFiling): boolean {
  const itemCount = items.filter(({ status }) => status !== "absent").length;
  return (
    header.form !== undefined ||
    itemCount >= MIN_FILING_ITEM_COUNT ||
    COVER_PAGE.test(text.slice(0, COVER_SEARCH_LENGTH))
  );
}

/** Returns at least `minLength` bytes, or all of them. */
async function readBytes(content: DocumentContent, sourceName: string, minLength = Infinity): Promise<Uint8Array> {
  if (content instanceof Uint8Array) return content;
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of content) {
    if ((byteCount += chunk.length) > MAX_DOCUMENT_BYTES)
      throw new TenkayError(`${sourceName} exceeds the size limit of one section (${MAX_DOCUMENT_BYTES >> 20} MiB).`);
    chunks.push(chunk);
    if (byteCount >= minLength) break;
  }
  return concatBytes(chunks);
}

/** A complete filing starts with its header, its cover page or its first item, and never with a later item. */
function hasSectionHeading(core: WasmRuntime, section: Section, prefix: Uint8Array): boolean {
  const item = getSectionItem(section);
  return item !== undefined && item !== DEFAULT_FORM.items[0].id && findOpeningItem(core, prefix) === item;
}

/**
 * Returns the text that a model of `section` scores.
 * @param open Returns the document's content. If that is a stream, it is called once for each pass.
 * @param kind Overrides the detection of whether the document is a complete filing.
 * @throws TenkayError if a filing does not contain the section, or the text has a defect.
 */
export async function findSection(
  core: WasmRuntime,
  section: Section,
  open: () => Promise<DocumentContent>,
  sourceName: string,
  kind?: DocumentKind,
): Promise<ScoringInput> {
  let content: DocumentContent | undefined;
  const getContent = async (): Promise<DocumentContent> =>
    content instanceof Uint8Array ? content : (content = await open());
  // Extraction takes several times as long as scoring, so it is skipped where the first bytes show the kind.
  const isSection = kind
    ? kind === "section"
    : hasSectionHeading(core, section, await readBytes(await getContent(), sourceName, OPENING_BYTES));
  const extracted = isSection ? undefined : await extractFiling(core, await getContent(), sourceName);
  if (!extracted || (!kind && !isWholeFiling(extracted)))
    return {
      text: requireValidText(await readBytes(await getContent(), sourceName), sourceName),
      readAs: "section",
      header: {},
    };
  const { text, reason } = getSection(extracted, section);
  if (!text) throw new TenkayError(`${sourceName} cannot be scored: it has no ${section} section (${reason}).`);
  return {
    text: requireValidText(new TextEncoder().encode(text), sourceName),
    readAs: "filing",
    header: extracted.header,
  };
}
