import type { Diagnostic } from "./diagnostic.ts";

/** Records how an input file was interpreted. */
export interface InputFile {
  role: string;
  path: string;
  /** The detected layout and file format, such as "CRSP monthly, legacy layout; CSV with semicolons". */
  readAs: string;
  /** The row count. */
  rows: number;
  sha256: string;
  /** What was skipped, converted or assumed, in sentences for the user. */
  notes: string[];
  /** What limits the results that use this file. */
  warnings: Diagnostic[];
}
