// How well each implementation's vectors find a firm's other reports and rank its volatility, as a range over seeds.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DOC2VEC_VARIANTS } from "#src/vectorizers/doc2vec-settings.ts";
import { prepareSample } from "../doc2vec/sample.js";
import { fitInProcess } from "../doc2vec/processes.js";
import { runPython, resolveSharedPath } from "../harness.js";

export const onRequest = true;

const SEEDS = [1, 2, 3];

function measureQualityRanges(implementation, directory, variant) {
  const names = SEEDS.map((seed) => {
    const name = `${implementation}-${variant}-${seed}`;
    // gensim's vectors take minutes, and are kept. With one worker, its training is repeatable.
    if (implementation === "tenkay" || !existsSync(join(directory, `${name}.f32`)))
      fitInProcess(implementation, directory, variant, seed, 1);
    return name;
  });
  const scores = JSON.parse(
    runPython("doc2vec_quality.py", directory, resolveSharedPath("data/sp500/returns.csv"), ...names),
  );
  return Object.keys(scores[0]).map((measure) => {
    const values = scores.map((score) => score[measure]);
    return `${measure} ${Math.min(...values).toFixed(3)}-${Math.max(...values).toFixed(3)}`;
  });
}

export default async function* () {
  const directory = prepareSample({ step: 4, wordLimit: 2000, lastTrainYear: 2020 });
  for (const variant of DOC2VEC_VARIANTS) {
    for (const implementation of ["tenkay", "gensim"]) {
      yield {
        work: `${variant}, ${implementation}`,
        note: measureQualityRanges(implementation, directory, variant).join(", "),
      };
    }
  }
}
