import { isTenkayError } from "../../util/errors.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Table } from "../../util/table.ts";
import { buildFunnelTable } from "../../report/tables/samples.ts";
import type { Study } from "../../study/pipeline.ts";
import { type StudyPreview, previewStudy } from "../../study/preview.ts";
import type { Resources } from "./executor.ts";

/** A preview without its observations, which are too many to send to the page. */
export interface CheckedStudy extends Omit<StudyPreview, "samples" | "coverage"> {
  funnel: Table;
  coverage?: string;
  /** The paths of the files that hold the sample's documents. */
  documents: string[];
}

/** `inputs` is set if the files could be read, even if a later step failed. */
export interface CheckResult {
  inputs?: InputFile[];
  result?: CheckedStudy;
  errorMessage?: string;
}

function summarizePreview({ samples, coverage, ...preview }: StudyPreview): CheckedStudy {
  const texts = samples.flatMap(({ observations }) => observations.map(({ filing }) => filing.text));
  const documents = [...new Set(texts.flatMap((text) => (text.kind === "file" ? text.path : [])))];
  return { ...preview, documents, funnel: buildFunnelTable({ samples }), coverage };
}

export async function checkStudy(study: Study, resources: Resources): Promise<CheckResult> {
  let inputs: InputFile[] | undefined;
  try {
    const preview = await previewStudy(study, resources, (files) => (inputs = files));
    return { inputs, result: summarizePreview(preview) };
  } catch (error) {
    if (!isTenkayError(error)) throw error;
    return { inputs, errorMessage: error.message };
  }
}
