import type { Day } from "../../util/calendar.ts";
import { TenkayError } from "../../util/errors.ts";
import { createWarning, type Diagnostic, type DiagnosticLocation, formatLocation } from "../diagnostic.ts";
import { CellKind } from "../../wasm/csv-scanner.ts";
import type { TextSource } from "../text-source.ts";
import type { InputFile } from "../input-file.ts";
import { type CodeArray, decodeCodes, mapCodes } from "./codes.ts";
import { type DateOrder, type ParsedDate, parseDate, resolveExcelSerials } from "./dates.ts";
import type { RawTableBody, RawColumn, ColumnType, RawTable } from "./raw-table.ts";
import type { ColumnNames } from "./header.ts";
import { isMissing } from "./missing.ts";
import { isListText, parseListText } from "./number-lists.ts";
import { type DecimalMark, NumberReader, type NumberOptions, type NumericColumn } from "./numbers.ts";
import { findShiftedDate } from "./utc-shift.ts";

/** The user's options for reading a table. */
export interface TableOptions {
  sheet?: string;
  columns?: ColumnNames;
  dates?: DateOrder;
  decimal?: DecimalMark;
  /** A WHATWG encoding label. The default is UTF-8. */
  encoding?: string;
}

/** The sentinel for a missing value in a column of days. */
export const NO_DAY = -(2 ** 31);

export interface DateOptions {
  required?: boolean;
  /** Whether a month without a day is accepted. It is read as the month's last day. */
  months?: boolean;
  /** Additional markers for a missing date. */
  missing?: RegExp;
}

interface DateCell {
  date: ParsedDate;
  text: string;
  row: number;
}

export interface InputTableInit {
  rawTable: Pick<RawTable, "name" | "format" | "defaultsToDecimalPoint">;
  /** The text above the header. */
  preamble: string;
  /** The field and the heading of each of the body's columns. */
  selections: { field: string; heading: string }[];
  body: RawTableBody;
  rowNumbers?: Int32Array;
  options: TableOptions;
  sha256: string;
  notes: string[];
}

/** The requested columns of a user's table, by field. Errors name the file, the row and the value. */
export class InputTable {
  readonly name: string;
  readonly rowCount: number;
  readonly preamble: string;
  /** What was skipped, converted or assumed, in sentences for the user. */
  readonly notes: string[];
  readonly warnings: Diagnostic[] = [];
  /** Returns a row's file and row number. The closure does not retain the table's cells. */
  readonly getLocation: (row: number) => DiagnosticLocation;
  /** Formats a row's location for a message. The closure does not retain the table's cells. */
  readonly formatOrigin: (row: number) => string;
  private readonly columnByField: Map<string, number>;
  private readonly numberReader: NumberReader;
  private readonly numericColumnCache = new Map<string, NumericColumn>();
  private dateOrder?: DateOrder;
  private readonly init: InputTableInit;

  constructor(init: InputTableInit) {
    this.init = init;
    const { rawTable, body, options } = init;
    this.name = rawTable.name;
    this.rowCount = body.rowCount;
    this.preamble = init.preamble;
    this.notes = init.notes;
    this.getLocation = createRowLocator(rawTable.name, body.firstRowNumber, init.rowNumbers);
    this.formatOrigin = createOriginFormatter(this.getLocation);
    this.columnByField = new Map(init.selections.map(({ field }, index) => [field, index]));
    this.dateOrder = options.dates;
    const numericColumns = body.columns.filter((column) => column.type === "number");
    this.numberReader = new NumberReader(body.texts, numericColumns, rawTable.defaultsToDecimalPoint, options.decimal);
  }

  get fields(): string[] {
    return [...this.columnByField.keys()];
  }

  has(field: string): boolean {
    return this.columnByField.has(field);
  }

  /** Returns the heading as the file spells it, or "" if the table lacks the field. */
  getHeading(field: string): string {
    return this.init.selections[this.columnByField.get(field) ?? -1]?.heading ?? "";
  }

