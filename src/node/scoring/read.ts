import { getDefaultRuntime } from "../../wasm/runtime.ts";
import { deserializeStudyModel, type SavedStudyModel } from "../../execution/saved-model.ts";
import type { CovariateValues } from "../../study/scoring/covariates.ts";
import { type DocumentKind, findSection, type ScoringInput } from "../../study/scoring/section.ts";
import { diskFiles } from "../disk-files.ts";
import { type FilingInput, openInput } from "../extract/inputs.ts";

export interface ScoringOptions {
  as?: DocumentKind;
  /** The path of a table with the covariates of each file. */
  covariates?: string;
  json?: boolean;
}

export interface ModelFile {
  bytes: Uint8Array;
  savedModel: SavedStudyModel;
}

export async function readModel(path: string): Promise<ModelFile> {
  const bytes = await diskFiles.read(path);
  const savedModel = deserializeStudyModel(bytes, path);
  const { model, vectors, section, outcome, year, timing, simulated } = savedModel;
  console.error(
    `Model: ${model.name} on ${vectors} of ${section}, for ${outcome}, fitted for ${year} with ${timing} timing${simulated ? " on simulated data" : ""}.`,
  );
  return { bytes, savedModel };
}

/** Returns undefined without `--covariates`, and then does not load the table readers. */
export async function loadCovariateLookup(
  { vectorizer }: SavedStudyModel,
  { covariates }: ScoringOptions,
): Promise<((file: string) => CovariateValues) | undefined> {
  if (covariates === undefined) return undefined;
  return (await import("./read-covariates.ts")).readCovariateLookup(vectorizer, covariates);
}

export function readSection(
  { section }: SavedStudyModel,
  input: FilingInput,
  kind?: DocumentKind,
): Promise<ScoringInput> {
  return findSection(getDefaultRuntime(), section, () => openInput(input), input.name, kind);
}
