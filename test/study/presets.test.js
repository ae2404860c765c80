import t from "tap";
import { MemoryStore } from "#src/execution/store.ts";
import { assertAbove } from "../support/assertions.js";
import { needsShared, resolveSharedPath } from "../support/shared.js";
import { createTempDirectory, QUICK_DOC2VEC, runStudyIn, generateSmallMarket } from "../support/studies.js";

const listModelNames = ({ rows }) =>
  new Set(rows.map(({ section, vectors, model }) => `${section} ${vectors} ${model}`));
const directory = createTempDirectory(generateSmallMarket({ firms: 100 }));

t.test("all 52 models of the takeover preset run on simulated filings", async (t) => {
  const schedule = { firstTestYear: 2017 };
  const { tables } = await runStudyIn(directory, {
    preset: "takeover-targets",
    schedule,
    doc2vec: QUICK_DOC2VEC,
    saveModels: "none",
  });
  t.equal(listModelNames(tables.scores).size, 52);
  t.same(
    tables.scores.rows.filter(({ score }) => !Number.isFinite(score)),
    [],
  );
  t.same(
    tables.fits.rows.filter(({ converged }) => !converged),
    [],
  );
  t.hasProps(tables, ["funnel", "sample-by-year", "leg-sizes", "hit-rates", "hit-rates-by-year", "alphas"]);
});

t.test("the ranking preset gives its paper's exhibits", async (t) => {
  const { tables } = await runStudyIn(directory, { preset: "return-ranking" });
  t.equal(listModelNames(tables.scores).size, 6);
  t.hasProps(tables, ["outcomes-by-cut", "power-laws", "leg-sizes", "classifier-vs-ranking", "meta-weights"]);
  t.same(
    tables.holdings.rows.filter(({ model, cut }) => model === "three-class" && cut !== undefined),
    [],
  );
});

t.test("an as-published run is marked in every output file, and can be compared with the strict run", async (t) => {
  const { files } = await runStudyIn(directory, {
    timing: "as-published",
    outcome: "return",
    checks: { lookAhead: true },
  });
  t.match(files["look-ahead.csv"], /\S/);
  for (const [name, text] of Object.entries(files)) t.match(text, /as.published/i, name);
});

t.test("baselines are excluded from the scores and alphas tables", async (t) => {
  const { tables } = await runStudyIn(directory, { outcome: "volatility", checks: { baseline: true } });
  t.same([...listModelNames(tables.scores), ...listModelNames(tables.alphas)], ["mda tfidf-1 svr", "mda tfidf-1 svr"]);
  assertAbove(t, tables.baselines.rows.length, 0);
});

t.test("changing a cut or adding a model recomputes only that", async (t) => {
  const store = new MemoryStore();
  const writtenKinds = [];
  const put = store.put.bind(store);
  store.put = (key, bytes) => (writtenKinds.push(key.split("-")[0]), put(key, bytes));
  const study = { outcome: "return", saveModels: "none" };
  await runStudyIn(directory, study, store);
  writtenKinds.length = 0;
  await runStudyIn(directory, { ...study, portfolio: { cuts: [0.3] } }, store);
  t.same(writtenKinds, []);
  await runStudyIn(directory, { ...study, models: ["svr", "rank-svm"] }, store);
  t.same(writtenKinds, Array(5).fill("fit"), "one fit for each test year");
});

const buildSharedDataPaths = (dataset, ...tables) => ({
  ...Object.fromEntries(tables.map((name) => [name, resolveSharedPath(`data/${dataset}/${name}.csv`)])),
  factors: ["F-F_Research_Data_Factors", "F-F_Momentum_Factor"].map((name) =>
    resolveSharedPath(`data/french/${name}.csv`),
  ),
});

t.test("both presets run on real MD&As", needsShared, async (t) => {
  const data = buildSharedDataPaths("sp500", "filings", "returns", "deals");
  const commonSettings = { data, sections: ["mda"], saveModels: "none" };
  const ranking = await runStudyIn(directory, {
    ...commonSettings,
    preset: "return-ranking",
    schedule: { firstTestYear: 2023 },
  });
  t.equal(listModelNames(ranking.tables.scores).size, 6);
  const takeovers = await runStudyIn(directory, {
    ...commonSettings,
    preset: "takeover-targets",
    dealsThrough: "2024-02",
    sample: { minPrice: "none" },
    schedule: { trainYears: 2, firstTestYear: 2021, lastTestYear: 2021 },
    vectors: ["bow-12", "dbow-ns"],
    doc2vec: QUICK_DOC2VEC,
  });
  t.equal(listModelNames(takeovers.tables.scores).size, 5);
});

t.test(
  "HTML risk factors predict volatility, and a takeover study without target prices is rejected",
  needsShared,
  async (t) => {
    const commonSettings = {
      data: buildSharedDataPaths("tech-risk", "filings", "returns", "deals"),
      sections: ["risk-factors"],
    };
    const { tables } = await runStudyIn(directory, { ...commonSettings, outcome: "volatility", tune: "none" });
    assertAbove(t, tables.summary.rows[0].skill, 0.2);
    t.same(
      tables.terms.rows.filter(({ term }) => /^(div|font|nbsp|td)$/.test(term)),
      [],
      "markup does not produce terms",
    );
    await t.rejects(
      runStudyIn(directory, { ...commonSettings, outcome: "takeover" }),
      /13 of the 14 takeover targets have no prices/,
    );
  },
);
