// The part of a format-1 vectorizer record that depends on the family. Keys and their order are the file format.
import type { Doc2VecVariant } from "./doc2vec-settings.ts";
import type { Doc2VecModel } from "./doc2vec-model.ts";

/** Converts a family's state to and from the fields that follow `space` and `meta` in a stored vectorizer. */
export interface StateCodec<State> {
  encode(state: State): object;
  /** Returns undefined if `record` belongs to another family. */
  decode(record: object): State | undefined;
}

interface WeightingRecord {
  weighting: string;
}

interface EmbeddingRecord {
  embedding: {
    model: {
      variant: string;
      settings: {
        dimensions: number;
        epochs: number;
        window: number;
        negatives: number;
        rate: number;
        finalRate: number;
        subsampling: number;
      };
      counts: Uint32Array;
      input: Float32Array;
      output: Float32Array;
    };
    seed: number;
  };
}

/** For a family whose state is the name of one of its `weightingNames`. */
export function createWeightingCodec(weightingNames: readonly string[]): StateCodec<string> {
  return {
    encode: (name): WeightingRecord => ({ weighting: name }),
    decode: (record: Partial<WeightingRecord>) => weightingNames.find((name) => name === record.weighting),
  };
}

export interface Doc2VecState {
  model: Doc2VecModel;
  /** Combined with a hash of each document's tokens to seed its inference. */
  seed: number;
}

export const DOC2VEC_CODEC: StateCodec<Doc2VecState> = {
  encode: ({ model, seed }): EmbeddingRecord => ({
    embedding: {
      model: {
        variant: model.variant,
        settings: {
          dimensions: model.settings.dimensions,
          epochs: model.settings.epochs,
          window: model.settings.window,
          negatives: model.settings.negatives,
          rate: model.settings.rate,
          finalRate: model.settings.finalRate,
          subsampling: model.settings.subsampling,
        },
        counts: model.counts,
        input: model.input,
        output: model.output,
      },
      seed,
    },
  }),

  decode({ embedding }: Partial<EmbeddingRecord>) {
    if (!embedding) return undefined;
    const { variant, settings, counts, input, output } = embedding.model;
    const { dimensions, epochs, window, negatives, rate, finalRate, subsampling } = settings;
    return {
      model: {
        variant: variant as Doc2VecVariant,
        settings: { dimensions, epochs, window, negatives, rate, finalRate, subsampling },
        counts,
        input,
        output,
      },
      seed: embedding.seed,
    };
  },
};
