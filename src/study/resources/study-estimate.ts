// Estimates a run's time and memory from its size. The rates are single-core seconds, measured on the machine
// described in docs/performance.md, and are accurate to about a factor of two.
import { sum } from "../../util/collections.ts";
import { isExternalVectorName, parseVectorName } from "../../vectorizers/vector-names.ts";
import type { Observation } from "../../sample/observation.ts";
import { computeWorkerCount } from "../../execution/worker-count.ts";
import { listFittedModels, listCompatibleModels } from "../file/conflicts.ts";
import { countBaselineFeatures } from "../plan/baseline-features.ts";
import { type FitSpec, listFitSpecs, isEmbeddingFit } from "../plan/jobs.ts";
import { type DocumentSize, scaleDocumentSize } from "./document-size.ts";
import { estimateFitResources, type FitInputSizes, type FitResources } from "./fit-resources.ts";
import type { SizeEstimate } from "./size-estimate.ts";
import { listRunSettings, type StudySettings } from "../settings.ts";

const STARTUP_SECONDS = 0.7;
const SECONDS_PER_RAW_BYTE = 12e-9;
const SECONDS_PER_TOKEN = 60e-9;
/** A run's batches are larger than the sampled one, so they have fewer distinct bigrams per document. */
const FULL_BATCH_BIGRAM_RATIO = 0.6;
const MAIN_THREAD_BYTES = 150e6;
/** Sampled sizes are imprecise, so the early check scales them down. The exact check follows the counting stage. */
const ESTIMATE_SCALE = 0.8;

export interface StudyEstimate {
  modelCount: number;
  /** The number of model fits, excluding the baselines and the look-ahead comparison. */
  fitCount: number;
  /** Wall time with an empty cache. */
  seconds: number;
  /** Peak memory. */
  bytes: number;
  /** The wall time of each stage, in order of execution. */
  stages: { stage: string; seconds: number }[];
}

type StudySize = Pick<SizeEstimate, "samples" | "documentSizes" | "data">;

interface EstimatedFit extends FitResources {
  spec: FitSpec;
}

function estimateFits(
  settings: StudySettings,
  { samples, documentSizes, data }: StudySize,
  budgetBytes: number,
): EstimatedFit[] {
  return samples.flatMap((sample, sectionIndex) => {
    const { counts } = documentSizes[sectionIndex];
    const getTotalCount: FitInputSizes["getTotalCount"] = (rows, kind) =>
      rows.length * counts[kind] * (kind === "pairs" ? FULL_BATCH_BIGRAM_RATIO : 1);
    return listFitSpecs(sample, settings).map((spec) => {
      const externalVectors = isExternalVectorName(spec.vectorizerName) ? data.signals?.vectors : undefined;
      const covariateCount = parseVectorName(spec.vectorizerName).hasCovariates
        ? countBaselineFeatures(spec.fold, data)
        : 0;
      const numericColumnCount = covariateCount + (externalVectors?.columnNames.length ?? 0);
      return { spec, ...estimateFitResources(spec, { getTotalCount, numericColumnCount }, settings, budgetBytes) };
    });
  });
}

/** Counts a vectorizer's time once for all the fits that share it. */
function sumFitSeconds(fits: EstimatedFit[]): number {
  const secondsByRows = new Map<Observation[], Map<string, number>>();
  for (const { spec, vectorizerSeconds } of fits)
    secondsByRows.getOrInsert(spec.vectorizerRows, new Map()).set(spec.vectorizerName, vectorizerSeconds);
  const vectorizerSeconds = [...secondsByRows.values()].flatMap((secondsByName) => [...secondsByName.values()]);
  return sum(vectorizerSeconds) + sum(fits.map(({ modelSeconds }) => modelSeconds));
}

/** Returns the single-core seconds of each stage of one run. */
function estimateStageSeconds({ samples, documentSizes }: StudySize, fits: EstimatedFit[]): Record<string, number> {
  const sumOverDocuments = (getSeconds: (size: DocumentSize) => number): number =>
    sum(samples.map(({ observations }, index) => observations.length * getSeconds(documentSizes[index])));
  return {
    "Extracting sections": sumOverDocuments(({ rawBytes }) => (SECONDS_PER_RAW_BYTE * rawBytes) / samples.length),
    "Counting words": sumOverDocuments(({ counts }) => SECONDS_PER_TOKEN * counts.tokens),
    "Fitting models": sumFitSeconds(fits.filter(({ spec }) => !isEmbeddingFit(spec))),
    "Fitting Doc2Vec models": sumFitSeconds(fits.filter(({ spec }) => isEmbeddingFit(spec))),
  };
}

/**
 * The look-ahead comparison is estimated on the study's own samples, which are close to those of the other timing.
 * @param resources The thread count, and the memory budget in bytes.
 * @param readingSeconds The measured time to read the tables, which a run repeats. It depends too much on their format,
 * compression and storage to be predicted from their size.
 * @throws TenkayError if a fit would exceed the memory budget.
 */
export function estimateStudy(
  settings: StudySettings,
  size: StudySize,
  { threads: threadCount, memory: budgetBytes }: { threads: number; memory: number },
  readingSeconds: number,
): StudyEstimate {
  const fitsByRun = listRunSettings(settings).map((runSettings) => estimateFits(runSettings, size, budgetBytes));
  const stages = fitsByRun
    .flatMap((fits) => Object.entries(estimateStageSeconds(size, fits)))
    .flatMap(([stage, seconds]) => (seconds > 0 ? { stage, seconds: seconds / threadCount } : []));
  const maxFitBytes = Math.max(1, ...fitsByRun.flat().map(({ bytes }) => bytes));
  const maxExpectedBytes = Math.max(1, ...fitsByRun.flat().map(({ expectedBytes }) => expectedBytes));
  const workerCount = computeWorkerCount(threadCount, budgetBytes, Math.max(1, fitsByRun[0].length), maxFitBytes);
  const changeScoreCount = settings.models.length - listFittedModels(settings).length;
  const fittedModelCount = sum(settings.vectors.map((vectors) => listCompatibleModels(vectors, settings).length));
  return {
    modelCount: size.samples.length * (changeScoreCount + (settings.scoreColumns?.length ?? 0) + fittedModelCount),
    fitCount: sum(fitsByRun[0].map(({ spec }) => (spec.isBaseline ? 0 : spec.models.length))),
    seconds: STARTUP_SECONDS + readingSeconds + sum(stages.map(({ seconds }) => seconds)),
    stages,
    bytes: MAIN_THREAD_BYTES + maxExpectedBytes * workerCount,
  };
}

/** @throws TenkayError if a fit clearly exceeds `budgetBytes`. Skipped if deferred filters may shrink the sample. */
export function assertFitsInMemory(settings: StudySettings, size: SizeEstimate, budgetBytes: number): void {
  if (size.deferredFilters.length > 0) return;
  const documentSizes = size.documentSizes.map((documentSize) => scaleDocumentSize(documentSize, ESTIMATE_SCALE));
  for (const runSettings of listRunSettings(settings))
    estimateFits(runSettings, { ...size, documentSizes }, budgetBytes);
}

export function describeEstimate({ modelCount, fitCount, seconds, bytes }: StudyEstimate): string {
  const [amount, unit] = seconds < 90 ? [seconds, "s"] : seconds < 5400 ? [seconds / 60, "min"] : [seconds / 3600, "h"];
  return `Models: ${modelCount}. Fits: ${fitCount}. Estimated: ${Number(amount.toPrecision(2))} ${unit} and ${(bytes / 1e9).toFixed(1)} GB`;
}
