import { packBlob } from "../../io/blob.ts";
import { type DocumentDefect, findUnreadableDefect } from "../../filings/defects.ts";
import { extractFiling, getSection } from "../../filings/extract.ts";
import type { FilingHeader } from "../../filings/header.ts";
import type { Section } from "../../filings/section.ts";
import { readCached, buildCacheKey } from "../store.ts";
import { type DocumentRef, openDocument } from "./documents.ts";
import type { TaskContext } from "./context.ts";

export interface ExtractTask {
  filings: (DocumentRef & { origin: string })[];
  sections: Section[];
}

export interface Extraction {
  header: FilingHeader;
  /** For each section, the store key of its text or the reason why it is missing. */
  sections: Partial<Record<Section, { extracted: string } | { problem: string; defect?: DocumentDefect }>>;
}

async function extractFilingSections(
  context: TaskContext,
  filing: ExtractTask["filings"][number],
  requestedSections: Section[],
): Promise<Extraction> {
  const { core, store } = context;
  const document = await openDocument(context, filing);
  const key = await buildCacheKey("filing", { hash: document.hash });
  const cached = await readCached<Extraction>(store, key);
  const isCached = async (section: Section): Promise<boolean> => {
    const location = cached?.sections[section];
    return location !== undefined && ("problem" in location || store.has(location.extracted));
  };
  if (cached && (await Promise.all(requestedSections.map(isCached))).every(Boolean)) return cached;

  const content = await document.content();
  const defect = findUnreadableDefect(content);
  if (defect) {
    const entries = requestedSections.map((section) => [section, { problem: defect, defect }] as const);
    return { header: {}, sections: Object.fromEntries(entries) };
  }
  const extracted = await extractFiling(core, content, filing.origin);
  const sections = { ...cached?.sections };
  for (const section of requestedSections) {
    const { text, reason } = getSection(extracted, section);
    if (text) await store.put(`${key}-${section}`, new TextEncoder().encode(text));
    sections[section] = text ? { extracted: `${key}-${section}` } : { problem: reason };
  }
  const extraction = { header: extracted.header, sections };
  await store.put(key, packBlob(extraction));
  return extraction;
}

/** Splits raw filings into sections. It processes one filing at a time, because a submission can be large. */
export async function extractSections(context: TaskContext, { filings, sections }: ExtractTask): Promise<Extraction[]> {
  const extractions: Extraction[] = [];
  for (const filing of filings) extractions.push(await extractFilingSections(context, filing, sections));
  return extractions;
}
