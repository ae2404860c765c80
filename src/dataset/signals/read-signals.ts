// Reads `data.scores` and `data.vectors`: tables with a row per filing, or per filing and section.
import { formatDay } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import type { InputFile } from "../../io/input-file.ts";
import { createConflictError, type TableSource } from "../../io/source.ts";
import { createLabelField, createNumericField } from "../../io/table/header.ts";
import type { InputTable } from "../../io/table/input-table.ts";
import { type ReadPlan, readTable } from "../../io/table/read-table.ts";
import { createCikResolver } from "../../market/identifiers/cik-resolver.ts";
import { ID_COLUMNS, ID_FIELDS } from "../../market/identifiers/ids.ts";
import { type CorpusContext, createSectionReader } from "../corpus/filings-table.ts";
import { FILING_FIELDS } from "../corpus/metadata.ts";
import { readScoreColumns, readVectorColumns, selectSignalColumns } from "./signal-columns.ts";
import { type SignalRole, type SignalRow, type SignalTable } from "./signals.ts";

const { filed, section, form, company, sic, fiscalYearEnd, accession } = FILING_FIELDS;
export const SIGNAL_FIELDS = { ...ID_FIELDS, filed, section, form, company, sic, fiscalYearEnd, accession };

export interface SignalContext extends Pick<CorpusContext, "links" | "outcomeColumn"> {
  /** The columns of `data.scores` that the study ranks by. */
  scoreColumns?: readonly string[];
}

function readSignalFile(
  { input, options = {} }: TableSource,
  role: SignalRole,
  context: SignalContext,
): Promise<InputTable> {
  const { outcomeColumn, scoreColumns = [] } = context;
  // The outcome is always assigned to its own field, so that it cannot become a column of the vectors.
  const outcomeFields = outcomeColumn && {
    outcome: createNumericField(outcomeColumn.column),
    outcomeKnown: createLabelField(outcomeColumn.known),
  };
  const buildPlan = (plan: ReadPlan, { name }: { name: string }): ReadPlan =>
    selectSignalColumns(plan, name, role === "scores" ? scoreColumns : options.use);
  const fields = { ...SIGNAL_FIELDS, ...outcomeFields };
  return readTable(input, { fields, required: [ID_COLUMNS, ["filed"]], plan: buildPlan }, options);
}

/** Ignores a repeated row. @throws TenkayError if another row of the filing has other values. */
function addRow({ rowsByCik }: SignalTable, row: SignalRow): void {
  const firmRows = rowsByCik.getOrInsert(row.cik, []);
  const firstRow = firmRows.find((other) => other.filed === row.filed && other.section === row.section);
  if (!firstRow) firmRows.push(row);
  else if (!firstRow.values.every((value, index) => Object.is(value, row.values[index])))
    throw createConflictError(firstRow.origin, row.origin, `the filing of CIK ${row.cik} on ${formatDay(row.filed)}`);
}

/**
 * Concatenates the rows of `sources`.
 * @throws TenkayError if the tables have different columns, or two rows give different values for one filing.
 */
export async function readSignalTable(
  role: SignalRole,
  sources: TableSource[],
  context: SignalContext,
): Promise<{ signal: SignalTable; inputs: InputFile[] }> {
  const signal: SignalTable = { columnNames: [], rowsByCik: new Map() };
  const inputs: InputFile[] = [];
  for (const source of sources) {
    const table = await readSignalFile(source, role, context);
    const columns = role === "scores" ? readScoreColumns(table) : readVectorColumns(table);
    if (inputs.length === 0) signal.columnNames = columns.names;
    if (columns.names.join() !== signal.columnNames.join())
      throw new TenkayError(
        `${table.name} and ${inputs[0].path} must have the same vector columns, in the same order.`,
      );
    const days = table.readDays("filed", { required: true });
    const [resolveCik, readSection] = [createCikResolver(table, context.links), createSectionReader(table, source)];
    let unlinkedCount = 0;
    days.forEach((day, row) => {
      const [cik, rowSection] = [resolveCik(row, day), readSection(row)];
      if (cik === undefined) unlinkedCount++;
      if (cik === undefined) return;
      const values = columns.readRow(row);
      addRow(signal, { cik, filed: day, section: rowSection, values, origin: table.formatOrigin(row) });
    });
    if (unlinkedCount > 0)
      table.addWarning("unlinked-signals", `${unlinkedCount} rows were excluded because no link maps them to a CIK.`);
    const { names } = columns;
    table.notes.push(
      `Columns (${names.length}): ${(names.length > 8 ? [...names.slice(0, 7), `… ${names.at(-1)}`] : names).join(", ")}.`,
    );
    inputs.push(table.describe(role, `external ${role}`));
  }
  if (signal.rowsByCik.size === 0) throw new TenkayError(`${inputs[0].path} has no row that the study can use.`);
  return { signal, inputs };
}
