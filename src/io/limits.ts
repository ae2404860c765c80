const MEBIBYTE = 2 ** 20;

/** One report or annual report exhibit, with its markup. Binaries and other exhibits do not count. */
export const MAX_DOCUMENT_BYTES = 256 * MEBIBYTE;

/** The lines of text in one such document. */
export const MAX_DOCUMENT_LINES = 2_000_000;

/** A whole submission once unpacked, binaries included. */
export const MAX_SUBMISSION_BYTES = 4096 * MEBIBYTE;

/** The total size decompressed from a zip archive into memory at once. */
export const MAX_UNZIPPED_BYTES = 1024 * MEBIBYTE;

export function formatMebibytes(bytes: number): string {
  return `${Math.ceil(bytes / MEBIBYTE)} MiB`;
}
