import { createHash } from "node:crypto";
import { csvParse } from "d3-dsv";
import { parseHTML } from "linkedom";
import { marked } from "marked";
import t from "tap";
import { buildStudyOutputs } from "#src/api/outputs.ts";
import { getEstimator } from "#src/estimators/registry.ts";
import { volatility } from "#src/outcomes/definitions/volatility.ts";
import { CHANGE_SIGNALS } from "#src/vectorizers/change-signals.ts";
import { describeVectorSuffixes, parseVectorName } from "#src/vectorizers/vector-names.ts";
import { assertAbove, assertClose } from "../support/assertions.js";
import { DEGENERATE_STUDIES, listFits, simulateStudyResult } from "../support/simulated-result.js";

const renderFiles = (options) => buildStudyOutputs(simulateStudyResult(options)).files;
const parsePage = (files) => parseHTML(files["report.html"]).document;
const queryTexts = (page, selector) => [...page.querySelectorAll(selector)].map((node) => node.textContent.trim());
const parsePageData = (page) => JSON.parse(page.getElementById("data").textContent);
const listExportedTables = (files) => Object.entries(files).filter(([name]) => name.startsWith("tables/"));

/** The cells of a Markdown table, its headings first. */
const parseMarkdownCells = (markdown) =>
  markdown
    .split("\n")
    .filter((line) => /^\| [^:-]/.test(line))
    .map((line) => line.slice(2, -2).split(" | "));

t.test("the report opens with the verdicts, and its policy allows only its own script and style", async (t) => {
  const result = simulateStudyResult();
  const { files } = buildStudyOutputs(result);
  const page = parsePage(files);
  const { alpha, skill, increment } = result.evaluation.verdicts;
  t.same(queryTexts(page, "h2").slice(0, 3), [alpha.headline, skill.headline, increment.headline]);

  const policy = page.querySelector("meta[http-equiv]").content;
  t.match(policy, /^default-src 'none';/);
  for (const tag of ["script", "style"]) {
    const [, code] = files["report.html"].match(new RegExp(`<${tag}>(.*?)</${tag}>`, "s"));
    t.match(policy, `${tag}-src 'sha256-${createHash("sha256").update(code).digest("base64")}';`);
  }
  t.same(queryTexts(page, "[src], [style], [href]:not([href^='#'])"), []);
  t.match(queryTexts(page, ".inputs dd")[0], /^returns\.csv.*(ab){32}$/s, "inputs are named without their directories");
  t.equal(renderFiles()["report.html"], files["report.html"], "the same result gives the same bytes");
  for (const name of queryTexts(page, ".files").flatMap((names) => names.split(" · ")))
    t.match(files[name], /\S/, name);
});

t.test("look-ahead and simulation are declared in the page and in every exported table", async (t) => {
  const filesWithDisclaimers = renderFiles({ study: { timing: "as-published", simulated: true } });
  const defaultFiles = renderFiles();
  t.same(queryTexts(parsePage(filesWithDisclaimers), "header .disclaimer b"), [
    "As-published timing.",
    "Simulated data.",
  ]);
  t.notMatch(queryTexts(parsePage(filesWithDisclaimers), ".design")[0], "known at the time");
  t.same(queryTexts(parsePage(defaultFiles), ".disclaimer, .ribbon"), []);
  const hasDisclaimers = ([, text]) => text.includes("As-published timing") && text.includes("Simulated data");
  const listDeclaring = (files) =>
    listExportedTables(files)
      .filter(hasDisclaimers)
      .map(([name]) => name);
  assertAbove(t, listExportedTables(filesWithDisclaimers).length, 10);
  t.same(
    listDeclaring(filesWithDisclaimers),
    listExportedTables(filesWithDisclaimers).map(([name]) => name),
  );
  t.same(listDeclaring(defaultFiles), []);
});

