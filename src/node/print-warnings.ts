/** Writes each formatted warning to standard error. */
export function printWarnings(warnings: Iterable<string>): void {
  for (const warning of warnings) console.error(`Warning: ${warning}`);
}
