// The stages of a study, in order: load, sample, vectorize and fit, backtest and test, record.
import { getDefaultRuntime } from "../wasm/runtime.ts";
import type { Executor } from "../execution/executor.ts";
import { type ExecutionOptions, StageRunner } from "./stage-runner.ts";
import type { StudyResult } from "./result.ts";
import { listRunSettings, type StudySettings } from "./settings.ts";
import { buildBacktestInput } from "./stages/backtest.ts";
import { fitModels } from "./stages/fit.ts";
import { loadAndCheckInputs, type Study, type StudyInputs } from "./stages/load.ts";
import { buildStudyResult, type StageOutputs } from "./stages/record.ts";
import { buildSamples } from "./stages/sample.ts";

export type { Study };

export async function executeStudy(
  study: Study,
  executor: Executor,
  options: ExecutionOptions = {},
): Promise<StudyResult> {
  const stages = new StageRunner(executor, options);
  const inputs = await loadAndCheckInputs(stages, study);
  const outputs = await runStages(stages, study.settings, inputs);
  const comparisonSettings = listRunSettings(study.settings).at(1);
  const comparison = comparisonSettings && (await runStages(stages, comparisonSettings, inputs));
  const result = await buildStudyResult(study.settings, inputs, outputs, stages.timings);
  return { ...result, otherTiming: comparison?.evaluation };
}

async function runStages(
  stages: StageRunner,
  settings: StudySettings,
  { data, recipes }: StudyInputs,
): Promise<StageOutputs> {
  // This thread loads the inference code while the workers extract and count.
  const [sections, { evaluateBacktest }] = await Promise.all([
    buildSamples(stages, settings, data, recipes),
    import("../inference/evaluate.ts"),
  ]);
  const fits = await fitModels(stages, settings, data, recipes, sections);
  const backtest = buildBacktestInput(settings, data, sections.samples, fits);
  // Builds the portfolios and their factor regressions, then runs the placebo and significance tests.
  const evaluation = await stages.runSingle("Testing portfolios", () =>
    evaluateBacktest(getDefaultRuntime(), backtest),
  );
  return { sections, fits, backtest, evaluation };
}

/** Runs the stages up to the fits of `options.shard`, so that a later run finds their results in the store. */
export async function executeShard(study: Study, executor: Executor, options: ExecutionOptions): Promise<void> {
  const stages = new StageRunner(executor, options);
  const { data, recipes } = await loadAndCheckInputs(stages, study);
  for (const settings of listRunSettings(study.settings)) {
    const sections = await buildSamples(stages, settings, data, recipes);
    await fitModels(stages, settings, data, recipes, sections);
  }
}
