// Recovers what a Parquet file's columns do not hold: pandas' index, heading levels and time zones, and partition keys.
import type { FileMetaData, SchemaElement } from "hyparquet";

interface PandasMetadata {
  index_columns?: unknown[];
  column_indexes?: { name: string | null }[];
  columns?: { field_name: string; metadata?: { timezone?: string } | null }[];
}

export type ParquetColumn =
  | { name: string; formatDate(date: Date): string }
  /** A partition key, which has the same value in every row of a file. */
  | { name: string; constant: string };

const PARTITION_DIRECTORY = /(?<=^|\/)([^/=]+)=([^/]*)\//g;
const NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
const TWO_LEVEL_HEADING = /^\('(.*)', '(.*)'\)$/;

function createDateFormatter({ logical_type: type }: SchemaElement, timeZone = "UTC"): (date: Date) => string {
  if (timeZone !== "UTC") {
    // Swedish dates are YYYY-MM-DD.
    const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short" });
    return (date) => format.format(date);
  }
  // An instant keeps its time, from which `findShiftedDate` detects a conversion from another time zone.
  const isInstant = type?.type === "TIMESTAMP" && type.isAdjustedToUTC;
  return (date) => date.toISOString().slice(0, isInstant ? undefined : 10);
}

/** Returns the header rows that pandas would write to CSV. */
function buildHead(names: string[], { column_indexes: levels = [] }: PandasMetadata): string[][] {
  const pairs = names.slice(1).map((name) => TWO_LEVEL_HEADING.exec(name)?.slice(1));
  if (levels.length !== 2 || TWO_LEVEL_HEADING.test(names[0]) || pairs.includes(undefined)) return [names];
  return [
    ...levels.map(({ name }, level) => [name ?? "", ...pairs.map((pair) => pair![level])]),
    [names[0], ...pairs.map(() => "")],
  ];
}

/** Lists the columns of the file at `path`: pandas' named index first, and partition keys last. */
export function readParquetLayout(
  path: string,
  metadata: FileMetaData,
  elements: SchemaElement[],
): { columns: ParquetColumn[]; head: string[][] } {
  const json = metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value;
  const pandas = JSON.parse(json ?? "{}") as PandasMetadata;
  const timeZones = new Map(pandas.columns?.map((column) => [column.field_name, column.metadata?.timezone]));
  const isIndex = ({ name }: SchemaElement): boolean =>
    !name.startsWith("__index_level_") && (pandas.index_columns?.includes(name) ?? false);
  const columns: ParquetColumn[] = elements
    .toSorted((a, b) => Number(isIndex(b)) - Number(isIndex(a)))
    .map((element) => ({ name: element.name, formatDate: createDateFormatter(element, timeZones.get(element.name)) }));
  for (const [, name, value] of path.matchAll(PARTITION_DIRECTORY)) {
    if (columns.some((column) => column.name === name)) continue;
    columns.push({ name, constant: value === NULL_PARTITION ? "" : decodeURIComponent(value) });
  }
  const names = columns.map(({ name }) => name);
  return { columns, head: buildHead(names, pandas) };
}
