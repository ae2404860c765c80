import type { Table } from "../util/table.ts";
import type { StudyResult } from "../study/result.ts";
import type { FormattedTable } from "./formatted-table.ts";

/** The data from which a report is rendered. */
export interface ReportInput extends StudyResult {
  tables: Record<string, Table>;
  /** The exported tables that have rows, formatted for display. */
  formattedTables: Map<string, FormattedTable>;
}
