import { log } from "../../wasm/math.ts";
import { defineTermVectorizer } from "../term-family.ts";
import type { IdfWeighting } from "../term-matrix.ts";

export const TFIDF_WEIGHTINGS = {
  tfidf: {
    computeIdf: (documentCount, documentFrequency) => log((1 + documentCount) / (1 + documentFrequency)) + 1,
    applyWeights: (writer, idf) => writer.applyWeighting("weighTfIdf", idf),
  },
  "tfidf-thesis": {
    computeIdf: (documentCount, documentFrequency) => log(documentCount / (1 + documentFrequency)),
    applyWeights: (writer, idf) => writer.applyWeighting("weighTfIdf", idf),
  },
} satisfies Record<string, IdfWeighting>;

/** tf·idf, with each row normalised to unit Euclidean length. */
export const TFIDF = defineTermVectorizer({
  name: "tfidf",
  label: "tf-idf weights",
  variantLabel: "tf-idf",
  description: "Term counts multiplied by inverse document frequency, which gives rare terms more weight.",
  weightings: TFIDF_WEIGHTINGS,
  settingKeys: ["idf"],
  selectWeighting: ({ idf }) => (idf === "thesis" ? "tfidf-thesis" : "tfidf"),
});
