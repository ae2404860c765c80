// Checks that keep a command from replacing an input, or a file that tenkay did not write.
import { accessSync, constants, existsSync, lstatSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { getErrorMessage, TenkayError } from "../util/errors.ts";

/** Checks that `directory` can be created or written to, so that a study fails before it runs rather than after. */
export function assertWritable(directory: string): void {
  let existingAncestor = resolve(directory);
  while (!existsSync(existingAncestor)) existingAncestor = dirname(existingAncestor);
  try {
    if (!statSync(existingAncestor).isDirectory()) throw new Error(`${existingAncestor} is a file`);
    accessSync(existingAncestor, constants.W_OK);
  } catch (cause) {
    throw new TenkayError(
      `Cannot write to ${directory}: ${getErrorMessage(cause)}. Pass a different --out directory.`,
      { cause },
    );
  }
}

/** The device and inode are the same through links, mounts and case-insensitive names. */
function getFileId(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

/** Returns the elements of `paths` that are the same file as one of `inputPaths`. */
export function selectInputPaths(paths: string[], inputPaths: string[]): string[] {
  const inputIds = new Set(inputPaths.flatMap((path) => getFileId(path) ?? []));
  return paths.filter((path) => inputIds.has(getFileId(path) ?? ""));
}

/** @throws TenkayError if one of `outputPaths` is the same file as one of `inputPaths`. */
export function assertNotInput(outputPaths: string[], inputPaths: string[]): void {
  const [path] = selectInputPaths(outputPaths, inputPaths);
  if (path) throw new TenkayError(`--out would replace the input ${path}. Pass a different --out path.`);
}

/**
 * @param isEarlierOutput Whether the non-empty regular file at `path` is what an earlier `command` wrote.
 * @throws TenkayError if writing `path` would destroy anything else, including a link or a device.
 */
export function assertReplaceable(path: string, command: string, isEarlierOutput: (path: string) => boolean): void {
  const stats = existsSync(`${dirname(path)}/.`) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats || (stats.isFile() && (stats.size === 0 || isEarlierOutput(path)))) return;
  const reason = stats.isFile() ? `was edited, or not written by tenkay ${command}` : "is not a regular file";
  throw new TenkayError(`${path} ${reason}, and would be overwritten. Move it, or pass a different --out path.`);
}
