import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import t from "tap";
import { runTenkay } from "../support/cli.js";
import {
  renderHtml,
  buildBody,
  buildCover,
  buildQuarterlyCover,
  QUARTERLY_ITEMS,
  buildHeading,
  listPassages,
  buildSubmission,
} from "../support/simulated-filings.js";
import { createTempDirectory, parseCsvRows, runStudyIn, generateSmallMarket } from "../support/studies.js";

const createFiling = (cik, overrides) =>
  Buffer.from(buildSubmission([["10-K", renderHtml(buildCover(), buildBody(overrides))]], { cik }));
const parseJsonLines = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const CROSS_REFERENCE = { 7: [buildHeading("7"), "See Exhibit 13."] };

t.test("files, directories, gzip and zip inputs are extracted in order on any number of threads", async (t) => {
  const cwd = createTempDirectory({
    "raw/a.txt": createFiling(1),
    "raw/deeper/b.TXT.gz": gzipSync(createFiling(2, CROSS_REFERENCE)),
    "raw/notes.csv": "not,a,filing",
    "raw/.DS_Store": "\0\0\0",
    "raw/z.zip": zipSync({
      "c.txt": createFiling(3),
      "inner/d.txt.gz": gzipSync(createFiling(4)),
      "__MACOSX/._c.txt": Buffer.alloc(9),
    }),
    "lone.htm": renderHtml(buildCover(), buildBody()),
  });
  const run = (threads) =>
    runTenkay(["extract", "raw", "lone.htm", "--items", "7,1c", "--jsonl", "--threads", threads], { cwd });
  const singleThreadResult = await run("1");
  t.strictSame(await run("3"), singleThreadResult);
  t.strictSame([singleThreadResult.status, singleThreadResult.stderr], [0, ""]);
  const lines = parseJsonLines(singleThreadResult.stdout);
  t.strictSame(
    lines
      .filter(({ item }) => item === "7")
      .map(({ file, cik, status, text }) => [file, cik, status, ...listPassages(text)]),
    [
      ["raw/a.txt", 1, "present", "7"],
      ["raw/deeper/b.TXT.gz", 2, "by-reference"],
      ["raw/z.zip/c.txt", 3, "present", "7"],
      ["raw/z.zip/inner/d.txt.gz", 4, "present", "7"],
      ["lone.htm", undefined, "present", "7"],
    ],
  );
  t.has(lines[1], { item: "1C", status: "absent", reason: "no heading", text: "", filed: "2016-03-01", sic: 3561 });
});

t.test("an invalid input is reported and fails the command, and the other inputs are still extracted", async (t) => {
  const archive = zipSync({ "c.txt": createFiling(3) }, { level: 0 });
  archive[2000] ^= 1;
  const cwd = createTempDirectory({
    "a.txt": createFiling(1),
    "cut.gz": gzipSync(createFiling(2)).subarray(0, 300),
    "empty.txt": "",
    "flipped.zip": archive,
    "fake.zip": "text",
    "none/a.csv": "",
  });
  const { status, stdout, stderr } = await runTenkay(
    "extract cut.gz empty.txt flipped.zip fake.zip none lost.txt a.txt --items 7 --threads 1".split(" "),
    { cwd },
  );
  t.equal(status, 1);
  t.match(stdout, /^a.txt \(SIMULATED PUMPS INC, 10-K, filed 2016-03-01\)\n +7 +present +heading +\d+ words\n$/);
  for (const message of [
    /cut.gz: its gzip data is truncated/,
    /empty.txt: it contains no text/,
    /flipped.zip\/c.txt: .*checksum/,
    /fake.zip: its zip data is damaged/,
    /no filings in none/,
    /lost.txt: there is no such file/,
    /6 of 7 inputs failed/,
  ]) {
    t.match(stderr, message);
  }
  t.match(await runTenkay(["extract", "a.txt", "--items", "7,17"], { cwd }), {
    stdout: /^$/,
    stderr: /Unknown value "17"/,
  });
});

