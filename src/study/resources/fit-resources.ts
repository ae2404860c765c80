// The resource estimator of one fit. The scheduler calls it with the counted corpus and `tenkay check` with a sample
// of the documents, so the two differ only in their term counts.
import { TenkayError } from "../../util/errors.ts";
import type { CorpusSize, CountKind } from "../../vectorizers/definition.ts";
import { estimateVectorizerCost } from "../../vectorizers/vector-names.ts";
import { estimateFitCost } from "../../estimators/registry.ts";
import type { Observation } from "../../sample/observation.ts";
import { type FitSpec, formatFitLabel } from "../plan/jobs.ts";
import { getVectorizerSettings, type StudySettings } from "../settings.ts";

const MAX_WASM_BYTES = 2 ** 32;
/** A worker's code, JavaScript heap and vocabulary. */
const WORKER_BYTES = 120e6;
/** Merging the batches' bigram lists holds six 4-byte values per bigram. */
const MERGE_BYTES_PER_BIGRAM = 24;

/** The sizes of a fit's inputs. */
export interface FitInputSizes {
  /** Returns the total count of `kind` in the documents of `rows`. */
  getTotalCount: (rows: Observation[], kind: CountKind) => number;
  /** The number of covariate and external columns. */
  numericColumnCount: number;
}

export interface FitResources {
  /** The peak memory of the fit task, including `cacheBytes`. */
  bytes: number;
  /** The likely peak memory, without the part of the kernel cache that the models rarely use. */
  expectedBytes: number;
  /** The size limit of the kernel cache. */
  cacheBytes: number;
  /** The peak memory of the vocabulary task. */
  vocabularyBytes: number;
  /** Single-threaded time to train an embedding and infer its vectors, which fits with the same rows share. */
  vectorizerSeconds: number;
  /** Single-threaded time to tune and fit the models. */
  modelSeconds: number;
}

const formatGigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(bytes < 1e9 ? 2 : 1)} GB`;

/**
 * Estimates the memory and time of a fit, and assigns the rest of `budgetBytes` to its kernel cache.
 * @throws TenkayError if the fit exceeds `budgetBytes` or the WebAssembly address space even without a kernel cache.
 */
export function estimateFitResources(
  spec: FitSpec,
  { getTotalCount, numericColumnCount }: FitInputSizes,
  settings: StudySettings,
  budgetBytes: number,
): FitResources {
  const { fold, vectorizerRows, vectorizerName, models } = spec;
  const rowCount = fold.train.length;
  const corpusSize: CorpusSize = {
    rowCount,
    minDf: settings.text.minDf,
    getTrainingTotal: (kind) => getTotalCount(fold.train, kind),
    getFittingTotal: (kind) => getTotalCount(vectorizerRows, kind),
  };
  const textCost = estimateVectorizerCost(vectorizerName, corpusSize, getVectorizerSettings(settings));
  const entryCount = textCost.entryCount + rowCount * numericColumnCount;
  const valueCount = textCost.valueCount + rowCount * numericColumnCount;
  const columnCount = textCost.columnCount + numericColumnCount;
  const modelCost = estimateFitCost(models, { rowCount, columnCount, entryCount: valueCount }, settings.modelSettings);

  // The matrix of the scored rows later replaces that of the training rows, so the larger of the two counts.
  const solverBytes = 8 * valueCount * Math.max(1, fold.scored.length / rowCount) + modelCost.minBytes;
  const mergeBytes = MERGE_BYTES_PER_BIGRAM * textCost.pairCount;
  const wasmBytes = Math.max(solverBytes, mergeBytes);
  // JavaScript memory holds the counts loaded from the store and, later, the support vectors.
  const hostBytes = WORKER_BYTES + 8 * entryCount + 4 * textCost.pairCount;
  const minBytes = hostBytes + wasmBytes;

  const problem = `${formatFitLabel(spec)} trains on ${rowCount} documents with about ${Math.round(entryCount / 1e6)} million terms.`;
  const hint = "decrease schedule.trainYears, increase text.minDf, tighten the sample filters, or use unigrams";
  if (wasmBytes > MAX_WASM_BYTES) {
    throw new TenkayError(
      `${problem} That needs ${formatGigabytes(wasmBytes)} of WebAssembly memory, and the limit is 4.3 GB. To reduce it, ${hint}.`,
    );
  }
  if (minBytes > budgetBytes) {
    throw new TenkayError(
      `${problem} That needs ${formatGigabytes(minBytes)}, and the memory budget is ${formatGigabytes(budgetBytes)}. Raise --memory, or ${hint}.`,
    );
  }
  const cacheBytes = Math.min(modelCost.maxCacheBytes, budgetBytes - minBytes, MAX_WASM_BYTES - solverBytes);
  return {
    bytes: minBytes + cacheBytes,
    expectedBytes: minBytes + Math.min(cacheBytes, modelCost.expectedCacheBytes),
    cacheBytes,
    vocabularyBytes: hostBytes + mergeBytes,
    vectorizerSeconds: textCost.seconds,
    modelSeconds:
      modelCost.gramSeconds + (settings.tune === "grid" ? modelCost.tunedSolverSeconds : modelCost.solverSeconds),
  };
}
