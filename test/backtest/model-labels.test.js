import t from "tap";
import { describeModel, formatModelLabel } from "#src/backtest/model-labels.ts";
import { MODEL_NAMES } from "#src/estimators/registry.ts";
import { VECTOR_NAMES } from "#src/vectorizers/vector-names.ts";

const createKey = (model, vectors, section = "mda") => ({ section, vectors, model });

t.test("a model is named in words", async (t) => {
  for (const [key, expected] of [
    [createKey("svr", "tfidf-1"), "SVR on tf-idf of the MD&A"],
    [createKey("naive-bayes", "bow-2", "risk-factors"), "naive Bayes on bigram term counts of the Risk Factors"],
    [
      createKey("ridge", "numeric+dm-hs", "call"),
      "ridge regression on DM-HS embeddings of the call text plus covariates",
    ],
    [
      createKey("rank-svm", "atn-1+meta", "whole"),
      "ranking SVM on augmented tf-idf and meta features of the whole report",
    ],
    [createKey("svr", "numeric"), "SVR on covariates"],
    [createKey("jaccard-change", "previous-filing"), "Jaccard change of the MD&A"],
    [createKey("Tone", "external"), "the external score Tone"],
  ])
    t.equal(describeModel(key, [key]), expected);
});

t.test("different models have different labels", async (t) => {
  for (const sections of [["mda"], ["mda", "whole"]]) {
    const keys = sections.flatMap((section) =>
      MODEL_NAMES.flatMap((model) => VECTOR_NAMES.map((vectors) => createKey(model, vectors, section))),
    );
    t.equal(new Set(keys.map((key) => formatModelLabel(key, keys))).size, keys.length);
  }
});
