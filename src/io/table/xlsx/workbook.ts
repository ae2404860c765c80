// Opens the sheets of an xlsx workbook as tables.
import { range, sum } from "../../../util/collections.ts";
import { getErrorMessage, isTenkayError, TenkayError } from "../../../util/errors.ts";
import { type FileSource, normalizePath } from "../../../util/files.ts";
import { readZipEntries, streamZipEntry, type ZipEntry } from "../../zip-stream.ts";
import { checkUnzippedBytes } from "../../zip.ts";
import { type TablePart, WORKBOOK_PATH } from "../archive.ts";
import { concatBytes } from "../buffered-reader.ts";
import { HEAD_ROW_COUNT, type RawTable } from "../raw-table.ts";
import { createValueTable, formatCellValue } from "../values.ts";
import { readWorksheet, type WorkbookContext, type Worksheet } from "./sheet.ts";
import { findDateStyles } from "./styles.ts";
import { decodeRichTexts, findElements, unescapeString } from "./xml.ts";

const RELATIONSHIPS_PATH = "xl/_rels/workbook.xml.rels";
/** The serial number of 1970-01-01 in each of Excel's date systems. */
const [EPOCH_SERIAL_1900, EPOCH_SERIAL_1904] = [25_569, 24_107];

function createSheetTable(name: string, sheet: Worksheet): RawTable {
  const head = range(0, Math.min(HEAD_ROW_COUNT, sheet.rowCount)).map((row) =>
    range(0, sheet.columnCount).map((column) => formatCellValue(sheet.getValue(row, column))),
  );
  return createValueTable({ name, format: "xlsx", head }, sheet.rowCount, 1, (row, column) =>
    sheet.getValue(row, column),
  );
}

async function readSheetTables(name: string, entries: Map<string, ZipEntry>, files: FileSource): Promise<TablePart[]> {
  const readXml = async (path = ""): Promise<string> => {
    const entry = entries.get(path);
    return entry
      ? new TextDecoder().decode(concatBytes(await Array.fromAsync(streamZipEntry(entry, name, files))))
      : "";
  };
  const relationships = findElements(await readXml(RELATIONSHIPS_PATH), "Relationship").map(
    ({ Id: id, Type: type = "", Target: target = "" }) => ({
      id,
      type: type.slice(type.lastIndexOf("/") + 1),
      path: normalizePath(target.startsWith("/") ? target : `xl/${target}`),
    }),
  );
  const readPart = (partType: string): Promise<string> =>
    readXml(relationships.find(({ type }) => type === partType)?.path);
  const workbookXml = await readXml(WORKBOOK_PATH);
  const uses1904Dates = /^(1|true)$/.test(findElements(workbookXml, "workbookPr")[0]?.date1904 ?? "");
  const context: WorkbookContext = {
    sharedStrings: Array.from(decodeRichTexts(await readPart("sharedStrings")), (text) => text.trim()),
    isDateByStyle: findDateStyles(await readPart("styles")),
    epochSerial: uses1904Dates ? EPOCH_SERIAL_1904 : EPOCH_SERIAL_1900,
  };

  const sheets: { partName: string; sheet: Worksheet }[] = [];
  for (const { name: sheetName = "", id: sheetId } of findElements(workbookXml, "sheet")) {
    const relationship = relationships.find(({ id }) => id === sheetId);
    // A chart can be a sheet of its own.
    if (relationship && relationship.type !== "worksheet") continue;
    const entry = relationship && entries.get(relationship.path);
    if (!entry) throw new Error(`the sheet "${sheetName}" is missing`);
    const sheet = await readWorksheet(streamZipEntry(entry, name, files), entry.originalSize, context);
    sheets.push({ partName: unescapeString(sheetName), sheet });
  }
  return sheets.map(({ partName, sheet }) => ({
    partName,
    rawTable: createSheetTable(sheets.length > 1 ? `${name}, sheet "${partName}"` : name, sheet),
  }));
}

export async function readWorkbookParts(name: string, bytes: Uint8Array, files: FileSource): Promise<TablePart[]> {
  const entries = readZipEntries(bytes, name);
  checkUnzippedBytes(sum([...entries.values()].map(({ originalSize }) => originalSize)), name);
  return readSheetTables(name, entries, files).catch((cause: unknown) => {
    if (isTenkayError(cause)) throw cause;
    throw new TenkayError(`Cannot read ${name} as a workbook (${getErrorMessage(cause)}). Save it again.`, { cause });
  });
}
