// Raw filings to sections, through the command: beside edgartools, on more threads, and on hostile input.
import { randomBytes } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { PATHOLOGICAL_FRAGMENTS, buildPathologicalFiling } from "../../test/support/pathological-filings.js";
import { runTenkay } from "../../test/support/cli.js";
import { CLI, measureCommand, runPython, getScratchDirectory, resolveSharedPath, timeFastest } from "../harness.js";

const FILINGS = resolveSharedPath("data/raw-10k");
/** The peer would take minutes on all the HTML filings. */
const PEER_STRIDE = 4;
const PASSES = 4;
const MEGABYTE = 1e6;

function writeScratchFile(name, content) {
  const path = join(getScratchDirectory("extraction"), name);
  writeFileSync(path, content);
  return path;
}

function timeExtract(paths, threads, repeats, items = "1A,7") {
  return timeFastest(async () => {
    const { status, stdout, stderr } = await runTenkay([
      "extract",
      ...paths,
      "--items",
      items,
      "--jsonl",
      "--threads",
      `${threads}`,
    ]);
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }, repeats);
}

/** The peer's time leaves out its start-up and its reading of the files; ours has both. */
async function compareWithEdgartools() {
  const pages = readdirSync(FILINGS)
    .filter((name) => name.endsWith(".htm.gz"))
    .filter((_, index) => index % PEER_STRIDE === 0)
    .map((name) => writeScratchFile(name.replace(/\.gz$/, ""), gunzipSync(readFileSync(join(FILINGS, name)))));
  const peerSeconds = Number(/CPU seconds: (\S+)/.exec(runPython("edgartools_speed.py", ...pages))[1]);
  const { seconds } = await timeExtract(pages, 1);
  return {
    work: `${pages.length} HTML filings to sections, one thread`,
    peer: "edgartools",
    peerSeconds,
    seconds,
    target: 35,
  };
}

async function measureAccuracy(work, directory, items, scorerFlags = []) {
  const { seconds, result } = await timeExtract([directory], 1, 1, items);
  const gold = join(directory, "gold.jsonl");
  const { scores } = JSON.parse(
    runPython("score_sections.py", gold, writeScratchFile("found.jsonl", result), "--json", ...scorerFlags),
  );
  const note = ["present", "absent", "by-reference resolved"]
    .filter((name) => name in scores)
    .map((name) => `${name} ${scores[name].join("/")}`)
    .join(", ");
  return { work, seconds, note };
}

async function measureThreadScaling() {
  const paths = Array(PASSES).fill(FILINGS);
  const threads = availableParallelism();
  const one = await timeExtract(paths, 1, 1);
  const all = await timeExtract(paths, threads, 1);
  const note = one.result === all.result ? "same output" : "DIFFERENT OUTPUT";
  return {
    work: `${PASSES} passes over them, ${threads} threads`,
    peer: "one thread",
    peerSeconds: one.seconds,
    seconds: all.seconds,
    note,
  };
}

function measureLargeSubmission() {
  const path = writeScratchFile("large.txt", gunzipSync(readFileSync(join(FILINGS, "aapl-2008.txt.gz"))));
  const run = () => measureCommand(process.execPath, CLI, "extract", path, "--items", "7");
  const small = run();
  const picture = `<DOCUMENT>\n<TYPE>GRAPHIC\n<TEXT>\n${randomBytes(7.5 * MEGABYTE).toString("base64")}\n</TEXT>\n</DOCUMENT>\n`;
  for (let pictures = 0; pictures < 30; pictures++) appendFileSync(path, picture);
  const { seconds, megabytes } = run();
  rmSync(path);
  const note = `peak memory ${Math.round(megabytes)} MB, and ${Math.round(small.megabytes)} MB without them`;
  return { work: "A submission with 300 MB of simulated pictures", seconds, note };
}

export default async function* () {
  yield await compareWithEdgartools();
  yield await measureAccuracy("All real filings, gzipped, one thread", FILINGS);
  yield await measureAccuracy("Real quarterly reports", resolveSharedPath("data/raw-10q"), "I-2,II-1A");
  yield await measureAccuracy(
    "Hard annual reports, scored strictly",
    resolveSharedPath("data/raw-10k-hard"),
    "1,1A,3,7,7A",
    ["--strict"],
  );
  yield await measureThreadScaling();
  yield measureLargeSubmission();
  for (const [name, fragment] of Object.entries(PATHOLOGICAL_FRAGMENTS)) {
    const time = (megabytes) =>
      timeExtract([writeScratchFile("hostile.htm", buildPathologicalFiling(fragment, megabytes * MEGABYTE))], 1, 1);
    const [small, { seconds }] = [await time(4), await time(16)];
    yield { work: `16 MB of ${name}`, seconds, note: `${(seconds / small.seconds).toFixed(1)}× the time of 4 MB` };
  }
}
