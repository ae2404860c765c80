/** An error that the user can fix. Its message names the cause and the fix, and is shown without a stack trace. */
export class TenkayError extends Error {
  override name = "TenkayError";
}

/** Compares the name, because an error loses its class when it is posted from a worker. */
export function isTenkayError(error: unknown): error is TenkayError {
  return error instanceof Error && error.name === "TenkayError";
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
