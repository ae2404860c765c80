import { isUserFile } from "../io/zip.ts";

/** Extensions of other files that commonly accompany filings in directories and archives. */
const NON_FILING_PATTERN = /\.(jsonl?|csv|tsv|xlsx?|xml|xsd|idx|md|ya?ml|pdf|jpe?g|png|gif|css|js|partial)(\.gz)?$/i;

export const isFilingCandidate = (name: string): boolean => isUserFile(name) && !NON_FILING_PATTERN.test(name);
