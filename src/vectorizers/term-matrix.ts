import type { WasmArray } from "../wasm/wasm-array.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import type { DenseData, Matrix } from "../wasm/matrix.ts";
import { type BigramCounts, getRow, type RaggedArray } from "../wasm/text/counts.ts";
import { gather } from "../wasm/text/indices.ts";
import { SparseRowWriter } from "../wasm/text/row-writer.ts";
import { type CountedBatch, countCorpusRows, type BatchSegment } from "../text/count.ts";
import { createColumnLocator, isSmallCorpus } from "./column-locator.ts";
import { hasBigrams, hasUnigrams, type FeatureIndex } from "./feature-index.ts";

export interface IdfWeighting {
  computeIdf(documentCount: number, documentFrequency: number): number;
  /** Replaces the counts in the writer's current row with weights. `idf` has one value per column. */
  applyWeights(writer: SparseRowWriter, idf: WasmArray<Float32Array>): void;
}

/** Leaves the counts unweighted. */
export const RAW_COUNTS = Symbol("raw counts");

export type TermWeighting = IdfWeighting | typeof RAW_COUNTS;

function computeColumnIdf(
  core: WasmRuntime,
  { vocabulary, terms }: FeatureIndex,
  weighting: IdfWeighting,
): WasmArray<Float32Array> {
  const { documentCount, documentFrequencies } = vocabulary;
  const frequencyByColumn = gather(core, core.copy(Uint32Array, documentFrequencies), core.copy(Uint32Array, terms));
  const idfByFrequency = Float32Array.from({ length: documentCount + 1 }, (_, frequency) =>
    weighting.computeIdf(documentCount, frequency),
  );
  return gather(core, core.copy(Float32Array, idfByFrequency), frequencyByColumn);
}

/** Returns an array with an element per column, in which only those of `usedColumns` are initialised. */
function computePartialIdf(
  core: WasmRuntime,
  { vocabulary, terms }: FeatureIndex,
  weighting: IdfWeighting,
  usedColumns: WasmArray<Int32Array>[],
): WasmArray<Float32Array> {
  const { documentCount, documentFrequencies } = vocabulary;
  const idf = core.allocate(Float32Array, terms.length);
  const { view } = idf;
  for (const columns of usedColumns) {
    for (const column of columns.view)
      if (column >= 0) view[column] = weighting.computeIdf(documentCount, documentFrequencies[terms[column]]);
  }
  return idf;
}

/**
 * Takes the columns of one segment's terms, and returns a function that weights a writer's current row. That function
 * is valid until the caller's scope ends.
 */
type SegmentWeighting = (usedColumns: WasmArray<Int32Array>[]) => (writer: SparseRowWriter) => void;

function prepareWeighting(
  core: WasmRuntime,
  featureIndex: FeatureIndex,
  weighting: TermWeighting,
  corpus: readonly BatchSegment[],
): SegmentWeighting | undefined {
  if (weighting === RAW_COUNTS) return undefined;
  const fullIdf = isSmallCorpus(featureIndex, corpus) ? undefined : computeColumnIdf(core, featureIndex, weighting);
  return (usedColumns) => {
    const idf = fullIdf ?? computePartialIdf(core, featureIndex, weighting, usedColumns);
    return (writer) => weighting.applyWeights(writer, idf);
  };
}

function selectCounts(batch: CountedBatch, { ngramRange }: FeatureIndex): RaggedArray[] {
  return [
    ...(hasUnigrams(ngramRange) ? [batch.unigrams] : []),
    ...(hasBigrams(ngramRange) ? [batch.bigrams as BigramCounts] : []),
  ];
}

/** Returns one sparse row per document, allocated in the caller's scope. `extraColumns` are appended unweighted. */
export function buildTermMatrix(
  core: WasmRuntime,
  featureIndex: FeatureIndex,
  weighting: TermWeighting,
  corpus: readonly BatchSegment[],
  extraColumns?: DenseData,
): Matrix {
  const { terms } = featureIndex;
  const extraColumnCount = extraColumns?.columns ?? 0;
  let capacity = countCorpusRows(corpus) * extraColumnCount;
  for (const { batch, rowIndices } of corpus) {
    for (const counts of selectCounts(batch, featureIndex))
      for (const row of rowIndices) capacity += getRow(counts, row).length;
  }
  const writer = new SparseRowWriter(core, countCorpusRows(corpus), capacity);

  core.scope(() => {
    const locator = createColumnLocator(core, featureIndex, corpus);
    const createRowWeighting = prepareWeighting(core, featureIndex, weighting, corpus);
    let writtenRowCount = 0;
    const writeSegment = ({ batch, rowIndices }: BatchSegment, segmentIndex: number): void => {
      const parts = selectCounts(batch, featureIndex).map((counts) => ({
        counts,
        columns: counts === batch.bigrams ? locator.locateBigrams(segmentIndex) : locator.locateWords(segmentIndex),
      }));
      const applyWeights = createRowWeighting?.(parts.map(({ columns }) => columns));
      for (const row of rowIndices) {
        for (const { counts, columns } of parts) writer.addCounts(getRow(counts, row), columns);
        applyWeights?.(writer);
        if (extraColumns)
          writer.addValues(
            terms.length,
            extraColumns.values.subarray(writtenRowCount * extraColumnCount, ++writtenRowCount * extraColumnCount),
          );
        writer.endRow();
      }
    };
    corpus.forEach((segment, segmentIndex) => core.scope(() => writeSegment(segment, segmentIndex)));
  });
  return writer.finish(terms.length + extraColumnCount);
}
