import { range } from "../../util/collections.ts";
import type { PreprocessingOptions } from "../../text/preprocessing.ts";
import type { CountKind } from "../../vectorizers/definition.ts";
import type { Sample } from "../../sample/observation.ts";
import { runCountTask } from "../../execution/tasks/count.ts";
import { type DocumentRef, openDocument } from "../../execution/tasks/documents.ts";
import { extractSections } from "../../execution/tasks/extract.ts";
import type { TaskContext } from "../../execution/tasks/context.ts";
import { toDocumentRef } from "../plan/sections.ts";

const MAX_SAMPLED_DOCUMENTS = 48;

/** The mean size of a section's documents. */
export interface DocumentSize {
  counts: Record<CountKind, number>;
  /** The size of the raw filing that the section must be extracted from; 0 if it is already extracted. */
  rawBytes: number;
}

export const NO_DOCUMENTS: DocumentSize = { counts: { unigrams: 0, bigrams: 0, tokens: 0, pairs: 0 }, rawBytes: 0 };

export function scaleDocumentSize({ counts, rawBytes }: DocumentSize, factor: number): DocumentSize {
  const scaledCounts = Object.entries(counts).map(([kind, total]) => [kind, total * factor]);
  return { counts: Object.fromEntries(scaledCounts) as DocumentSize["counts"], rawBytes: rawBytes * factor };
}

/** Reads and counts up to 48 documents, evenly spaced in `observations`. */
export async function estimateDocumentSize(
  context: TaskContext,
  { section, observations }: Sample,
  preprocessing: PreprocessingOptions,
): Promise<DocumentSize> {
  const documentCount = Math.min(MAX_SAMPLED_DOCUMENTS, observations.length);
  const documents: DocumentRef[] = [];
  let rawBytes = 0;
  for (const index of range(0, documentCount)) {
    const { filing } = observations[Math.floor((index * observations.length) / documentCount)];
    const document = toDocumentRef(filing);
    if (filing.section) {
      documents.push(document);
      continue;
    }
    rawBytes += (await (await openDocument(context, document)).content()).length;
    const [{ sections }] = await extractSections(context, { filings: [document], sections: [section] });
    documents.push(...Object.values(sections).filter((location) => location !== undefined && "extracted" in location));
  }
  const { sizes } = await runCountTask(context, { documents, preprocessing, parts: { bigrams: true, tokens: true } });
  return scaleDocumentSize({ counts: sizes, rawBytes }, 1 / documentCount);
}