t.test("the ranking paper's exhibits", async (t) => {
  const files = renderFiles({
    signal: 0.03,
    models: 3,
    cuts: [0.1, 0.2, 0.25],
    edit({ runs }) {
      for (const run of runs) run.vectors = "atn-1+meta";
      [runs[1].model, runs[2].model] = ["rank-svm", "three-class"];
      for (const fit of runs[2].folds) fit.classes = Int8Array.from(fit.scores, Math.sign);
      runs[0].folds.forEach((fit, index) => {
        fit.metaWeights = Object.entries({ praise: 1, tone: index === 0 ? -1 : 4, risk: -2 });
        fit.topTerms = Object.entries({ [`up${index}`]: 1, best: 2, down: -1, worst: -2 });
      });
    },
  });
  const tags = new Set(queryTexts(parsePage(files), ".tag"));
  t.same(tags, new Set(["Figure 2", "Table 1", "Table 2", "Table 3", "Table 4"].map((name) => `Qiu (2010), ${name}`)));

  t.match(files["tables/leg-sizes.tex"], "The format follows Qiu (2010), Table 2.");

  const [headings, [year, firms, ...legs]] = parseMarkdownCells(files["tables/leg-sizes.md"]);
  t.same([headings, year], [["Year", "Filings", "10% cut", "20% cut", "25% cut"], "2010"]);
  [0.1, 0.2, 0.25].forEach((cut, index) => assertClose(t, Number(legs[index]), cut * firms, 0.5));
  t.same(parseMarkdownCells(files["tables/classifier-vs-ranking.md"])[0], ["Year", "Classifier", "SVR", "Ranking SVM"]);
  t.same(parseMarkdownCells(files["tables/meta-weights.md"]).slice(1), [
    ["positive", "tone (3/4), praise (4/4)"],
    ["negative", "risk (4/4)"],
  ]);
  t.same(parseMarkdownCells(files["tables/terms.md"])[1], ["2013", "best, up3", "worst, down"]);
});

t.test("the takeover thesis's exhibits, the baselines and the look-ahead", async (t) => {
  const options = { outcome: "takeover", side: "long", cuts: [0.1], firms: 100 };
  const result = simulateStudyResult({
    ...options,
    edit({ runs, baselines, samples }) {
      samples[0].funnel.push({ step: "Filings", applied: true, removed: 0, blank: 0, remaining: 9, targets: 1 });
      baselines.push({ ...runs[0], vectors: "numeric" }, { ...runs[1], vectors: "numeric+simulated-2" });
      runs[0].folds.slice(1).forEach((fit, index) => {
        fit.parameters = { c: [100, 0.1, 1][index] };
        fit.tuning = { metric: "auc", value: [0.5, 0.6, 1][index] };
      });
    },
  });
  const { files } = buildStudyOutputs({
    ...result,
    otherTiming: simulateStudyResult({ ...options, seed: 2 }).evaluation,
  });
  const page = parsePage(files);
  const exhibits = [
    ...[1, 3, 4, 5, 7].map((index) => `Table ${index}`),
    ...[1, 2, 3].map((index) => `Figure ${index}`),
  ];
  t.same(new Set(queryTexts(page, ".tag")), new Set(exhibits.map((name) => `de Jager (2020), ${name}`)));
  t.same(parseMarkdownCells(files["tables/tuning.md"])[1], ["3", "1", "auc", "0.700"]);
  for (const name of ["look-ahead", "baselines", "fama-macbeth"])
    t.match(queryTexts(page, "#checks .files").join(), `${name}.csv`);
});

