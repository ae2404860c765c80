import { VERSION } from "#build-info";
import { computeSha256 } from "../../util/digest.ts";
import type { BacktestInput } from "../../backtest/context.ts";
import type { Evaluation } from "../../inference/evaluation.ts";
import type { StudyResult } from "../result.ts";
import type { StudySettings } from "../settings.ts";
import { collectWarnings } from "../warnings.ts";
import type { FitResults } from "./fit.ts";
import type { StudyInputs } from "./load.ts";
import type { SampledSections } from "./sample.ts";

/** The output of every stage under one timing. */
export interface StageOutputs {
  sections: SampledSections;
  fits: FitResults;
  backtest: BacktestInput;
  evaluation: Evaluation;
}

/** @param timings The duration of each stage, in seconds. */
export async function buildStudyResult(
  settings: StudySettings,
  { data, recipes }: StudyInputs,
  { sections: { corpora, samples }, fits, backtest, evaluation }: StageOutputs,
  timings: Record<string, number>,
): Promise<StudyResult> {
  const documentHashes = corpora.flatMap((corpus, index) => corpus.getDocumentHashes(samples[index].observations));
  const inputs = [...data.inputs, ...recipes.inputs];
  return {
    record: {
      version: VERSION,
      timing: settings.timing,
      settings,
      inputs,
      documents: await computeSha256(documentHashes.join()),
      timings,
      warnings: collectWarnings(settings, { inputs, samples, runs: fits.runs, evaluation }),
    },
    backtest,
    evaluation,
    models: fits.savedModels.map((saved) => {
      const yearSuffix = settings.saveModels === "all" ? `_${saved.year}` : "";
      return { ...saved, name: `models/${saved.section}_${saved.vectors}_${saved.model}${yearSuffix}.tenkay` };
    }),
  };
}
