import { zipSync } from "fflate";
import { TenkayError } from "../../util/errors.ts";
import { formatMebibytes, MAX_UNZIPPED_BYTES } from "../../io/limits.ts";
import { unzip } from "../../io/zip.ts";
import { toBlob, toBytes, type FileContent } from "../files/dropped-files.ts";

export async function extractArchive(archive: File): Promise<Map<string, Uint8Array>> {
  if (archive.size > MAX_UNZIPPED_BYTES) {
    const limit = formatMebibytes(MAX_UNZIPPED_BYTES);
    throw new TenkayError(`Cannot read ${archive.name}: it is larger than ${limit}. Unpack it, and add the folder.`);
  }
  return new Map(
    unzip(await toBytes(archive), archive.name).map(({ name, bytes }) => [name.replaceAll("\\", "/"), bytes]),
  );
}

export async function createArchive(files: Record<string, FileContent>): Promise<Blob> {
  const members: Record<string, Uint8Array> = {};
  for (const [name, content] of Object.entries(files)) members[name] = await toBytes(content);
  return toBlob(zipSync(members, { level: 1 }));
}
