// Documents that are not a report's text, and spellings of one word, through the command.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import t from "tap";
import { CountVectorizer, StudyModel } from "#src/api/index.ts";
import { deserializeStudyModel } from "#src/execution/saved-model.ts";
import { scoreDocuments } from "#src/study/scoring/score.ts";
import { findSection } from "#src/study/scoring/section.ts";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { runTenkay } from "../../support/cli.js";
import {
  createTempDirectory,
  formatCsvRows,
  formatStudyFile,
  generateSmallMarket,
  parseCsvRows,
  readCsvFiles,
} from "../../support/studies.js";

const market = generateSmallMarket({ firms: 120, years: 2 });
const filings = parseCsvRows(market["filings.csv"]);
const testYearFilings = filings.filter(({ filed }) => filed > "2013").sort((a, b) => a.filed.localeCompare(b.filed));
const SAMPLE_TEXT = market[filings[0].path];
const ATTACHMENT = `\nbegin 644 Report.xlsx\n${"M4$L#!!0 (<KQK SALES DEBT RISK 04UB@0 +$ &]C4')OQLOD&1#LD)^OCNG\n".repeat(40)}\`\nend\n`;
const INVALID_DOCUMENTS = {
  "blocked.txt": "<html><title>SEC.gov | Your Request Originates from an Undeclared Automated Tool</title></html>",
  "missing.txt": "<html><head><title>404 Not Found</title></head><body>nginx server</body></html>",
  "pdf.txt": "%PDF-1.7\n1 0 obj stream endstream endobj",
  "compressed.txt": deflateSync(SAMPLE_TEXT),
  "utf16.txt": Buffer.from(SAMPLE_TEXT, "utf16le"),
  "stub.txt": "Section not found.",
};

async function* streamChunks(bytes, chunkSize) {
  for (let offset = 0; offset < bytes.length; offset += chunkSize) yield bytes.subarray(offset, offset + chunkSize);
}

/** `replacements` maps a row of `filings` to its new content. */
async function runStudy(replacements = [], { rows = filings, isRaw = false, ...settings } = {}) {
  const cwd = createTempDirectory({
    ...market,
    ...Object.fromEntries(replacements.map(([{ path }, content]) => [path, content])),
    "filings.csv": formatCsvRows(isRaw ? rows : rows.map((row) => ({ ...row, section: "mda" }))),
    "study.yaml": formatStudyFile({ outcome: "volatility", tune: "none", ...settings }),
  });
  const result = await runTenkay(["run", "study.yaml", "--out", "out", "--no-cache", "--threads", "1"], { cwd });
  if (result.status !== 0) return result;
  const tables = readCsvFiles(join(cwd, "out"));
  return { ...result, cwd, tables, scoredCiks: new Set(parseCsvRows(tables["scores.csv"]).map(({ cik }) => cik)) };
}

const clean = await runStudy();
const scoredFilings = testYearFilings.filter(({ cik }) => clean.scoredCiks.has(cik));
const listRemovedCiks = ({ scoredCiks }) => [...clean.scoredCiks.difference(scoredCiks)].sort();
const listCiks = (rows) => rows.map(({ cik }) => cik).sort();
const MODEL = join(clean.cwd, "out/models/mda_tfidf-1_svr.tenkay");

t.test("a few invalid documents are left out, counted and warned of", async (t) => {
  const replacements = Object.values(INVALID_DOCUMENTS).map((content, index) => [scoredFilings[index], content]);
  const result = await runStudy(replacements);
  t.strictSame(listRemovedCiks(result), listCiks(replacements.map(([filing]) => filing)));
  t.match(result.stderr, /Warning: .*filings\.csv, row \d+ \(.*\): The document is .* documents: 5 of/);
  t.match(result.tables["funnel.csv"], /Readable text,[^]*an error page: 2[^]*Not a stub,/);
  t.notMatch(clean.stderr, /Invalid mda documents/);
});

t.test("many invalid documents are an error, in raw filings too", async (t) => {
  const replacements = scoredFilings.slice(0, 30).map((filing) => [filing, INVALID_DOCUMENTS["pdf.txt"]]);
  for (const isRaw of [false, true])
    t.match(await runStudy(replacements, { isRaw }), { status: 1, stderr: /a PDF .* documents: 30 of .* limit is 5%/ });
});

t.test("many stubs are an error, unless minWords excludes them", async (t) => {
  const replacements = scoredFilings.slice(0, 30).map((filing) => [filing, `Firm ${filing.cik}: see the exhibit.`]);
  t.match(await runStudy(replacements), { status: 1, stderr: /a stub: 30.*`sample: { minWords: 100 }`/ });
  t.equal(listRemovedCiks(await runStudy(replacements, { sample: { minWords: 100 } })).length, 30);
});

