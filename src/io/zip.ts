import { unzipSync } from "fflate";
import { isTenkayError, getErrorMessage, TenkayError } from "../util/errors.ts";
import { formatMebibytes, MAX_UNZIPPED_BYTES } from "./limits.ts";

export interface ZipMember {
  /** Its path inside the archive. */
  name: string;
  bytes: Uint8Array;
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

/** False for directories, and for the hidden files that operating systems create in directories and archives. */
export function isUserFile(name: string): boolean {
  return !/\/$|(^|\/)(\.[^/]*$|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/.test(name);
}

export function createZipError(path: string, cause: unknown): TenkayError {
  const problem = `its zip data is damaged or encrypted (${getErrorMessage(cause)})`;
  return new TenkayError(`Cannot read ${path}: ${problem}. Copy or download it again.`, { cause });
}

export function checkUnzippedBytes(byteCount: number, path: string): void {
  if (byteCount <= MAX_UNZIPPED_BYTES) return;
  const limit = formatMebibytes(MAX_UNZIPPED_BYTES);
  throw new TenkayError(`Cannot read ${path}: it unpacks to more than ${limit}. Unpack it first.`);
}

/** Returns the paths of an archive's members, without decompressing any. */
export function listZipMembers(bytes: Uint8Array, path: string): string[] {
  const names: string[] = [];
  unzip(bytes, path, (name) => (names.push(name), false));
  return names;
}

/**
 * Decompresses the members for which `isRequested` is true, in archive order. `path` is used in error messages.
 * @throws TenkayError if the archive is corrupt or encrypted, or those members exceed MAX_UNZIPPED_BYTES.
 */
export function unzip(
  bytes: Uint8Array,
  path: string,
  isRequested: (name: string) => boolean = () => true,
): ZipMember[] {
  const names = new Set<string>();
  let totalBytes = 0;
  try {
    const files = unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        if (!isUserFile(name) || !isRequested(name)) return false;
        totalBytes += Math.max(size, originalSize);
        checkUnzippedBytes(totalBytes, path);
        names.add(name);
        return true;
      },
    });
    return [...names].map((name) => ({ name, bytes: files[name] }));
  } catch (cause) {
    if (isTenkayError(cause)) throw cause;
    throw createZipError(path, cause);
  }
}
