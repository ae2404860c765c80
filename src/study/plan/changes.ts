import type { ModelRun } from "../../backtest/model-run.ts";
import { splitIntoChunks } from "../../util/collections.ts";
import type { Filing } from "../../dataset/filing.ts";
import { findPreviousFilings } from "../../dataset/previous-filing.ts";
import type { ChangeScores } from "../../vectorizers/change.ts";
import { CHANGE_SIGNAL_NAMES, CHANGE_VECTORS } from "../../vectorizers/change-signals.ts";
import type { PreprocessingOptions } from "../../text/preprocessing.ts";
import type { Sample } from "../../sample/observation.ts";
import type { StudySettings } from "../settings.ts";
import type { ChangeTask } from "../../execution/tasks/change.ts";
import type { Corpus } from "./corpus.ts";
import { createUnfittedScores } from "./runs.ts";
import type { StageRunner } from "../stage-runner.ts";

const PAIRS_PER_TASK = 48;

function findFilingPairs(corpus: Corpus, sample: Sample): Map<Filing, ChangeTask["pairs"][number]> {
  const scoredFilings = new Set(sample.folds.flatMap((fold) => fold.scored.map(({ filing }) => filing)));
  const pairs = new Map<Filing, ChangeTask["pairs"][number]>();
  for (const [filing, previous] of findPreviousFilings(corpus.screening.reports)) {
    if (!scoredFilings.has(filing)) continue;
    const [currentDocument, previousDocument] = [corpus.locateDocument(filing), corpus.locateDocument(previous)];
    if (!("problem" in currentDocument) && !("problem" in previousDocument))
      pairs.set(filing, [currentDocument, previousDocument]);
  }
  return pairs;
}

/** Computes the study's change signals. A filing without a previous filing gets NaN. */
export async function computeChangeRuns(
  stages: StageRunner,
  corpus: Corpus,
  sample: Sample,
  { models }: StudySettings,
  preprocessing: PreprocessingOptions,
): Promise<ModelRun[]> {
  const names = CHANGE_SIGNAL_NAMES.filter((name) => models.includes(name));
  if (names.length === 0) return [];
  const changes = new Map<Filing, ChangeScores>();
  await stages.runEach(
    "Comparing filings",
    splitIntoChunks([...findFilingPairs(corpus, sample)], PAIRS_PER_TASK),
    async (chunk) => {
      const results = await stages.executor.run("change", { pairs: chunk.map(([, pair]) => pair), preprocessing });
      chunk.forEach(([filing], index) => changes.set(filing, results[index]));
    },
  );
  return names.map((model) => ({
    section: sample.section,
    vectors: CHANGE_VECTORS.name,
    model,
    folds: sample.folds.map((fold) =>
      createUnfittedScores(
        fold,
        Float64Array.from(fold.scored, ({ filing }) => changes.get(filing)?.[model] ?? NaN),
      ),
    ),
  }));
}
