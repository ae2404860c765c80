import { TenkayError } from "../../util/errors.ts";
import { decodeCell, type LabelDictionary, RecordBatch, withLabelDictionary } from "../../wasm/csv-scanner.ts";
import type { ByteRange, TextSource } from "../text-source.ts";
import { createEncodingError } from "./encoding.ts";
import { checkRowBytes, checkRowCount } from "./limits.ts";
import { type BufferedReader, concatBytes, LINE_FEED, getBomLength } from "./buffered-reader.ts";
import {
  type RawTableBody,
  type RawColumn,
  type ColumnRequest,
  type RawTable,
  GrowableArray,
  HEAD_ROW_COUNT,
  createInlineSourceFactory,
} from "./raw-table.ts";

/** The comma is last so that it loses ties, because it is also used as a decimal mark. */
const FORMAT_BY_SEPARATOR = { "\t": "TSV", ";": "CSV with semicolons", "|": "text with bars", ",": "CSV" };
const ALL_RECORDS = -1;
/** Far more than the titles and footnotes of any table, so that the first short data row is among them. */
const MAX_SHORT_ROW_COUNT = 10_000;
/** Later rows can be shorter than the first ones. Unused capacity takes no physical memory. */
const RESERVE_FACTOR = 1.25;
const MAX_RESERVED_ROW_COUNT = 2 ** 25;
const strictDecoder = new TextDecoder("utf-8", { fatal: true });

/**
 * R's write.table starts each row with its name, and gives that column no heading. The names are distinct, and either
 * quoted or the row numbers.
 */
function hasRowNames([headings, ...rows]: string[][], prefix: Uint8Array): boolean {
  const dataRows = rows.filter((row) => row.some(Boolean));
  return (
    dataRows.some((row) => row.at(-1)) &&
    dataRows.every((row) => row.length === headings.length + 1) &&
    new Set(dataRows.map(([rowName]) => rowName)).size === dataRows.length &&
    (/^".*"\r?\n"/.test(new TextDecoder().decode(prefix)) ||
      (dataRows.length > 1 && dataRows.every(([rowName], index) => rowName === String(index + 1))))
  );
}

/** Returns the length of the longest run of rows that have the same field count, if that count exceeds 1. */
function countLongestUniformRun(head: string[][]): number {
  const widths = head.filter((row) => row.some(Boolean)).map((row) => row.length);
  let runLength = 0;
  return Math.max(
    0,
    ...widths.map(
      (columnCount, index) => (runLength = columnCount < 2 ? 0 : columnCount === widths[index - 1] ? runLength + 1 : 1),
    ),
  );
}

/**
 * Opens delimited text, choosing the separator that matches the most fields and then gives the most uniform rows.
 * @param seekablePath The file's path, if document cells can be read from it later by byte range.
 */
export function openCsvTable(
  input: BufferedReader,
  countMatchedFields: (head: string[][]) => number,
  seekablePath?: string,
): RawTable {
  const { name, prefix, isPrefixComplete } = input;
  const prefixBytes = concatBytes([prefix.subarray(getBomLength(prefix)), ...(isPrefixComplete ? [LINE_FEED] : [])]);
  const candidates = Object.entries(FORMAT_BY_SEPARATOR)
    .filter(([separator]) => separator === "," || prefixBytes.includes(separator.charCodeAt(0)))
    .map(([separator, format]) => {
      const head = RecordBatch.scan([prefixBytes], separator, HEAD_ROW_COUNT, (records) => records.readRows());
      return {
        separator,
        format,
        head,
        score: countMatchedFields(head) * (HEAD_ROW_COUNT + 1) + countLongestUniformRun(head),
      };
    })
    .filter(({ separator, head }) => separator === "," || countLongestUniformRun(head) > 0);
  const { separator, format, head } = candidates.reduce((best, other) => (other.score > best.score ? other : best));
  if (hasRowNames(head, prefixBytes)) head[0].unshift("");
  return {
    name,
    format,
    defaultsToDecimalPoint: separator === ",",
    head,
    read: (skippedRowCount, columnCount, requests, minCellCount = 0) =>
      withLabelDictionary(isPrefixComplete ? prefix.length : Infinity, async (dictionary) => {
        const offset =
          getBomLength(prefix) +
          (skippedRowCount &&
            RecordBatch.scan([prefixBytes], separator, skippedRowCount, (records) => records.consumedBytes));
        const reader = new CsvBodyReader(
          {
            name,
            separator,
            skippedRowCount,
            columnCount,
            minCellCount,
            dictionary,
            seekablePath,
            endOffset: input.byteLength,
          },
          requests,
          offset,
        );
        let position = 0;
        for await (const chunk of input.readTransientChunks()) {
          reader.add(chunk.subarray(Math.max(0, offset - position)));
          position += chunk.length;
        }
        return reader.finish();
      }),
  };
}

