// No command replaces a user's file, leaves a temporary one, or ignores an option.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import t from "tap";
import { auc, LogisticRegression, Svr, TfidfVectorizer } from "#src/api/index.ts";
import { suggestChoices } from "#src/util/suggest.ts";
import { parse } from "yaml";
import { CLI, runTenkay } from "../support/cli.js";
import { createAnnualReport, formatSubmission } from "../support/simulated-services.js";
import { createTempDirectory, DATA_PATHS, formatStudyFile, generateSmallMarket } from "../support/studies.js";

const settings = { outcome: "return", vectors: ["tfidf-1"], models: ["svr"], modelSettings: { svr: { c: 1 } } };
const cwd = createTempDirectory({
  ...generateSmallMarket(),
  "study.yaml": formatStudyFile(settings),
  "rows.svm": "1 1:1\n0 2:1\n1 1:2\n0 2:2\n",
});
const tenkay = (...args) => runTenkay(args, { cwd });
const runStudy = (out, study = "study.yaml") =>
  tenkay("run", study, "--out", out, "--cache", "cache", "--threads", "1");
const readText = (name) => fs.readFileSync(join(cwd, name), "utf8");
const listTemporaryFiles = (name) =>
  fs.readdirSync(join(cwd, name), { recursive: true }).filter((path) => path.endsWith(".partial"));
const OVERWRITE_ERROR = { status: 1, stderr: /was edited, or not written by tenkay/ };

function writeText(name, text) {
  fs.mkdirSync(join(cwd, name, ".."), { recursive: true });
  fs.writeFileSync(join(cwd, name), text);
}

t.test("a command does not replace a file that it did not write", async (t) => {
  await tenkay("train", "rows.svm", "--out", "model.tenkay");
  for (const [name, ...args] of [
    ["a/summary.csv", "run", "study.yaml", "--no-cache", "--out", "a"],
    ["b/verdicts.csv", "run", "study.yaml", "--cache", "cache", "--out", "b"],
    ["c/run.json", "run", "study.yaml", "--no-cache", "--out", "c"],
    ["notes.txt", "train", "rows.svm", "--out", "notes.txt"],
    ["notes.txt", "predict", "model.tenkay", "rows.svm", "--out", "notes.txt"],
  ]) {
    writeText(name, "user data\n");
    t.match(await tenkay(...args), OVERWRITE_ERROR, args.join(" "));
    t.equal(readText(name), "user data\n");
  }
  t.same(fs.readdirSync(join(cwd, "b")), ["verdicts.csv"]);
  t.match(await tenkay("train", "rows.svm", "--out", "model.tenkay"), { status: 0 });
  writeText("predictions.txt", "1\n0\n");
  t.match(await tenkay("predict", "model.tenkay", "rows.svm", "--out", "predictions.txt"), { status: 0 });
});

t.test("a run replaces an earlier run's outputs, unless one was edited or is an input", async (t) => {
  t.match(await runStudy("results"), { status: 0 });
  t.match(await runStudy("results"), { status: 0 });
  writeText("results/summary.csv", "edited\n");
  t.match(await runStudy("results"), OVERWRITE_ERROR);

  const record = JSON.parse(readText("results/run.json"));
  writeText("results/run.json", JSON.stringify({ ...record, outputChecksums: undefined }));
  writeText("results/verdicts.csv", readText("returns.csv"));
  writeText("linked.yaml", formatStudyFile({ ...settings, data: { ...DATA_PATHS, returns: "results/verdicts.csv" } }));
  fs.symlinkSync("results", join(cwd, "link"));
  t.match(await runStudy("link", "linked.yaml"), { status: 1, stderr: /would replace the input .*verdicts\.csv/ });
  t.match(await runStudy("results"), { status: 0 }, "version 0.1 recorded no checksums");
});

t.test("a named cache is private", async (t) => t.equal(fs.statSync(join(cwd, "cache")).mode & 0o077, 0));

t.test("init skips a run's outputs and a dangling link, and never replaces an input", async (t) => {
  const directory = createTempDirectory(generateSmallMarket());
  fs.cpSync(join(cwd, "results"), directory, { recursive: true });
  fs.copyFileSync(join(directory, "scores.csv"), join(directory, "old-scores.csv"));
  fs.symlinkSync("absent.csv", join(directory, "dangling.csv"));
  const { stderr } = await tenkay("init", directory);
  t.match(stderr, /^Warning: .*dangling\.csv was skipped[^]*old-scores\.csv: It is an output/);
  t.same(parse(fs.readFileSync(join(directory, "study.yaml"), "utf8")).data, DATA_PATHS);
  t.match(await tenkay("init", directory, "--force", "--out", join(directory, "returns.csv")), {
    status: 1,
    stderr: /would replace the input/,
  });
});

