import { defineTermVectorizer } from "../term-family.ts";
import { RAW_COUNTS } from "../term-matrix.ts";

/** Bag of words: the number of occurrences of each term. */
export const BOW = defineTermVectorizer({
  name: "bow",
  label: "term counts",
  variantLabel: "term counts",
  description: "The number of times that each term occurs.",
  weightings: { bow: RAW_COUNTS },
});
