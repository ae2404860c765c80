// Filing archives can be gigabytes, so they are read by random access and each thread inflates only its own members.
// That needs yauzl: fflate, which reads in-memory archives, can only stream from the start, and at half the speed.
import { pipeline } from "node:stream";
import { crc32, createGunzip } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { getErrorMessage, TenkayError } from "../../util/errors.ts";

interface OpenArchive {
  path: string;
  zip: ZipFile;
  entries: Entry[];
}

/** Inputs are processed in order, so only the most recent archive is kept open. */
let currentArchive: OpenArchive | undefined;

function createCorruptZipError(name: string, cause: unknown): TenkayError {
  const reason = `its zip data is damaged or encrypted (${getErrorMessage(cause).replace(/\.$/, "")})`;
  return new TenkayError(`Cannot read ${name}: ${reason}. Copy or download it again.`, { cause });
}

async function openArchive(path: string): Promise<OpenArchive> {
  if (currentArchive?.path === path) return currentArchive;
  const zip = await yauzl.openPromise(path, { autoClose: false });
  const entries = await Array.fromAsync(zip.eachEntry());
  currentArchive?.zip.close();
  return (currentArchive = { path, zip, entries });
}

export async function listMemberNames(path: string): Promise<string[]> {
  try {
    return (await openArchive(path)).entries.map((entry) => entry.fileName);
  } catch (cause) {
    throw createCorruptZipError(path, cause);
  }
}

async function* streamVerifiedContent(path: string, memberIndex: number): AsyncIterable<Uint8Array> {
  const { zip, entries } = await openArchive(path);
  const stream = await zip.openReadStreamPromise(entries[memberIndex]);
  let checksum = 0;
  for await (const chunk of stream as AsyncIterable<Uint8Array>) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entries[memberIndex].crc32) throw new Error("checksum mismatch");
}

export async function* streamMember(path: string, memberIndex: number, name: string): AsyncIterable<Uint8Array> {
  try {
    const content = streamVerifiedContent(path, memberIndex);
    yield* /\.gz$/i.test(name) ? pipeline(content, createGunzip(), () => {}) : content;
  } catch (cause) {
    throw createCorruptZipError(name, cause);
  }
}