interface CsvLayout {
  name: string;
  separator: string;
  /** The number of rows above the body. */
  skippedRowCount: number;
  columnCount: number;
  minCellCount: number;
  dictionary: LabelDictionary;
  seekablePath?: string;
  /** The file offset at which the input ends, if it is known. */
  endOffset?: number;
}

interface ColumnCollector {
  add(records: RecordBatch): void;
  reserve?(rowCount: number): void;
  toColumn(): RawColumn;
}

class CsvBodyReader {
  private readonly collectors: ColumnCollector[];
  private readonly createInlineSource: (text: string) => TextSource;
  private pending: Uint8Array[] = [];
  private pendingBytes = 0;
  /**
   * An incomplete record is rescanned only after the pending bytes have doubled, which keeps the time linear in its
   * length.
   */
  private nextScanBytes = 0;
  private rowCount = 0;
  private lastWidth = 0;
  private readonly shortRows = new Map<number, number>();
  private readonly layout: CsvLayout;
  /** The file offset of the first pending byte. */
  private offset: number;

  constructor(layout: CsvLayout, requests: ColumnRequest[], offset: number) {
    this.layout = layout;
    this.offset = offset;
    this.createInlineSource = createInlineSourceFactory(layout.name);
    this.collectors = requests.map(({ index, type }) => {
      if (type === "label") return this.createLabelCollector(index);
      return type === "number" ? this.createNumberCollector(index) : this.createDocumentCollector(index);
    });
  }

  /** Does not retain `chunk`. */
  add(chunk: Uint8Array): void {
    this.pendingBytes += chunk.length;
    const isScanDue = this.pendingBytes >= this.nextScanBytes;
    this.pending.push(isScanDue ? chunk : new Uint8Array(chunk));
    if (isScanDue) this.scan();
  }

  finish(): RawTableBody {
    this.scan();
    if (this.pendingBytes > 0) {
      const previousWidth = this.lastWidth;
      const endsWithCarriageReturn = this.pending[0].at(-1) === 0x0d;
      this.pending.push(LINE_FEED);
      this.scan();
      if (this.pendingBytes > 0) throw new TenkayError(`${this.formatOrigin(0)} opens a quote that is never closed.`);
      if (
        !endsWithCarriageReturn &&
        this.lastWidth > 1 &&
        this.lastWidth < Math.min(previousWidth, this.layout.columnCount)
      ) {
        throw new TenkayError(`${this.formatOrigin(-1)} stops short, and the file with it. Export or copy it again.`);
      }
    }
    const columns = this.collectors.map((collector) => collector.toColumn());
    return {
      rowCount: this.rowCount,
      firstRowNumber: this.layout.skippedRowCount + 1,
      columns,
      texts: this.layout.dictionary.texts,
      shortRows: this.shortRows,
    };
  }

  private getRowNumber(record: number): number {
    return this.layout.skippedRowCount + this.rowCount + record + 1;
  }

  private formatOrigin(record: number): string {
    return `${this.layout.name}, row ${this.getRowNumber(record)}`;
  }

