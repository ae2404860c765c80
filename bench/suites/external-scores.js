// A verdict on simulated external scores, at two sizes. The target is 30 seconds and 2 GB, and a time linear in the rows.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "#src/util/collections.ts";
import { Random } from "#src/util/random.ts";
import { getScratchDirectory } from "../harness.js";
import { formatPeakMemory, runStudy } from "../studies.js";

const YEARS = range(1981, 2021);
const STUDY = `data: { scores: scores.csv, returns: returns.csv, factors: factors.csv }
simulated: true
schedule: { form: on-filing }
models: [{ column: tone }]
`;

/** Writes a study in which each firm files once a year, and returns its path. Each year, 4% of the firms are replaced. */
export function generateScoredStudy(firmCount) {
  const random = new Random(1);
  const draw = (scale) => (scale * random.nextNormal()).toFixed(4);
  const formatMonth = (year, month) => `${year}-${String(month).padStart(2, "0")}`;
  const months = YEARS.flatMap((year) => range(1, 13).map((month) => formatMonth(year, month)));
  const [scores, returns] = [["cik,filed,tone,sic"], ["cik,date,ret,mcap"]];
  let lastCik = 0;
  for (const slot of range(0, firmCount)) {
    let cik = ++lastCik;
    const mcap = Math.round(1e9 * Math.exp(random.nextNormal()));
    for (const year of YEARS) {
      if (random.nextFloat() < 0.04) cik = ++lastCik;
      scores.push(`${cik},${formatMonth(year, 1 + (slot % 12))}-15,${draw(1)},${2000 + 100 * (slot % 50)}`);
      returns.push(
        range(1, 13)
          .map((month) => `${cik},${formatMonth(year, month)},${draw(0.1)},${mcap}`)
          .join("\n"),
      );
    }
  }
  const factors = months.map((month) => [month, draw(0.04), draw(0.03), draw(0.03), draw(0.04), 0.002].join());
  const directory = getScratchDirectory(`external-scores-${firmCount}`);
  for (const [name, lines] of Object.entries({ scores, returns, factors: ["date,Mkt-RF,SMB,HML,Mom,RF", ...factors] }))
    writeFileSync(join(directory, `${name}.csv`), `${lines.join("\n")}\n`);
  writeFileSync(join(directory, "study.yaml"), STUDY);
  return join(directory, "study.yaml");
}

export default async function* () {
  for (const firmCount of [500, 5000]) {
    const run = runStudy(generateScoredStudy(firmCount), getScratchDirectory("external-scores-out"));
    const work = `${(firmCount * YEARS.length).toLocaleString("en")} scored filings, ${firmCount.toLocaleString("en")} firms at a time`;
    yield { work, seconds: run.seconds, note: formatPeakMemory(run) };
  }
}
