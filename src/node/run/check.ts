import { availableParallelism } from "node:os";
import type { InputFile } from "../../io/input-file.ts";
import { buildFunnelTable } from "../../report/tables/samples.ts";
import { describeEstimate } from "../../study/resources/study-estimate.ts";
import { previewStudy } from "../../study/preview.ts";
import { printWarnings } from "../print-warnings.ts";
import { formatTextTable } from "../text-table.ts";
import { computeDefaultMemory, type ResourceLimits } from "../thread-executor.ts";
import { readStudy } from "./read-study.ts";

function printInputs(inputs: InputFile[]): void {
  const lines = inputs.flatMap(({ role, path, readAs, rows, notes }) => [
    `${role}: ${path}`,
    ...[`${readAs}; ${rows} rows`, ...notes].map((line) => `  ${line}`),
  ]);
  console.log(`Files\n\n${lines.join("\n")}\n`);
}

export async function runCheckCommand(
  studyPath: string,
  { threads = availableParallelism(), memory = computeDefaultMemory(threads) }: ResourceLimits,
): Promise<void> {
  const study = await readStudy(studyPath);
  const { samples, years, coverage, estimate, warnings } = await previewStudy(study, { threads, memory }, printInputs);
  const parts = [
    `Funnel, before the filters that need each filing's text\n\n${formatTextTable(buildFunnelTable({ samples }))}`,
    `${years.title}\n\n${formatTextTable(years)}`,
    coverage,
    `${describeEstimate(estimate)} with an empty cache, on ${threads} ${threads === 1 ? "thread" : "threads"}.`,
  ];
  console.log(parts.filter(Boolean).join("\n\n"));
  printWarnings(warnings);
}
