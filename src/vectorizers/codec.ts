// Converts a fitted vectorizer to and from its format-1 record. The record's keys, their order and their values are
// the file format (docs/scoring.md), so they must stay the same when an internal type changes.
import { TenkayError } from "../util/errors.ts";
import { VECTORIZER_DEFINITIONS } from "./families/index.ts";
import type { FeatureIndex } from "./feature-index.ts";
import type { MetaColumn, FittedVectorizer } from "./vectorizer.ts";

/** The fields of the family's `StateCodec` follow these. */
export interface VectorizerRecord {
  space: {
    vocabulary: {
      documents: number;
      words: string[];
      first: Uint32Array;
      second: Uint32Array;
      frequencies: Uint32Array;
    };
    orders: "1" | "2" | "12";
    terms: Uint32Array;
  };
  meta: { name: string; source: number }[];
  covariates?: { name: string; industry?: number; mean: number; sd: number; scale: number }[];
}

export function encodeVectorizer(vectorizer: FittedVectorizer): VectorizerRecord {
  const { definition, featureIndex, metaColumns, covariateColumns, state } = vectorizer;
  const { vocabulary } = featureIndex;
  return {
    space: {
      vocabulary: {
        documents: vocabulary.documentCount,
        words: vocabulary.words,
        first: vocabulary.first,
        second: vocabulary.second,
        frequencies: vocabulary.documentFrequencies,
      },
      orders: featureIndex.ngramRange,
      terms: featureIndex.terms,
    },
    meta: metaColumns.map((column) => ({ name: column.name, source: column.sourceIndex })),
    ...(covariateColumns && {
      covariates: covariateColumns.map(({ name, industry, mean, standardDeviation, scale }) => ({
        name,
        industry,
        mean,
        sd: standardDeviation,
        scale,
      })),
    }),
    ...definition.codec.encode(state),
  };
}

/**
 * @param sourceName Names the file in the error message.
 * @throws TenkayError if no family recognises the record.
 */
export function decodeVectorizer(record: VectorizerRecord, sourceName: string): FittedVectorizer {
  const { vocabulary } = record.space;
  const featureIndex: FeatureIndex = {
    vocabulary: {
      documentCount: vocabulary.documents,
      words: vocabulary.words,
      first: vocabulary.first,
      second: vocabulary.second,
      documentFrequencies: vocabulary.frequencies,
    },
    ngramRange: record.space.orders,
    terms: record.space.terms,
  };
  const metaColumns: MetaColumn[] = record.meta.map((column) => ({ name: column.name, sourceIndex: column.source }));
  const covariateColumns = record.covariates?.map(({ name, industry, mean, sd, scale }) => ({
    name,
    industry,
    mean,
    standardDeviation: sd,
    scale,
  }));
  for (const definition of VECTORIZER_DEFINITIONS) {
    const state = definition.codec.decode(record);
    if (state !== undefined)
      return { definition, featureIndex, metaColumns, ...(covariateColumns && { covariateColumns }), state };
  }
  throw new TenkayError(`${sourceName} uses a vectorizer that this version does not have. Upgrade tenkay to open it.`);
}
