import { TenkayError } from "../../util/errors.ts";
import type { FileSource } from "../../util/files.ts";
import { isZip, listZipMembers, unzip } from "../zip.ts";
import { BufferedReader } from "./buffered-reader.ts";
import type { RawTable } from "./raw-table.ts";

export const WORKBOOK_PATH = "xl/workbook.xml";

/** A sheet of a workbook, or a member of an archive. */
export interface TablePart {
  partName?: string;
  rawTable: RawTable;
}

/** Returns the tables in a zip file, which can be an xlsx workbook. */
export async function readArchiveParts(
  name: string,
  bytes: Uint8Array,
  files: FileSource,
  openMember: (member: BufferedReader) => Promise<RawTable>,
): Promise<TablePart[]> {
  if (listZipMembers(bytes, name).includes(WORKBOOK_PATH))
    return (await import("./xlsx/workbook.ts")).readWorkbookParts(name, bytes, files);
  const members = unzip(bytes, name);
  if (members.some((member) => member.name === "mimetype" || member.name === "xl/workbook.bin")) {
    throw new TenkayError(`${name} is a spreadsheet of a kind that tenkay cannot read. Save it as xlsx or CSV.`);
  }
  const parts: TablePart[] = [];
  for (const member of members.filter((member) => !/\.(pdf|docx?|html?|md)$/i.test(member.name))) {
    if (isZip(member.bytes)) throw new TenkayError(`${name} holds another archive, ${member.name}. Unpack it first.`);
    const rawTable = await openMember(
      await BufferedReader.open(members.length > 1 ? `${name}, ${member.name}` : name, member.bytes),
    );
    parts.push({ partName: member.name, rawTable: { ...rawTable, format: `zipped ${rawTable.format}` } });
  }
  return parts;
}
