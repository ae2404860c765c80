// Default (tuned) models on one fold of a simulated market: 15,000 training rows of 2,500 words, in five years.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "#src/util/collections.ts";
import { ridge } from "#src/estimators/definitions/ridge.ts";
import { fitModel } from "#src/estimators/fit.ts";
import { tuneModel } from "#src/estimators/tune.ts";
import { loadStudyFolds, runModelPeers, withFold } from "../folds.js";
import { getScratchDirectory, timeFastest } from "../harness.js";
import { formatPeakMemory, generateEnlargedStudy, runStudy } from "../studies.js";

export const onRequest = true;

/** `releaseSeconds` is version 0.1.0 on two cores, recorded once on a market of the same size. */
const RELEASE_COMPARISONS = [
  { model: "rank-svm", vectors: "atn-1", releaseSeconds: 250, target: 10 },
  { model: "svr", vectors: "tfidf-1", releaseSeconds: 25, target: 4 },
];

/** Writes the market's study with a return outcome, only its last fold, one model and the default tuning. */
function writeStudy(directory, model, vectors) {
  const text = readFileSync(join(directory, "study.yaml"), "utf8")
    .replace("outcome: takeover", "outcome: size-adjusted-return")
    .replace(/firstTestYear: \d+, lastTestYear: (\d+)/, "firstTestYear: $1, lastTestYear: $1")
    .replace(/^vectors: .*/m, `vectors: [${vectors}]`)
    .replace(/^models: .*/m, `models: [${model}]`)
    .replace(/^(tune| +deals): .*\n/gm, "");
  const path = join(directory, `tuned-${model}.yaml`);
  writeFileSync(path, text);
  return path;
}

async function benchmarkRidge(study) {
  const [fold] = loadStudyFolds(study, "tfidf-1");
  const trainCount = fold.groups.indexOf(fold.groups.at(-1));
  const plan = { kind: "chronological", train: range(0, trainCount), validate: range(trainCount, fold.y.length) };
  const { seconds, result } = await timeFastest(() =>
    withFold(fold, (data) => fitModel(ridge, data, tuneModel(ridge, data, {}, plan).settings)),
  );
  const peer = runModelPeers("ridge", fold, result.weights, trainCount);
  return { work: `ridge, tuned: ${fold.label}`, seconds, target: 5, ...peer };
}

export default async function* () {
  const directory = generateEnlargedStudy({ firms: 3000, years: 7, words: 2500, seed: 1 });
  const [outputDirectory, cache] = ["out", "cache"].map((name) => join(getScratchDirectory("tuning"), name));
  rmSync(cache, { recursive: true, force: true });
  for (const { model, vectors, releaseSeconds, target } of RELEASE_COMPARISONS) {
    // A run with another model caches the word counts, so that the row measures the fit.
    runStudy(writeStudy(directory, "ridge", vectors), outputDirectory, "--cache", cache);
    const run = runStudy(writeStudy(directory, model, vectors), outputDirectory, "--cache", cache);
    const work = `${model}, tuned: ${vectors}, the command with cached counts`;
    const note = formatPeakMemory(run);
    yield { work, peer: "0.1.0, recorded", peerSeconds: releaseSeconds, seconds: run.seconds, target, note };
  }
  yield benchmarkRidge(writeStudy(directory, "ridge", "tfidf-1"));
}
