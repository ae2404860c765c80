import type { StudyData } from "../../dataset/study-data.ts";
import { isRolling } from "../../sample/schedule.ts";
import type { ModelRun } from "../../backtest/model-run.ts";
import { computeChangeRuns } from "../plan/changes.ts";
import { buildExternalRuns } from "../plan/external.ts";
import { runJobs } from "../plan/scheduler.ts";
import { buildFitJobs } from "../plan/jobs.ts";
import type { TextResources } from "../plan/text-resources.ts";
import { collectRuns, type StoredModel } from "../plan/runs.ts";
import type { StageRunner } from "../stage-runner.ts";
import { toSampleDesign, type StudySettings } from "../settings.ts";
import type { SampledSections } from "./sample.ts";

export interface FitResults {
  /** The out-of-sample scores of the fitted models, then the change scores and the external scores. */
  runs: ModelRun[];
  baselines: ModelRun[];
  savedModels: StoredModel[];
}

/** Fits the vectorizers and models of every section and fold, or only those of the current shard. */
export async function fitModels(
  stages: StageRunner,
  settings: StudySettings,
  data: StudyData,
  recipes: TextResources,
  { corpora, samples }: SampledSections,
): Promise<FitResults> {
  const changeScores: ModelRun[] = [];
  for (const [index, corpus] of corpora.entries())
    changeScores.push(...(await computeChangeRuns(stages, corpus, samples[index], settings, recipes.text)));

  const { shard } = stages.options;
  const jobs = corpora
    .flatMap((corpus, index) => buildFitJobs(corpus, samples[index], settings, data))
    .filter((_, index, allJobs) => !shard || Math.floor((index * shard.count) / allJobs.length) === shard.index);
  const results = await runJobs(stages, jobs, settings, recipes);
  const isRollingSchedule = isRolling(toSampleDesign(settings));
  const { runs, baselines, saved: savedModels } = collectRuns(jobs, results, isRollingSchedule);
  const scores = data.signals?.scores;
  const externalRuns = scores ? samples.flatMap((sample) => buildExternalRuns(scores, sample, isRollingSchedule)) : [];
  return { runs: [...runs, ...changeScores, ...externalRuns], baselines, savedModels };
}
