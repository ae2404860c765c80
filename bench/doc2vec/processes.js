import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { measureCommand, resolvePeerScript, PYTHON } from "../harness.js";

const FIT = fileURLToPath(new URL("fit.js", import.meta.url));
const COMMANDS = { tenkay: [process.execPath, FIT], gensim: [PYTHON, "-B", resolvePeerScript("doc2vec.py")] };

/**
 * Writes IMPLEMENTATION-VARIANT-SEED.f32 to `directory`. Returns the seconds to `train` and to `infer`, and
 * `megabytes`.
 */
export function fitInProcess(implementation, directory, variant, seed, threads) {
  const { stdout, megabytes } = measureCommand(...COMMANDS[implementation], directory, variant, seed, threads);
  return { ...JSON.parse(stdout), megabytes };
}

/** tenkay's models for all the seeds at once, a thread each. Returns the slowest's seconds to `train` and to `infer`. */
export async function fitConcurrently(directory, variant, seeds) {
  const fit = (seed) => promisify(execFile)(process.execPath, [FIT, directory, variant, seed, 1]);
  const times = (await Promise.all(seeds.map(fit))).map(({ stdout }) => JSON.parse(stdout));
  return times.sort((a, b) => b.train + b.infer - a.train - a.infer)[0];
}
