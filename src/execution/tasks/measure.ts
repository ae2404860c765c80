import type { Similarity } from "../../wasm/text/similarity.ts";
import { type DocumentDefect, findUnreadableDefect } from "../../filings/defects.ts";
import { loadSectionText } from "../../filings/section-text.ts";
import { loadDocumentAnalyzer } from "../../text/document-analyzer.ts";
import type { TextStatistics } from "../../text/text-statistics.ts";
import { buildCacheKey, getOrCompute } from "../store.ts";
import { type DocumentRef, openDocument } from "./documents.ts";
import type { TaskContext } from "./context.ts";

export interface MeasureTask {
  documents: DocumentRef[];
  /** For each document, the index of the one to compare it with, or -1. */
  previousIndices: number[];
  /** The entries of each word list. */
  lists: string[][];
  complexSyllables: number;
}

export interface DocumentMeasures extends TextStatistics {
  /** The content hash of the document. */
  hash: string;
  /** A document that has a defect is measured as an empty text. */
  defect?: DocumentDefect;
  uniqueWordCount: number;
  similarity?: Similarity;
}

const TEXT_OPTIONS = { removeHeadings: false, removeTables: false };

export async function runMeasureTask(
  context: TaskContext,
  { documents, ...settings }: MeasureTask,
): Promise<DocumentMeasures[]> {
  const { core, store } = context;
  const { previousIndices, lists, complexSyllables } = settings;
  const openedDocuments = await Promise.all(documents.map((document) => openDocument(context, document)));
  const hashes = openedDocuments.map(({ hash }) => hash);
  return getOrCompute(store, await buildCacheKey("measures", { hashes, settings }), async () => {
    const analyzer = await loadDocumentAnalyzer(lists, complexSyllables);
    const results = [];
    // Only one document is decompressed at a time.
    for (const document of openedDocuments) {
      const content = await document.content();
      const defect = findUnreadableDefect(content);
      const analysis = core.scope(() =>
        analyzer.analyzeDocument(defect ? new Uint8Array() : loadSectionText(core, content, TEXT_OPTIONS).view),
      );
      results.push({ defect, ...analysis });
      document.release?.(content);
    }
    const vectors = results.map(({ statistics, vector }) => (statistics.wordCount > 0 ? vector : undefined));
    return results.map(({ statistics, defect, vector }, row) => {
      const previousVector = vectors[row] && vectors[previousIndices[row]];
      return {
        ...statistics,
        hash: hashes[row],
        defect,
        uniqueWordCount: vector.indices.length,
        similarity: previousVector && analyzer.compareVectors(vector, previousVector),
      };
    });
  });
}
