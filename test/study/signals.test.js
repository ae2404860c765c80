// Covariate vectors, and external scores and vectors, in whole studies of a simulated market.
import t from "tap";
import { extractFiling } from "#src/api/extract.ts";
import { StudyModel } from "#src/api/study-model.ts";
import { computeBaselineColumns } from "#src/sample/baseline-columns.ts";
import { mean, range } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { assertAbove, assertClose } from "../support/assertions.js";
import {
  createTempDirectory,
  DATA_PATHS,
  formatCsvRows,
  generateSmallMarket,
  parseCsvRows,
  runStudyIn,
} from "../support/studies.js";

const market = generateSmallMarket({ firms: 120, years: 5 });
const random = new Random(1);
const drawVector = (length) => range(0, length).map(() => Math.round(1000 * random.nextNormal()) / 1024);
const toColumns = (vector) => Object.fromEntries(vector.map((value, index) => [`x${index}`, value]));
const filings = parseCsvRows(market["filings.csv"]);
// The outcome `growth` is the first element of the filing's vector, plus noise.
const signalsByFiling = new Map();
for (const row of filings) {
  const { cik, filed } = row;
  const signal = signalsByFiling.getOrInsertComputed(cik + filed, () => {
    const vector = drawVector(4);
    return { cik, filed, vector, growth: vector[0] + random.nextNormal() / 2, reported: filed };
  });
  Object.assign(row, { growth: signal.growth, reported: signal.reported });
}
const signals = [...signalsByFiling.values()];
const formatSignals = (getColumns, rows = signals) =>
  formatCsvRows(rows.map((row) => ({ cik: row.cik, filed: row.filed, ...getColumns(row) })));
const getScoreColumns = ({ vector }) => ({ tone: vector[0], length: vector[1], car_0_3: 0.1 });
const directory = createTempDirectory({
  ...market,
  "filings.csv": formatCsvRows(filings),
  "index.csv": formatSignals(() => ({})),
  "scores.csv": formatSignals(getScoreColumns),
  "partial.csv": `${formatSignals(getScoreColumns, signals.slice(20))}1,2014-03-03,1,1,1\n`,
  "conflicting.csv": `${formatSignals(getScoreColumns)}${signals[0].cik},${signals[0].filed},9,9,9\n`,
  "wide.csv": formatSignals(({ vector, growth, reported }) => ({ ...toColumns(vector), car_0_3: 1, growth, reported })),
  "list.csv": formatSignals(({ vector, growth, reported }) => ({ embedding: `"[${vector}]"`, growth, reported })),
  "list.jsonl": signals.map((row) => JSON.stringify(row)).join("\n"),
  "ragged.jsonl": signals.map((row, index) => JSON.stringify(index === 2 ? { ...row, vector: [1] } : row)).join("\n"),
  "noise.csv": formatSignals(() => toColumns(drawVector(30))),
  "informative.csv": formatSignals(({ vector }) => toColumns([vector[0], ...drawVector(30)])),
});

const MARKET_PATHS = { returns: DATA_PATHS.returns, factors: DATA_PATHS.factors };
const GROWTH = { column: "growth", known: "reported" };
const TONE = [{ column: "tone" }];
const runStudy = (data, settings) =>
  runStudyIn(directory, { data: { ...MARKET_PATHS, ...data }, checks: { placebos: 0 }, tune: "none", ...settings });
const listScores = ({ tables }) => tables.scores.rows.map(({ score }) => score);
const listSkills = ({ result }) =>
  result.evaluation.models.map(({ skill }) => mean(skill.years.flatMap(({ value }) => value ?? [])));

t.test("noise covariates do not hide the text, and an informative one is used", async (t) => {
  const settings = { vectors: ["tfidf-1", "tfidf-1+covariates"], models: ["svr", "ridge"] };
  const run = (covariates, outcome) => runStudy({ filings: "filings.csv", covariates }, { ...settings, outcome });
  const [svr, ridge, svrWithNoise, ridgeWithNoise] = listSkills(await run("noise.csv", "volatility"));
  assertAbove(t, Math.min(svr, ridge), 0.15, "the text has skill");
  assertAbove(t, svrWithNoise, svr - 0.03);
  assertAbove(t, ridgeWithNoise, ridge - 0.03);
  for (const skill of listSkills(await run("informative.csv", GROWTH)).slice(2)) assertAbove(t, skill, 0.8);
});

