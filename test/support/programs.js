import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Returns the path of the first of `names` that is on PATH, if any. */
export function findProgram(...names) {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}
