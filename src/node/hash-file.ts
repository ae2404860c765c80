import { createHash } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";

/** Small enough to stay in the CPU cache between the read and the hash. */
const CHUNK_BYTES = 1 << 18;

/** Returns the SHA-256 hash of a file, in hexadecimal. */
export function hashFile(path: string): string {
  const descriptor = openSync(path, "r");
  try {
    const [hash, buffer] = [createHash("sha256"), Buffer.allocUnsafe(CHUNK_BYTES)];
    for (let byteCount; (byteCount = readSync(descriptor, buffer)) > 0;) hash.update(buffer.subarray(0, byteCount));
    return hash.digest("hex");
  } finally {
    closeSync(descriptor);
  }
}
