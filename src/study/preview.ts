import { monthToYear } from "../util/calendar.ts";
import type { Table } from "../util/table.ts";
import type { InputFile } from "../io/input-file.ts";
import { getOutcomeDefinition } from "../outcomes/registry.ts";
import type { Sample } from "../sample/observation.ts";
import { getEntryMonth } from "../sample/schedule.ts";
import type { Screening } from "../sample/screen.ts";
import { loadInputs, type Study } from "./stages/load.ts";
import { estimateStudySize } from "./resources/size-estimate.ts";
import { type StudyEstimate, estimateStudy } from "./resources/study-estimate.ts";
import { toSampleDesign } from "./settings.ts";
import { collectWarnings } from "./warnings.ts";

export interface StudyPreview {
  inputs: InputFile[];
  /** The samples before the filters that depend on the text. */
  samples: Sample[];
  /** The number of filings and of eligible filings, by section and entry year. */
  years: Table;
  /** A sentence on how well the returns cover the firms, if the outcome checks that. */
  coverage?: string;
  estimate: StudyEstimate;
  warnings: string[];
}

function buildCoverageTable(screenings: Screening[], samples: Sample[], study: Study): Table {
  const design = toSampleDesign(study.settings);
  const rows = samples.flatMap(({ section, observations, folds }, sectionIndex) => {
    const observationsByYear = Map.groupBy(observations, ({ year }) => year);
    const filingsByYear = Map.groupBy(screenings[sectionIndex].reports, (filing) =>
      monthToYear(getEntryMonth(filing.filed, design)),
    );
    return [...filingsByYear.keys()]
      .sort((a, b) => a - b)
      .map((year) => {
        const yearObservations = observationsByYear.get(year) ?? [];
        return {
          section,
          year,
          filings: filingsByYear.get(year)?.length,
          eligible: yearObservations.length,
          known: yearObservations.filter(({ outcome }) => !Number.isNaN(outcome)).length,
          targets:
            getOutcomeDefinition(design.outcome).kind === "binary"
              ? yearObservations.filter(({ outcome }) => outcome === 1).length
              : undefined,
          trained_on: folds.find((fold) => fold.year === year)?.train.length,
        };
      });
  });
  const countLabels = {
    filings: "Filings",
    eligible: "Eligible",
    known: "Outcome known",
    targets: "Targets",
    trained_on: "Trained on",
  };
  return {
    title: "Coverage by year",
    columns: [
      { name: "section", label: "Section", format: "text" },
      { name: "year", label: "Entry year", format: "text" },
      ...Object.entries(countLabels).map(([name, label]) => ({ name, label, format: "integer" as const })),
    ],
    rows,
  };
}

/**
 * Describes a study's inputs, sample and cost from its tables and a sample of its documents.
 * @param onInputsRead Called before the sample is built, because how a file was read often explains a later error.
 * @throws TenkayError for the same invalid data or settings as a run.
 */
export async function previewStudy(
  study: Study,
  resources: { threads: number; memory: number },
  onInputsRead?: (inputs: InputFile[]) => void,
): Promise<StudyPreview> {
  const { settings, files } = study;
  const startTime = performance.now();
  const { data, recipes } = await loadInputs(study);
  const readingSeconds = (performance.now() - startTime) / 1000;
  const inputs = [...data.inputs, ...recipes.inputs];
  onInputsRead?.(inputs);
  const size = await estimateStudySize(settings, data, recipes.text, files);
  const { screenings, samples, deferredFilters } = size;
  const deferredWarnings = deferredFilters.map(
    (key) => `sample.${key} will be applied when the filings' headers have been read.`,
  );
  return {
    inputs,
    samples,
    years: buildCoverageTable(screenings, samples, study),
    coverage: screenings[0].coverage,
    estimate: estimateStudy(settings, size, resources, readingSeconds),
    warnings: [...collectWarnings(settings, { inputs, samples }), ...deferredWarnings],
  };
}
