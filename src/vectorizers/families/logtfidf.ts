import { defineTermVectorizer } from "../term-family.ts";
import { TFIDF_WEIGHTINGS } from "./tfidf.ts";
import type { IdfWeighting } from "../term-matrix.ts";

const withLogCounts = (weighting: IdfWeighting): IdfWeighting => ({
  ...weighting,
  applyWeights: (writer, idf) => writer.applyWeighting("weighLogTfIdf", idf),
});

/** (1 + ln tf)·idf, with each row normalised to unit Euclidean length. */
export const LOGTFIDF = defineTermVectorizer({
  name: "logtfidf",
  label: "logarithmic tf-idf weights",
  variantLabel: "log tf-idf",
  description: "Tf-idf weights of 1 + ln(count), so that a term that is repeated often does not dominate a filing.",
  weightings: {
    logtfidf: withLogCounts(TFIDF_WEIGHTINGS.tfidf),
    "logtfidf-thesis": withLogCounts(TFIDF_WEIGHTINGS["tfidf-thesis"]),
  },
  settingKeys: ["idf"],
  selectWeighting: ({ idf }) => (idf === "thesis" ? "logtfidf-thesis" : "logtfidf"),
});
