// The files in run-records/ are the run.json of release 0.1.0, with types in place of durations and message text.
import { readFileSync } from "node:fs";
import t from "tap";
import { runStudy } from "#src/browser/library.ts";
import { DATA_PATHS, generateSmallMarket } from "../support/studies.js";

const STUDIES = {
  // The default of portfolio.weights was `equal` in that release.
  defaults: { data: DATA_PATHS, portfolio: { weights: "equal" } },
  "every-key": {
    saveModels: "all",
    checks: { lookAhead: true, baseline: true, placebos: 10 },
    portfolio: { cost: 0.001, cuts: [0.25], weights: "value", side: "long" },
    tune: "none",
    modelSettings: { logistic: { classWeights: "balanced", c: 2 } },
    models: ["logistic"],
    vectors: ["tfidf-1+meta"],
    sections: ["mda"],
    doc2vec: { subsampling: 0.01, epochs: 2 },
    text: { wordLists: "growth.txt", idf: "thesis", words: "stem" },
    sample: { minWords: 10, minPrice: "none", sic: [100, 9999], fiscalYearEnd: 12 },
    schedule: { lastTestYear: 2016, firstTestYear: 2016, trainYears: 3 },
    dealsThrough: "2017-12",
    completedOnly: true,
    seed: 7,
    data: { ...DATA_PATHS, returns: { units: "decimal", path: DATA_PATHS.returns } },
    preset: "takeover-targets",
    simulated: true,
    title: "Every key",
  },
};

/** Returns the scalar values of `value`, by their paths. */
function flattenValues(value, path = "") {
  if (typeof value !== "object" || value === null) return { [path]: value };
  return Object.assign({}, ...Object.entries(value).map(([key, member]) => flattenValues(member, `${path}/${key}`)));
}

/** Omits the members whose length or wording may change between releases. */
function selectStableValues({ version, warnings, timings, outputs, inputs, ...record }) {
  const types = { version: typeof version, lists: [warnings, outputs].map(Array.isArray) };
  const files = inputs.map((input) => ({ ...input, readAs: typeof input.readAs, notes: Array.isArray(input.notes) }));
  return flattenValues({ ...record, types, stages: Object.keys(timings), inputs: files });
}

const files = { ...generateSmallMarket(), "growth.txt": "growth\nrose\n" };

for (const [name, study] of Object.entries(STUDIES)) {
  t.test(`run.json keeps every released key and value: ${name}`, async (t) => {
    const run = await runStudy(study, { files });
    const expected = JSON.parse(readFileSync(new URL(`run-records/${name}.json`, import.meta.url), "utf8"));
    const actual = JSON.parse(run.files["run.json"]);
    const actualValues = selectStableValues(actual);
    const changes = Object.entries(selectStableValues(expected))
      .filter(([path, value]) => actualValues[path] !== value)
      .map(([path, value]) => ({ path, expected: value, actual: actualValues[path] }));
    t.same(changes, []);
    t.same(
      expected.outputs.filter((path) => !actual.outputs.includes(path)),
      [],
      "every released output is listed",
    );
  });
}