t.test("a saved model reproduces the run's scores from the text and the covariates", async (t) => {
  const vectors = ["logtfidf-1+meta+covariates", "meta", "covariates"];
  const { result, store } = await runStudy({ filings: "filings.csv" }, { vectors, models: ["ridge"] });
  for (const [index, name] of vectors.entries()) {
    const model = StudyModel.load(await store.get(result.models.find((saved) => saved.vectors === name).key));
    const { fold, scores } = result.backtest.runs[index].folds.at(-1);
    const rows = fold.scored.slice(0, 3);
    const rawFilings = rows.map(({ filing }) => market[filing.text.path.slice(directory.length + 1)]);
    const texts = (await Promise.all(rawFilings.map(extractFiling))).map(({ sections }) => sections.mda);
    const columns = computeBaselineColumns(rows, result.backtest.market);
    const covariates = rows.map(({ sic }, row) => {
      const values = { sic, ...Object.fromEntries(columns.map(({ name, values }) => [name, values[row]])) };
      return Object.fromEntries(model.covariates.map((input) => [input, values[input]]));
    });
    const actual = (await model.score(texts, { covariates })).map(({ score }) => score);
    assertClose(t, actual, scores.slice(0, 3), 1e-12, name);
    const { terms, base } = await model.explain(texts[0], { covariates: covariates[0] });
    assertClose(
      t,
      terms.reduce((total, term) => total + term.contribution, base),
      scores[0],
      1e-9,
    );
    if (name !== "meta") await t.rejects(model.score(texts), /needs covariates besides the text: log cap/);
  }
});

t.test("external scores are ranked unchanged, with or without a filings table", async (t) => {
  const models = [...TONE, { column: "length" }];
  const run = await runStudy({ scores: "scores.csv" }, { models });
  const rows = run.tables.scores.rows.filter(({ model }) => model === "tone");
  assertAbove(t, rows.length, 400);
  t.same(
    rows.map(({ vectors, score }) => [vectors, score]),
    rows.map(({ cik, filed }) => ["external", signalsByFiling.get(cik + filed).vector[0]]),
  );
  t.match(run.files["report.html"], /a language model may have read later text/);
  for (const filings of ["filings.csv", "index.csv"])
    t.same(listScores(await runStudy({ filings, scores: "scores.csv" }, { models })), listScores(run), filings);
});

t.test("the funnel counts unmatched rows and filings without a row", async (t) => {
  const { result } = await runStudy({ filings: "index.csv", scores: "partial.csv" }, { models: TONE });
  const { funnel } = result.backtest.samples[0];
  t.equal(funnel.find(({ step }) => step === "Row of data.scores matches a filing").removed, 1);
  assertAbove(t, funnel.find(({ step }) => step === "Has a row in data.scores").removed, 10);
  t.same(
    funnel.slice(1).map(({ removed, blank, remaining }) => removed + blank + remaining),
    funnel.slice(0, -1).map(({ remaining }) => remaining),
  );
});

t.test("external vectors give the same fit in every layout", async (t) => {
  const run = (vectors) => runStudy({ vectors }, { outcome: GROWTH, models: ["ridge", "rank-svm"] });
  const expected = await run("wide.csv");
  for (const skill of listSkills(expected)) assertAbove(t, skill, 0.8);
  for (const path of ["list.csv", "list.jsonl"]) t.same(listScores(await run(path)), listScores(expected), path);
});

t.test("invalid combinations and tables are rejected", async (t) => {
  const scores = "scores.csv";
  for (const [data, settings, expectedError] of [
    [{}, {}, /data.filings is missing/],
    [{ filings: "filings.csv" }, { models: TONE }, /needs data.scores/],
    [{ scores }, {}, /No model uses data.scores/],
    [{ scores }, { models: [...TONE, "svr"] }, /tfidf-1 needs the text/],
    [{ scores }, { models: [{ column: "tones" }] }, /tones/],
    [{ scores }, { models: [{ column: "car_0_3" }] }, /look-ahead/],
    [{ scores }, { models: TONE, sample: { minWords: 5 } }, /minWords needs the text/],
    [{ scores: "conflicting.csv" }, { models: TONE }, /conflicting.csv, row 2/],
    [{ filings: "filings.csv" }, { vectors: ["external"] }, /need data.vectors/],
    [{ vectors: { path: "wide.csv", use: ["car_0_3"] } }, {}, /look-ahead/],
    [{ vectors: "ragged.jsonl" }, {}, /row 3: the list .* has 1 values/],
  ]) {
    await t.rejects(runStudy(data, settings), expectedError);
  }
});
