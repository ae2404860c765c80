import type { ComponentChildren } from "preact";

/** Describes the files for the most common keys of a study's `data`. */
export const ROLE_DESCRIPTIONS = {
  filings: (
    <>
      Full submissions from EDGAR, or a table of <code>cik, filed, path</code> with the 10-Ks or sections that it names.
    </>
  ),
  returns: (
    <>
      A table of <code>cik, date, ret</code>, a CRSP export with its link table, or adjusted prices.
    </>
  ),
  factors: "Kenneth French's files as published, for alphas.",
  deals: (
    <>
      A table of <code>cik, announced</code>, for a takeover study.
    </>
  ),
} satisfies Record<string, ComponentChildren>;
