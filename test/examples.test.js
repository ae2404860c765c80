import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import t from "tap";
import { LogisticRegression, TfidfVectorizer } from "#src/node/library/index.ts";
import { assertAbove, assertBelow } from "./support/assertions.js";
import { ROOT, runSamples } from "./support/doc-samples.js";

const hasWasm2c = process.env.PATH.split(delimiter).some((directory) => existsSync(join(directory, "wasm2c")));
const needsWasm2c = { skip: !hasWasm2c && !process.env.CI && "needs wasm2c on PATH, and a C compiler" };

function computeLibraryScores() {
  const lines = readFileSync(join(ROOT, "examples/sentences.txt"), "utf8").trimEnd().split("\n");
  const [trainingLines, queryLines] = [/^[+-]/, /^\?/].map((pattern) => lines.filter((line) => pattern.test(line)));
  const vectorizer = new TfidfVectorizer();
  const labels = trainingLines.map((line) => line.startsWith("+"));
  return new LogisticRegression({ c: 10 })
    .fit(vectorizer.fitTransform(trainingLines), labels)
    .score(vectorizer.transform(queryLines));
}

await t.test("the JavaScript and C examples reproduce the library's scores", needsWasm2c, async (t) => {
  const directory = await runSamples(t, "examples/README.md");
  const [fromJs, fromC] = ["from-js.txt", "from-c.txt"].map((name) => readFileSync(join(directory, name), "utf8"));
  t.equal(fromC, fromJs);
  const scores = fromJs.trimEnd().split("\n").map(parseFloat);
  const expected = computeLibraryScores();
  t.equal(scores.length, 3);
  assertAbove(t, scores[0], 1, "the positive sentence has a high score");
  assertBelow(t, scores[1], -1, "the negative sentence has a low score");
  // The library centres the rows, so its solver stops at another point within the tolerance.
  for (const [row, score] of scores.entries()) assertBelow(t, Math.abs(score - expected[row]), 0.08);
});
