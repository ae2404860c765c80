const BINARY_SIGNATURE = /^\s*(<PDF>|%PDF-|begin [0-7]{3} )/;

/** Classifies a document by its `prefix`. Text may contain a stray NUL byte, but not more than 1% of them. */
export function isBinary(prefix: string): boolean {
  return BINARY_SIGNATURE.test(prefix) || prefix.split("\0").length - 1 > Math.max(1, prefix.length / 100);
}
