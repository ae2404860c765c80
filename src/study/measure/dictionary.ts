import { VERSION } from "#build-info";
import { computeSha256 } from "../../util/digest.ts";
import type { InputFile } from "../../io/input-file.ts";
import { isForwardLookingColumn } from "../../market/event-columns.ts";
import type { NamedList } from "../../text/lexicons/named-lists.ts";
import type { PanelColumn, PanelColumnType } from "./columns.ts";
import type { PanelRow } from "./rows.ts";

/** Describes a panel's columns and everything that it was computed from. */
export interface DataDictionary {
  /** The version of tenkay. */
  version: string;
  rowCount: number;
  columns: { name: string; type: PanelColumnType; description: string; looksPastFilingDate: boolean }[];
  /** `sha256` covers the entries, sorted and joined by newlines. */
  lists: { name: string; sources: string[]; entryCount: number; sha256: string }[];
  inputs: Omit<InputFile, "warnings">[];
  /** One hash of the content hashes of all measured documents, in row order. */
  documentsSha256: string;
  warnings: string[];
}

export async function buildDataDictionary(
  { columns, rows, warnings }: { columns: PanelColumn[]; rows: PanelRow[]; warnings: string[] },
  lists: NamedList[],
  inputs: InputFile[],
): Promise<DataDictionary> {
  return {
    version: VERSION,
    rowCount: rows.length,
    columns: columns.map(({ name, type, description }) => ({
      name,
      type,
      description,
      looksPastFilingDate: isForwardLookingColumn(name),
    })),
    lists: await Promise.all(
      lists.map(async ({ name, sources, entries }) => ({
        name,
        sources,
        entryCount: entries.length,
        sha256: await computeSha256(entries.toSorted().join("\n")),
      })),
    ),
    inputs: inputs.map(({ role, path, readAs, rows, sha256, notes }) => ({ role, path, readAs, rows, sha256, notes })),
    documentsSha256: await computeSha256(rows.map(({ text }) => text?.hash).join()),
    warnings,
  };
}