  addWarning(code: string, message: string, { row, hint }: { row?: number; hint?: string } = {}): void {
    const location = row === undefined ? { file: this.name } : this.getLocation(row);
    this.warnings.push(createWarning(code, message, { ...location, hint }));
  }

  throwCellError(row: number, field: string, cellText: string, problem: string): never {
    const cell = cellText
      ? JSON.stringify(cellText.length > 60 ? `${cellText.slice(0, 60)}…` : cellText)
      : "the empty cell";
    throw new TenkayError(
      `${this.formatOrigin(row)}: ${cell} in column "${this.getHeading(field) || field}" ${problem}`,
    );
  }

  /** Each cell's text; all empty if the table lacks the field. */
  readTexts(field: string): string[] {
    const { texts } = this.init.body;
    if (!this.has(field)) return new Array<string>(this.rowCount).fill("");
    const { codes } = this.getColumn(field, "label");
    const cells = new Array<string>(codes.length);
    for (let row = 0; row < codes.length; row++) cells[row] = texts[codes[row]];
    return cells;
  }

  /** Returns the texts that occur in a column. The result can contain duplicates. */
  listDistinctTexts(field: string): string[] {
    const texts: string[] = [];
    this.decode(field, new Uint8Array(this.rowCount), (text) => texts.push(text));
    return texts;
  }

  /**
   * Fills `output` with the parsed value of each cell. `parse` is called once per dictionary code, and receives a
   * missing-value marker such as "NA" as "" unless `isLiteral` is true.
   */
  decode<T extends CodeArray>(
    field: string,
    output: T,
    parse: (text: string, row: number) => number,
    isLiteral = false,
  ): T {
    const { texts } = this.init.body;
    const { codes } = this.getColumn(field, "label");
    return decodeCodes(codes, texts.length, output, (row) => {
      const text = texts[codes[row]];
      return parse(!isLiteral && isMissing(text) ? "" : text, row);
    });
  }

  hasNumbers(field: string): boolean {
    return this.numberReader.hasNumbers(this.getColumn(field, "number"));
  }

  /** NaN where a cell has no value. */
  readNumbers(field: string, options: NumberOptions = {}): NumericColumn {
    const fail = (row: number, cellText: string, problem: string): never =>
      this.throwCellError(row, field, cellText, problem);
    const numbers =
      this.numericColumnCache.get(field) ?? this.numberReader.read(this.getColumn(field, "number"), options, fail);
    this.numericColumnCache.set(field, numbers);
    return numbers;
  }

  /**
   * Whether these columns, which must have been read already, have percent signs.
   * @throws TenkayError if only some of them do.
   */
  hasPercentSigns(fields: string[]): boolean {
    const percentField = fields.find((field) => this.readNumbers(field).hasPercentSigns);
    const lacksPercentSigns = ({ values, hasPercentSigns }: NumericColumn): boolean =>
      !hasPercentSigns && values.some(Boolean);
    const nonPercentField = percentField && fields.find((field) => lacksPercentSigns(this.readNumbers(field)));
    if (!nonPercentField) return percentField !== undefined;
    throw new TenkayError(
      `${this.name}: column "${this.getHeading(percentField)}" has percent signs, and "${this.getHeading(nonPercentField)}" has none. Write all the same way.`,
    );
  }

  /** Whether any cell of a number column holds a list of numbers. */
  hasLists(field: string): boolean {
    const { kinds, values, lists } = this.getColumn(field, "number");
    const { texts } = this.init.body;
    return Boolean(lists?.size) || kinds.some((kind, row) => kind === CellKind.Text && isListText(texts[values[row]]));
  }

  /** Reads a number column whose cells are lists of finite numbers. Undefined where a cell has no value. */
  readLists(field: string): (Float32Array | undefined)[] {
    const { kinds, values, lists } = this.getColumn(field, "number");
    return Array.from(kinds, (kind, row) => {
      const text = kind === CellKind.Text ? this.init.body.texts[values[row]] : String(values[row]);
      if (kind === CellKind.Blank || isMissing(text)) return undefined;
      const list = (kind === CellKind.Text && lists?.get(values[row])) || parseListText(text);
      if (list?.every(Number.isFinite)) return list;
      return this.throwCellError(
        row,
        field,
        text,
        "is not a list of finite numbers. Write it in full, as [0.1, -0.2].",
      );
    });
  }

