import t from "tap";
import { listCompatibleModels } from "#src/study/file/conflicts.ts";
import { parseStudy } from "#src/study/file/parse.ts";
import { buildStudyJsonSchema } from "#src/study/file/schema.ts";

const DATA_BLOCK = "data: { filings: f.csv, returns: r.csv, deals: d.csv }\n";
const parseWithData = (yaml) => parseStudy(DATA_BLOCK + yaml, "s.yaml");

t.test("a validation error names the key, its line and the closest valid value", async (t) => {
  const cases = {
    "modles: [svr]": /^s.yaml, line 2: There is no key "modles".*"models"/,
    "schedule:\n  month: 3\n  trainyears: 2": /line 4: There is no key "trainyears" under "schedule".*"trainYears"/,
    "vectors:\n  - tfidf-1\n  - tf-idf-12": /line 4: vectors cannot be "tf-idf-12".*"tfidf-12"/,
    "outcome: volatilty": /line 2: outcome cannot be "volatilty".*"volatility"/,
    "models: svr": /line 2: models must be a list/,
    "schedule: { month: 13 }": /schedule.month must be at most 12, not 13/,
    "portfolio: { cuts: [10] }": /portfolio.cuts cannot be 10.*0.1 for 10%/,
    "text: { minDf: 2.5 }": /text.minDf cannot be 2.5/,
    "seed:": /line 2: seed has no value/,
    "models: [svr\ntune: none": /line 3: This is not valid YAML/,
    "tune: none\ntune: grid": /line 3: This is not valid YAML/,
    "outcome: return\nmodels: [logistic]": /line 3: The model logistic needs a 0\/1 outcome/,
    "outcome: takeover\nvectors: [dm-hs]\nmodels: [naive-bayes]": /line 4: naive-bayes needs sparse vectors/,
    "schedule: { firstTestYear: 2020, lastTestYear: 2019 }": /schedule.lastTestYear 2019 is before/,
    "portfolio: { cuts: [0.6] }": /both legs/,
  };
  for (const [yaml, message] of Object.entries(cases)) t.throws(() => parseWithData(yaml), message, yaml);
  t.throws(() => parseStudy("", "s.yaml"), /data is missing/);
  t.throws(
    () => parseWithData("modles: []\nseed: x"),
    /line 3: seed[^]*line 2: There is no key|line 2: There is no key[^]*line 3: seed/,
  );
});

t.test("a byte order mark and CRLF line endings are accepted", async (t) => {
  const yaml = "schedule:\n  month: 6\ntitle: Café\n";
  t.same(parseStudy(`\ufeff${DATA_BLOCK}${yaml}`.replaceAll("\n", "\r\n"), "s.yaml"), parseWithData(yaml));
});

t.test("defaults are strict, and any value of a preset can be overridden", async (t) => {
  t.match(parseWithData(""), { timing: "strict", tune: "grid" });
  const settings = parseWithData("preset: takeover-targets\nsample: { minPrice: none }\nschedule: { trainYears: 2 }");
  t.match(settings, {
    timing: "strict",
    schedule: { form: "on-filing", trainYears: 2 },
    sample: { minPrice: undefined, minCap: 50e6 },
  });
  t.equal(
    settings.sections.length * settings.vectors.flatMap((name) => listCompatibleModels(name, settings)).length,
    52,
  );
});

t.test("the JSON Schema describes every top-level key", async (t) => {
  const { properties, required, additionalProperties } = buildStudyJsonSchema();
  t.same([required, additionalProperties], [["data"], false]);
  t.same(
    Object.keys(properties).filter((key) => key !== "data" && !properties[key].description),
    [],
  );
});

t.test("CR line endings and no-break spaces are accepted", async (t) => {
  const yaml = "# A comment\nschedule:\n  month: 6\nvectors: [bow-1, atn-1]\n";
  for (const changed of [yaml.replaceAll("\n", "\r"), yaml.replaceAll(" ", "\u00a0")]) {
    t.strictSame(parseWithData(changed), parseWithData(yaml));
  }
});
