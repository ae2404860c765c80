import type { WasmRuntime } from "../../wasm/runtime.ts";
import { multiplyTransposed, multiply } from "../../wasm/linalg/multiply.ts";
import { type CountedBatch, selectAllRows } from "../../text/count.ts";
import { RAW_COUNTS, buildTermMatrix } from "../../vectorizers/term-matrix.ts";
import { getColumnName, vectorize } from "../../vectorizers/vectorizer.ts";
import { cleanSectionText } from "../../filings/section-text.ts";
import { computeContributions } from "../../estimators/explain.ts";
import type { SavedStudyModel } from "../../execution/saved-model.ts";
import { buildCovariateMatrix, type CovariateValues } from "./covariates.ts";
import { mergeAdjacentSpans, splitSentences, type TextSpan } from "./passages.ts";
import { countSectionsForModel, type DocumentScore, scoreBatch, scoreDocuments } from "./score.ts";

/** Each block costs one more Doc2Vec inference. */
const MAX_OCCLUSION_BLOCKS = 24;

export interface Explanation extends DocumentScore {
  /** The section's text after headings and tables were removed as the model specifies. */
  text: string;
  /** Every term with a non-zero contribution, in descending order. The contributions and `base` sum to the score. */
  terms: { term: string; contribution: number }[];
  base: number;
  /** In text order. */
  passages: (TextSpan & { contribution: number })[];
  /** True where the model is not additive in its terms: RBF kernels and Doc2Vec. */
  approximate: boolean;
}

const encodeUtf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** The text is already preprocessed, and a passage that resembles a heading or a table must not be removed. */
function disablePreprocessing(saved: SavedStudyModel): SavedStudyModel {
  return { ...saved, preprocessing: { ...saved.preprocessing, removeHeadings: false, removeTables: false } };
}

/** Returns each passage's contribution. A term's contribution is divided equally among its occurrences. */
async function computeTermAttributions(
  core: WasmRuntime,
  saved: SavedStudyModel,
  documentBatch: CountedBatch,
  columnContributions: Float64Array,
  passages: string[],
): Promise<number[]> {
  const passageBatch = await countSectionsForModel(
    core,
    { ...disablePreprocessing(saved), meta: undefined },
    passages.map(encodeUtf8),
  );
  return core.scope(() => {
    const [documentCounts, passageCounts] = [documentBatch, passageBatch].map((batch) =>
      buildTermMatrix(core, saved.vectorizer.featureIndex, RAW_COUNTS, [selectAllRows(batch)]),
    );
    const contributionPerOccurrence = multiplyTransposed(documentCounts, Float64Array.of(1)).map(
      (count, column) => count && columnContributions[column] / count,
    );
    return [...multiply(passageCounts, contributionPerOccurrence)];
  });
}

/** Returns the decrease in the score when each block is removed from the text. */
async function computeOcclusionEffects(
  core: WasmRuntime,
  saved: SavedStudyModel,
  text: string,
  blocks: TextSpan[],
  score: number,
  covariates?: CovariateValues,
): Promise<number[]> {
  const occludedTexts = blocks.map(({ start, end }) => encodeUtf8(text.slice(0, start) + text.slice(end)));
  const covariateRows = covariates && blocks.map(() => covariates);
  return (await scoreDocuments(core, disablePreprocessing(saved), occludedTexts, covariateRows)).map(
    (occluded) => score - occluded.score,
  );
}

/** Computes the contributions of terms and passages to one section's score. */
export async function explainDocument(
  core: WasmRuntime,
  saved: SavedStudyModel,
  section: Uint8Array,
  covariates?: CovariateValues,
): Promise<Explanation> {
  const { vectorizer, model, preprocessing } = saved;
  const batch = await countSectionsForModel(core, saved, [section]);
  const [documentScore] = scoreBatch(core, saved, batch, covariates && [covariates]);
  const covariateMatrix = buildCovariateMatrix(vectorizer, covariates && [covariates]);
  const {
    values: columnContributions,
    base,
    approximate,
  } = core.scope(() =>
    computeContributions(model, vectorize(core, vectorizer, [selectAllRows(batch)], covariateMatrix)),
  );
  const text = new TextDecoder().decode(cleanSectionText(core, section, preprocessing));

  const usesOcclusion = !vectorizer.definition.tags.hasTermColumns;
  const spans = usesOcclusion ? mergeAdjacentSpans(splitSentences(text), MAX_OCCLUSION_BLOCKS) : splitSentences(text);
  const effects = usesOcclusion
    ? await computeOcclusionEffects(core, saved, text, spans, documentScore.score, covariates)
    : await computeTermAttributions(
        core,
        saved,
        batch,
        columnContributions,
        spans.map(({ start, end }) => text.slice(start, end)),
      );

  const terms = [...columnContributions.keys()]
    .filter((column) => columnContributions[column] !== 0)
    .map((column) => ({ term: getColumnName(vectorizer, column), contribution: columnContributions[column] }))
    .sort((a, b) => b.contribution - a.contribution);
  const passages = spans.map((span, spanIndex) => ({ ...span, contribution: effects[spanIndex] }));
  return {
    ...documentScore,
    text,
    terms,
    base,
    passages,
    approximate: approximate || vectorizer.definition.tags.isEmbedding,
  };
}
