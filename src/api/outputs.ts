import { formatCsv } from "../util/csv.ts";
import type { Table } from "../util/table.ts";
import { renderReportFiles } from "../report/index.ts";
import { buildLookAheadTable, buildResultTables } from "../report/tables/index.ts";
import type { StudyResult } from "../study/result.ts";
import { serializeRunRecord } from "../study/run-record-codec.ts";

export interface StudyOutputs {
  /** By name, such as "scores". */
  tables: Record<string, Table>;
  /** The text of each output file, by its path, such as "scores.csv" or "report.html". */
  files: Record<string, string>;
}

function buildTables({ record, backtest, evaluation, otherTiming }: StudyResult): Record<string, Table> {
  const tables = buildResultTables(backtest, evaluation);
  if (otherTiming) {
    tables["look-ahead"] =
      record.timing === "strict"
        ? buildLookAheadTable(evaluation, otherTiming)
        : buildLookAheadTable(otherTiming, evaluation);
  }
  return tables;
}

/** Marks every row as as-published, so that the look-ahead bias is evident even if the file is copied elsewhere. */
function addTimingColumn(table: Table): Table {
  return {
    ...table,
    columns: [...table.columns, { name: "timing" }],
    rows: table.rows.map((row) => ({ ...row, timing: "as-published" })),
  };
}

export function buildStudyOutputs(result: StudyResult): StudyOutputs {
  const tables = buildTables(result);
  const files: Record<string, string> = {};
  for (const [name, table] of Object.entries(tables))
    files[`${name}.csv`] = formatCsv(result.record.timing === "strict" ? table : addTimingColumn(table));
  Object.assign(files, renderReportFiles(result, tables));
  const outputPaths = [...Object.keys(files), ...result.models.map(({ name }) => name)];
  files["run.json"] = serializeRunRecord(result.record, outputPaths);
  return { tables, files };
}