t.test("--out adds to a corpus, and keeps what the user filled in", async (t) => {
  const cwd = createTempDirectory({
    "raw/a.txt": createFiling(1, CROSS_REFERENCE),
    "raw/lone.htm": renderHtml(buildCover(), buildBody()),
    "b.txt": createFiling(2),
  });
  const run = (path, out = "raw/corpus") =>
    runTenkay(["extract", path, "--out", out, "--sections", "mda", "--threads", "1"], { cwd });
  const read = (name) => readFileSync(join(cwd, "raw/corpus", name), "utf8");
  t.match(await run("raw"), { status: 0, stderr: /Rows without a cik or a filing date: 1/ });
  writeFileSync(join(cwd, "raw/corpus/filings.csv"), read("filings.csv").replace("\n,,", "\n9,2016-02-02,"));
  await run("b.txt");
  await run("raw");
  t.strictSame(
    parseCsvRows(read("filings.csv")).map(({ cik, filed, section, path }) => [
      cik,
      filed,
      section,
      ...listPassages(read(path)),
    ]),
    [
      ["9", "2016-02-02", "mda", "7"],
      ["2", "2016-03-01", "mda", "7"],
    ],
  );
  t.strictSame(parseCsvRows(read("missing.csv")), [
    { file: "raw/a.txt", section: "mda", status: "by-reference", reason: "pointer not followed" },
  ]);

  writeFileSync(join(cwd, "filings.csv"), "my,own\n");
  t.match(await run("b.txt", "."), { status: 1, stderr: /filings.csv does not have the columns/ });
  t.notOk(existsSync(join(cwd, "text")));
});

t.test("a study gives the same scores from raw filings and from their corpus, and counts the failures", async (t) => {
  const files = generateSmallMarket({ firms: 30, years: 4 });
  const rows = parseCsvRows(files["filings.csv"]);
  for (const { cik, filed, path } of rows)
    files[path] = buildSubmission([["10-K", files[path]]], { cik, filed: filed.replaceAll("-", "") });
  const [crossReferenceRow, truncatedRow, shortRow] = rows.filter(({ filed }) => filed.startsWith("2014-0"));
  files[crossReferenceRow.path] = files[crossReferenceRow.path].replace(
    /(?<=<TEXT>)[^]*(?=<\/TEXT>)/,
    renderHtml(buildCover(), buildBody(CROSS_REFERENCE)),
  );
  files[shortRow.path] = files[shortRow.path].replace(
    /(?<=<TEXT>)[^]*(?=<\/TEXT>)/,
    renderHtml(buildCover(), buildBody({ 7: [buildHeading("7"), "Sales rose."] })),
  );
  files[truncatedRow.path] = files[truncatedRow.path].slice(0, 900);
  const cwd = createTempDirectory(files);
  const settings = {
    outcome: "return",
    schedule: { form: "annual", month: 12 },
    sections: ["mda"],
    vectors: ["tfidf-1"],
    models: ["svr"],
    tune: "none",
  };
  const raw = await runStudyIn(cwd, settings);
  t.match(raw.files["funnel.csv"], /pointer not followed/);
  t.match(raw.files["funnel.csv"], /file cut short/);
  t.match(raw.files["funnel.csv"], /implausibly short/);

  t.equal((await runTenkay(["extract", "filings", "--out", "corpus", "--threads", "1"], { cwd })).status, 0);
  const review = parseCsvRows(readFileSync(join(cwd, "corpus/review.csv"), "utf8"));
  t.has(review, [{ file: shortRow.path, section: "mda", warning: "implausibly short" }]);
  t.match(readFileSync(join(cwd, "corpus", review[0].path), "utf8"), /Sales rose/);
  const data = { filings: "corpus/filings.csv", returns: "returns.csv", factors: "factors.csv" };
  const prepared = await runStudyIn(cwd, { ...settings, data });
  t.ok(parseCsvRows(raw.files["scores.csv"]).length > 30);
  t.equal(prepared.files["scores.csv"], raw.files["scores.csv"]);
});

t.test("a study leaves out a quarterly report, even if the filings table calls it a 10-K", async (t) => {
  const files = generateSmallMarket({ firms: 30, years: 4 });
  const rows = parseCsvRows(files["filings.csv"]);
  const [blankRow, mislabelledRow] = rows.filter(({ filed }) => filed.startsWith("2014-0"));
  for (const { path } of [blankRow, mislabelledRow])
    files[path] = renderHtml(buildQuarterlyCover(), buildBody({}, QUARTERLY_ITEMS));
  const formatRow = (row) => [row.cik, row.filed, row === blankRow ? "" : "10-K", row.path].join();
  files["filings.csv"] = ["cik,filed,form,path", ...rows.map(formatRow)].join("\n");
  const result = await runStudyIn(createTempDirectory(files), {
    outcome: "return",
    schedule: { form: "annual", month: 12 },
    sections: ["mda"],
    vectors: ["tfidf-1"],
    models: ["svr"],
    tune: "none",
  });
  t.match(result.files["funnel.csv"], /without amendments",true,2,/);
});
