// Detects a table's file format from its content, because file extensions are unreliable.
import { computeSha256 } from "../../util/digest.ts";
import { TenkayError } from "../../util/errors.ts";
import { type FileSource, isGzip } from "../../util/files.ts";
import type { TablePart } from "./archive.ts";
import { transcodeToUtf8 } from "./encoding.ts";
import { BufferedReader } from "./buffered-reader.ts";
import { openCsvTable } from "./csv.ts";
import type { RawTable } from "./raw-table.ts";
import { createObjectTable, type RowObject, formatCellValue } from "./values.ts";

/** A file, or rows in memory with a name for messages. */
export type TableInput = { files: FileSource; path: string } | { name: string; rows: readonly object[] };

export const getInputName = (input: TableInput): string => ("path" in input ? input.path : input.name);

export interface OpenedTable {
  parts: TablePart[];
  /** It can run while a part is read. `close` cancels it. */
  computeHash(): Promise<string>;
  close(): Promise<void>;
}

/** Counts the requested fields that the leading rows have headings for. */
type FieldMatchCounter = (head: string[][]) => number;

/** Whether the file's content supports random access. */
async function isSeekable(files: FileSource, path: string): Promise<boolean> {
  return files.readPart !== undefined && !isGzip(await files.readPart(path, 0, 2));
}

const decodeSignature = (reader: BufferedReader): string => String.fromCharCode(...reader.prefix.subarray(0, 256));

/** Stata 13 and later, then the little-endian formats 113 to 115 of Stata 8 to 12. */
const STATA_SIGNATURES = ["<stata_dta>", "q\x02\x01", "r\x02\x01", "s\x02\x01"];
/** A sas7bdat file, then a transport file. */
const SAS_SIGNATURES = [`${"\0".repeat(12)}\xc2\xea\x81\x60`, "HEADER RECORD*******"];

function describeUnsupportedFormat(signature: string): string | undefined {
  if (/^(\xef\xbb\xbf)?\s*$/.test(signature) && signature.length < 256) return "is empty. Export it again.";
  if (/^(\xff\xfe|\xfe\xff)/.test(signature))
    return `is UTF-16 text. Save it as UTF-8, or set \`encoding: utf-16${signature[0] === "\xff" ? "le" : "be"}\`.`;
  if (signature.startsWith("\xd0\xcf\x11\xe0")) return "is an old or encrypted Excel file. Save it as xlsx or CSV.";
  if (/^\s*<(!doctype|html|\?xml)/i.test(signature)) return "is a web page, not a table. Download it again.";
  if (STATA_SIGNATURES.some((prefix) => signature.startsWith(prefix))) {
    return "is a Stata file. Export it as CSV: in Stata, run `export delimited using FILE.csv`.";
  }
  if (SAS_SIGNATURES.some((prefix) => signature.startsWith(prefix))) {
    return 'is a SAS file. Export it as CSV: in SAS, run `proc export data=NAME outfile="FILE.csv" dbms=csv; run;`.';
  }
  if (signature.slice(0, 16).includes("\0") || signature.startsWith("\x1f\x8b")) {
    return "is not a table that tenkay can read. Save it as CSV, xlsx, Parquet or JSONL.";
  }
  return undefined;
}

async function openRawTable(
  reader: BufferedReader,
  files: FileSource,
  countMatchedFields: FieldMatchCounter,
  encoding?: string,
  seekablePath?: string,
): Promise<RawTable> {
  if (decodeSignature(reader).startsWith("PAR1")) {
    return (await import("./parquet.ts")).openParquetTable(reader, files, seekablePath);
  }
  // Transcoding changes byte offsets, so documents cannot be read from the file by range.
  if (encoding !== undefined) return openTextTable(await transcodeToUtf8(reader, encoding), countMatchedFields);
  return { ...(await openTextTable(reader, countMatchedFields, seekablePath)), assumesUtf8: true };
}

async function openTextTable(
  reader: BufferedReader,
  countMatchedFields: FieldMatchCounter,
  seekablePath?: string,
): Promise<RawTable> {
  const signature = decodeSignature(reader);
  const problem = describeUnsupportedFormat(signature);
  if (problem) throw new TenkayError(`${reader.name} ${problem}`);
  if (/^(\xef\xbb\xbf)?\s*(\{|\[\s*[[{\]])/.test(signature)) {
    return (await import("./json.ts")).openJsonTable(reader, seekablePath);
  }
  return openCsvTable(reader, countMatchedFields, seekablePath);
}

export async function openTable(
  input: TableInput,
  countMatchedFields: FieldMatchCounter,
  encoding?: string,
): Promise<OpenedTable> {
  if ("rows" in input) {
    const rows = input.rows as RowObject[];
    const rawTable = createObjectTable(input.name, "rows in memory", rows);
    const [keys] = rawTable.head;
    const computeHash = async (): Promise<string> => {
      const hashes = [];
      // In blocks, since one string could not hold a large table.
      for (let rowIndex = 0; rowIndex < rows.length; rowIndex += 500) {
        const block = rows.slice(rowIndex, rowIndex + 500).map((row) => keys.map((key) => formatCellValue(row[key])));
        hashes.push(await computeSha256(JSON.stringify(block)));
      }
      return computeSha256(JSON.stringify([keys, hashes]));
    };
    return { parts: [{ rawTable }], computeHash, close: () => Promise.resolve() };
  }
  const { files, path } = input;
  const reader = await BufferedReader.open(path, files.stream(path));
  try {
    let parts: TablePart[];
    if (decodeSignature(reader).startsWith("PK\x03\x04")) {
      const { readArchiveParts } = await import("./archive.ts");
      parts = await readArchiveParts(path, await reader.readAll(), files, (member) =>
        openRawTable(member, files, countMatchedFields, encoding),
      );
    } else {
      const seekablePath = (await isSeekable(files, path)) ? path : undefined;
      if (seekablePath !== undefined) {
        reader.byteLength = await files.getSize?.(path);
        reader.reopenTransient = files.streamTransient?.bind(files, path);
      }
      parts = [{ rawTable: await openRawTable(reader, files, countMatchedFields, encoding, seekablePath) }];
    }
    const hashController = new AbortController();
    return {
      parts,
      computeHash: () => files.computeSha256(path, hashController.signal),
      close() {
        hashController.abort();
        return reader.close();
      },
    };
  } catch (error) {
    await reader.close();
    throw error;
  }
}
