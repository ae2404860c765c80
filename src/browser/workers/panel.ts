import type { Table } from "../../util/table.ts";
import { readCell } from "../../study/measure/columns.ts";
import type { DataDictionary } from "../../study/measure/dictionary.ts";
import { PANEL_ENCODERS } from "../../study/measure/formats.ts";
import type { MeasurePanel } from "../../study/measure/pipeline.ts";

const PREVIEW_ROW_COUNT = 10;

export interface PanelResult {
  dictionary: DataDictionary;
  preview: Table;
  /** The panel in each format, by file name. */
  files: Record<string, Blob>;
}

export async function encodePanel(panel: MeasurePanel): Promise<PanelResult> {
  const { columns, rows, dictionary } = panel;
  const files: PanelResult["files"] = {};
  for (const [extension, encode] of Object.entries(PANEL_ENCODERS))
    files[`panel.${extension}`] = new Blob((await encode(panel)) as BlobPart[]);
  const preview: Table = {
    title: "The first rows of the panel",
    columns: columns.map(({ name, type }) => ({ name, format: type === "number" ? "general" : "text" })),
    rows: rows
      .slice(0, PREVIEW_ROW_COUNT)
      .map((row) => Object.fromEntries(columns.map((column) => [column.name, readCell(column, row)]))),
  };
  return { dictionary, preview, files };
}
