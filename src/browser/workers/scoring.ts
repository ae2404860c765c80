import { isTenkayError, TenkayError } from "../../util/errors.ts";
import type { FileSource } from "../../util/files.ts";
import { getDefaultRuntime } from "../../wasm/runtime.ts";
import { type ExtractedFiling, extractFiling } from "../../filings/extract.ts";
import { cleanSectionText } from "../../filings/section-text.ts";
import { deserializeStudyModel, type SavedStudyModel } from "../../execution/saved-model.ts";
import { type CovariateValues, listCovariateInputs } from "../../study/scoring/covariates.ts";
import { explainDocument, type Explanation } from "../../study/scoring/explain.ts";
import { findSection } from "../../study/scoring/section.ts";
import { toBytes } from "../files/dropped-files.ts";
import type { StoredFiling } from "../state/database.ts";
import { readStoredText } from "./stored-filings.ts";

export interface ScoredText extends Explanation {
  /** Such as "svr on tfidf-1 of mda, for volatility, fitted for 2023". */
  model: string;
  timing: SavedStudyModel["timing"];
  simulated?: boolean;
}

/** A section with its explanation or, without a model, only its text. */
export type HoldingText = ScoredText | { text: string };

export interface AnalyzedFiling extends Pick<ExtractedFiling, "header" | "items"> {
  scored?: ScoredText;
  /** Whether the file was scored as one section, because it is not a complete filing. */
  isSection?: boolean;
  /** The model's inputs besides the text. The filing is not scored until they are supplied. */
  covariateNames?: string[];
  /** Why the filing could not be scored. Its items are still shown. */
  errorMessage?: string;
}

const loadModel = async (file: File): Promise<SavedStudyModel> => deserializeStudyModel(await toBytes(file), file.name);

async function scoreText(saved: SavedStudyModel, text: Uint8Array, covariates?: CovariateValues): Promise<ScoredText> {
  const { model, vectors, section, outcome, year, timing, simulated } = saved;
  const explanation = await explainDocument(getDefaultRuntime(), saved, text, covariates);
  return {
    ...explanation,
    // Doc2Vec's columns are not words.
    terms: saved.vectorizer.definition.tags.hasTermColumns ? explanation.terms : [],
    model: `${model.name} on ${vectors} of ${section}, for ${outcome}, fitted for ${year}`,
    timing,
    simulated,
  };
}

export async function explainHolding(filing: StoredFiling, model?: File): Promise<HoldingText> {
  const text = await readStoredText(filing);
  const saved = model && (await loadModel(model));
  // A holding's covariates are not stored with the run.
  if (saved && listCovariateInputs(saved.vectorizer).length === 0) return scoreText(saved, text);
  return {
    text: new TextDecoder().decode(
      cleanSectionText(getDefaultRuntime(), text, { removeHeadings: false, removeTables: false }),
    ),
  };
}

async function scoreFiling(
  files: FileSource,
  path: string,
  model: File,
  covariates?: CovariateValues,
): Promise<Partial<AnalyzedFiling>> {
  const saved = await loadModel(model);
  const covariateNames = listCovariateInputs(saved.vectorizer);
  if (covariateNames.length > 0 && !covariates) return { covariateNames };
  const { text, readAs } = await findSection(
    getDefaultRuntime(),
    saved.section,
    () => Promise.resolve(files.stream(path)),
    path,
  );
  const scored = await scoreText(saved, text, covariates);
  if (scored.words === 0) throw new TenkayError(`${path} cannot be scored: it has no words.`);
  return { scored, covariateNames, isSection: readAs === "section" };
}

export async function analyzeFiling(
  files: FileSource,
  path: string,
  model?: File,
  covariates?: CovariateValues,
): Promise<AnalyzedFiling> {
  const { header, items } = await extractFiling(getDefaultRuntime(), files.stream(path), path);
  try {
    return { header, items, ...(model && (await scoreFiling(files, path, model, covariates))) };
  } catch (error) {
    if (!isTenkayError(error)) throw error;
    return { header, items, errorMessage: error.message };
  }
}
