// Encodes a panel as CSV or Parquet, a block of rows at a time, since one string could not hold a large panel.
import type { SchemaElement } from "hyparquet";
import { splitIntoChunks } from "../../util/collections.ts";
import { formatCsvLine } from "../../util/csv.ts";
import { type PanelColumnType, readCell, readValue } from "./columns.ts";
import type { MeasurePanel } from "./pipeline.ts";

const ROWS_PER_BLOCK = 10_000;

const PARQUET_TYPES: Record<PanelColumnType, Pick<SchemaElement, "type" | "converted_type">> = {
  text: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  // A CIK has up to ten digits.
  integer: { type: "INT64" },
  number: { type: "DOUBLE" },
  date: { type: "INT32", converted_type: "DATE" },
};

function encodeCsv({ columns, rows }: MeasurePanel): Promise<Uint8Array[]> {
  const encoder = new TextEncoder();
  const blocks = splitIntoChunks(rows, ROWS_PER_BLOCK).map((block) =>
    encoder.encode(block.map((row) => `${formatCsvLine(columns.map((column) => readCell(column, row)))}\n`).join("")),
  );
  return Promise.resolve([encoder.encode(`${formatCsvLine(columns.map(({ name }) => name))}\n`), ...blocks]);
}

async function encodeParquet({ columns, rows }: MeasurePanel): Promise<Uint8Array[]> {
  const { ByteWriter, ParquetWriter } = await import("hyparquet-writer");
  const schema = [
    { name: "root", num_children: columns.length },
    ...columns.map(({ name, type }) => ({ name, repetition_type: "OPTIONAL" as const, ...PARQUET_TYPES[type] })),
  ];
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({ writer: bytes, schema });
  for (const block of splitIntoChunks(rows, ROWS_PER_BLOCK)) {
    const columnData = columns.map((column) => ({
      name: column.name,
      data: block.map((row) => {
        const value = readValue(column, row) ?? null;
        return value !== null && column.type === "integer" ? BigInt(value) : value;
      }),
    }));
    await writer.write({ columnData, rowGroupSize: ROWS_PER_BLOCK });
  }
  await writer.finish();
  return [new Uint8Array(bytes.getBuffer())];
}

/** By file extension. Each returns the file's content in chunks. */
export const PANEL_ENCODERS: Record<string, (panel: MeasurePanel) => Promise<Uint8Array[]>> = {
  csv: encodeCsv,
  parquet: encodeParquet,
};
