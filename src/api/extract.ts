import { formatDay } from "../util/calendar.ts";
import { isGzip } from "../util/files.ts";
import { getDefaultRuntime } from "../wasm/runtime.ts";
import { streamGunzip } from "../io/gunzip.ts";
import type { FilingHeader } from "../filings/header.ts";
import type { Item } from "../filings/forms/registry.ts";
import type { ExtractedItem } from "../filings/read-items.ts";
import { type StandardSection, SECTIONS } from "../filings/section.ts";
import { toBytes } from "./validation.ts";

export interface Filing {
  /** The filing's metadata. Dates are YYYY-MM-DD. */
  header: Omit<FilingHeader, "filed" | "period"> & { filed?: string; period?: string };
  /** Every item of the current version of the filing's form, whether or not the filing has it, and none of another form. */
  items: Record<Item, ExtractedItem>;
  /** The texts that a study would use. A text is empty if the section is absent, an unresolved cross-reference or of low confidence. */
  sections: Record<StandardSection, string>;
}

const DISPLAY_NAME = "the filing";

/** Finds the items of a 10-K or 10-Q: a full submission or a standalone report, in HTML or plain text, optionally gzipped. */
export async function extractFiling(content: string | Uint8Array | ArrayBuffer): Promise<Filing> {
  const bytes = toBytes(content, "The filing");
  const extraction = await import("../filings/extract.ts");
  const filing = await extraction.extractFiling(
    getDefaultRuntime(),
    isGzip(bytes) ? streamGunzip([bytes], DISPLAY_NAME) : bytes,
    DISPLAY_NAME,
  );
  const { filed, period, ...header } = filing.header;
  const sections = SECTIONS.map((section) => [section, extraction.getSection(filing, section).text]);
  return {
    header: { ...header, ...(filed && { filed: formatDay(filed) }), ...(period && { period: formatDay(period) }) },
    items: Object.fromEntries(filing.items.map((item) => [item.item, item])) as Filing["items"],
    sections: Object.fromEntries(sections) as Filing["sections"],
  };
}
