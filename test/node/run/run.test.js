import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { runTenkay } from "../../support/cli.js";
import {
  formatCsvRows,
  DATA_PATHS,
  createTempDirectory,
  QUICK_DOC2VEC,
  parseCsvRows,
  generateSmallMarket,
  formatStudyFile,
  readCsvFiles,
} from "../../support/studies.js";

const market = generateSmallMarket({ firms: 150, years: 5 });
const cwd = createTempDirectory({
  ...market,
  "study.yaml": formatStudyFile({
    outcome: "takeover",
    schedule: { trainYears: 3 },
    vectors: ["tfidf-12+meta", "dm-ns"],
    models: ["logistic", "naive-bayes", "rbf-svm", "svr", "rank-svm"],
    doc2vec: QUICK_DOC2VEC,
  }),
  "quick.yaml": formatStudyFile({ outcome: "return", tune: "none" }),
});
const run = (study, out, ...options) =>
  runTenkay(["run", study, "--out", out, ...options], { cwd, env: { TENKAY_CACHE: join(cwd, "cache") } });
const listFiles = (out) => readdirSync(join(cwd, out), { recursive: true }).sort();

t.test("a run writes the same bytes on one thread or two, cached or not", async (t) => {
  const first = await run("study.yaml", "one", "--threads", "1", "--no-cache");
  t.equal(first.status, 0, first.stderr);
  t.match(first.stdout, /rbf-svm[^]*Alpha: [^]*Skill: [^]*report\.html/);
  t.notOk(existsSync(join(cwd, "cache")), "--no-cache creates no cache directory");

  const tables = readCsvFiles(join(cwd, "one"));
  const expectedColumns = {
    "scores.csv": "year,cik,filed,entry,score,outcome",
    "holdings.csv": "cut,year,cik,entry,side",
    "monthly.csv": "cut,month,ret,names",
    "alphas.csv": "cut,factors,months,alpha,t_ols,t_nw,beta_mkt",
  };
  for (const [name, columns] of Object.entries(expectedColumns)) {
    t.match(tables[name], new RegExp(`^section,vectors,model,${columns}`), name);
  }
  const record = JSON.parse(readFileSync(join(cwd, "one/run.json"), "utf8"));
  t.match(record, {
    version: String,
    settings: { timing: "strict" },
    inputs: [{ sha256: /^[0-9a-f]{64}$/ }],
    timings: Object,
  });
  t.same(listFiles("one"), [...record.outputs, "models", "tables", "run.json"].sort());
  t.same(
    record.outputs.filter((name) => name === "report.html"),
    ["report.html"],
  );

  for (const out of ["two", "cached"]) {
    await run("study.yaml", out, "--threads", "2");
    t.strictSame(readCsvFiles(join(cwd, out)), tables, out);
  }
});

t.test(
  "a second study in the same directory removes the outputs of the first and keeps the user's files",
  async (t) => {
    writeFileSync(join(cwd, "two/notes.txt"), "mine");
    await run("quick.yaml", "two");
    t.same(
      listFiles("two").filter((name) => /notes|tenkay$|hit-rates/.test(name)),
      ["models/mda_tfidf-1_svr.tenkay", "notes.txt"],
    );
  },
);

t.test("a failure names its cause and overwrites nothing", async (t) => {
  const before = readCsvFiles(join(cwd, "two"));
  const filings = parseCsvRows(market["filings.csv"]);
  const runInvalidStudy = async (files, settings, ...options) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    writeFileSync(join(cwd, "broken.yaml"), formatStudyFile({ outcome: "return", ...settings }));
    const { status, stdout, stderr } = await run("broken.yaml", "two", ...options);
    t.same([status, stdout], [1, ""]);
    t.notMatch(stderr, /\n\s+at /, "no stack trace");
    return stderr;
  };
  t.match(
    await runInvalidStudy({}, { data: { ...DATA_PATHS, returns: "absent.csv" } }),
    /absent\.csv: there is no such file/,
  );
  const data = { ...DATA_PATHS, filings: "bad.csv" };
  t.match(
    await runInvalidStudy({ "bad.csv": formatCsvRows(filings.with(4, { ...filings[4], filed: "soon" })) }, { data }),
    /bad\.csv, (row|line) 6.*soon/,
  );
  t.match(
    await runInvalidStudy({ "bad.csv": formatCsvRows(filings.with(4, { ...filings[4], path: "gone.txt" })) }, { data }),
    /bad\.csv, (row|line) 6.*gone\.txt/,
  );
  t.match(
    await runInvalidStudy({}, {}, "--memory", "50MB"),
    /That needs [\d.]+ GB, and the memory budget is 0\.05 GB\. Raise --memory/,
  );
  t.strictSame(readCsvFiles(join(cwd, "two")), before);
  t.match((await run("quick.yaml", "filings.csv/out")).stderr, /Cannot write to.*--out/);
});

t.test("a study far over the memory budget is rejected before its documents are read", async (t) => {
  const rows = parseCsvRows(market["filings.csv"]);
  const padding = Array.from({ length: 10_000 }, (_, index) => ({ ...rows[0], cik: index + 1 }));
  writeFileSync(join(cwd, "many.csv"), formatCsvRows([...rows, ...padding]));
  writeFileSync(
    join(cwd, "many.yaml"),
    formatStudyFile({ data: { ...DATA_PATHS, filings: "many.csv" }, outcome: "return" }),
  );
  const { stderr } = await run("many.yaml", "never", "--memory", "50MB");
  t.match(stderr, /trains on 150 documents.*Raise --memory/);
  t.notMatch(stderr, /Extracting/);
});

t.test("check shows the files, the funnel, coverage and the cost, and writes nothing", async (t) => {
  const before = listFiles(".");
  const { status, stdout } = await runTenkay(["check", "study.yaml"], { cwd });
  t.equal(status, 0);
  t.match(
    stdout,
    /returns: returns\.csv[^]*No bid pending[^]*Coverage by year[^]*Prices cover \d+ of \d+ targets[^]*Models: 9\. Fits: 18\. Estimated: /,
  );
  t.same(listFiles("."), before);
  t.match(JSON.parse((await runTenkay(["schema"])).stdout), { title: "tenkay study", required: ["data"] });
});
