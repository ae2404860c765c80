import { isTenkayError, getErrorMessage } from "../../util/errors.ts";

const OUT_OF_MEMORY =
  /out of memory|allocation failed|could not allocate|cannot allocate|invalid (typed )?array length/i;

export const isMemoryBudgetMessage = (message: string): boolean => message.includes("--memory");

/** Returns the message that the app shows for `error`. */
export function describeError(error: unknown): string {
  const message = getErrorMessage(error);
  if (OUT_OF_MEMORY.test(message))
    return "The browser ran out of memory. Close other tabs, lower the memory budget, or use the command line.";
  if (isTenkayError(error)) return message.replace("--memory", "the memory budget");
  console.error(error);
  return `Something unexpected went wrong: ${message}`;
}
