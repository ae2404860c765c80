// Each run adds to a corpus, so its tables keep their existing rows, including values that the user has filled in.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { formatCsvRows } from "../format-csv-rows.ts";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";
import type { Cell } from "../../util/table.ts";
import { writeAtomically } from "../write-atomically.ts";
import { type CorpusEntry, FILINGS_COLUMNS, REVIEW_COLUMNS } from "./corpus.ts";

type Row = Record<string, Cell>;

const TABLE_COLUMNS = {
  filings: FILINGS_COLUMNS,
  missing: ["file", "section", "status", "reason"],
  review: REVIEW_COLUMNS,
};

function readExistingRows(directory: string, table: keyof typeof TABLE_COLUMNS): Row[] {
  const path = join(directory, `${table}.csv`);
  if (!existsSync(path)) return [];
  const rows = csvParse(new TextDecoder().decode(readFileSync(path)));
  if (rows.columns.join() === TABLE_COLUMNS[table].join()) return rows;
  throw new TenkayError(
    `${path} does not have the columns that extract writes, and would be overwritten. Pass a different --out directory.`,
  );
}

/**
 * Call this before extracting, so that the command fails early.
 * @throws {TenkayError} If `directory` cannot be created, or holds a table with other columns that would be
 * overwritten.
 */
export function createCorpusDirectory(directory: string): void {
  readExistingRows(directory, "filings");
  readExistingRows(directory, "missing");
  readExistingRows(directory, "review");
  try {
    mkdirSync(directory, { recursive: true });
  } catch (cause) {
    throw new TenkayError(`Cannot write to ${directory}: ${getErrorMessage(cause)}`, { cause });
  }
}

/** Keeps the first row for each key. */
function deduplicateRows(rows: Row[], getKey: (row: Row) => Cell): Row[] {
  const rowsByKey = new Map<Cell, Row>();
  for (const row of rows) if (!rowsByKey.has(getKey(row))) rowsByKey.set(getKey(row), row);
  return [...rowsByKey.values()];
}

export function writeCorpusTables(directory: string, entries: [file: string, entry: CorpusEntry][]): void {
  const addedRows = entries.flatMap(([, entry]) => entry.rows);
  const addedMissingRows = entries.flatMap(([file, entry]) => entry.missing.map((section) => ({ file, ...section })));
  const filings = deduplicateRows([...readExistingRows(directory, "filings"), ...addedRows], ({ path }) => path);
  const files = new Set<Cell>(entries.map(([file]) => file));
  const replaceRows = (table: keyof typeof TABLE_COLUMNS, rows: Row[]): Row[] => [
    ...readExistingRows(directory, table).filter(({ file }) => !files.has(file)),
    ...rows,
  ];
  const missing = replaceRows("missing", addedMissingRows);
  const review = replaceRows(
    "review",
    addedMissingRows.filter(({ warning }) => warning),
  );
  const formatTableFile = (name: keyof typeof TABLE_COLUMNS, rows: Row[]): [string, string] => [
    join(directory, `${name}.csv`),
    formatCsvRows(TABLE_COLUMNS[name], rows),
  ];
  writeAtomically([
    formatTableFile("filings", filings),
    formatTableFile("missing", missing),
    formatTableFile("review", review),
  ]);

  const path = join(directory, "filings.csv");
  console.error(
    `Filings read: ${entries.length}. Texts in ${path}: ${filings.length}; sections in missing.csv: ${missing.length}.`,
  );
  if (review.length > 0)
    console.error(
      `Sections of low confidence, left out of filings.csv: ${review.length}. See ${join(directory, "review.csv")}.`,
    );
  const unidentifiedRowCount = filings.filter(({ cik, filed }) => !cik || !filed).length;
  if (unidentifiedRowCount > 0) {
    console.error(
      `Rows without a cik or a filing date: ${unidentifiedRowCount}. Their files have no EDGAR header; fill both in before a study.`,
    );
  }
}
