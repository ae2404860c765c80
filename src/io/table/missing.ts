const MISSING = /^(|#?n\/?a|n\.a\.|<na>|nan|nat|null|none|\\n|\.|-{1,2}|–|—)$/i;

/** Whether `text` is a common marker for a missing value. */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/** Applies Unicode NFKC normalisation, and removes the ="…" wrapper that preserves leading zeros in Excel. */
export function normalizeCellText(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/^="(.*)"$/, "$1")
    .trim();
}
