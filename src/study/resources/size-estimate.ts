import type { FileSource } from "../../util/files.ts";
import { WasmRuntime } from "../../wasm/runtime.ts";
import type { PreprocessingOptions } from "../../text/preprocessing.ts";
import type { StudyData } from "../../dataset/study-data.ts";
import type { SampleFilters } from "../../sample/design.ts";
import type { Sample } from "../../sample/observation.ts";
import { buildSample } from "../../sample/sample.ts";
import { screenFilings, type Screening } from "../../sample/screen.ts";
import { MemoryStore } from "../../execution/store.ts";
import { needsDocuments } from "../file/signal-conflicts.ts";
import { toSampleDesign, type StudySettings } from "../settings.ts";
import { type DocumentSize, estimateDocumentSize, NO_DOCUMENTS } from "./document-size.ts";

/** The filters whose field can be read from a raw filing's header. Each has the name of its field in `Filing`. */
const HEADER_FILTERS = ["sic", "fiscalYearEnd"] as const satisfies (keyof SampleFilters)[];

/** The first three arrays are in the order of `settings.sections`. */
export interface SizeEstimate {
  screenings: Screening[];
  /** The samples before the filters that depend on the text. */
  samples: Sample[];
  documentSizes: DocumentSize[];
  data: StudyData;
  /** The filters that were not applied because they need the filings' headers. */
  deferredFilters: string[];
}

/** Estimates a study's size from its tables and a sample of its documents. */
export async function estimateStudySize(
  settings: StudySettings,
  data: StudyData,
  preprocessing: PreprocessingOptions,
  files: FileSource,
): Promise<SizeEstimate> {
  const deferredFilters = HEADER_FILTERS.filter(
    (field) =>
      needsDocuments(settings) &&
      settings.sample[field] &&
      !(field === "sic" && data.market.sic) &&
      data.filings.some((filing) => !filing.section) &&
      !data.filings.some((filing) => filing[field]),
  );
  const filters = { ...settings.sample, ...Object.fromEntries(deferredFilters.map((field) => [field, undefined])) };
  const design = toSampleDesign({ ...settings, sample: filters });
  const screenings = settings.sections.map((section) => screenFilings(data, design, section));
  const samples = screenings.map((screening) => buildSample(screening, data.market, design));
  const context = { core: new WasmRuntime(), files, store: new MemoryStore() };
  const documentSizes = [];
  for (const sample of samples)
    documentSizes.push(
      needsDocuments(settings) ? await estimateDocumentSize(context, sample, preprocessing) : NO_DOCUMENTS,
    );
  return { screenings, samples, documentSizes, data, deferredFilters };
}
