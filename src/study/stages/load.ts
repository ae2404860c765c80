import { TenkayError } from "../../util/errors.ts";
import type { FileSource } from "../../util/files.ts";
import { loadDataWithSignals } from "../../dataset/signals/load-signals.ts";
import type { StudyData } from "../../dataset/study-data.ts";
import { getOutcomeDefinition, isBinaryOutcome } from "../../outcomes/registry.ts";
import { checkSurvivorship } from "../../dataset/survivorship.ts";
import { listMissingFactors } from "../../backtest/factor-models.ts";
import { findOutcomeConflicts } from "../file/conflicts.ts";
import { needsDocuments } from "../file/signal-conflicts.ts";
import { loadTextResources, type TextResources } from "../plan/text-resources.ts";
import type { StageRunner } from "../stage-runner.ts";
import type { StudySettings } from "../settings.ts";

/** Above this many filings, reading the documents is slow enough to justify checking the memory budget first. */
const MEMORY_CHECK_FILING_COUNT = 10_000;

/** A study's settings and the source of its files. */
export interface Study {
  settings: StudySettings;
  /** The path of the study file. Paths in `settings` are relative to it. */
  path: string;
  files: FileSource;
  /** In-memory tables, keyed by the paths that `settings.data` uses for them. */
  tables?: Record<string, readonly object[]>;
}

export interface StudyInputs {
  data: StudyData;
  recipes: TextResources;
}

/**
 * Reads the study's tables and word lists.
 * @throws TenkayError if a model does not suit the outcome, whose kind may only now be known, or if
 * `checks.factorModel` lacks a factor.
 */
export async function loadInputs({ settings, path, files, tables }: Study): Promise<StudyInputs> {
  const outcomeColumn = typeof settings.outcome === "object" ? settings.outcome : undefined;
  const recipes = await loadTextResources(settings, files, path);
  const context = { files, tables, studyPath: path, sections: settings.sections, outcomeColumn };
  const data = await loadDataWithSignals(settings.data, {
    ...context,
    // The baseline's past volatility uses daily returns, whatever the outcome.
    needsDailyReturns: true,
    scoreColumns: settings.scoreColumns,
    isTextOptional: !needsDocuments(settings),
  });
  const [conflict] = findOutcomeConflicts(settings, isBinaryOutcome(getOutcomeDefinition(settings.outcome), data));
  if (conflict) throw new TenkayError(conflict.message);
  const { factorModel } = settings.checks;
  const missingFactors = factorModel ? listMissingFactors(data.factors, factorModel) : [];
  if (missingFactors.length > 0) {
    throw new TenkayError(
      `checks.factorModel is ${factorModel}, but the factor files lack ${missingFactors.join(", ")}. ` +
        "Add a file with those factors to data.factors, or remove checks.factorModel.",
    );
  }
  return { data: checkSurvivorship(data), recipes };
}

/** Loads the inputs and, for a large study, checks the memory budget before the documents are read. */
export async function loadAndCheckInputs(stages: StageRunner, study: Study): Promise<StudyInputs> {
  const inputs = await stages.runSingle("Reading tables", () => loadInputs(study));
  const { data, recipes } = inputs;
  if (needsDocuments(study.settings) && data.filings.length > MEMORY_CHECK_FILING_COUNT) {
    const { estimateStudySize } = await import("../resources/size-estimate.ts");
    const { assertFitsInMemory } = await import("../resources/study-estimate.ts");
    const { settings, files } = study;
    const size = await estimateStudySize(settings, data, recipes.text, files);
    assertFitsInMemory(settings, size, stages.executor.maxTaskBytes);
  }
  return inputs;
}
