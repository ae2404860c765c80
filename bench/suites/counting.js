// The cost of optional preprocessing, relative to plain counting of the 2,105 MD&As on one thread.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { range, sum } from "#src/util/collections.ts";

const REPEATS = 3;
/** At most 1.3 times as long. */
const TARGET = 0.77;

function measureVariant(variant) {
  const runs = range(0, REPEATS).map(() => {
    const stages = JSON.parse(execFileSync(process.execPath, [join(import.meta.dirname, "../text/count.js"), variant]));
    return { ...stages, seconds: sum(Object.values(stages)) };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[0];
}

export default async function* () {
  const plain = measureVariant("plain");
  const baseline = { peer: "Plain counting", peerSeconds: plain.seconds };
  for (const [variant, label] of Object.entries({ meta: "+meta", lemmas: "lemmas, stop words and table removal" })) {
    const { seconds, counting } = measureVariant(variant);
    const note = `without reading and checks, ${(counting / plain.counting).toFixed(2)} times as long`;
    yield { work: `Reading and counting, with ${label}`, ...baseline, seconds, target: TARGET, note };
  }
  yield { work: "Checks for invalid and repeated documents", ...baseline, seconds: plain.checks };
}
