import { TenkayError } from "../util/errors.ts";
import { getDefaultRuntime } from "../wasm/runtime.ts";
import type { Section } from "../filings/section.ts";
import type { ModelName } from "../estimators/model.ts";
import { deserializeStudyModel, type SavedStudyModel } from "../execution/saved-model.ts";
import { type CovariateValues, listCovariateInputs } from "../study/scoring/covariates.ts";
import type { explainDocument, Explanation } from "../study/scoring/explain.ts";
import type { DocumentScore, requireValidText, scoreDocuments } from "../study/scoring/score.ts";
import { requireKnownKeys, toBytes } from "./validation.ts";
import { splitIntoBatches, type Texts } from "./vectorizers/words.ts";

interface ScoringFunctions {
  explainDocument: typeof explainDocument;
  requireValidText: typeof requireValidText;
  scoreDocuments: typeof scoreDocuments;
}

async function importScoring(): Promise<ScoringFunctions> {
  return { ...(await import("../study/scoring/score.ts")), ...(await import("../study/scoring/explain.ts")) };
}

let scoringFunctions: Promise<ScoringFunctions> | undefined;

/** Memoized, because `import` resolves its specifier on every call. */
const loadScoring = (): Promise<ScoringFunctions> => (scoringFunctions ??= importScoring());

/** Identifies what a study's model was fitted for. */
export interface StudyModelCard {
  section: Section;
  vectors: string;
  model: ModelName;
  outcome: string;
  timing: "strict" | "as-published";
  /** The test year. */
  year: number;
}

/** A model that a study saved, with its vectorizer. Its input is the text or HTML of the section `card.section`. */
export class StudyModel {
  readonly card: StudyModelCard;
  readonly #saved: SavedStudyModel;

  private constructor(saved: SavedStudyModel) {
    const { section, vectors, model, outcome, timing, year } = (this.#saved = saved);
    this.card = { section, vectors, model: model.name, outcome, timing, year };
  }

  /** Loads a file from a run's `models` directory. */
  static load(bytes: Uint8Array | ArrayBuffer): StudyModel {
    return new StudyModel(deserializeStudyModel(toBytes(bytes, "The data").slice(), "The data"));
  }

  /** The names of the covariates that `score` and `explain` need. It is empty for a model of the text alone. */
  get covariates(): string[] {
    return listCovariateInputs(this.#saved.vectorizer);
  }

  #validateCovariates(rows: readonly CovariateValues[]): void {
    const names = this.covariates;
    for (const row of rows) {
      requireKnownKeys(row, names, "covariates");
      const invalidName = names.find((name) => typeof (row[name] ?? NaN) !== "number");
      if (invalidName) throw new TenkayError(`The covariate "${invalidName}" must be a number.`);
    }
  }

  /**
   * Gives each section the same score as the run that saved the model would.
   * @param options.covariates One object per section, for a model with covariates.
   * @throws TenkayError if a section is an error page, binary data, UTF-16 text or a stub.
   */
  async score(
    sections: Texts,
    { covariates }: { covariates?: readonly CovariateValues[] } = {},
  ): Promise<DocumentScore[]> {
    const { scoreDocuments, requireValidText } = await loadScoring();
    const scores: DocumentScore[][] = [];
    this.#validateCovariates(covariates ?? []);
    let sectionCount = 0;
    for (const batch of splitIntoBatches(sections)) {
      batch.forEach((text, row) => requireValidText(text, `Text ${sectionCount + row + 1}`));
      const rows = covariates?.slice(sectionCount, sectionCount + batch.length);
      sectionCount += batch.length;
      if (rows && rows.length < batch.length) continue;
      scores.push(await scoreDocuments(getDefaultRuntime(), this.#saved, batch, rows));
    }
    if (covariates && covariates.length !== sectionCount)
      throw new TenkayError(`covariates.length (${covariates.length}) must equal the section count (${sectionCount}).`);
    return scores.flat();
  }

  /** Returns the contributions of terms and passages to one section's score. */
  async explain(
    section: string | Uint8Array,
    { covariates }: { covariates?: CovariateValues } = {},
  ): Promise<Explanation> {
    this.#validateCovariates(covariates ? [covariates] : []);
    const { explainDocument, requireValidText } = await loadScoring();
    const text = requireValidText(toBytes(section, "The section"), "The section");
    return explainDocument(getDefaultRuntime(), this.#saved, text, covariates);
  }
}
