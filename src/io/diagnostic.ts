// A problem that would change a result is an error, and is thrown. One that limits a result is a warning, and is
// returned with the data that it concerns: an input file, a sample, a fit or an evaluation.
import { TenkayError } from "../util/errors.ts";

export interface Diagnostic {
  severity: "error" | "warning";
  /** Identifies the kind of problem, such as "no-delisting-returns". */
  code: string;
  file?: string;
  /** The row number that an editor or a spreadsheet shows. */
  row?: number;
  /** What is wrong, in sentences. */
  message: string;
  /** How to fix it. A setting is written in backticks, as it must be typed. */
  hint?: string;
}

export type DiagnosticLocation = Pick<Diagnostic, "file" | "row">;
export type DiagnosticDetails = Pick<Diagnostic, "file" | "row" | "hint">;

export function formatLocation({ file = "", row }: DiagnosticLocation): string {
  return row === undefined ? file : `${file}, row ${row}`;
}

/** Returns "file, row N: message hint" on one line. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { file, message, hint } = diagnostic;
  const text = `${file ? `${formatLocation(diagnostic)}: ` : ""}${message}${hint ? ` ${hint}` : ""}`;
  return text.replace(/\s*[\r\n]\s*/g, " ");
}

/** Formats each diagnostic, and removes duplicates. */
export function formatDiagnostics(diagnostics: Diagnostic[]): string[] {
  return [...new Set(diagnostics.map(formatDiagnostic))];
}

export function createWarning(code: string, message: string, details: DiagnosticDetails = {}): Diagnostic {
  return { severity: "warning", code, message, ...details };
}

export class DiagnosticError extends TenkayError {
  readonly diagnostic: Diagnostic;

  constructor(code: string, message: string, details: DiagnosticDetails = {}) {
    const diagnostic: Diagnostic = { severity: "error", code, message, ...details };
    super(formatDiagnostic(diagnostic));
    this.diagnostic = diagnostic;
  }
}
