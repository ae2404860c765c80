import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TenkayError } from "../../util/errors.ts";
import { DEMO_STUDIES, generateDemoFiles } from "../../study/demo/index.ts";
import { writeAtomically } from "../write-atomically.ts";
import { runStudyCommand } from "./run.ts";
import { withInterruptCleanup } from "../interrupts.ts";

export interface DemoOptions {
  out: string;
  threads: number;
}

/**
 * The demo's files serve as a template, so a file that differs may contain the user's edits and is never overwritten.
 */
function writeDemoFiles(directory: string): void {
  const files = Object.entries(generateDemoFiles()).map(([name, text]) => [join(directory, name), text] as const);
  const modifiedFile = files.find(([path, text]) => existsSync(path) && readFileSync(path, "utf8") !== text);
  if (modifiedFile) {
    throw new TenkayError(
      `${modifiedFile[0]} has been modified and was not overwritten. Pass a new --out directory, or use "tenkay run".`,
    );
  }
  writeAtomically(files.filter(([path]) => !existsSync(path)));
}

export async function runDemoCommand({ out, threads }: DemoOptions): Promise<void> {
  await withInterruptCleanup(() => writeDemoFiles(out));
  console.error(`Wrote a simulated market to ${out}. Its files are a template for your own data.`);
  const studyNames = Object.keys(DEMO_STUDIES).map((file) => file.replace(".yaml", ""));
  for (const name of studyNames)
    await runStudyCommand(join(out, `${name}.yaml`), { out: join(out, "results", name), threads, cache: false });
  console.log(
    `\nOpen these in a browser:\n${studyNames.map((name) => `  ${join(out, "results", name, "report.html")}`).join("\n")}`,
  );
}
