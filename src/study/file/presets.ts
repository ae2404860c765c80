import { DOC2VEC_VARIANTS } from "../../vectorizers/doc2vec-settings.ts";
import type { PRESET_NAMES, StudyFile } from "./schema.ts";

export type Preset = Omit<StudyFile, "data">;

export const PRESETS: Record<(typeof PRESET_NAMES)[number], Preset> = {
  "return-ranking": {
    outcome: "size-adjusted-return",
    schedule: { form: "annual", month: 3, trainYears: 1 },
    sample: { sic: [2000, 3999], fiscalYearEnd: 12 },
    text: { words: "stem", stopWords: "default", minDf: 3 },
    sections: ["whole"],
    vectors: ["atn-1", "atn-1+meta"],
    models: ["rank-svm", "svr", "three-class"],
    modelSettings: { svr: { scaleOutcome: false } },
    portfolio: { side: "long-short", cuts: [0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.25] },
  },
  "takeover-targets": {
    outcome: "takeover",
    schedule: { form: "on-filing", trainYears: 5 },
    sample: {
      firstPerYear: true,
      minDaysSinceLast: 180,
      exchanges: ["nyse", "amex", "nasdaq"],
      minPrice: 1,
      minCap: 50e6,
      minWords: 250,
    },
    text: { words: "lemma", stopWords: "default", minDf: 0.005, removeHeadings: true, removeTables: true },
    sections: ["mda", "risk-factors"],
    vectors: ["bow-1", "bow-2", "bow-12", "tfidf-1", "tfidf-2", "tfidf-12", ...DOC2VEC_VARIANTS],
    models: ["logistic", "rbf-svm", "naive-bayes"],
    portfolio: { side: "long", cuts: [0.1] },
  },
  "lazy-prices": {
    outcome: "return",
    schedule: { form: "on-filing", holdMonths: 3 },
    sample: { forms: ["10-K", "10-Q"] },
    sections: ["whole"],
    models: ["cosine-change", "jaccard-change"],
    portfolio: { side: "long-short", buy: "low", quantiles: 5, cuts: [0.2] },
  },
};
