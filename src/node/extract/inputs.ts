import { existsSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import { getErrorMessage } from "../../util/errors.ts";
import { isGzip } from "../../util/files.ts";
import { MAX_DOCUMENT_BYTES } from "../../io/limits.ts";
import { isFilingCandidate } from "../../filings/file-names.ts";
import { diskFiles, readGzipSize } from "../disk-files.ts";

/** One filing, on disk or in an archive. */
export interface FilingInput {
  /** The name shown in results and messages. An archive member is named `<archive path>/<member path>`. */
  name: string;
  path: string;
  /** The index among the archive's entries, if `path` is a zip archive. */
  memberIndex?: number;
}

export interface InputListing {
  inputs: FilingInput[];
  /** Error messages for the paths that could not be listed. */
  errors: string[];
}

/** Files up to this size are read and decompressed in one call, which is faster than streaming. */
const MAX_UNSTREAMED_BYTES = 16 << 20;

async function expandArchive(path: string): Promise<FilingInput[]> {
  if (!/\.zip$/i.test(path)) return [{ name: path, path }];
  const { listMemberNames } = await import("./archive.ts");
  const names = await listMemberNames(path);
  return names.flatMap((name, memberIndex): FilingInput[] =>
    isFilingCandidate(name) ? [{ name: `${path}/${name}`, path, memberIndex }] : [],
  );
}

/**
 * Expands directories and zip archives into filings.
 * @param excludedDirectory The output of an earlier run, which may be inside one of `paths`.
 */
export async function listInputs(paths: string[], excludedDirectory?: string): Promise<InputListing> {
  const excludedPrefix = excludedDirectory && existsSync(excludedDirectory) && realpathSync(excludedDirectory) + sep;
  const isInput = (file: string): boolean =>
    isFilingCandidate(file) && !(excludedPrefix && realpathSync(file).startsWith(excludedPrefix));
  const errors: string[] = [];
  const recordFailure = <T>(promise: Promise<T[]>): Promise<T[]> =>
    promise.catch((error) => (errors.push(getErrorMessage(error)), []));
  const groups: FilingInput[][] = [];
  for (const path of paths) {
    const initialCounts = [groups.length, errors.length];
    const files = await recordFailure(diskFiles.list(path).then((entries) => entries?.filter(isInput) ?? [path]));
    for (const file of files) groups.push(await recordFailure(expandArchive(file)));
    const isEmpty =
      errors.length === initialCounts[1] && groups.slice(initialCounts[0]).every((group) => group.length === 0);
    if (isEmpty) errors.push(`There are no filings in ${path}. Check the path.`);
  }
  return { inputs: groups.flat(), errors };
}

/** Returns the filing's decompressed content, as a stream if it is large or in an archive. */
export async function openInput({
  name,
  path,
  memberIndex,
}: FilingInput): Promise<Uint8Array | AsyncIterable<Uint8Array>> {
  if (memberIndex !== undefined) return (await import("./archive.ts")).streamMember(path, memberIndex, name);
  if (statSync(path).size > MAX_UNSTREAMED_BYTES) return diskFiles.stream(path);
  const bytes = await diskFiles.read(path);
  if (!isGzip(bytes)) return bytes;
  if (readGzipSize(bytes) > MAX_UNSTREAMED_BYTES) return diskFiles.stream(path);
  return diskFiles.gunzip(bytes, MAX_DOCUMENT_BYTES, path);
}
