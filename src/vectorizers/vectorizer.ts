// Fits and applies a vectorizer of any family. The library, studies and saved models all use these functions.
import { TenkayError } from "../util/errors.ts";
import type { WasmRuntime } from "../wasm/runtime.ts";
import type { DenseData, Matrix } from "../wasm/matrix.ts";
import type { BatchSegment } from "../text/count.ts";
import type { CovariateColumn } from "./covariate-columns.ts";
import type { FittedFamily, VectorizerDefinition, VectorizerFitInput } from "./definition.ts";
import { stackRows, getDenseRow, joinColumns } from "./dense.ts";
import { selectVectorizerSettings, type VectorSpec } from "./vector-names.ts";
import { computeMinDocumentFrequency } from "./vocabulary.ts";

/** A meta feature that passed the `minDf` filter. */
export interface MetaColumn {
  name: string;
  /** Its column index in `CountedBatch.meta`. */
  sourceIndex: number;
}

/** Everything needed to convert counted documents to vectors. */
export interface FittedVectorizer extends FittedFamily<unknown> {
  definition: VectorizerDefinition;
  metaColumns: MetaColumn[];
  /** The columns that follow the meta columns. The caller supplies their values. */
  covariateColumns?: CovariateColumn[];
}

/**
 * Returns a vectorizer without meta columns.
 * @throws TenkayError if `input.featureIndex` has no terms.
 */
export function fitVectorizer(
  core: WasmRuntime,
  { definition, variant }: VectorSpec,
  input: Omit<VectorizerFitInput, "variant">,
): FittedVectorizer {
  const { featureIndex } = input;
  if (featureIndex.terms.length === 0) {
    throw new TenkayError(
      `No term is common enough in the ${featureIndex.vocabulary.documentCount} training documents. ` +
        "Lower minDf (text.minDf in a study), or check that the documents contain words other than stop words.",
    );
  }
  const settings = selectVectorizerSettings(definition, input.settings);
  const state = definition.fit(core, { ...input, variant: variant.name, settings });
  return { definition, featureIndex, metaColumns: [], state };
}

function getMetaRows(corpus: readonly BatchSegment[]): Float32Array[] {
  return corpus.flatMap(({ batch, rowIndices }) => rowIndices.map((row) => getDenseRow(batch.meta as DenseData, row)));
}

/** Selects the meta features that are non-zero in as many documents as `minDf` requires of a term. */
export function selectMetaColumns(names: string[], corpus: readonly BatchSegment[], minDf: number): MetaColumn[] {
  const rows = getMetaRows(corpus);
  const minFrequency = computeMinDocumentFrequency(minDf, rows.length);
  return names.flatMap((name, sourceIndex) =>
    rows.filter((row) => row[sourceIndex] !== 0).length >= minFrequency ? { name, sourceIndex } : [],
  );
}

/** The values of the vectorizer's meta columns for each document, or undefined if it has none. */
export function buildMetaMatrix(
  { metaColumns }: FittedVectorizer,
  corpus: readonly BatchSegment[],
): DenseData | undefined {
  if (metaColumns.length === 0) return undefined;
  const rows = getMetaRows(corpus).map((row) => metaColumns.map(({ sourceIndex }) => row[sourceIndex]));
  return stackRows(rows, metaColumns.length);
}

/** Returns one row per document, allocated in the caller's scope: text columns, meta columns, then `extraColumns`. */
export function vectorize(
  core: WasmRuntime,
  vectorizer: FittedVectorizer,
  corpus: readonly BatchSegment[],
  extraColumns?: DenseData,
): Matrix {
  const appendedColumns = joinColumns(buildMetaMatrix(vectorizer, corpus), extraColumns);
  return vectorizer.definition.transform(core, vectorizer, corpus, appendedColumns);
}

/** The number of columns that precede the meta columns. */
export function countTextColumns(vectorizer: FittedVectorizer): number {
  return vectorizer.definition.countColumns(vectorizer);
}

/** A meta or covariate column's name is in square brackets, which no term contains. */
export function getColumnName(vectorizer: FittedVectorizer, columnIndex: number): string {
  const metaIndex = columnIndex - countTextColumns(vectorizer);
  const { metaColumns, covariateColumns = [] } = vectorizer;
  if (metaIndex >= 0) return `[${(metaColumns[metaIndex] ?? covariateColumns[metaIndex - metaColumns.length]).name}]`;
  return vectorizer.definition.getColumnName(vectorizer, columnIndex);
}
