// Helpers that write small simulated markets to disk and run studies on them in this process.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildStudyOutputs } from "#src/api/outputs.ts";
import { WasmRuntime } from "#src/wasm/runtime.ts";
import { diskFiles } from "#src/node/disk-files.ts";
import { writeAtomically } from "#src/node/write-atomically.ts";
import { executeStudy } from "#src/study/pipeline.ts";
import { generateDemoFiles } from "#src/study/demo/index.ts";
import { parseStudy } from "#src/study/file/parse.ts";
import { createLocalExecutor } from "#src/execution/local-executor.ts";

export const DATA_PATHS = {
  filings: "filings.csv",
  returns: "returns.csv",
  factors: "factors.csv",
  deals: "deals.csv",
};

/** Doc2Vec settings that are fast enough for a test but still train the model. */
export const QUICK_DOC2VEC = { dimensions: 16, epochs: 2 };

export const generateSmallMarket = (options) =>
  generateDemoFiles({ firms: 60, firstYear: 2012, years: 6, hasQuarterlyReports: false, ...options });

const tempDirectories = [];
process.once("exit", () => tempDirectories.forEach((directory) => rmSync(directory, { recursive: true, force: true })));

/** Creates a temporary directory that contains `files` and is deleted when the process exits. */
export function createTempDirectory(files = {}) {
  const directory = mkdtempSync(join(tmpdir(), "tenkay-test-"));
  tempDirectories.push(directory);
  writeAtomically(Object.entries(files).map(([name, content]) => [join(directory, name), content]));
  return directory;
}

/** Returns JSON, which is valid YAML. */
export const formatStudyFile = (settings) => JSON.stringify({ data: DATA_PATHS, ...settings });

const runtime = new WasmRuntime();

/** Resolves to the study's tables, its files' text, its result, and the store that holds its models. */
export async function runStudyIn(directory, settings, store) {
  const path = `${directory}/study.yaml`;
  const executor = createLocalExecutor(runtime, diskFiles, store);
  const study = { settings: parseStudy(formatStudyFile(settings), path), path, files: diskFiles };
  const result = await executeStudy(study, executor);
  return { ...buildStudyOutputs(result), result, store: executor.store };
}

/** Returns the text of each CSV file in `directory`, keyed by file name. */
export function readCsvFiles(directory) {
  const names = readdirSync(directory).filter((name) => name.endsWith(".csv"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(directory, name), "utf8")]));
}

/** Parses CSV text that has no quoted cells. */
export function parseCsvRows(csv) {
  const [names, ...lines] = csv
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
}

export function formatCsvRows(rows) {
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(",")}\n`).join("");
}
