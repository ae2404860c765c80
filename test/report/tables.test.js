import { readFileSync } from "node:fs";
import t from "tap";
import { buildLookAheadTable, buildResultTables } from "#src/report/tables/index.ts";
import { assertAbove, assertClose } from "../support/assertions.js";
import { simulateBacktest } from "../support/simulated-backtest.js";
import { runEvaluation } from "../support/small-backtest.js";

const TOLERANCE = 1e-12;

const FIT_DIAGNOSTICS = { topTerms: [["loss", -1]], tuning: { metric: "auc", value: 0.6 }, parameters: { c: 1 } };

/** A simulated study that gives every table at least one row. */
function simulateFullStudy(options) {
  const input = simulateBacktest({ firms: 80, years: 3, models: 2, cuts: [0.1, 0.2, 0.25], placebos: 50, ...options });
  const [ranking, classifier] = input.runs;
  // The baseline without text needs training rows.
  const { folds, observations } = input.samples[0];
  for (const fold of folds) fold.train = observations.filter(({ year }) => year < fold.year);
  ranking.folds.forEach((fit, index) =>
    Object.assign(fit, FIT_DIAGNOSTICS, { metaWeights: [["fog", [3, -1, 1][index]]] }),
  );
  for (const fit of classifier.folds) fit.classes = Int8Array.from(fit.scores, (score) => Math.sign(Math.trunc(score)));
  classifier.model = "three-class";
  input.baselines = ["numeric", "numeric+text"].map((vectors) => ({ ...ranking, vectors }));
  const evaluation = runEvaluation(input);
  return { evaluation, tables: buildResultTables(input, evaluation) };
}

const returns = simulateFullStudy({ signal: 0.02, quantiles: 5 });
const takeovers = simulateFullStudy({ outcome: "takeover", takeoverSignal: 2, side: "long" });
const lookAhead = buildLookAheadTable(
  simulateFullStudy({ outcome: "takeover", side: "long" }).evaluation,
  takeovers.evaluation,
);

t.test("docs/outputs.md names every file, and each of its columns", async (t) => {
  const lines = readFileSync(new URL("../../docs/outputs.md", import.meta.url), "utf8").split("\n");
  const tables = [...Object.entries(returns.tables), ...Object.entries(takeovers.tables), ["look-ahead", lookAhead]];
  t.equal(new Set(tables.map(([name]) => name)).size, lines.filter((line) => /^\| `[\w-]+\.csv`/.test(line)).length);
  const missing = tables.flatMap(([name, { columns }]) => {
    const line = lines.find((text) => text.startsWith(`| \`${name}.csv\``)) ?? "";
    // Upper-case text is a placeholder for any word, as in precision_YEAR.
    const patterns = [...line.matchAll(/`([\w, ]+)`/g)]
      .flatMap(([, names]) => names.split(", "))
      .map((column) => new RegExp(`^${column.replace(/[A-Z]+/g, "\\w+")}$`));
    const isDocumented = (column) =>
      /^(section|vectors|model|cut)$/.test(column) || patterns.some((pattern) => pattern.test(column));
    return columns.filter((column) => !isDocumented(column.name)).map((column) => `${name}: ${column.name}`);
  });
  t.same(missing, []);
});

t.test("hit rates can be recomputed from scores and holdings", async (t) => {
  const { scores, holdings, "hit-rates": rates, "hit-rates-by-year": yearly } = takeovers.tables;
  const isSelectedRow = ({ model, cut = 0.1 }) => model === "svr" && cut === 0.1;
  const targets = scores.rows.filter((row) => isSelectedRow(row) && row.outcome === 1);
  const picks = holdings.rows.filter(isSelectedRow);
  const hits = picks.filter(({ cik, year }) => targets.some((target) => target.cik === cik && target.year === year));
  const { precision, recall } = rates.rows.find(isSelectedRow);
  assertAbove(t, hits.length, 0);
  assertClose(t, [precision, recall], [hits.length / picks.length, hits.length / targets.length], TOLERANCE);
  const countRowsIn2011 = (rows) => rows.filter(({ year }) => year === 2011).length;
  assertClose(
    t,
    yearly.rows.find(isSelectedRow).precision_2011,
    countRowsIn2011(hits) / countRowsIn2011(picks),
    TOLERANCE,
  );
  t.equal(
    takeovers.tables["leg-sizes"].rows.find(({ cut, year }) => cut === 0.1 && year === 2011).leg,
    countRowsIn2011(picks),
  );
});

t.test("the classifier, meta-weight and look-ahead tables match their sources", async (t) => {
  const { "classifier-vs-ranking": comparison, "outcomes-by-cut": spreads, "meta-weights": meta } = returns.tables;
  const [ranking, classifier] = spreads.rows.slice(-2).map(({ spread }) => spread);
  t.match(comparison.rows.at(-1), { cut: 0.25, year: "mean", ranking, classifier });
  t.match(meta.rows, [{ feature: "fog", sign: "positive", weight: 1, agreeing: 2, folds: 3 }]);
  const [{ skill_published: published, skill_strict: strict, skill_look_ahead: lookAheadBias }] = lookAhead.rows;
  assertAbove(t, lookAheadBias, 0);
  assertClose(
    t,
    [published, lookAheadBias],
    [takeovers.evaluation.models[0].skill.mean, published - strict],
    TOLERANCE,
  );
});
