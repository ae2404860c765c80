import { NUMERIC_BASELINE } from "../../backtest/model-run.ts";
import type { SignalTable } from "../../dataset/signals/signals.ts";
import type { StudyData } from "../../dataset/study-data.ts";
import { COVARIATES } from "../../vectorizers/families/numeric.ts";
import {
  addCovariates,
  isExternalVectorName,
  parseVectorName,
  removeCovariates,
} from "../../vectorizers/vector-names.ts";
import type { ModelName } from "../../estimators/model.ts";
import { getEstimator } from "../../estimators/registry.ts";
import type { Fold, Observation, Sample } from "../../sample/observation.ts";
import type { FoldRows } from "../../execution/tasks/fold-vectors.ts";
import { listFittedModels, listCompatibleModels } from "../file/conflicts.ts";
import type { StudySettings } from "../settings.ts";
import { type BaselineFeatures, buildBaselineFeatures } from "./baseline-features.ts";
import type { Corpus } from "./corpus.ts";
import { buildExternalMatrix } from "./external.ts";

/** The models to fit on one section, fold and vectorizer. It can be listed before any document has been read. */
export interface FitSpec {
  section: string;
  fold: Fold;
  isLatestFold: boolean;
  /** The value of the `vectors` column in the results, such as "tfidf-1", "numeric" or "numeric+tfidf-1". */
  vectors: string;
  /** The vector name to fit on. It equals `vectors`, except in a baseline. */
  vectorizerName: string;
  /** Whether the fit belongs to `checks.baseline`, and so is not a trial. */
  isBaseline: boolean;
  /** The rows that the vocabulary and embedding are fitted on. Fits with the same rows share the same array. */
  vectorizerRows: Observation[];
  models: ModelName[];
}

/** A fit together with its input data. */
export interface FitJob extends FitSpec {
  corpus: Corpus;
  baselineFeatures?: BaselineFeatures;
  externalVectors?: SignalTable;
}

export function listFitSpecs({ section, folds, observations }: Sample, settings: StudySettings): FitSpec[] {
  const baselineModels = listFittedModels(settings).filter((model) => !getEstimator(model).tags.requiresNonNegative);
  return folds.flatMap((fold) => {
    const vectorizerRows = settings.timing === "strict" ? fold.train : observations;
    const foldFields = { section, fold, isLatestFold: fold === folds.at(-1), vectorizerRows };
    const specs = settings.vectors.map((vectorizerName): FitSpec => ({
      ...foldFields,
      vectors: vectorizerName,
      vectorizerName,
      isBaseline: false,
      models: listCompatibleModels(vectorizerName, settings),
    }));
    if (settings.checks.baseline) {
      const baseline = { ...foldFields, isBaseline: true, models: baselineModels };
      specs.push(
        { ...baseline, vectors: NUMERIC_BASELINE, vectorizerName: COVARIATES.name },
        ...removeCovariates(settings.vectors).map((name): FitSpec => ({
          ...baseline,
          vectors: `${NUMERIC_BASELINE}+${name}`,
          vectorizerName: addCovariates(name),
        })),
      );
    }
    return specs.filter(({ models }) => models.length > 0);
  });
}

export function buildFitJobs(corpus: Corpus, sample: Sample, settings: StudySettings, data: StudyData): FitJob[] {
  const featuresByFold = new Map<Fold, BaselineFeatures>();
  return listFitSpecs(sample, settings).map((spec): FitJob => ({
    ...spec,
    corpus,
    externalVectors: isExternalVectorName(spec.vectorizerName) ? data.signals?.vectors : undefined,
    baselineFeatures: parseVectorName(spec.vectorizerName).hasCovariates
      ? featuresByFold.getOrInsertComputed(spec.fold, (fold) => buildBaselineFeatures(fold, data))
      : undefined,
  }));
}

export function getFoldRows(job: FitJob, part: "train" | "scored"): FoldRows {
  const { corpus, fold, vectorizerName, baselineFeatures, externalVectors } = job;
  return {
    corpus: parseVectorName(vectorizerName).usesText ? corpus.getSegments(fold[part]) : [],
    external: externalVectors && buildExternalMatrix(externalVectors, corpus.screening.section, fold[part]),
    covariates: baselineFeatures?.[part],
  };
}

export function isEmbeddingFit({ vectorizerName }: FitSpec): boolean {
  return parseVectorName(vectorizerName).definition.tags.isEmbedding;
}

/** Identifies a fit in error messages. */
export function formatFitLabel({ fold, section, vectors }: FitSpec): string {
  return `Test year ${fold.year} (${section}, ${vectors})`;
}
