// The real MD&As of the text suites.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { resolveSharedPath } from "../harness.js";

export function listSectionPaths() {
  const table = readFileSync(resolveSharedPath("data/sp500/filings.csv"), "utf8");
  return table.match(/text\/\S+?\.gz/g).map((path) => resolveSharedPath(`data/sp500/${path}`));
}

export const readSection = (path) => gunzipSync(readFileSync(path));