t.test("a repeated text stays with the firms that filed it first", async (t) => {
  const [first, coRegistrant] = scoredFilings;
  const laterFilings = scoredFilings.slice(-2);
  const rows = filings.map((row) => (row === coRegistrant ? { ...row, filed: first.filed } : row));
  const replacements = [coRegistrant, ...laterFilings].map((filing) => [filing, market[first.path]]);
  const result = await runStudy(replacements, { rows });
  t.strictSame(listRemovedCiks(result), listCiks(laterFilings));
  t.match(result.stderr, /a copy of another firm's text: 2/);
});

t.test("attachments, ligatures and soft hyphens change no score", async (t) => {
  const replacements = scoredFilings.map((filing) => [
    filing,
    market[filing.path].replace("\n\n", `${ATTACHMENT}\n`).replaceAll("fi", "\ufb01").replaceAll("tion", "\u00adtion"),
  ]);
  t.equal((await runStudy(replacements)).tables["scores.csv"], clean.tables["scores.csv"]);
});

t.test("score rejects invalid documents, strips attachments and warns of copies", async (t) => {
  const valid = { "a.txt": SAMPLE_TEXT, "b.txt": SAMPLE_TEXT, "c.txt": SAMPLE_TEXT + ATTACHMENT.slice(0, -10) };
  const cwd = createTempDirectory({ ...INVALID_DOCUMENTS, ...valid });
  const paths = Object.keys({ ...INVALID_DOCUMENTS, ...valid });
  const { status, stdout, stderr } = await runTenkay(["score", MODEL, ...paths, "--as", "section", "--json"], { cwd });
  t.equal(status, 1);
  for (const name of Object.keys(INVALID_DOCUMENTS)) t.match(stderr, `${name} cannot be scored: it is `);
  t.match(stderr, "b.txt has the same text as a.txt");
  const scores = JSON.parse(stdout).map(({ score }) => score);
  t.strictSame(scores, Array(3).fill(scores[0]));
});

t.test("the library and the app reject the documents that score rejects", async (t) => {
  const model = StudyModel.load(readFileSync(MODEL));
  const { analyzeFiling } = await import("#src/browser/workers/scoring.ts");
  const modelFile = new File([readFileSync(MODEL)], "model.tenkay");
  for (const [name, content] of Object.entries(INVALID_DOCUMENTS)) {
    await t.rejects(model.score([SAMPLE_TEXT, content]), /^Text 2 cannot be scored: it is /, name);
    await t.rejects(model.explain(content), /^The section cannot be scored: it is /, name);
    const files = { stream: () => streamChunks(Buffer.from(content), 100) };
    const message = await analyzeFiling(files, name, modelFile).then(
      ({ errorMessage }) => errorMessage,
      (error) => error.message,
    );
    t.match(message, new RegExp(`${name}( cannot be scored)?: it is `));
  }
});

t.test("score gives the run's scores and the same output for any thread count", async (t) => {
  const paths = scoredFilings.map(({ path }) => path);
  const invalidDirectory = createTempDirectory(INVALID_DOCUMENTS);
  const runScore = (threadCount) =>
    runTenkay(["score", MODEL, invalidDirectory, ...paths, "--as", "section", "--json", "--threads", threadCount], {
      cwd: clean.cwd,
    });
  const [serial, parallel] = [await runScore("1"), await runScore("3")];
  t.equal(parallel.stdout === serial.stdout, true);
  t.equal(parallel.stderr, serial.stderr);
  const scoreByPath = new Map(JSON.parse(parallel.stdout).map(({ file, score }) => [file, score]));
  const scoreByCik = new Map(parseCsvRows(clean.tables["scores.csv"]).map(({ cik, score }) => [cik, Number(score)]));
  t.equal(scoredFilings.filter(({ cik, path }) => scoreByPath.get(path) !== scoreByCik.get(cik)).length, 0);
});

t.test("a file that starts with the section's heading is that section, whichever items follow", async (t) => {
  const titles = {
    1: "Business",
    2: "Properties",
    3: "Legal Proceedings",
    7: "Management's Discussion and Analysis",
    8: "Financial Statements and Supplementary Data",
    "9A": "Controls and Procedures",
    10: "Directors and Executive Officers",
    11: "Executive Compensation",
    12: "Security Ownership of Certain Beneficial Owners",
  };
  const paragraph = "Net sales rose because demand for our products was higher than in the prior year. ".repeat(40);
  const formatItems = (items) => items.map((item) => `Item ${item}. ${titles[item]}\n\n${paragraph}\n\n`).join("");
  const overrun = formatItems([7, 8, "9A", 10, 11, 12]);
  const filing = formatItems([1, 2, 3]) + overrun;
  const cases = [
    ["mda", overrun, "section"],
    ["mda", overrun.replace(/.+/g, "<p>$&</p>"), "section"],
    ["mda", filing, "filing"],
    ["business", filing, "filing"],
  ];
  for (const [section, text, expectedKind] of cases) {
    const bytes = Buffer.from(text);
    for (const open of [async () => bytes, async () => streamChunks(bytes, 7)]) {
      const result = await findSection(getDefaultRuntime(), section, open, "report.txt");
      t.equal(result.readAs, expectedKind);
      t.equal(result.text.length === bytes.length, expectedKind === "section");
    }
  }
});

t.test("each spelling of a word is one term, and a symbol is not part of it", async (t) => {
  const terms = new CountVectorizer().fit(["Société SOCIE\u0301TE\u0301 so\u00adciété \ufb01rm firm™"]).terms();
  t.strictSame(terms.sort(), ["firm", "société"]);
});

t.test("a new model has format 2, and one of format 1 keeps its preprocessing", async (t) => {
  t.equal(readFileSync(MODEL)[6], 2);
  const path = new URL("../../fixtures/format-1/study-models/mda_tfidf-12_svr.tenkay", import.meta.url);
  const texts = ["opera\u00adtion", `operation${ATTACHMENT}`].map((text) => Buffer.from(text));
  const countWords = async (modelPath) =>
    (
      await scoreDocuments(getDefaultRuntime(), deserializeStudyModel(new Uint8Array(readFileSync(modelPath))), texts)
    ).map(({ words }) => words);
  t.strictSame(await countWords(MODEL), [1, 1]);
  t.strictSame(await countWords(path), [2, 5 + 40 * 8], "each of the attachment's 40 lines has 8 words");
});
