import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import t from "tap";
import { formatSvmlight, LogisticRegression, RankSvm } from "#src/node/library/index.ts";
import { assertAbove, assertBelow, assertClose } from "../support/assertions.js";
import { CLI, runTenkay } from "../support/cli.js";
import { createProblem } from "../support/problems.js";
import {
  createTempDirectory,
  parseCsvRows,
  runStudyIn,
  generateSmallMarket,
  formatStudyFile,
} from "../support/studies.js";

const { x, labels, outcomes } = createProblem(80);
const signs = labels.map((label) => 2 * label - 1);
const groups = labels.map((_, row) => row % 4);
const cwd = createTempDirectory({
  "classes.svm": formatSvmlight(x, signs),
  "classes.svm.gz": gzipSync(formatSvmlight(x, signs)),
  "ranks.svm": formatSvmlight(x, outcomes, { groups }),
  "regression.svm": formatSvmlight(x, outcomes),
  "three.svm": "1 1:1\n2 2:1\n3 3:1\n",
  "zero.svm": "1 0:1\n-1 1:1\n",
  "second.svm": "-1 1:1 9:1\n",
  "broken.svm": "1 1:1\n-1 1:x\n",
});
const run = (line) => runTenkay(line.split(" "), { cwd });
const runJson = async (line) => JSON.parse((await run(`${line} --json`)).stdout);
const readOutput = (name) => readFileSync(join(cwd, name));

await t.test("train and predict agree with the library on a classification file", async (t) => {
  t.match(await runJson("train classes.svm.gz -c 10 --out a"), { model: "logistic", rows: 80, classes: [-1, 1] });
  const model = LogisticRegression.load(readOutput("a"));
  const expected = new LogisticRegression({ c: 10 }).fit(x, signs);
  assertClose(t, model.weights, expected.weights, 1e-4, "the command and the library agree");
  const { stdout, stderr } = await run("predict a classes.svm");
  t.equal(stdout, `${model.predict(x).join("\n")}\n`);
  t.match(stderr, /Accuracy: 0\.[89]/);
  const script = 'cat classes.svm | "$@" -; "$@" <(cat classes.svm)';
  const piped = execFileSync("bash", ["-c", script, "", process.execPath, CLI, "predict", "a"], { cwd, stdio: "pipe" });
  t.equal(String(piped), stdout + stdout, "pipes are read too");
});

await t.test("the targets determine the default model", async (t) => {
  t.match(await runJson("train regression.svm --out b"), { model: "svr" });
  assertBelow(t, (await runJson("predict b regression.svm")).meanSquaredError, 0.02);
  t.match(await runJson("train ranks.svm --out c"), { model: "rank-svm" });
  const { scores, rankCorrelation } = await runJson("predict c ranks.svm");
  assertAbove(t, rankCorrelation, 0.8);
  assertClose(t, scores, new RankSvm().fit(x, outcomes, { groups }).score(x), 0.01);
  await run("train three.svm --model linear-svm --out d");
  t.match(await runJson("predict d three.svm"), { predictions: [1, 2, 3], accuracy: 1 });
});

await t.test("a test file is read with the training file's index base", async (t) => {
  await run("train zero.svm --out e");
  t.match(await run("predict e second.svm"), { stdout: "-1\n", stderr: /has 2 columns/ });
  writeFileSync(join(cwd, "f"), new LogisticRegression().fit([Int8Array.of(1, 0), [0, 1]], [1, -1]).save());
  t.equal((await run("predict f second.svm --zero-based")).stdout, "-1\n");
});

await t.test("invalid input prints an error and writes no file", async (t) => {
  const cases = {
    "train broken.svm --out none": /broken.svm, line 2: /,
    "train absent.svm --out none": /no such file/,
    "train three.svm --out none": /class labels or numeric outcomes/,
    "train classes.svm --gamma 1 --out none": /logistic takes no --gamma/,
    "train classes.svm --out ./classes.svm": /would replace the input/,
    "predict classes.svm a --out none": /not a model/,
  };
  for (const [line, stderr] of Object.entries(cases)) t.match(await run(line), { status: 1, stderr }, line);
  t.notOk(existsSync(join(cwd, "none")));
});

await t.test("vectorize writes what the study's model trains on", async (t) => {
  const schedule = { form: "annual", month: 3, trainYears: 1 };
  const settings = {
    sections: ["mda"],
    outcome: "return",
    schedule,
    vectors: ["tfidf-1"],
    models: ["svr"],
    tune: "none",
  };
  const directory = createTempDirectory({
    ...generateSmallMarket({ firms: 40, years: 4 }),
    "study.yaml": formatStudyFile(settings),
  });
  const { tables } = await runStudyIn(directory, settings);
  const [{ year }] = tables.scores.rows;
  const [written] = await runJson(`vectorize ${directory}/study.yaml --year ${year} --no-cache --out matrices`);
  await run(`train ${written.folder}/train.svm --out g`);
  const { scores } = await runJson(`predict g ${written.folder}/test.svm`);
  const expected = parseCsvRows(String(readOutput(`${written.folder}/rows.csv`)))
    .filter(({ file }) => file === "test.svm")
    .map(({ cik }) => tables.scores.rows.find((row) => row.year === year && +row.cik === +cik).score);
  t.equal(scores.length, written.test);
  assertAbove(t, written.test, 20);
  assertClose(t, scores, expected, 1e-3);
  t.equal(parseCsvRows(String(readOutput(`${written.folder}/columns.csv`))).length, written.columns);
});
