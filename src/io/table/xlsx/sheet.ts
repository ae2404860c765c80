// Reads a worksheet's cells into typed arrays.
import { withLabelDictionary } from "../../../wasm/csv-scanner.ts";
import {
  MIN_CELL_BYTES,
  SheetCellField,
  type SheetCells,
  SheetCellType,
  SheetScanner,
} from "../../../wasm/sheet-scanner.ts";
import { decodeContent, decodeInlineString, unescapeString } from "./xml.ts";

const MAX_COLUMN_COUNT = 16_384;
/** Excel's limit is 2 ** 20, which some other writers exceed. */
const MAX_ROW_COUNT = 2 ** 24;
const SCAN_BYTES = 1 << 18;
const MS_PER_DAY = 86_400_000;

/** The parts of a workbook that its cells refer to. */
export interface WorkbookContext {
  sharedStrings: string[];
  isDateByStyle: boolean[];
  /** The serial number of 1970-01-01. */
  epochSerial: number;
}

/** A date is a YYYY-MM-DD string, and an empty cell is "". */
type CellValue = number | string;

/** A workbook's dates have no time zone, so they are read as UTC. */
const formatTime = (time: number): string => new Date(time).toJSON()?.slice(0, 10) ?? "";

/** A sparse matrix of the cells that are not empty, in row-major order. */
export class Worksheet {
  rowCount = 0;
  columnCount = 0;
  /** The index of each row's first cell. */
  private readonly rowStarts: number[] = [];
  private cellCount = 0;
  private readonly columns: Uint16Array;
  /** Each cell's number, or its index in `texts`. */
  private readonly numbers: Float64Array;
  private readonly isText: Uint8Array;
  private readonly texts: string[] = [];

  /** @param maxCellCount The capacity, whose unused part takes no physical memory. */
  constructor(maxCellCount: number) {
    this.columns = new Uint16Array(maxCellCount);
    this.numbers = new Float64Array(maxCellCount);
    this.isText = new Uint8Array(maxCellCount);
  }

  /** `row` and `column` are 0-based, and must follow those of the previous call. */
  addCell(row: number, column: number, value: CellValue): void {
    const cell = this.cellCount++;
    while (this.rowCount <= row) this.rowCount = this.rowStarts.push(cell);
    if (column >= this.columnCount) this.columnCount = column + 1;
    this.columns[cell] = column;
    this.isText[cell] = typeof value === "string" ? 1 : 0;
    this.numbers[cell] = typeof value === "string" ? this.texts.push(value) - 1 : value;
  }

  getValue(row: number, column: number): CellValue {
    const { columns, numbers, isText } = this;
    const start = this.rowStarts[row];
    const end = row + 1 < this.rowCount ? this.rowStarts[row + 1] : this.cellCount;
    // The cell is at `start + column` unless an earlier cell of the row is empty.
    let cell = Math.min(start + column, end - 1);
    while (cell >= start && columns[cell] > column) cell--;
    if (cell < start || columns[cell] !== column) return "";
    return isText[cell] ? this.texts[numbers[cell]] : numbers[cell];
  }
}

/** Converts scanned cells to values, and adds them to `sheet`. */
class CellDecoder {
  private row = 1;
  private column = 0;
  private readonly dateBySerial = new Map<number, string>();
  private readonly inlineStringByCode = new Map<number, string>();
  private readonly sheet: Worksheet;
  private readonly context: WorkbookContext;
  private readonly contents: string[];

  /** @param contents The XML content of each dictionary code. */
  constructor(sheet: Worksheet, context: WorkbookContext, contents: string[]) {
    this.sheet = sheet;
    this.context = context;
    this.contents = contents;
  }

  addCells({ fields, values }: SheetCells): void {
    for (let cell = 0, offset = 0; cell < values.length; cell++, offset += SheetCellField.Count) {
      this.moveTo(fields[offset + SheetCellField.Row], fields[offset + SheetCellField.Column]);
      const type = fields[offset + SheetCellField.Type];
      const style = fields[offset + SheetCellField.Style];
      const value = fields[offset + SheetCellField.IsText]
        ? this.decodeText(type, style, values[cell])
        : this.decodeNumber(type, style, values[cell]);
      if (value !== "") this.sheet.addCell(this.row - 1, this.column - 1, value);
    }
  }

  private moveTo(row: number, column: number): void {
    if (row < this.row || (row === this.row && column <= this.column))
      throw new Error(
        `Out-of-place <c/> at row ${row} col ${column} follows <c/> at row ${this.row} col ${this.column}`,
      );
    this.row = row;
    this.column = column;
    if (row > MAX_ROW_COUNT || column < 1 || column > MAX_COLUMN_COUNT) this.throwCellError("ADDRESS_INVALID");
  }

  private throwCellError(code: string): never {
    throw new Error(`<c/> at row ${this.row}, col ${this.column}: ${code}`);
  }

  private decodeNumber(type: number, style: number, value: number): CellValue {
    const { sharedStrings, isDateByStyle, epochSerial } = this.context;
    if (type === SheetCellType.SharedString) return sharedStrings[value] ?? this.throwCellError("VALUE_INVALID");
    if (type === SheetCellType.Boolean)
      return value === 0 || value === 1 ? String(value === 1) : this.throwCellError("VALUE_INVALID");
    if (style < 0 || !(isDateByStyle[style] ?? this.throwCellError("FORMAT_INVALID"))) return value;
    let date = this.dateBySerial.get(value);
    if (date === undefined)
      this.dateBySerial.set(value, (date = formatTime(Math.floor((value - epochSerial) * MS_PER_DAY))));
    return date;
  }

  private decodeText(type: number, style: number, code: number): CellValue {
    if (type === SheetCellType.InlineString)
      return this.inlineStringByCode.getOrInsertComputed(code, () => decodeInlineString(this.contents[code]).trim());
    if (type === SheetCellType.Error) return "";
    if (type === SheetCellType.Invalid) this.throwCellError("TYPE_INVALID");
    const text = decodeContent(this.contents[code]);
    if (type === SheetCellType.FormulaString) return unescapeString(text).trim();
    const value = type === SheetCellType.Date ? Date.parse(text) : Number(text);
    if (Number.isNaN(value)) this.throwCellError("VALUE_INVALID");
    return type === SheetCellType.Date ? formatTime(value) : this.decodeNumber(type, style, value);
  }
}

/** @param byteLength An upper bound of the total length of `chunks`, which hold a worksheet's XML. */
export function readWorksheet(
  chunks: AsyncIterable<Uint8Array>,
  byteLength: number,
  context: WorkbookContext,
): Promise<Worksheet> {
  return withLabelDictionary(byteLength, async (dictionary) => {
    const sheet = new Worksheet(Math.ceil(byteLength / MIN_CELL_BYTES));
    const [scanner, decoder] = [new SheetScanner(dictionary), new CellDecoder(sheet, context, dictionary.texts)];
    let pending: Uint8Array[] = [];
    let [newBytes, remainingBytes] = [0, 0];
    const scanPending = (): void => {
      pending = [scanner.scan(pending, (cells) => decoder.addCells(cells))];
      [newBytes, remainingBytes] = [0, pending[0].length];
    };
    for await (const chunk of chunks) {
      pending.push(chunk);
      newBytes += chunk.length;
      // An incomplete cell is rescanned only after the pending bytes have doubled, which keeps the time linear.
      if (newBytes >= Math.max(SCAN_BYTES, remainingBytes)) scanPending();
    }
    scanPending();
    if (!scanner.isComplete) throw new Error("a worksheet ends before its sheetData element does");
    return sheet;
  });
}
