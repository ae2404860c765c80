// Gathers the warnings of every stage. All interfaces show the list that `collectWarnings` returns.
import type { ModelRun } from "../backtest/model-run.ts";
import type { Evaluation } from "../inference/evaluation.ts";
import { createWarning, type Diagnostic, formatDiagnostics } from "../io/diagnostic.ts";
import type { InputFile } from "../io/input-file.ts";
import { range } from "../util/collections.ts";
import type { Sample } from "../sample/observation.ts";
import type { StudySettings } from "./settings.ts";

interface WarningSources {
  inputs: InputFile[];
  samples: Sample[];
  runs?: ModelRun[];
  evaluation?: Evaluation;
}

/** Returns the sample's own warnings, and those about skipped filters and test years without filings. */
function collectSampleWarnings(
  { schedule }: StudySettings,
  { section, funnel, folds, warnings }: Sample,
): Diagnostic[] {
  const years = folds.map(({ year }) => year);
  const { firstTestYear = years[0], lastTestYear = years[years.length - 1] } = schedule;
  const emptyYears = range(firstTestYear, lastTestYear + 1).filter((year) => !years.includes(year));
  return [
    ...warnings,
    ...funnel
      .filter(({ applied }) => !applied)
      .map(({ step, note }) => createWarning("skipped-filter", `${step}. ${note}`)),
    ...(emptyYears.length > 0
      ? [createWarning("empty-test-years", `No ${section} filing is eligible in ${emptyYears.join(", ")}.`)]
      : []),
  ];
}

/** Merges the fits' warnings that have the same message, and appends the test years that they apply to. */
function collectFitWarnings(runs: ModelRun[]): Diagnostic[] {
  const entries = runs
    .flatMap(({ folds }) => folds)
    .flatMap(({ tuning, warnings = [], fold: { year } }) =>
      [...(tuning?.note ? [createWarning("not-tuned", tuning.note)] : []), ...warnings].map((warning) => ({
        warning,
        year,
      })),
    );
  return [...Map.groupBy(entries, ({ warning }) => warning.message)].map(([message, group]) => {
    const years = [...new Set(group.map(({ year }) => year))].sort((a, b) => a - b);
    return { ...group[0].warning, message: `${message} Test years: ${years.join(", ")}.` };
  });
}

/** Returns the formatted warnings of a study, in the order of its stages. */
export function collectWarnings(
  settings: StudySettings,
  { inputs, samples, runs = [], evaluation }: WarningSources,
): string[] {
  return formatDiagnostics([
    ...(settings.timing === "as-published"
      ? [createWarning("look-ahead", "Timing is as-published: these results use information from the future.")]
      : []),
    ...inputs.flatMap(({ warnings }) => warnings),
    ...samples.flatMap((sample) => collectSampleWarnings(settings, sample)),
    ...collectFitWarnings(runs),
    ...(evaluation?.warnings ?? []),
  ]);
}
