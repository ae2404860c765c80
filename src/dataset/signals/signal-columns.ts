// Selects and parses the value columns of `data.scores` and `data.vectors`.
import { TenkayError } from "../../util/errors.ts";
import { createMissingHeadingError, toHeadingKey } from "../../io/table/header.ts";
import type { InputTable } from "../../io/table/input-table.ts";
import type { ReadPlan } from "../../io/table/read-table.ts";
import { NON_COVARIATE_HEADING } from "../../market/covariates.ts";
import { isForwardLookingColumn } from "../../market/event-columns.ts";
import type { SignalRow } from "./signals.ts";

const FIELD_PREFIX = "column ";

/** The value columns of one table. */
export interface SignalColumns {
  names: string[];
  readRow(row: number): SignalRow["values"];
}

/** Returns the index of the heading `name`, or -1. An exact match is preferred, as "car_-1" and "car_1" share a key. */
function findHeading(headings: string[], name: string): number {
  return headings.includes(name) ? headings.indexOf(name) : headings.map(toHeadingKey).indexOf(toHeadingKey(name));
}

/** Returns the headings that `plan` does not read, except those of dates, codes and returns after the filing. */
export function listCandidateHeadings({ header, selections }: ReadPlan): string[] {
  return header.headings.filter(
    (heading, index) =>
      toHeadingKey(heading) !== "" &&
      !NON_COVARIATE_HEADING.test(toHeadingKey(heading)) &&
      !isForwardLookingColumn(heading) &&
      !selections.some((selection) => selection.index === index),
  );
}

/**
 * Adds the columns `requestedNames` to `plan` or, by default, every column that may hold a vector's values.
 * @throws TenkayError if a requested column is missing, or if it measures returns after the filing date.
 */
export function selectSignalColumns(plan: ReadPlan, tableName: string, requestedNames?: readonly string[]): ReadPlan {
  const { headings } = plan.header;
  const selections = (requestedNames ?? listCandidateHeadings(plan)).map((name) => {
    const index = findHeading(headings, name);
    if (index < 0) throw createMissingHeadingError(tableName, name, headings, "a signal");
    if (headings.lastIndexOf(headings[index]) !== index)
      throw new TenkayError(`${tableName} has two columns called "${headings[index]}". Remove or rename one.`);
    if (isForwardLookingColumn(headings[index])) {
      throw new TenkayError(
        `${tableName}: the column "${headings[index]}" measures returns after the filing date, so using it as a signal is look-ahead. Choose another column.`,
      );
    }
    return { field: FIELD_PREFIX + name, index, type: "number" as const };
  });
  const otherSelections = plan.selections.filter(({ index }) => !selections.some((value) => value.index === index));
  return { ...plan, selections: [...otherSelections, ...selections] };
}

const listValueFields = (table: InputTable): string[] => table.fields.filter((field) => field.startsWith(FIELD_PREFIX));

export function readScoreColumns(table: InputTable): SignalColumns {
  const fields = listValueFields(table);
  const columns = fields.map((field) => table.readNumbers(field, { booleans: true }).values);
  return {
    names: fields.map((field) => field.slice(FIELD_PREFIX.length)),
    readRow: (row) => new Float64Array(columns.map((values) => values[row])),
  };
}

function readListColumn(table: InputTable, field: string): SignalColumns {
  const lists = table.readLists(field);
  const { length } = lists.find((list) => list !== undefined)!;
  const blankRow = new Float32Array(length).fill(NaN);
  return {
    names: Array.from({ length }, (_, index) => `${table.getHeading(field)} ${index + 1}`),
    readRow(row) {
      const list = lists[row] ?? blankRow;
      if (list.length === length) return list;
      throw new TenkayError(
        `${table.formatOrigin(row)}: the list in column "${table.getHeading(field)}" has ${list.length} values, and the first list has ${length}. Give every row the same length.`,
      );
    },
  };
}

function readNumericColumns(table: InputTable, fields: string[]): SignalColumns {
  const columns = fields.map((field) => table.readNumbers(field).values);
  return {
    names: fields.map((field) => table.getHeading(field)),
    readRow(row) {
      const vector = new Float32Array(columns.map((values) => values[row]));
      const blankIndex = vector.findIndex(Number.isNaN);
      if (blankIndex >= 0 && !vector.every(Number.isNaN))
        table.throwCellError(row, fields[blankIndex], "", "needs a number. Fill it in, or select columns with `use:`.");
      return vector;
    },
  };
}

/** Reads the table's one list column or, if it has none, its numeric columns. */
export function readVectorColumns(table: InputTable): SignalColumns {
  const fields = listValueFields(table);
  const listFields = fields.filter((field) => table.hasLists(field));
  if (listFields.length > 1) {
    const headings = listFields.map((field) => table.getHeading(field)).join(", ");
    throw new TenkayError(`${table.name} has several list columns: ${headings}. Select one with \`use:\`.`);
  }
  if (listFields.length === 1) return readListColumn(table, listFields[0]);
  const numericFields = fields.filter((field) => table.hasNumbers(field));
  if (numericFields.length === 0)
    throw new TenkayError(`${table.name} has no vectors. Add numeric columns, or one column of lists of numbers.`);
  return readNumericColumns(table, numericFields);
}
