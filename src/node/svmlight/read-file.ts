import { createReadStream, existsSync, statSync } from "node:fs";
import type { RowSource } from "../../api/rows.ts";
import { type SvmlightOptions, SvmlightReader } from "../../api/svmlight-reader.ts";
import { TenkayError } from "../../util/errors.ts";
import { loadSmallestLayout } from "../../wasm/linalg/layout.ts";
import { diskFiles } from "../disk-files.ts";

export type SvmlightFile = ReturnType<SvmlightReader["finish"]> & { source: RowSource };

/** The file may be gzipped. The path "-" is standard input. */
export async function readSvmlightFile(path: string, options: SvmlightOptions): Promise<SvmlightFile> {
  const sourceName = path === "-" ? "Standard input" : path;
  const { chunks, byteCount } = openInput(path);
  const reader = new SvmlightReader(sourceName, byteCount);
  for await (const chunk of chunks) reader.push(chunk);
  const data = reader.finish(options);
  const { x } = data;
  if (x.rows === 0) throw new TenkayError(`${sourceName} has no rows.`);
  return {
    ...data,
    source: { rowCount: x.rows, entryCount: x.values.length, load: (core) => loadSmallestLayout(core, x) },
  };
}

function openInput(path: string): { chunks: AsyncIterable<Uint8Array>; byteCount: number } {
  if (path === "-") return { chunks: process.stdin, byteCount: 0 };
  // A missing file is left to `diskFiles.stream`, whose error message is clearer than that of `statSync`.
  const stats = existsSync(path) ? statSync(path) : undefined;
  return { chunks: stats?.isFIFO() ? createReadStream(path) : diskFiles.stream(path), byteCount: stats?.size ?? 0 };
}
