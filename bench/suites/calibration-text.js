// How often each verdict claims a result, from text through the command. See docs/inference.md.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "#src/util/collections.ts";
import { formatFindingCounts } from "../../test/support/calibration.js";
import { generateTraitMarket } from "../../test/support/trait-market.js";
import { CLI, getScratchDirectory, timeFastest } from "../harness.js";

export const onRequest = true;

const SMALL = { firmCount: 300, wordCount: 100 };
const createOnFilingOptions = (holdMonths) => ({ ...SMALL, schedule: { form: "on-filing", holdMonths } });

/** The kind of market, the number of markets, and the options of `generateTraitMarket`. */
const SCENARIOS = {
  planted: ["planted", 30],
  volatility: ["volatility", 23],
  covariate: ["covariate", 16],
  rmw: ["rmw", 16],
  bounce: ["bounce", 16],
  survivors: ["survivors", 8],
  lottery: ["lottery", 16, SMALL],
  industry: ["industry", 16, SMALL],
  crash: ["crash", 16, { ...SMALL, yearCount: 8 }],
  "style, held 1 month": ["style", 15, createOnFilingOptions(1)],
  "style, held 3 months": ["style", 15, createOnFilingOptions(3)],
  "style, held 24 months": ["style", 15, createOnFilingOptions(24)],
};

/** Runs the study of one simulated market, and returns each verdict's finding by question. */
function runMarket(kind, seed, options) {
  const directory = getScratchDirectory(`calibration-${process.pid}`);
  for (const [name, content] of Object.entries(generateTraitMarket(kind, seed, options)))
    writeFileSync(join(directory, name), content);
  const args = ["run", "study.yaml", "--out", "results", "--threads", "1", "--no-cache"];
  execFileSync(process.execPath, [CLI, ...args], { cwd: directory, stdio: "pipe" });
  const rows = readFileSync(join(directory, "results/verdicts.csv"), "utf8").trim().split("\n").slice(1);
  return Object.fromEntries(rows.map((row) => row.split(",", 2)));
}

export default async function* () {
  for (const [name, [kind, marketCount, options]] of Object.entries(SCENARIOS)) {
    const { seconds, result } = await timeFastest(
      () => range(1, marketCount + 1).map((seed) => runMarket(kind, seed, options)),
      1,
    );
    yield { work: `${name} (${marketCount} markets)`, seconds, note: formatFindingCounts(result) };
  }
}
