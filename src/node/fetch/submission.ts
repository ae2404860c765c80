import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import { isTenkayError, TenkayError } from "../../util/errors.ts";
import type { WasmRuntime } from "../../wasm/runtime.ts";
import type { IndexRow } from "../../filings/edgar/index-file.ts";
import { type ExtractedFiling, extractFiling } from "../../filings/extract.ts";
import { diskFiles } from "../disk-files.ts";
import { createTemporaryPath } from "../write-atomically.ts";
import { DownloadError } from "./client.ts";
import type { DownloadSession } from "./download.ts";
import type { EdgarClient } from "./edgar.ts";

const TAG_SEARCH_BYTES = 1024;

export function getRawSubmissionPath(download: DownloadSession, { accession }: IndexRow): string {
  return download.resolvePath("raw", `${accession}.txt.gz`);
}

/** Extracts a submission while it downloads, or from the raw copy that an earlier run saved. */
export async function fetchAndExtractFiling(
  download: DownloadSession,
  edgar: EdgarClient,
  core: WasmRuntime,
  row: IndexRow,
  keepRaw: boolean,
): Promise<ExtractedFiling> {
  const extract = async (source: AsyncIterable<Uint8Array>): Promise<ExtractedFiling> => {
    const filing = await extractFiling(core, verifyClosingTag(source), row.accession);
    // A maintenance or login page has neither a header nor any item.
    if (filing.header.accession || filing.items.some(({ status }) => status !== "absent")) return filing;
    throw new TenkayError("the reply is not a filing");
  };

  const rawPath = getRawSubmissionPath(download, row);
  if (existsSync(rawPath)) {
    return extract(diskFiles.stream(rawPath)).catch((error: unknown) => {
      throw isTenkayError(error) ? new DownloadError(`${rawPath} is damaged, so delete it`) : error;
    });
  }
  if (!keepRaw) return edgar.fetchSubmission(row, extract);

  const temporaryPath = createTemporaryPath(rawPath);
  mkdirSync(dirname(rawPath), { recursive: true });
  try {
    const filing = await edgar.fetchSubmission(row, async (body) => {
      await writeFile(
        temporaryPath,
        pipeline(body, createGzip(), () => {}),
      );
      return extract(diskFiles.stream(temporaryPath));
    });
    renameSync(temporaryPath, rawPath);
    return filing;
  } finally {
    rmSync(temporaryPath, { force: true });
  }
}

/**
 * Passes `source` through and throws if the submission's closing tag is missing. A proxy can truncate a response
 * without any HTTP error.
 */
async function* verifyClosingTag(source: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let [head, tail] = ["", ""];
  for await (const chunk of source) {
    if (head.length < TAG_SEARCH_BYTES) head += String.fromCharCode(...chunk.subarray(0, TAG_SEARCH_BYTES));
    tail = tail.slice(-TAG_SEARCH_BYTES) + String.fromCharCode(...chunk.subarray(-TAG_SEARCH_BYTES));
    yield chunk;
  }
  if (/<(SEC|IMS)-DOCUMENT>/.test(head) && !/<\/(SEC|IMS)-DOCUMENT>/.test(tail))
    throw new TenkayError("the reply is cut short");
}