t.test("a degenerate study renders no NaN or undefined", async (t) => {
  for (const [name, options] of Object.entries(DEGENERATE_STUDIES)) {
    const files = renderFiles(options);
    const texts = [
      parsePage(files).querySelector("main").innerHTML,
      ...listExportedTables(files).map(([, text]) => text),
    ];
    t.notMatch(texts.join(), /NaN|undefined|Infinity|\[object/, name);
  }
  const page = parsePage(renderFiles(DEGENERATE_STUDIES["some fits failed"]));
  t.same(queryTexts(page, ".notes summary"), ["See the 5 fits that failed"]);
  t.equal(parsePageData(page).initialSelection[0], 1, "it opens on a model that has results");
});

t.test("the page opens on the model that the verdict names", async (t) => {
  const result = simulateStudyResult({ signal: 0.04, models: 3, edit: ({ runs }) => runs.reverse() });
  const { initialSelection, models } = parsePageData(parsePage(buildStudyOutputs(result).files));
  const model = models[initialSelection[0]];
  t.equal(model.vectors, "simulated-1");
  t.match(
    result.evaluation.verdicts.alpha.detail,
    new RegExp(`simulated-1.* ${100 * model.portfolios[initialSelection[1]].cut}% cut`),
  );
});

t.test("the summary gives the counts of targets and known outcomes", async (t) => {
  const result = simulateStudyResult({
    outcome: "takeover",
    side: "long",
    edit({ samples: [{ observations }] }) {
      for (const observation of observations) observation.outcome = NaN;
      observations.slice(-20).forEach((observation, index) => (observation.outcome = Number(index < 3)));
    },
  });
  t.match(queryTexts(parsePage(buildStudyOutputs(result).files), ".design")[0], "(MD&A; 20 known outcomes; 3 targets)");
});

t.test("the page names files without their directories", async (t) => {
  const data = { returns: "/home/someone/r.csv", factors: ["C:\\someone\\f.csv", "../someone/m.csv"] };
  const files = renderFiles({ study: { title: "Buy/sell", data, text: { wordLists: "/home/someone/lists/" } } });
  t.notMatch(files["report.html"], "someone");
  const settings = queryTexts(parsePage(files), ".settings dd");
  t.same(
    ["Buy/sell", "r.csv", "f.csv, m.csv", "lists/"].filter((value) => !settings.includes(value)),
    [],
  );
});

t.test("company names and terms are escaped in every file format", async (t) => {
  const text = String.raw`=A&B, "C" <i>|\x_1`;
  const files = renderFiles({
    edit(backtest) {
      for (const { filing } of backtest.samples[0].observations) filing.company = text;
      for (const fit of listFits(backtest)) fit.topTerms = [[text, 1]];
    },
  });
  t.same(new Set(csvParse(files["holdings.csv"]).map(({ company }) => company)), new Set([`'${text}`]));
  t.equal(csvParse(files["terms.csv"])[0].term, `'${text}`);
  const rendered = parseHTML(marked.parse(files["tables/terms.md"])).document;
  for (const page of [parsePage(files), rendered])
    t.equal(
      queryTexts(page, "td").find((cell) => cell === text),
      text,
    );
  t.match(files["tables/terms.tex"], String.raw`=A\&B, "C" \textless{}i\textgreater{}\textbar{}\textbackslash{}x\_1`);
});

t.test("the title and the method section take their wording from the definitions", async (t) => {
  const study = { models: ["svr", "cosine-change"], vectors: ["tfidf-1+meta"] };
  const page = parsePage(renderFiles({ outcome: "volatility", study }));
  const descriptions = queryTexts(page, "#method dd");
  t.match(queryTexts(page, "h1")[0], volatility.titleSubject);
  t.equal(descriptions[0], volatility.describe({ schedule: { holdMonths: 12 } }));
  t.same(descriptions.slice(-5), [
    getEstimator("svr").description,
    CHANGE_SIGNALS["cosine-change"].description,
    parseVectorName(study.vectors[0]).definition.description,
    ...describeVectorSuffixes(study.vectors).map(({ description }) => description),
  ]);
});

t.test("every chart names a CSV file, and the growth and histogram files agree with the other tables", async (t) => {
  const files = renderFiles({ quantiles: 3 });
  const page = parsePage(files);
  t.equal(queryTexts(page, "[data-panel] + .files").length, queryTexts(page, "[data-panel]").length);

  const [summary] = csvParse(files["summary.csv"]);
  const readRows = (name) =>
    csvParse(files[name]).filter(({ vectors, cut }) => vectors === summary.vectors && cut === summary.cut);
  const growth = readRows("growth.csv");
  const compound = (rows, column) => rows.reduce((wealth, row) => wealth * (1 + Number(row[column])), 1);
  assertClose(t, Number(growth.at(-1).portfolio_value), compound(readRows("monthly.csv"), "ret"), 1e-12);
  assertClose(t, -Math.min(...growth.map((row) => row.portfolio_drawdown)), Number(summary.max_drawdown), 1e-12);
  for (const name of ["placebos", "universe", "market"])
    assertClose(t, Number(growth.at(-1)[`${name}_value`]), compound(growth, `${name}_ret`), 1e-12);

  const [{ draws, q50 }] = readRows("placebos.csv");
  const bins = readRows("placebo-histogram.csv");
  const countDraws = (rows) => rows.reduce((count, row) => count + Number(row.draws), 0);
  const median = (1 + Number(q50)) ** 12 - 1;
  t.equal(countDraws(bins), Number(draws));
  assertAbove(t, countDraws(bins.filter((bin) => bin.alpha_from <= median)), draws / 2);
  assertAbove(t, countDraws(bins.filter((bin) => bin.alpha_to >= median)), draws / 2 - 1);
});

t.test("outcomes have units in the verdicts and the tables", async (t) => {
  const files = renderFiles({ outcome: "volatility", side: "long" });
  t.match(files["verdicts.csv"], /slope of \S+ in log volatility from its lowest score/);
  t.match(files["tables/outcomes-by-cut.md"], "| Mean log volatility |");
  t.match(files["tables/sample-by-year.tex"], "not a return: $-$0.69 is 50\\% a year");
  const returnFiles = renderFiles({ holdMonths: 3 });
  t.match(returnFiles["verdicts.csv"], /slope of \S+ percentage points of/);
  t.match(returnFiles["tables/outcomes-by-cut.md"], "return over 3 months");
});
