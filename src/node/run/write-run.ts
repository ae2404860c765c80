import { lstatSync, readFileSync, rmSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { crc32 } from "node:zlib";
import type { StudyResult } from "../../study/result.ts";
import type { DiskStore } from "../cache/disk-store.ts";
import { assertNotInput, assertReplaceable, assertWritable, selectInputPaths } from "../output-guard.ts";
import { AtomicWriteBatch } from "../write-atomically.ts";

const RECORD_NAME = "run.json";
/** Some of the files that every run writes. The full list is known only when the study has finished. */
const COMMON_OUTPUT_NAMES = [RECORD_NAME, "report.html", "summary.csv", "scores.csv"];

/** The CRC-32 of each output by its absolute path. It is undefined for run.json, and for the outputs of version 0.1. */
type OutputChecksums = Map<string, number | undefined>;

/** Reads the outputs listed in an existing run.json, ignoring any outside `directory`. */
function readPreviousOutputs(directory: string): OutputChecksums {
  try {
    const { outputs, outputChecksums } = JSON.parse(readFileSync(join(directory, RECORD_NAME), "utf8")) as {
      outputs: string[];
      outputChecksums?: Record<string, number>;
    };
    if (!outputs.includes("report.html")) return new Map();
    return new Map(
      [RECORD_NAME, ...outputs]
        .map((name) => [resolve(directory, name), outputChecksums?.[name]] as const)
        .filter(([path]) => path.startsWith(resolve(directory) + sep)),
    );
  } catch {
    return new Map();
  }
}

function isUnmodifiedOutput(path: string, previousOutputs: OutputChecksums): boolean {
  if (!previousOutputs.has(path) || !lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const checksum = previousOutputs.get(path);
  return checksum === undefined || checksum === crc32(readFileSync(path));
}

function assertOutputsReplaceable(paths: string[], previousOutputs: OutputChecksums): void {
  for (const path of paths) assertReplaceable(path, "run", () => isUnmodifiedOutput(path, previousOutputs));
}

/** Detects most conflicts before the study runs. `writeRunOutputs` checks every file. */
export function assertRunDirectoryUsable(directory: string): void {
  assertWritable(directory);
  const paths = COMMON_OUTPUT_NAMES.map((name) => resolve(directory, name));
  assertOutputsReplaceable(paths, readPreviousOutputs(directory));
}

/** Writes all of a run's files or none of them, then deletes the previous run's remaining unmodified outputs. */
export function writeRunOutputs(
  directory: string,
  files: Record<string, string>,
  { record, models }: StudyResult,
  store: DiskStore,
): void {
  const inputPaths = record.inputs.map(({ path }) => path);
  const paths = [...Object.keys(files), ...models.map(({ name }) => name)].map((name) => resolve(directory, name));
  const previousOutputs = readPreviousOutputs(directory);
  assertNotInput(paths, inputPaths);
  assertOutputsReplaceable(paths, previousOutputs);
  const retainedPaths = new Set([...paths, ...selectInputPaths([...previousOutputs.keys()], inputPaths)]);
  const stalePaths = [...previousOutputs.keys()].filter(
    (path) => !retainedPaths.has(path) && isUnmodifiedOutput(path, previousOutputs),
  );

  const { [RECORD_NAME]: recordText, ...resultFiles } = files;
  const outputChecksums: Record<string, number> = {};
  const batch = new AtomicWriteBatch();
  for (const [name, text] of Object.entries(resultFiles)) {
    batch.add(join(directory, name), text);
    outputChecksums[name] = crc32(text);
  }
  for (const { name, key } of models) {
    batch.addWith(join(directory, name), (temporaryPath) => {
      store.copyTo(temporaryPath, key);
      outputChecksums[name] = crc32(readFileSync(temporaryPath));
    });
  }
  const storedRecord = { ...(JSON.parse(recordText) as object), outputChecksums };
  batch.add(join(directory, RECORD_NAME), `${JSON.stringify(storedRecord, undefined, 2)}\n`);
  batch.commit();
  for (const path of stalePaths) rmSync(path, { force: true });
}
