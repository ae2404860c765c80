// The shared implementation of the families that have one column per term and differ only in their weights.
import type { VectorizerDefinition, VectorizerSettings } from "./definition.ts";
import { createWeightingCodec } from "./state-codecs.ts";
import { hasBigrams, hasUnigrams, NGRAM_RANGES, type NgramRange } from "./feature-index.ts";
import { buildTermMatrix, type TermWeighting } from "./term-matrix.ts";
import { computeMinDocumentFrequency, formatTerm } from "./vocabulary.ts";

/** By Zipf's law, about `share * entryCount / k` terms occur in k or more documents. */
const COLUMN_SHARES = { unigrams: 0.05, bigrams: 0.17 };

const NGRAM_SUFFIXES = { term: "-1, -2, -12", description: "The terms are single words, pairs of words, or both." };

const NGRAM_PREFIXES: Record<NgramRange, string> = { 1: "", 2: "bigram ", 12: "unigram and bigram " };

export interface TermFamily<WeightingName extends string> extends Pick<
  VectorizerDefinition,
  "name" | "label" | "description"
> {
  /** The label of the unigram variant. The other variants add a prefix. */
  variantLabel: string;
  /** Saved models store the keys, so a key must be unique among all families and must never change. */
  weightings: Record<WeightingName, TermWeighting>;
  settingKeys?: VectorizerDefinition["settingKeys"];
  /** The default selects the first of `weightings`. */
  selectWeighting?: (settings: VectorizerSettings) => NoInfer<WeightingName>;
}

/** Defines the variants NAME-1, NAME-2 and NAME-12. The fitted state is the name of the selected weighting. */
export function defineTermVectorizer<WeightingName extends string>(
  family: TermFamily<WeightingName>,
): VectorizerDefinition<string> {
  const { name, label, description, settingKeys = [], selectWeighting } = family;
  const weightings: Record<string, TermWeighting> = family.weightings;
  const weightingNames = Object.keys(weightings);
  return {
    name,
    label,
    description,
    variants: NGRAM_RANGES.map((ngramRange) => ({
      name: `${name}-${ngramRange}`,
      label: NGRAM_PREFIXES[ngramRange] + family.variantLabel,
      ngramRange,
    })),
    suffixes: NGRAM_SUFFIXES,
    tags: { input: "terms", isCountBased: true, hasTermColumns: true, isEmbedding: false },
    settingKeys,
    codec: createWeightingCodec(weightingNames),

    fit: (_core, { settings }) => selectWeighting?.(settings) ?? weightingNames[0],
    transform: (core, { featureIndex, state }, corpus, extraColumns) =>
      buildTermMatrix(core, featureIndex, weightings[state], corpus, extraColumns),
    countColumns: ({ featureIndex }) => featureIndex.terms.length,
    getColumnName: ({ featureIndex }, columnIndex) =>
      formatTerm(featureIndex.vocabulary, featureIndex.terms[columnIndex]),

    estimateCost({ ngramRange }, { rowCount, minDf, getTrainingTotal, getFittingTotal }) {
      const entryCount =
        (hasUnigrams(ngramRange) ? getTrainingTotal("unigrams") : 0) +
        (hasBigrams(ngramRange) ? getTrainingTotal("bigrams") : 0);
      const pairCount = hasBigrams(ngramRange) ? getFittingTotal("pairs") : 0;
      const share = pairCount > 0 ? COLUMN_SHARES.bigrams : COLUMN_SHARES.unigrams;
      const columnCount = (share * entryCount) / computeMinDocumentFrequency(minDf, rowCount);
      return { entryCount, pairCount, columnCount, valueCount: entryCount, seconds: 0 };
    },
  };
}