  readDocuments(field: string): (TextSource | undefined)[] {
    return this.getColumn(field, "document").sources;
  }

  /** Returns NO_DAY for a missing value. The first unambiguous date determines the field order for the whole table. */
  readDays(field: string, { required, months, missing }: DateOptions = {}): Int32Array {
    const dates: DateCell[] = [];
    const days = this.decode(field, new Int32Array(this.rowCount), (text, row) => {
      if (text && !missing?.test(text)) return dates.push({ date: parseDate(text), text, row });
      return required ? this.throwCellError(row, field, text, "needs a date. Fill it in, or remove the row.") : 0;
    });
    const parsedDays = this.resolveDates(dates, months, (row, text, problem) =>
      this.throwCellError(row, field, text, problem),
    );
    return mapCodes(days, new Int32Array([NO_DAY].concat(parsedDays)), days);
  }

  /** The days of headings that are dates. */
  parseHeadingDays(headings: string[]): Day[] {
    const dates = headings.map((text, row) => ({ date: parseDate(text), text, row }));
    return this.resolveDates(dates, true, (_, text, problem) => {
      throw new TenkayError(`${this.name}: the heading "${text}" ${problem}`);
    });
  }

  /** The record of this file for a run's list of inputs. */
  describe(role: string, layout: string): InputFile {
    const { rawTable, sha256 } = this.init;
    return {
      role,
      path: this.name,
      readAs: `${layout}; ${rawTable.format}`,
      rows: this.rowCount,
      sha256,
      notes: this.notes,
      warnings: this.warnings,
    };
  }

  private resolveDates(
    dates: DateCell[],
    months: boolean | undefined,
    fail: (row: number, text: string, problem: string) => never,
  ): Day[] {
    resolveExcelSerials(dates.map(({ date }) => date));
    for (const { date, text, row } of dates) {
      const { problem = "is not a date. Write it as YYYY-MM-DD." } = date;
      if ((date["day-first"] ?? date["month-first"]) === undefined) fail(row, text, problem);
      if (date.isMonth && !months) fail(row, text, "names a month, and the day is needed.");
      if (date["day-first"] === undefined) this.dateOrder ??= "month-first";
      if (date["month-first"] === undefined) this.dateOrder ??= "day-first";
    }
    const days = dates.map(({ date, text, row }) => {
      if (!this.dateOrder && date["day-first"] !== date["month-first"]) {
        const hint = "Set `dates: day-first` or `dates: month-first`.";
        fail(row, text, `may have the day or the month first, and no other date tells. ${hint}`);
      }
      return (
        date[this.dateOrder ?? "day-first"] ??
        fail(row, text, `cannot be read ${this.dateOrder}, as the table's dates are. Write every date the same way.`)
      );
    });
    const shiftedDate =
      dates[
        findShiftedDate(
          dates.map(({ date }) => date),
          days,
        )
      ];
    if (!shiftedDate) return days;
    return fail(
      shiftedDate.row,
      shiftedDate.text,
      "is the start or end of a day in another time zone, converted to UTC, so its date is off by one day and may be in the wrong month. " +
        "Export the local dates, as YYYY-MM-DD.",
    );
  }

  private getColumn<Type extends ColumnType>(field: string, type: Type): Extract<RawColumn, { type: Type }> {
    const column = this.init.body.columns[this.columnByField.get(field) ?? -1] as RawColumn | undefined;
    if (column?.type !== type) throw new Error(`"${field}" was not read as a ${type} column of ${this.name}.`);
    return column as Extract<RawColumn, { type: Type }>;
  }
}

function createRowLocator(file: string, firstRowNumber: number, rowNumbers?: Int32Array): InputTable["getLocation"] {
  return (row) => ({ file, row: rowNumbers?.[row] ?? firstRowNumber + row });
}

function createOriginFormatter(getLocation: InputTable["getLocation"]): (row: number) => string {
  return (row) => formatLocation(getLocation(row));
}
