import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { CLI, runTenkay } from "../../support/cli.js";
import { createTempDirectory, generateSmallMarket, formatStudyFile, readCsvFiles } from "../../support/studies.js";

const cwd = createTempDirectory({
  ...generateSmallMarket(),
  "study.yaml": formatStudyFile({
    outcome: "return",
    vectors: ["tfidf-12", "dbow-hs"],
    doc2vec: { dimensions: 16, epochs: 2 },
  }),
});
const buildRunArguments = (cache, out) => ["run", "study.yaml", "--cache", cache, "--out", out];

async function runAndReadTables(cache, out) {
  const { status, stderr } = await runTenkay(buildRunArguments(cache, out), { cwd });
  if (status !== 0) throw new Error(stderr);
  return readCsvFiles(join(cwd, out));
}

const listCacheEntries = (cache) =>
  readdirSync(join(cwd, cache), { recursive: true })
    .map((name) => join(cwd, cache, name))
    .filter((path) => statSync(path).isFile());

const expected = await runAndReadTables("clean", "expected");

t.test("two runs may share a cache", async (t) => {
  t.strictSame(await Promise.all([runAndReadTables("shared", "a"), runAndReadTables("shared", "b")]), [
    expected,
    expected,
  ]);
});

t.test("a rerun finishes after kill -9 in any stage", async (t) => {
  for (const stage of ["Extracting", "Counting", "Fitting Doc2Vec"]) {
    const child = spawn(process.execPath, [CLI, ...buildRunArguments("killed", "resumed")], {
      cwd,
      env: { ...process.env, NODE_OPTIONS: "" },
    });
    child.stderr.on("data", (text) => String(text).includes(stage) && setTimeout(() => child.kill("SIGKILL"), 15));
    t.equal((await once(child, "exit"))[1], "SIGKILL", stage);
  }
  t.notOk(existsSync(join(cwd, "resumed")));
  t.strictSame(await runAndReadTables("killed", "resumed"), expected);
});

t.test("corrupt entries are recomputed", async (t) => {
  listCacheEntries("shared").forEach((path, index) => {
    const bytes = readFileSync(path);
    if (index % 3 === 0) truncateSync(path, index % 2 ? 0 : bytes.length >> 1);
    if (index % 3 === 1) writeFileSync(path, bytes.with(bytes.length >> 1, bytes[bytes.length >> 1] ^ 1));
  });
  t.strictSame(await runAndReadTables("shared", "repaired"), expected);
});

t.test("a write that fails, as on a full disk, stops the run cleanly", async (t) => {
  const shellArguments = [
    "-c",
    'trap "" XFSZ; ulimit -f 40; exec "$@"',
    "sh",
    process.execPath,
    CLI,
    ...buildRunArguments("full", "later"),
  ];
  const env = { ...process.env, NODE_OPTIONS: "" };
  t.throws(() => execFileSync("sh", shellArguments, { cwd, env, stdio: "pipe" }), /Cannot write .*EFBIG/);
  t.strictSame(await runAndReadTables("full", "later"), expected);
});

t.test("shards fill the cache, and the final run fits nothing", async (t) => {
  for (const shard of ["1/2", "2/2"]) {
    t.equal((await runTenkay(["run", "study.yaml", "--cache", "sharded", "--shard", shard], { cwd })).status, 0);
    const [entryCount, completeCount] = [listCacheEntries("sharded").length, listCacheEntries("clean").length];
    if (shard === "2/2") t.equal(entryCount, completeCount);
    else t.not(entryCount, completeCount);
  }
  t.strictSame(await runAndReadTables("sharded", "collected"), expected);
});

t.test("the cache can be shown and cleared, and clearing keeps unrelated files", async (t) => {
  writeFileSync(join(cwd, "clean/thesis.tex"), "mine");
  t.match((await runTenkay(["cache", "--cache", "clean"], { cwd })).stdout, /holds [\d.]+ MB[^]*embedding[^]*fit/);
  await runTenkay(["cache", "--cache", "clean", "--clear"], { cwd });
  t.same(readdirSync(join(cwd, "clean")), ["thesis.tex"]);
});
