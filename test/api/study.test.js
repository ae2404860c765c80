import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import t from "tap";
import { extractFiling, runStudy, setThreads, StudyModel } from "#src/node/library/index.ts";
import { runStudy as runOnThisThread } from "#src/browser/library.ts";
import { assertAbove } from "../support/assertions.js";
import { expectTenkayError } from "../support/problems.js";
import {
  DATA_PATHS,
  createTempDirectory,
  parseCsvRows,
  runStudyIn,
  generateSmallMarket,
  formatStudyFile,
} from "../support/studies.js";

setThreads(2);
const files = generateSmallMarket({ firms: 40, years: 4 });
const SETTINGS = {
  sections: ["mda"],
  outcome: "return",
  schedule: { form: "annual", month: 3, trainYears: 1 },
  vectors: ["tfidf-1"],
  models: ["svr"],
  checks: { placebos: 20 },
};
const STUDY = { ...SETTINGS, data: DATA_PATHS };
const directory = createTempDirectory(files);
const { files: expected } = await runStudyIn(directory, SETTINGS);
const pickResults = ({ "scores.csv": scores, "alphas.csv": alphas }) => ({ scores, alphas });

await t.test("a study of in-memory files gives the same bytes as one of files on disk", async (t) => {
  const progress = [];
  const run = await runStudy(STUDY, { files, onProgress: (step) => progress.push(step) });
  t.same(pickResults(run.files), pickResults(expected));
  assertAbove(t, new Set(progress.map(({ stage }) => stage)).size, 2);
  t.same(
    progress.filter(({ done, total }) => !(done <= total)),
    [],
  );

  const model = StudyModel.load(Object.values(run.models)[0]);
  const row = run.tables.scores.rows.find(({ year }) => year === model.card.year);
  const { path } = parseCsvRows(files["filings.csv"]).find(
    ({ cik, filed }) => +cik === +row.cik && filed === row.filed,
  );
  const { sections } = await extractFiling(files[path]);
  t.equal((await model.score([sections.mda]))[0].score, row.score, "the saved model reproduces the run's score");
});

await t.test("tables may be rows of objects, on the calling thread too", async (t) => {
  const tables = { returns: parseCsvRows(files[DATA_PATHS.returns]), filings: [] };
  for (const { path, ...row } of parseCsvRows(files[DATA_PATHS.filings])) {
    tables.filings.push({ ...row, section: "mda", text: (await extractFiling(files[path])).sections.mda });
  }
  const run = await runOnThisThread({ ...SETTINGS, data: { factors: DATA_PATHS.factors } }, { tables, files });
  t.same(pickResults(run.files), pickResults(expected));
});

await t.test("the folder option is only read, and only the cache directory is written", async (t) => {
  const [cache, initialFiles] = [createTempDirectory(), readdirSync(directory)];
  t.same(
    pickResults((await runStudy(formatStudyFile(SETTINGS), { folder: directory, cache })).files),
    pickResults(expected),
  );
  t.same(readdirSync(directory), initialFiles);
  t.not(readdirSync(cache).length, 0);
});

await t.test("an AbortSignal cancels a study", async (t) => {
  const reason = new Error("Enough.");
  for (const run of [runStudy, runOnThisThread]) {
    await t.rejects(run(STUDY, { files, signal: AbortSignal.abort(reason) }), reason);
    const controller = new AbortController();
    const stages = new Set();
    const onProgress = ({ stage }) => stages.add(stage).size === 2 && controller.abort(reason);
    await t.rejects(run(STUDY, { files, onProgress, signal: controller.signal }), reason);
    t.equal(stages.size, 2);
  }
});

await t.test("invalid arguments are rejected with a specific message", async (t) => {
  await t.rejects(runStudy(STUDY), expectTenkayError(/not among the files/));
  await t.rejects(runStudy({ ...STUDY, models: ["svm"] }, { files }), expectTenkayError(/svm/));
  await t.rejects(runStudy(STUDY, { files, folder: directory }), expectTenkayError(/not both/));
  await t.rejects(
    runStudy(STUDY, { files, tables: { retruns: [] } }),
    expectTenkayError(/does not use the table "retruns"/),
  );
  await t.rejects(runStudy(STUDY, { tables: { returns: [[1, 2]] } }), expectTenkayError(/array of objects/));
});

await t.test("a filing is split into sections", async (t) => {
  const titles = ["1. Business", "1A. Risk Factors", "2. Properties", "7. Management's Discussion", "8. Statements"];
  const html = titles.map(
    (title, index) => `<p><b>Item ${title}</b></p><p>${`Topic ${index} is told here. `.repeat(80)}</p>`,
  );
  const filing = await extractFiling(`<html><body>${html.join("")}</body></html>`);
  t.match(filing.items, { "1A": { status: "present" }, 3: { status: "absent" } });
  t.same(new Set(filing.sections.mda.match(/Topic \d/g)), new Set(["Topic 3"]));
  t.same(await extractFiling(gzipSync(`<html><body>${html.join("")}</body></html>`)), filing);
  await t.rejects(extractFiling(undefined), expectTenkayError(/string or bytes/));
});
