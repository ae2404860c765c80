// The takeover thesis's size, simulated: 46,200 documents, 3.1 GB, nine folds of 16,500 training rows.
// It is long. FULL_SIZE=sparse,dm-hs picks some of its runs.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { DOC2VEC_VARIANTS } from "#src/vectorizers/doc2vec-settings.ts";
import { PRESETS } from "#src/study/file/presets.ts";
import { getScratchDirectory } from "../harness.js";
import { generateEnlargedStudy, formatPeakMemory, runStudy } from "../studies.js";

export const onRequest = true;

export default async function* () {
  const directory = generateEnlargedStudy({ firms: 3300, years: 14, seed: 1 });
  const study = parse(readFileSync(join(directory, "study.yaml"), "utf8"));
  const { text, vectors } = PRESETS["takeover-targets"];
  const lastFold = { ...study.schedule, firstTestYear: study.schedule.lastTestYear };
  const runs = {
    untuned: ["6 models, nine folds", {}],
    sparse: [
      "The preset's 18 sparse models, tuned, nine folds",
      { text, vectors: vectors.filter((name) => !DOC2VEC_VARIANTS.includes(name)), tune: "grid" },
    ],
    ...Object.fromEntries(
      DOC2VEC_VARIANTS.map((name) => [
        name,
        // A study gives each model one thread, and fits others beside it.
        [`${name}, one fold`, { text, vectors: [name], models: ["logistic"], schedule: lastFold }, "--threads", "1"],
      ]),
    ),
  };
  for (const name of process.env.FULL_SIZE?.split(",") ?? Object.keys(runs)) {
    const [work, changes, ...options] = runs[name];
    const path = join(directory, `${name}.yaml`);
    writeFileSync(path, stringify({ ...study, ...changes }));
    const run = runStudy(path, getScratchDirectory(`full-size/${name}`), "--no-cache", ...options);
    yield { work, seconds: run.seconds, note: `${Math.round(run.cpuSeconds)} s of CPU, ${formatPeakMemory(run)}` };
  }
}
