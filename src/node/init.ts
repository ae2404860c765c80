import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { TenkayError } from "../util/errors.ts";
import { scanDirectory } from "../dataset/detect/scan-directory.ts";
import { listMissingRoles, selectSources, generateStudyTemplate } from "../study/init/template.ts";
import { diskFiles, toPosixPath } from "./disk-files.ts";
import { writeAtomically } from "./write-atomically.ts";
import { withInterruptCleanup } from "./interrupts.ts";
import { assertNotInput } from "./output-guard.ts";

export interface InitOptions {
  out?: string;
  force?: boolean;
}

const MAX_PRINTED_LINES = 12;

function printTruncated(print: (line: string) => void, lines: string[]): void {
  for (const line of lines.slice(0, MAX_PRINTED_LINES)) print(line);
  if (lines.length > MAX_PRINTED_LINES) print(`And ${lines.length - MAX_PRINTED_LINES} more.`);
}

export async function runInitCommand(
  directory: string,
  { out = join(directory, "study.yaml"), force }: InitOptions,
): Promise<void> {
  if (existsSync(out) && !force)
    throw new TenkayError(`${out} exists. Add --force to replace it, or pass a different --out path.`);
  const scan = await scanDirectory(diskFiles, toPosixPath(resolve(directory)));
  printTruncated(
    console.error,
    scan.skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`),
  );
  if (scan.detected.length === 0) {
    throw new TenkayError(
      `${directory} contains no table that a study can use. \`tenkay fetch\` downloads data, and \`tenkay demo\` writes a sample.`,
    );
  }
  assertNotInput(
    [out],
    scan.detected.map(({ path }) => join(directory, path)),
  );
  const sources = selectSources(scan);
  const lines = sources.map(({ role, path, readAs }) => `${role}: ${path} (${readAs})`);
  for (const file of scan.detected) file.path = toPosixPath(relative(dirname(out), join(directory, file.path))) || ".";
  await withInterruptCleanup(() => writeAtomically([[out, generateStudyTemplate(scan)]]));

  printTruncated(console.log, lines);
  for (const role of listMissingRoles(sources)) {
    console.error(`No ${role} were found. Add their paths to the study file.`);
  }
  if (sources.some(({ configurationHint }) => configurationHint))
    console.error('Some settings could not be detected: see "To settle" in the study file.');
  console.log(`Wrote ${out}. Next: tenkay check ${out}`);
}
