import { log } from "../../wasm/math.ts";
import { defineTermVectorizer } from "../term-family.ts";

/** The SMART weighting "atn": (0.5 + 0.5·tf/maxtf)·ln(N/df), without normalisation. */
export const ATN = defineTermVectorizer({
  name: "atn",
  label: "augmented tf-idf weights",
  variantLabel: "augmented tf-idf",
  description: "Term counts relative to the filing's most frequent term, multiplied by inverse document frequency.",
  weightings: {
    atn: {
      computeIdf: (documentCount, documentFrequency) => log(documentCount / documentFrequency),
      applyWeights: (writer, idf) => writer.applyWeighting("weighAtn", idf),
    },
  },
});
