// Packs the sections of a run's holdings to be saved with it, because a page loses access to the user's files on
// reload.
import { packBlob, unpackBlob } from "../../io/blob.ts";
import { formatDay } from "../../util/calendar.ts";
import { splitIntoChunks } from "../../util/collections.ts";
import { WasmRuntime } from "../../wasm/runtime.ts";
import type { Filing } from "../../dataset/filing.ts";
import type { Section } from "../../filings/section.ts";
import { toDocumentRef } from "../../study/plan/sections.ts";
import type { StudyResult } from "../../study/result.ts";
import { type DocumentRef, openDocuments } from "../../execution/tasks/documents.ts";
import { extractSections } from "../../execution/tasks/extract.ts";
import type { TaskContext } from "../../execution/tasks/context.ts";
import { buildFilingKey } from "../engine/filing-key.ts";
import { toBlob, toBytes } from "../files/dropped-files.ts";
import type { StoredFiling, StoredFilings } from "../state/database.ts";
import { gunzip } from "../../io/gunzip.ts";

const TEXTS_PER_BUNDLE = 48;

interface HeldSection {
  filing: Filing;
  section: Section;
}

function collectHeldSections({ evaluation }: StudyResult): Map<string, HeldSection> {
  const held = new Map<string, HeldSection>();
  for (const { section, portfolios } of evaluation.models) {
    for (const { observation } of portfolios.flatMap(({ holdings }) => holdings)) {
      const { filing } = observation;
      held.set(buildFilingKey({ section, cik: filing.cik, filed: formatDay(filing.filed) }), {
        filing,
        section,
      });
    }
  }
  return held;
}

/** The section of a raw filing is read from the task cache. */
async function locateSection(context: TaskContext, { filing, section }: HeldSection): Promise<DocumentRef> {
  if (filing.section) return toDocumentRef(filing);
  const [{ sections }] = await extractSections(context, { filings: [toDocumentRef(filing)], sections: [section] });
  return sections[section] as DocumentRef;
}

export async function packFilings(result: StudyResult, sources: Omit<TaskContext, "core">): Promise<StoredFilings> {
  const context = { ...sources, core: new WasmRuntime() };
  const stored: StoredFilings = new Map();
  for (const batch of splitIntoChunks([...collectHeldSections(result)], TEXTS_PER_BUNDLE)) {
    const documents: DocumentRef[] = [];
    for (const [, held] of batch) documents.push(await locateSection(context, held));
    const texts = await (await openDocuments(context, documents)).contents();
    const bundle = await new Response(
      toBlob(packBlob(texts)).stream().pipeThrough(new CompressionStream("gzip")),
    ).blob();
    batch.forEach(([key, { filing }], index) => stored.set(key, { company: filing.company, bundle, place: index }));
  }
  return stored;
}

export async function readStoredText({ bundle, place: index }: StoredFiling): Promise<Uint8Array> {
  return unpackBlob<Uint8Array[]>(await gunzip(await toBytes(bundle), Infinity, "the saved filing"))[index];
}
