// Each limit is well above real use. CRSP's whole daily file has about 110 million rows.
import { TenkayError } from "../../util/errors.ts";
import { formatMebibytes } from "../limits.ts";

const MEBIBYTE = 2 ** 20;

const MAX_ROW_COUNT = 150_000_000;
export const MAX_ROW_BYTES = 128 * MEBIBYTE;
/** For the formats that cannot be streamed: workbooks, archives, Parquet and JSON. */
const MAX_WHOLE_FILE_BYTES = 2000 * MEBIBYTE;
/** A compressed table has no random access, so its documents stay in memory. */
export const MAX_INLINE_TEXT_LENGTH = 1024 * MEBIBYTE;
/** Months from each security's first to its last, over all securities. CRSP has 5 million. */
export const MAX_SECURITY_MONTHS = 100_000_000;

export function checkRowCount(rowCount: number, name: string): void {
  if (rowCount <= MAX_ROW_COUNT) return;
  throw new TenkayError(`${name} has more than ${MAX_ROW_COUNT / 1e6} million rows. Split it into several files.`);
}

export function checkWholeFileBytes(byteCount: number, name: string): void {
  if (byteCount <= MAX_WHOLE_FILE_BYTES) return;
  const limit = formatMebibytes(MAX_WHOLE_FILE_BYTES);
  throw new TenkayError(`${name} is larger than ${limit}. Split it, or save it as CSV or JSONL.`);
}

export function checkRowBytes(byteCount: number, origin: string): void {
  if (byteCount <= MAX_ROW_BYTES) return;
  throw new TenkayError(`${origin} is longer than ${formatMebibytes(MAX_ROW_BYTES)}. Is a closing quote missing?`);
}
