// Whole studies, cold and with the report, beside the same study in scikit-learn and statsmodels.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { getScratchDirectory, resolveSharedPath } from "../harness.js";
import { compareWithReference, runStudy } from "../studies.js";

const TARGETS = { "returns.yaml": 20, "volatility.yaml": 35, "takeover.yaml": 40 };

function rerunWithOtherCuts(name, study) {
  const directory = getScratchDirectory("studies");
  const text = readFileSync(study, "utf8")
    .replaceAll("../", `${dirname(study)}/../`)
    .replace(/cuts: \[.*?\]/, "cuts: [0.02, 0.2]");
  writeFileSync(join(directory, "recut.yaml"), text);
  const { seconds } = runStudy(
    join(directory, "recut.yaml"),
    join(directory, "out"),
    "--cache",
    join(directory, "cache"),
  );
  return { work: `${name}, again with other cuts`, seconds };
}

export default async function* () {
  for (const [name, target] of Object.entries(TARGETS)) {
    const study = resolveSharedPath(`studies/${name}`);
    yield compareWithReference(name, study, target);
    yield rerunWithOtherCuts(name, study);
  }
}
