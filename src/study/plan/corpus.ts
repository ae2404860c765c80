import { monthToYear } from "../../util/calendar.ts";
import { splitIntoChunks, sum } from "../../util/collections.ts";
import { isWholeReport, type Section } from "../../filings/section.ts";
import type { Filing } from "../../dataset/filing.ts";
import { parseVectorName } from "../../vectorizers/vector-names.ts";
import type { Observation } from "../../sample/observation.ts";
import type { DocumentStats } from "../../sample/document-checks.ts";
import type { Screening } from "../../sample/screen.ts";
import { listFittedModels } from "../file/conflicts.ts";
import type { StudySettings } from "../settings.ts";
import type { BatchSummary, SegmentRef } from "../../execution/tasks/count.ts";
import type { DocumentRef } from "../../execution/tasks/documents.ts";
import type { TextResources } from "./text-resources.ts";
import type { SectionIndex } from "./sections.ts";
import type { StageRunner } from "../stage-runner.ts";

/**
 * In documents, about 13 MB of text: large enough that documents share most of their words, and small enough to fit in
 * the CPU cache and to spread over cores.
 */
const MAX_BATCH_SIZE = { wholeReport: 48, item: 128 };

export const getMaxBatchSize = (section: Section): number =>
  MAX_BATCH_SIZE[isWholeReport(section) ? "wholeReport" : "item"];

/** The term counts of one section's documents, as references to batches in the store. */
export class Corpus {
  private readonly locations = new Map<Filing, { batch: BatchSummary; row: number }>();
  readonly screening: Screening;
  private readonly sectionIndex: SectionIndex;

  constructor(screening: Screening, sectionIndex: SectionIndex) {
    this.screening = screening;
    this.sectionIndex = sectionIndex;
  }

  /** Each batch holds filings of one year, so that a fold reads few batches and a new year invalidates none. */
  splitIntoBatches(): Filing[][] {
    const { funnel, section } = this.screening;
    const foundCandidates = funnel.items.filter(({ filing }) => !("problem" in this.locateDocument(filing)));
    return [...Map.groupBy(foundCandidates, ({ entry }) => monthToYear(entry)).values()].flatMap((yearCandidates) => {
      const batchSize = Math.ceil(yearCandidates.length / Math.ceil(yearCandidates.length / getMaxBatchSize(section)));
      return splitIntoChunks(
        yearCandidates.map(({ filing }) => filing),
        batchSize,
      );
    });
  }

  locateDocument(filing: Filing): DocumentRef | { problem: string } {
    return this.sectionIndex.locateSection(filing, this.screening.section);
  }

  addBatch(filings: Filing[], batch: BatchSummary): void {
    filings.forEach((filing, row) => this.locations.set(filing, { batch, row }));
  }

  getSectionStats(filing: Filing): DocumentStats {
    const location = this.locations.get(filing);
    if (!location) return { wordCount: 0, ...this.locateDocument(filing) };
    const { batch, row } = location;
    return {
      wordCount: batch.lengths[row],
      defect: batch.defects[row] ?? undefined,
      fingerprint: batch.fingerprints[row],
    };
  }

  getSegments(observations: Observation[]): SegmentRef[] {
    const segments: SegmentRef[] = [];
    for (const { batch, row } of this.getLocations(observations)) {
      if (segments.at(-1)?.batchKey !== batch.key) segments.push({ batchKey: batch.key, rowIndices: [] });
      segments[segments.length - 1].rowIndices.push(row);
    }
    return segments;
  }

  /** Estimates the total count of `kind` in `observations`, assigning each document the mean of its batch. */
  estimateTotalCount(observations: Observation[], kind: keyof BatchSummary["sizes"]): number {
    return sum(this.getLocations(observations).map(({ batch }) => batch.sizes[kind] / batch.lengths.length));
  }

  getDocumentHashes(observations: Observation[]): string[] {
    return this.getLocations(observations).map(({ batch, row }) => batch.hashes[row]);
  }

  private getLocations(observations: Observation[]): { batch: BatchSummary; row: number }[] {
    return observations.flatMap(({ filing }) => this.locations.get(filing) ?? []);
  }
}

/** Counts the terms of every document once, for all folds and vectorizers. */
export async function countCorpora(
  stages: StageRunner,
  corpora: Corpus[],
  settings: StudySettings,
  { text, meta }: TextResources,
): Promise<void> {
  const requiredCounts =
    listFittedModels(settings).length > 0 ? settings.vectors.map((name) => parseVectorName(name).requiredCounts) : [];
  const parts = {
    bigrams: requiredCounts.some(({ bigrams }) => bigrams),
    tokens: requiredCounts.some(({ tokens }) => tokens),
    meta: meta?.key,
  };
  const batches = corpora.flatMap((corpus) => corpus.splitIntoBatches().map((filings) => ({ corpus, filings })));
  await stages.runEach("Counting words", batches, async ({ corpus, filings }) => {
    const documents = filings.map((filing) => corpus.locateDocument(filing) as DocumentRef);
    corpus.addBatch(
      filings,
      await stages.executor.run("count", { documents, preprocessing: text, parts, meta: meta?.config }),
    );
  });
}
