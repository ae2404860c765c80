// `tenkay check` on a simulated CRSP export in each container, beside polars reading the same file.
import { fileURLToPath } from "node:url";
import { CLI, measureCommand, resolvePeerScript, PYTHON, resolveSharedPath } from "../harness.js";
import { convertCrspFile, generateCrspFile, generateStudy } from "../tables/crsp.js";

const resolveScript = (name) => fileURLToPath(new URL(`../tables/${name}.js`, import.meta.url));
const REPEATS = 3;

/** The fastest of a few fresh processes, by the time that each prints. */
function measureFastest(...command) {
  const runs = Array.from({ length: REPEATS }, () => measureCommand(...command));
  const results = runs.map(({ megabytes, stdout }) => ({ megabytes: Math.round(megabytes), ...JSON.parse(stdout) }));
  return results.sort((a, b) => a.seconds - b.seconds)[0];
}

/** The whole command, with Node's start-up and every audit. polars' time excludes Python's start-up and imports. */
function compareCheck(work, peer, path, rowCount) {
  const studyPath = generateStudy(path);
  const runs = Array.from({ length: REPEATS }, () => measureCommand(process.execPath, CLI, "check", studyPath));
  const [{ seconds, cpuSeconds, megabytes, stdout }] = runs.sort((a, b) => a.seconds - b.seconds);
  const polars = measureFastest(PYTHON, resolvePeerScript("polars_tables.py"), "read", path);
  if (polars.rows !== rowCount || !stdout.includes(`; ${rowCount} rows`))
    throw new Error(
      `Expected ${rowCount} rows in ${path}. polars found ${polars.rows}, and tenkay printed:\n${stdout}`,
    );
  const estimate = /Estimated: (\S+ \w+)/.exec(stdout)[1];
  return {
    work: `\`tenkay check\`, ${rowCount.toLocaleString("en")} simulated CRSP rows, ${work}`,
    peer: `polars ${peer}`,
    peerSeconds: polars.seconds,
    seconds,
    note: `${cpuSeconds.toFixed(1)} s of CPU; peak ${Math.round(megabytes)} MB, polars ${polars.megabytes} MB; estimates ${estimate} for a run`,
  };
}

function* compareContainers() {
  const csv = compareCheck("CSV", "read_csv", generateCrspFile(5_000_000), 5_000_000);
  yield { ...csv, target: 1 };
  for (const writer of ["polars", "pyarrow"]) {
    const work = `Parquet from ${writer}`;
    const parquet = compareCheck(work, "read_parquet", convertCrspFile(5_000_000, writer), 5_000_000);
    yield parquet;
    yield { ...parquet, peer: "tenkay on the CSV", peerSeconds: csv.seconds, target: 1, note: "" };
  }
  yield compareCheck("xlsx", "read_excel (openpyxl)", convertCrspFile(300_000, "xlsx"), 300_000);
}

export default async function* () {
  yield* compareContainers();
  let previousSeconds;
  for (const rowCount of [500_000, 5_000_000]) {
    const path = generateCrspFile(rowCount);
    const [tenkay, peer] = [
      measureFastest(process.execPath, resolveScript("load"), path),
      measureFastest(PYTHON, resolvePeerScript("read_crsp.py"), path),
    ];
    if (tenkay.returns !== peer.returns)
      throw new Error(`tenkay found ${tenkay.returns} returns, pandas ${peer.returns}.`);
    const growth = previousSeconds
      ? `; ${(tenkay.seconds / previousSeconds).toFixed(1)}× the time for 10× the rows`
      : "";
    yield {
      work: `Simulated CRSP file, ${rowCount.toLocaleString("en")} rows`,
      peer: "pandas read_csv and to_datetime",
      peerSeconds: peer.seconds,
      seconds: tenkay.seconds,
      target: previousSeconds && 1,
      note: `peak ${tenkay.megabytes} MB, pandas ${peer.megabytes} MB${growth}`,
    };
    previousSeconds = tenkay.seconds;
  }
  const { seconds, cpuMs } = measureFastest(
    process.execPath,
    resolveScript("cold-load"),
    resolveSharedPath("studies/takeover.yaml"),
  );
  yield { work: "The tables of takeover.yaml, in a new process", seconds, note: `${Math.round(cpuMs)} ms of CPU` };
}
