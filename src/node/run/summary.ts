import type { Table } from "../../util/table.ts";
import { VERDICT_DEFINITIONS } from "../../inference/verdicts/verdict.ts";
import type { StudyResult } from "../../study/result.ts";
import { formatTextTable } from "../text-table.ts";

/** The columns of summary.csv that fit the width of a terminal. */
const TERMINAL_COLUMNS = [
  "section",
  "vectors",
  "model",
  "cut",
  "skill",
  "precision",
  "annual_return",
  "alpha_annual",
  "t_nw",
  "alpha_p",
];

export function printSummary({ record, evaluation }: StudyResult, summary: Table): void {
  const { title, simulated, timing, data } = record.settings;
  const labels = [
    title,
    simulated && "Simulated data",
    timing === "as-published" && "Timing as published, with look-ahead",
    (data.scores ?? data.vectors) && "External signals, whose construction is not checked for look-ahead",
  ].filter(Boolean);
  if (labels.length > 0) console.log(`\n${labels.join(" | ")}`);
  console.log(
    `\n${formatTextTable({ ...summary, columns: summary.columns.filter(({ name }) => TERMINAL_COLUMNS.includes(name)) })}\n`,
  );
  for (const { name, label } of VERDICT_DEFINITIONS) console.log(`${label}: ${evaluation.verdicts[name].headline}`);
}
