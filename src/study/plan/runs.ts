import type { FoldScores, ModelKey, ModelRun } from "../../backtest/model-run.ts";
import type { Fold } from "../../sample/observation.ts";
import type { FitResult } from "../../execution/tasks/fit.ts";
import type { FitJob } from "./jobs.ts";

export interface StoredModel extends ModelKey {
  year: number;
  /** The key of the model file in the executor's store. */
  key: string;
}

/** Wraps scores that needed no fit. */
export function createUnfittedScores(fold: Fold, scores: Float64Array): FoldScores {
  return { fold, scores, converged: true, iterations: 0, columnCount: 0, parameters: {} };
}

/** Tests only the rows that were known at the refit, so that later filings cannot affect an earlier portfolio. */
export function findFailure(scores: Float64Array, fold: Fold, isRolling: boolean): FoldScores["failure"] {
  const knownScores = isRolling ? scores.subarray(fold.testCount) : scores;
  const isConstant = knownScores.length > 1 && knownScores.every((score) => score === knownScores[0]);
  return isConstant ? "The scores are constant." : undefined;
}

/** Groups the results of `jobs` by model, in the order of `jobs`. */
export function collectRuns(
  jobs: FitJob[],
  results: Map<FitJob, FitResult[]>,
  isRolling: boolean,
): { runs: ModelRun[]; baselines: ModelRun[]; saved: StoredModel[] } {
  const [runs, baselines] = [new Map<string, ModelRun>(), new Map<string, ModelRun>()];
  const saved: StoredModel[] = [];
  for (const job of jobs) {
    const { fold, vectors } = job;
    results.get(job)?.forEach(({ modelFileKey: key, ...fitted }, index) => {
      const modelKey = { section: job.corpus.screening.section, vectors, model: job.models[index] };
      const [group, id] = [job.isBaseline ? baselines : runs, Object.values(modelKey).join(" ")];
      const run = group.get(id) ?? { ...modelKey, folds: [] };
      group.set(id, run);
      run.folds.push({
        ...fitted,
        fold,
        failure: findFailure(fitted.scores, fold, isRolling),
      });
      if (key) saved.push({ ...modelKey, year: fold.year, key });
    });
  }
  return { runs: [...runs.values()], baselines: [...baselines.values()], saved };
}
