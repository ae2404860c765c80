import type { Sample } from "../../sample/observation.ts";
import { applyDocumentChecks } from "../../sample/document-checks.ts";
import { buildSample } from "../../sample/sample.ts";
import { screenFilings } from "../../sample/screen.ts";
import type { StudyData } from "../../dataset/study-data.ts";
import { needsDocuments } from "../file/signal-conflicts.ts";
import { Corpus, countCorpora } from "../plan/corpus.ts";
import type { TextResources } from "../plan/text-resources.ts";
import { buildSectionIndex } from "../plan/sections.ts";
import type { StageRunner } from "../stage-runner.ts";
import { toSampleDesign, type StudySettings } from "../settings.ts";

/** Both arrays are in the order of `settings.sections`. */
export interface SampledSections {
  corpora: Corpus[];
  samples: Sample[];
}

/** Extracts the sections, filters the filings, counts their terms, computes outcomes and splits them into folds. */
export async function buildSamples(
  stages: StageRunner,
  settings: StudySettings,
  data: StudyData,
  recipes: TextResources,
): Promise<SampledSections> {
  const design = toSampleDesign(settings);
  const readsDocuments = needsDocuments(settings);
  const sectionIndex = readsDocuments
    ? await buildSectionIndex(stages, data.filings, settings.sections, design)
    : { filings: data.filings, locateSection: () => ({ problem: "not read" }) };
  const corpora = settings.sections.map(
    (section) => new Corpus(screenFilings({ ...data, filings: sectionIndex.filings }, design, section), sectionIndex),
  );
  if (readsDocuments) {
    await countCorpora(stages, corpora, settings, recipes);
    for (const corpus of corpora)
      applyDocumentChecks(corpus.screening, design, (filing) => corpus.getSectionStats(filing));
  } else if (design.sample.minWords) {
    for (const { screening } of corpora)
      screening.funnel.skipFilter(`At least ${design.sample.minWords} words`, "Not applied: the study has no text.");
  }
  const samples = corpora.map((corpus) =>
    buildSample(
      corpus.screening,
      data.market,
      design,
      readsDocuments ? (filing) => corpus.getSectionStats(filing) : undefined,
    ),
  );
  return { corpora, samples };
}
