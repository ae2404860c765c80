import { readFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { TenkayError } from "../../util/errors.ts";
import type { Section } from "../../filings/section.ts";
import type { EventWindow } from "../../market/event-columns.ts";
import { BUILT_IN_LISTS } from "../../text/lexicons/word-lists.ts";
import { PANEL_ENCODERS } from "../../study/measure/formats.ts";
import type { MeasurePanel } from "../../study/measure/pipeline.ts";
import {
  type MeasureRequest,
  MEASURE_DATA_DEFAULTS,
  MEASURE_ROLES,
  type MeasureSettings,
  toMeasureSettings,
} from "../../study/measure/settings.ts";
import { diskFiles, toPosixPath } from "../disk-files.ts";
import { withInterruptCleanup } from "../interrupts.ts";
import { assertNotInput, assertReplaceable, assertWritable } from "../output-guard.ts";
import { printWarnings } from "../print-warnings.ts";
import { executeWithProgress, type ExecutionFlags, printShardNotice, validateExecutionFlags } from "../run/execute.ts";
import { writeAtomically } from "../write-atomically.ts";

export interface MeasureCommandOptions extends ExecutionFlags {
  out?: string;
  sections?: Section[];
  lists?: string[];
  windows?: EventWindow[];
  returns?: string[];
  factors?: string[];
  market?: string;
  links?: string[];
  indexes?: string[];
}

const STUDY_EXTENSION = /\.ya?ml$/i;

const getDictionaryPath = (panelPath: string): string => `${panelPath}.dictionary.json`;

/** Combines the options with the study file among `paths`, if there is one. Options take precedence. */
async function buildRequest(paths: string[], options: MeasureCommandOptions): Promise<MeasureRequest> {
  const studyPath = paths.find((path) => STUDY_EXTENSION.test(path));
  if (studyPath !== undefined && paths.length > 1)
    throw new TenkayError(`${studyPath} is a study file, which names its own filings. Remove the other paths.`);
  // A relative path would be resolved against the study file, or a queue worker's working directory.
  const toPath = (path: string): string => toPosixPath((studyPath ?? options.queue) ? resolve(path) : path);
  const study =
    studyPath === undefined
      ? undefined
      : await (await import("../run/read-study.ts")).readStudy(toPath(studyPath), MEASURE_DATA_DEFAULTS);
  const defaults: MeasureSettings = study ? toMeasureSettings(study.settings, study.path) : { data: {} };
  const flags = { ...options, filings: study ? undefined : paths };
  const data = { ...defaults.data };
  for (const role of MEASURE_ROLES) if (flags[role]) data[role] = [flags[role]].flat().map(toPath);
  if (options.factors && !options.market) delete data.market;
  const settings: MeasureSettings = {
    ...defaults,
    data,
    sections: options.sections ?? defaults.sections,
    lists: options.lists?.map((path) => (path === BUILT_IN_LISTS ? path : toPath(path))) ?? defaults.lists,
    windows: options.windows,
    optionalRoles: defaults.optionalRoles?.filter((role) => !flags[role]),
  };
  return { settings, path: study?.path ?? "", files: diskFiles };
}

/** Returns the checksum that an existing dictionary records for its panel. */
function readPanelChecksum(panelPath: string): unknown {
  try {
    return (JSON.parse(readFileSync(getDictionaryPath(panelPath), "utf8")) as { panelCrc32?: number }).panelCrc32;
  } catch {
    return undefined;
  }
}

/** Only an unmodified panel and its dictionary may be replaced. */
function assertPanelReplaceable(path: string): void {
  const checksum = readPanelChecksum(path);
  assertReplaceable(path, "measure", () => checksum === crc32(readFileSync(path)));
  assertReplaceable(getDictionaryPath(path), "measure", () => checksum !== undefined);
}

async function writePanel(path: string, panel: MeasurePanel, chunks: Uint8Array[]): Promise<void> {
  const { dictionary, columns, rows } = panel;
  assertNotInput(
    [path],
    dictionary.inputs.map((input) => input.path),
  );
  assertPanelReplaceable(path);
  const panelCrc32 = chunks.reduce((checksum, chunk) => crc32(chunk, checksum), 0);
  await withInterruptCleanup(() =>
    writeAtomically([
      [path, chunks],
      [getDictionaryPath(path), `${JSON.stringify({ ...dictionary, panelCrc32 }, undefined, 2)}\n`],
    ]),
  );
  printWarnings(dictionary.warnings);
  console.log(`Panel: ${path} (rows: ${rows.length}, columns: ${columns.length})`);
  console.log(`Data dictionary: ${getDictionaryPath(path)}`);
}

/** Writes the panel and its data dictionary. A shard only fills the cache. */
export async function runMeasureCommand(paths: string[], options: MeasureCommandOptions): Promise<void> {
  const { out, shard } = options;
  validateExecutionFlags(options);
  const loadInputs = (): Promise<[MeasureRequest, typeof import("../../study/measure/pipeline.ts")]> =>
    Promise.all([buildRequest(paths, options), import("../../study/measure/pipeline.ts")]);
  if (shard) {
    await executeWithProgress(options, async (executor, executionOptions) => {
      const [request, { executeMeasureShard }] = await loadInputs();
      return executeMeasureShard(request, executor, executionOptions);
    });
    return printShardNotice(shard);
  }
  const [formats, format] = [
    Object.keys(PANEL_ENCODERS),
    extname(out ?? "")
      .slice(1)
      .toLowerCase(),
  ];
  if (out === undefined || !formats.includes(format))
    throw new TenkayError(`--out must name a file that ends in .${formats.join(" or .")}.`);
  assertWritable(dirname(out));
  assertNotInput([out], paths);
  assertPanelReplaceable(out);
  await executeWithProgress(
    options,
    async (executor, executionOptions) => {
      const [request, { executeMeasure }] = await loadInputs();
      return executeMeasure(request, executor, executionOptions);
    },
    async (panel) => writePanel(out, panel, await PANEL_ENCODERS[format](panel)),
  );
}
