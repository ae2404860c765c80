// `tenkay measure` on real MD&As with daily returns, and its memory at the takeover thesis's size.
// MEASURE_FIRMS=330 checks the memory on a smaller simulated market.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { CLI, getScratchDirectory, measureCommand, PYTHON, resolvePeerScript, resolveSharedPath } from "../harness.js";
import { formatPeakMemory, generateEnlargedStudy } from "../studies.js";

const REPEATS = 3;
const TOLERANCE = 1e-9;
const REAL_INPUTS = {
  "--lists": "lexicons/LoughranMcDonald_MasterDictionary_2018.csv.zip",
  "--returns": "sp500-daily/returns.csv.gz",
  "--factors": "french/F-F_Research_Data_Factors_daily.csv",
};

const getOutputPath = (name) => join(getScratchDirectory("measure"), name);

function runMeasure(filings, ...options) {
  const out = getOutputPath("panel.csv");
  rmSync(out, { force: true });
  return measureCommand(process.execPath, CLI, "measure", filings, "--out", out, "--no-cache", ...options);
}

/** Describes, for the peer's measures, how many rows differ. */
function comparePanels() {
  const [expected, actual] = ["peer.csv", "panel.csv"].map((name) =>
    csvParse(readFileSync(getOutputPath(name), "utf8")),
  );
  const isEqual = (a, b) => a === b || (a !== "" && b !== "" && Math.abs(a - b) <= TOLERANCE);
  const differences = expected.columns.slice(expected.columns.indexOf("words")).flatMap((name) => {
    const { length } = expected.filter((row, index) => !isEqual(row[name], actual[index][name]));
    return length > 0 ? `${name} ${length}` : [];
  });
  return `rows that differ: ${differences.join(", ") || "none"}`;
}

export default async function* () {
  const peer = measureCommand(PYTHON, resolvePeerScript("measure.py"), getOutputPath("peer.csv"));
  const options = Object.entries(REAL_INPUTS).flatMap(([flag, path]) => [flag, resolveSharedPath(`data/${path}`)]);
  const runs = Array.from({ length: REPEATS }, () =>
    runMeasure(resolveSharedPath("data/sp500/filings.csv"), ...options),
  );
  const median = runs.sort((a, b) => a.seconds - b.seconds)[REPEATS >> 1];
  yield {
    work: "2,105 MD&As, with daily returns",
    peer: "measure.py",
    peerSeconds: peer.seconds,
    seconds: median.seconds,
    target: 20,
    note: `${comparePanels()}; ${formatPeakMemory(median)} against ${formatPeakMemory(peer)}`,
  };

  const [firms, years] = [Number(process.env.MEASURE_FIRMS ?? 3300), 14];
  const run = runMeasure(join(generateEnlargedStudy({ firms, years, seed: 1 }), "filings.csv"));
  yield {
    work: `${(firms * years).toLocaleString("en")} simulated documents, built-in lists`,
    seconds: run.seconds,
    note: `${formatPeakMemory(run)}, against a limit of 1,000 MB`,
  };
}