t.test("vectorize replaces only its own directories", async (t) => {
  const vectorize = () => tenkay("vectorize", "study.yaml", "--out", "matrices", "--cache", "cache", "--json");
  await vectorize();
  const [{ folder: directory }] = JSON.parse((await vectorize()).stdout);
  fs.rmSync(join(cwd, directory, "rows.csv"));
  t.match(await vectorize(), OVERWRITE_ERROR);
  t.same(listTemporaryFiles("matrices"), []);
});

t.test("Ctrl-C leaves no temporary file", async (t) => {
  for (let cik = 1; cik <= 300; cik++)
    writeText(`raw/${cik}.txt`, formatSubmission(createAnnualReport(cik, "2019-02-01")));
  for (const args of [
    ["vectorize", "study.yaml", "--cache", "cache", "--vectors", "tfidf-12,bow-12,atn-12"],
    ["extract", "raw", "--threads", "2"],
  ]) {
    const out = `interrupted-${args[0]}`;
    fs.mkdirSync(join(cwd, out));
    // tap's NODE_OPTIONS would install its own signal handlers in the child.
    const env = { ...process.env, NODE_OPTIONS: "" };
    const child = spawn(process.execPath, [CLI, ...args, "--out", out], { cwd, env, stdio: "ignore" });
    const watcher = fs.watch(join(cwd, out)).once("change", () => child.kill("SIGINT"));
    t.same(await once(child, "exit"), [null, "SIGINT"]);
    watcher.close();
    t.same(listTemporaryFiles(out), []);
  }
});

t.test("a full disk on standard output is reported", { skip: !fs.existsSync("/dev/full") }, async (t) => {
  const stdio = ["ignore", fs.openSync("/dev/full", "w"), "pipe"];
  for (const args of [
    ["predict", "model.tenkay", "rows.svm"],
    ["cache", "--cache", "cache"],
    ["extract", "raw/1.txt"],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, stdio, encoding: "utf8" });
    t.match({ status, stderr }, { status: 1, stderr: /Cannot write to standard output: ENOSPC/ }, args[0]);
  }
});

t.test("an option or value that would be ignored or misread is an error", async (t) => {
  writeText("wide.svm", "1 1:1\n0 2:1\n1 49000000:1\n");
  writeText("gamma.yaml", formatStudyFile({ ...settings, modelSettings: { svr: { gamma: 1 } } }));
  writeText("side.yaml", formatStudyFile({ ...settings, portfolio: { side: "short" } }));
  for (const [stderr, ...args] of [
    [/--items selects/, "extract", "raw", "--items", "7", "--out", "corpus"],
    [/--sections selects/, "extract", "raw", "--sections", "mda"],
    [/'--top <n>' cannot be used/, "explain", "model.tenkay", "raw/1.txt", "--top", "3", "--json"],
    [/gamma is -1/, "train", "rows.svm", "--model", "svr", "--gamma", "-1", "--out", "unused"],
    [/only with the rbf kernel/, "check", "gamma.yaml"],
    [/"short"\. The choices are long/, "check", "side.yaml"],
    [/49000000 columns, but there are only 3 entries/, "train", "wide.svm", "--out", "unused"],
    [/qid of row 1 exceeds/, "train", join(import.meta.dirname, "../fixtures/big-qid.svm"), "--out", "unused"],
  ])
    t.match(await tenkay(...args), { status: 1, stderr }, args.join(" "));

  const [x, y, options] = [[[0], [1]], [0, 1], { sampleWeight: [1, 2] }];
  for (const model of [new Svr(), new LogisticRegression()]) t.throws(() => model.fit(x, y, options), /sampleWeight/);
  t.throws(() => auc(y, y, options), /sampleWeight/);
  t.throws(() => new TfidfVectorizer().fit(["some words"], { minDf: 2 }), /minDf/);
});

t.test("only a near miss is suggested", async (t) => {
  const choices = ["return", "takeover", "long", "trainYears"];
  for (const [input, expected] of Object.entries({ retrun: "return", lnog: "long", train_year: "trainYears" }))
    t.equal(suggestChoices(input, choices), `Did you mean "${expected}"?`);
  for (const input of ["bankruptcy", "short", ""])
    t.equal(suggestChoices(input, choices), "The choices are return, takeover, long, trainYears.");
});