  private assertUtf8(cell: Uint8Array, record: number): void {
    try {
      strictDecoder.decode(cell);
    } catch {
      throw createEncodingError("The text", { file: this.layout.name, row: this.getRowNumber(record) });
    }
  }

  /** Allocates the columns for the row count that the first records imply, because growing them would copy them. */
  private reserveRows({ count, consumedBytes }: RecordBatch): void {
    const { endOffset = this.offset } = this.layout;
    const rowCount = Math.ceil((RESERVE_FACTOR * count * (endOffset - this.offset)) / consumedBytes);
    for (const collector of this.collectors) collector.reserve?.(Math.min(rowCount, MAX_RESERVED_ROW_COUNT));
  }

  private scan(): void {
    const { name, separator, columnCount } = this.layout;
    let remainder!: Uint8Array;
    const consumedBytes = RecordBatch.scan(this.pending, separator, ALL_RECORDS, (records) => {
      remainder = records.bytes.slice(records.consumedBytes);
      if (records.count === 0) return 0;
      const wideRecord = records.findOverlongRecord(columnCount);
      if (wideRecord >= 0) {
        throw new TenkayError(
          `${this.formatOrigin(wideRecord)} has ${records.countFields(wideRecord)} values, and the header has ${columnCount}. ` +
            `Put quotes around any value that holds ${JSON.stringify(separator)}.`,
        );
      }
      if (this.shortRows.size < MAX_SHORT_ROW_COUNT) {
        for (const record of records.findShortRecords(this.layout.minCellCount))
          this.shortRows.set(this.getRowNumber(record), records.countFields(record));
      }
      checkRowCount(this.rowCount + records.count, name);
      if (this.rowCount === 0) this.reserveRows(records);
      for (const collector of this.collectors) collector.add(records);
      this.rowCount += records.count;
      this.lastWidth = records.countFields(records.count - 1);
      return records.consumedBytes;
    });
    this.offset += consumedBytes;
    this.pending = [remainder];
    this.pendingBytes = remainder.length;
    this.nextScanBytes = 2 * this.pendingBytes;
    checkRowBytes(this.pendingBytes, this.formatOrigin(0));
  }

  private createLabelCollector(index: number): ColumnCollector {
    const codes = new GrowableArray<Int32Array>(Int32Array);
    return {
      add: (records) => codes.append(records.readLabels(index, this.layout.dictionary)),
      reserve: (rowCount) => codes.reserve(rowCount),
      toColumn: () => ({ type: "label", codes: codes.array }),
    };
  }

  private createNumberCollector(index: number): ColumnCollector {
    const [values, kinds] = [new GrowableArray<Float64Array>(Float64Array), new GrowableArray<Uint8Array>(Uint8Array)];
    let kindMask = 0;
    return {
      add: (records) => {
        const cells = records.readNumbers(index, this.layout.dictionary);
        values.append(cells.values);
        kinds.append(cells.kinds);
        kindMask |= cells.kindUnion;
      },
      reserve: (rowCount) => [values, kinds].forEach((array) => array.reserve(rowCount)),
      toColumn: () => ({ type: "number", values: values.array, kinds: kinds.array, kindUnion: kindMask }),
    };
  }

  private createDocumentCollector(index: number): ColumnCollector {
    const path = this.layout.seekablePath;
    const sources: (TextSource | undefined)[] = [];
    return {
      add: (records) => {
        for (let record = 0; record < records.count; record++) {
          const [start = 0, end = 0] = records.getCellBounds(record).subarray(2 * index);
          const range: ByteRange = [this.offset + start, this.offset + end];
          const cell = records.bytes.subarray(start, end);
          this.assertUtf8(cell, record);
          if (start === end) sources.push(undefined);
          else sources.push(path ? { kind: "cell", path, range } : this.createInlineSource(decodeCell(cell)));
        }
      },
      toColumn: () => ({ type: "document", sources }),
    };
  }
}
