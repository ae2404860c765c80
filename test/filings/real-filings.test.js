import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import t from "tap";
import { getDefaultRuntime } from "#src/wasm/runtime.ts";
import { cleanSectionText } from "#src/filings/section-text.ts";
import { assertAtLeast } from "../support/assertions.js";
import { runTenkay } from "../support/cli.js";
import { needsShared, resolveSharedPath } from "../support/shared.js";
import { createTempDirectory } from "../support/studies.js";

const SCORER = fileURLToPath(new URL("../../bench/peers/score_sections.py", import.meta.url));

async function scoreExtraction(t, name, scorerFlags = []) {
  const directory = resolveSharedPath(`data/${name}`);
  const { status, stdout } = await runTenkay([
    "extract",
    directory,
    "--items",
    "1,1A,3,7,7A,I-2,II-1A",
    "--jsonl",
    "--threads",
    "1",
  ]);
  t.equal(status, 0);
  const outputPath = join(createTempDirectory({ "found.jsonl": stdout }), "found.jsonl");
  return JSON.parse(
    execFileSync("python3", [SCORER, join(directory, "gold.jsonl"), outputPath, "--json", ...scorerFlags]),
  ).scores;
}

t.test("extraction of real filings matches the model-labelled answers", needsShared, async (t) => {
  const scores = await scoreExtraction(t, "raw-10k");
  const formats = ["text", "sgml", "html", "ixbrl"].map((format) => [`present format ${format}`, 0.95]);
  for (const [name, minAccuracy] of [
    ["present", 0.98],
    ["present tight", 0.98],
    ["absent", 1],
    ["by-reference resolved", 0.8],
    ...formats,
  ]) {
    const [correctCount, totalCount] = scores[name];
    assertAtLeast(t, correctCount, minAccuracy * totalCount, `${name}: ${correctCount} of ${totalCount}`);
  }
});

for (const [name, flags, scoreName, minAccuracy] of [
  ["raw-10q", [], "present", 0.98],
  ["raw-10k-hard", ["--strict"], "all", 0.8],
]) {
  t.test(`extraction of ${name} matches the model-labelled answers and invents nothing`, needsShared, async (t) => {
    const scores = await scoreExtraction(t, name, flags);
    assertAtLeast(t, scores[scoreName][0], minAccuracy * scores[scoreName][1]);
    t.equal(scores.absent[0], scores.absent[1]);
  });
}

t.test("cleaning removes the markup and heading from real HTML fragments", needsShared, async (t) => {
  const paths = readFileSync(resolveSharedPath("data/tech-risk/filings.csv"), "utf8").match(/text\/\S+\.gz/g);
  const failingPaths = paths.filter((path) => {
    const bytes = gunzipSync(readFileSync(resolveSharedPath(`data/tech-risk/${path}`)));
    const text = Buffer.from(
      cleanSectionText(getDefaultRuntime(), bytes, { removeHeadings: true, removeTables: true }),
    ).toString();
    return text.length < 1000 || /^\W*item 1A|<\/|&#|font-/i.test(text);
  });
  t.strictSame([paths.length, failingPaths], [319, []]);
});
