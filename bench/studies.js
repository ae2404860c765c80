// Whole studies through the command, and the simulated inputs for large ones.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CLI, measureCommand, resolvePeerScript, PYTHON, runPython, getScratchDirectory } from "./harness.js";

const REPEATS = 3;

export const formatPeakMemory = (run) => `${Math.round(run.megabytes)} MB`;

/** Wall time and peak memory of `tenkay run`. */
export const runStudy = (study, outputDirectory, ...options) =>
  measureCommand(process.execPath, CLI, "run", study, "--out", outputDirectory, ...options);

/** Returns the directory of a simulated market, whose filings are composed of real MD&A sentences. */
export function generateEnlargedStudy({ firms, years, words = 10_000, seed }) {
  const directory = getScratchDirectory(`enlarged-${firms}-${years}-${words}-${seed}`);
  if (!existsSync(join(directory, "study.yaml"))) {
    runPython("enlarge.py", directory, "--firms", firms, "--years", years, "--words", words, "--seed", seed);
  }
  return directory;
}

/** The median of a few runs, each with an empty cache, beside one run of the reference. */
export function compareWithReference(work, study, target) {
  const [expected, outputDirectory, cache] = ["reference", "out", "cache"].map((name) =>
    join(getScratchDirectory("studies"), name),
  );
  const peer = measureCommand(PYTHON, resolvePeerScript("reference.py"), study, expected);
  const runs = Array.from({ length: REPEATS }, () => {
    for (const directory of [cache, outputDirectory]) rmSync(directory, { recursive: true, force: true });
    return runStudy(study, outputDirectory, "--cache", cache);
  });
  const median = runs.sort((a, b) => a.seconds - b.seconds)[REPEATS >> 1];
  const note = `${runPython("compare.py", study, expected, outputDirectory).trim()}; ${formatPeakMemory(median)} against ${formatPeakMemory(peer)}`;
  return { work, peer: "reference.py", peerSeconds: peer.seconds, seconds: median.seconds, target, note };
}
