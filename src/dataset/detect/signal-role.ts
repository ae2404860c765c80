// Distinguishes external scores and vectors from covariates, whose tables can have the same layout.
import { HeaderFinder } from "../../io/table/header.ts";
import type { RawTable } from "../../io/table/raw-table.ts";
import { ID_COLUMNS } from "../../market/identifiers/ids.ts";
import { SIGNAL_FIELDS } from "../signals/read-signals.ts";
import { listCandidateHeadings } from "../signals/signal-columns.ts";
import { createReadPlan } from "../../io/table/read-table.ts";
import { parseNumber } from "../../io/table/numbers.ts";
import type { TableDetection } from "./table-role.ts";

const VECTOR_NAME = /embed|vector/i;
const SCORE_NAME = /score|signal|tone|sentiment/i;

/** Detects a table of firms and filing dates whose file name or headings refer to scores or to vectors. */
export function detectSignals({ name, head, hasKeyRow }: RawTable): TableDetection | false {
  const finder = new HeaderFinder(SIGNAL_FIELDS);
  const header = hasKeyRow ? finder.matchRow(head, 0) : finder.find(head);
  const { columnsByField, headings, rowIndex } = header;
  if (!columnsByField.has("filed") || !ID_COLUMNS.some((column) => columnsByField.has(column))) return false;
  const candidates = listCandidateHeadings(createReadPlan(header, SIGNAL_FIELDS));
  const labels = [name.replace(/.*[/\\]/, ""), ...candidates];
  if (labels.some((label) => VECTOR_NAME.test(label))) return { role: "vectors", readAs: "external vectors" };
  const body = head.slice(rowIndex + 1);
  // The first rows of a Parquet file are not read.
  const columns = candidates.filter(
    (heading) => body.length === 0 || body.some((cells) => parseNumber(cells[headings.indexOf(heading)] ?? "")),
  );
  const hasScores = columns.length > 0 && labels.some((label) => SCORE_NAME.test(label));
  return hasScores && { role: "scores", readAs: "external scores", scoreColumns: columns };
}
